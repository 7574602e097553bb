from datetime import date

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.tickets import domain
from turnsmith.api_codebase.tickets.phrasings import split_note
from turnsmith.api_codebase.tickets.state import Desk


@pytest.fixture
def rig():
    def ticket(number, title, status, resolution=""):
        day = date(2027, 3, 1)
        filed = {"description": "Since Monday", "priority": "low", "opened_on": day, "updated_on": day}
        return {"ticket_id": number, "title": title, "status": status, "resolution": resolution, **filed}

    tickets = [
        ticket(1, "Printer jams", "open"),
        ticket(2, "VPN drops", "resolved", "New client"),
        ticket(3, "Printer streaks", "closed", "New drum"),
    ]
    return Rig(domain, Desk(today=TODAY, username="ana", password="pw", signed_in=True, tickets=tickets))


def ids(result):
    return [row["ticket_id"] for row in result["tickets"]]


def test_session(rig):
    rig.ok("helpdesk_sign_out")
    assert rig.ok("helpdesk_session") == {"signed_in": False}
    rig.refused("helpdesk_session", "", verbose=True)
    rig.refused("helpdesk_sign_out", "signed in")
    rig.refused("list_tickets", "signed in")
    rig.refused("helpdesk_sign_in", "Wrong", username="ana", password="PW")
    assert rig.ok("helpdesk_sign_in", username="Ana", password="pw") == {"signed_in": True}


def test_creating(rig):
    made = rig.ok("create_ticket", title="No sound", description="At all")
    assert (made["priority"], made["status"], made["opened_on"]) == ("normal", "open", "2027-03-09")
    assert rig.ok("get_ticket", ticket_id=made["ticket_id"])["description"] == "At all"
    assert rig.ok("create_ticket", title="x" * 100, description="Long", priority="urgent")["priority"] == "urgent"
    rig.refused("create_ticket", "limit is 100", title="x" * 101, description="Long")
    rig.refused("create_ticket", "description is empty", title="No sound", description=" ")


def test_finding(rig):
    assert ids(rig.ok("list_tickets")) == [1, 2, 3]
    assert ids(rig.ok("list_tickets", status="resolved")) == [2]
    assert ids(rig.ok("search_tickets", keyword="PRINTER")) == [1, 3]
    assert ids(rig.ok("search_tickets", keyword="monday")) == [1, 2, 3]
    rig.refused("search_tickets", "empty", keyword="")
    rig.refused("get_ticket", "no ticket 9", ticket_id=9)


def test_editing(rig):
    rig.ok("edit_ticket_title", ticket_id=1, title="Paper jam")
    rig.ok("set_ticket_priority", ticket_id=1, priority="high")
    rig.ok("comment_on_ticket", ticket_id=1, text="Any news?")
    ticket = rig.ok("get_ticket", ticket_id=1)
    assert (ticket["title"], ticket["priority"], ticket["updated_on"]) == ("Paper jam", "high", "2027-03-09")
    assert [(comment["author"], comment["text"]) for comment in ticket["comments"]] == [("ana", "Any news?")]
    rig.refused("set_ticket_priority", "already", ticket_id=1, priority="high")
    rig.refused("edit_ticket_title", "empty", ticket_id=1, title="")


def test_a_closed_ticket_cannot_be_changed(rig):
    rig.refused("edit_ticket_title", "closed", ticket_id=3, title="Streaks")
    rig.refused("set_ticket_priority", "closed", ticket_id=3, priority="high")
    rig.refused("comment_on_ticket", "closed", ticket_id=3, text="Hello")
    rig.refused("resolve_ticket", "closed", ticket_id=3, resolution="Fixed")
    rig.refused("close_ticket", "already", ticket_id=3)


def test_life_cycle(rig):
    rig.refused("reopen_ticket", "already", ticket_id=1)
    rig.refused("resolve_ticket", "empty", ticket_id=1, resolution="")
    assert rig.ok("resolve_ticket", ticket_id=1, resolution="New rollers")["status"] == "resolved"
    assert rig.ok("close_ticket", ticket_id=1)["status"] == "closed"
    assert rig.ok("get_ticket", ticket_id=1)["resolution"] == "New rollers"
    assert rig.ok("reopen_ticket", ticket_id=1)["status"] == "open"
    assert rig.ok("get_ticket", ticket_id=1)["resolution"] == ""


@pytest.mark.parametrize(
    ("note", "parts"),
    [
        ("Jam | Tray two", ("Jam", "Tray two")),
        (" Jam|a | b\n c ", ("Jam", "a | b c")),
        ("No bar", None),
        ("| No title", None),
        ("x" * 101 + " | Too long", None),
    ],
)
def test_odd_notes(note, parts):
    assert split_note(note) == parts
