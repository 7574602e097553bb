import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.messaging import domain
from turnsmith.api_codebase.messaging.state import Chat


@pytest.fixture
def rig():
    contacts = [
        {"contact_id": "U1", "name": "Maria Lopez", "team": "accounts"},
        {"contact_id": "U2", "name": "Maria Chen", "team": "legal"},
    ]
    received = {"direction": "received", "contact_id": "U1", "contact_name": "Maria Lopez", "sent_on": TODAY}
    messages = [{"message_id": 7, "text": "Is the Budget ready?", "unread": True, **received}]
    return Rig(domain, Chat(today=TODAY, handle="ana", signed_in=True, contacts=contacts, messages=messages))


def texts(result):
    return [message["text"] for message in result["messages"]]


def test_session(rig):
    rig.state.signed_in = False
    assert rig.ok("chat_session") == {"signed_in": False}
    rig.refused("chat_session", "Invalid", handle="ana")
    rig.refused("get_inbox", "signed in")
    rig.refused("list_sent_messages", "signed in")
    rig.refused("search_messages", "signed in", keyword="budget")
    rig.refused("get_message_counts", "signed in")
    rig.refused("chat_sign_in", "no account", handle="bob")
    rig.ok("chat_sign_in", handle="@Ana")
    assert rig.state.signed_in


def test_contacts(rig):
    assert len(rig.ok("find_contact", name="maria")["contacts"]) == 2
    rig.refused("find_contact", "No contact", name="Omar")
    added = rig.ok("add_contact", name="Omar Haddad", team="sales")
    assert rig.ok("list_contacts", team="sales") == {"contacts": [added]}
    rig.refused("add_contact", "already", name="omar haddad", team="legal")
    rig.refused("list_contacts", "team", team="catering")


def test_sending(rig):
    sent = rig.ok("send_message", contact_id="U1", text="Nearly")
    assert texts(rig.ok("list_sent_messages")) == ["Nearly"]
    assert texts(rig.ok("get_conversation", contact_id="U1")) == ["Is the Budget ready?", "Nearly"]
    rig.refused("get_conversation", "No contact", contact_id="U9")
    rig.refused("send_message", "empty", contact_id="U1", text=" ")
    rig.refused("delete_message", "Only the sender", message_id=7)
    rig.ok("delete_message", message_id=sent["message_id"])
    assert rig.ok("get_message_counts") == {"sent": 0, "received": 1, "unread": 1}


def test_reading(rig):
    assert texts(rig.ok("get_inbox")) == texts(rig.ok("search_messages", keyword="budget")) == ["Is the Budget ready?"]
    assert rig.ok("mark_as_read", message_id=7)["unread"] is False
    rig.refused("mark_as_read", "not unread", message_id=7)
