from datetime import date

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.assistant import clock, domain
from turnsmith.api_codebase.assistant.state import Organizer

MARIA, OMAR = "maria@example.org", "omar@example.net"
DAY = "2027-03-10"


@pytest.fixture
def rig():
    def event(number, title, day, start, end):
        when = {"day": day, "start": start, "end": end}
        return {"event_id": number, "title": title, **when, "location": "Cedar Room", "attendees": [MARIA]}

    letter = {"sender": "Maria Lund", "sender_address": MARIA, "subject": "Floor plan", "body": "Any objections?"}
    state = Organizer(
        today=TODAY,
        account={"username": "ana", "password": "old-secret", "email": "ana@example.com", "phone": "206-555-0101"},
        signed_in=True,
        home_city="Denver",
        weather_seed=1,
        people=[
            {"address": MARIA, "name": "Maria Lund", "job": "editor", "phone": "303-555-0142"},
            {"address": OMAR, "name": "Omar Lund"},
        ],
        alarms=[{"alarm_id": 1, "time": "07:30", "label": "bus", "repeat": "weekdays"}],
        events=[
            event(11, "budget review", DAY, "09:00", "10:00"),
            event(12, "design review", "2027-03-12", "14:00", "14:30"),
        ],
        inbox=[{"email_id": 21, **letter, "received_on": date(2027, 3, 8)}],
        reminders=[{"reminder_id": 31, "task": "buy stamps", "day": DAY}],
    )
    return Rig(domain, state)


def test_times_are_said_with_their_half_of_the_day():
    assert [clock.show(time) for time in ("00:05", "07:30", "12:00")] == ["12:05 am", "7:30 am", "12:00 pm"]
    assert "noon" in clock.say("12:00", TODAY)
    assert set(clock.say("19:00", TODAY)) == {"7 pm", "7pm", "7:00 PM", "19:00"}


def test_session(rig):
    rig.ok("assistant_sign_out")
    assert rig.ok("assistant_session") == {"signed_in": False}
    rig.refused("assistant_session", "Invalid", user="ana")
    rig.refused("assistant_sign_out", "signed in")
    rig.refused("get_assistant_account", "signed in")
    rig.refused("list_alarms", "signed in")
    rig.refused("list_emails", "signed in")
    rig.refused("list_reminders", "signed in")
    rig.refused("assistant_sign_in", "Wrong", username="ana", password="OLD-SECRET")
    assert rig.ok("assistant_sign_in", username="Ana", password="old-secret") == {"signed_in": True}


def test_details_are_stored_in_one_form(rig):
    rig.ok("update_account_email", email="Ana.B@Example.com")
    rig.ok("update_account_phone", phone="+1 (415) 555-0199")
    assert rig.ok("get_assistant_account") == {"username": "ana", "email": "ana.b@example.com", "phone": "415-555-0199"}
    rig.refused("update_account_email", "not an email", email="ana")
    rig.refused("update_account_email", "already", email=MARIA)
    rig.refused("update_account_phone", "ten digits", phone="555-0199")


def test_change_password(rig):
    rig.refused("change_account_password", "Wrong", password="nope", new_password="new-secret")
    rig.refused("change_account_password", "8 characters", password="old-secret", new_password="short")
    rig.refused("change_account_password", "same", password="old-secret", new_password="old-secret")
    rig.ok("change_account_password", password="old-secret", new_password="new-secret")
    assert rig.state.account.password == "new-secret"


def test_a_code_resets_the_password_once(rig):
    rig.ok("assistant_sign_out")
    rig.refused("send_verification_code", "no account", username="bob")
    assert rig.ok("send_verification_code", username="ana") == {"status": "code sent"}
    code = rig.state.codes[0].code
    rig.refused("reset_account_password", "Wrong", code="000000", new_password="new-secret")
    rig.ok("reset_account_password", code=code, new_password="new-secret")
    rig.refused("reset_account_password", "sent first", code=code, new_password="newer-secret")
    rig.ok("assistant_sign_in", username="ana", password="new-secret")


def test_directory(rig):
    assert [row["address"] for row in rig.ok("look_up_user", name="lund")["matches"]] == [MARIA, OMAR]
    rig.refused("look_up_user", "Nobody", name="Bo Reyes")
    assert rig.ok("get_directory_entry", address=MARIA.upper())["phone"] == "303-555-0142"
    rig.refused("get_directory_entry", "Nobody", address="bo@example.com")
    rig.refused("register_user", "already", name="Bo Reyes", email=OMAR, password="bo-secret")
    rig.refused("register_user", "8 characters", name="Bo Reyes", email="bo@example.com", password="bo")
    rig.ok("register_user", name="Bo Reyes", email="bo@example.com", password="bo-secret")
    assert rig.ok("get_directory_entry", address="bo@example.com")["name"] == "Bo Reyes"


def test_a_deleted_account_is_gone(rig):
    rig.refused("delete_assistant_account", "Wrong", password="nope")
    rig.ok("delete_assistant_account", password="old-secret")
    assert (rig.state.signed_in, rig.state.events, rig.state.inbox) == (False, [], [])
    rig.refused("assistant_sign_in", "Wrong", username="ana", password="old-secret")


def test_alarms(rig):
    rig.refused("add_alarm", "already", time="7:30")
    rig.refused("add_alarm", "24-hour", time="7 pm")
    added = rig.ok("add_alarm", time="6:15")
    assert (added["time"], added["label"], added["repeat"]) == ("06:15", None, "once")
    assert [row["time"] for row in rig.ok("list_alarms")["alarms"]] == ["06:15", "07:30"]
    rig.refused("change_alarm", "already", alarm_id=1, time="06:15")
    rig.refused("change_alarm", "Give", alarm_id=1)
    assert rig.ok("change_alarm", alarm_id=1, time="07:30", repeat="daily")["repeat"] == "daily"
    assert rig.ok("change_alarm", alarm_id=1, time="08:00")["time"] == "08:00"
    assert rig.ok("delete_alarm", alarm_id=1)["label"] == "bus"
    rig.refused("delete_alarm", "no alarm", alarm_id=1)


def test_events_may_touch_but_not_overlap(rig):
    rig.refused("create_event", "clashes", title="sync", day=DAY, start="08:30", minutes=31)
    rig.refused("create_event", "past", title="sync", day="2027-03-08", start="08:30", minutes=30)
    rig.refused("create_event", "midnight", title="sync", day=DAY, start="23:30", minutes=30)
    assert rig.ok("create_event", title="sync", day=DAY, start="08:30", minutes=30)["end"] == "09:00"
    assert rig.ok("move_event", event_id=11, start="09:30")["end"] == "10:30"
    rig.refused("move_event", "clashes", event_id=12, start="10:00", day=DAY)
    assert rig.ok("move_event", event_id=12, start="10:30", day=DAY)["end"] == "11:00"
    assert [row["start"] for row in rig.ok("list_events", day=DAY)["events"]] == ["08:30", "09:30", "10:30"]


def test_finding_and_editing_events(rig):
    assert [row["event_id"] for row in rig.ok("list_events", day=DAY, until="2027-03-12")["events"]] == [11, 12]
    rig.refused("list_events", "ends before", day=DAY, until="2027-03-01")
    assert rig.ok("rename_event", event_id=12, title="design sync")["title"] == "design sync"
    rig.refused("rename_event", "blank", event_id=12, title=" ")
    assert [row["event_id"] for row in rig.ok("search_events", text="REVIEW")["events"]] == [11]
    rig.refused("search_events", "blank", text="")
    rig.ok("add_event_attendee", event_id=11, address=OMAR)
    rig.refused("add_event_attendee", "already", event_id=11, address=MARIA)
    assert rig.ok("get_event", event_id=11)["attendees"] == ["Maria Lund", "Omar Lund"]
    rig.ok("delete_event", event_id=11)
    rig.refused("delete_event", "no event", event_id=11)
    rig.refused("get_event", "no event", event_id=11)


def test_email(rig):
    assert rig.ok("list_emails")["emails"][0]["subject"] == "Floor plan"
    assert [row["email_id"] for row in rig.ok("search_emails", text="OBJECTIONS")["emails"]] == [21]
    assert rig.ok("search_emails", text="lease") == {"emails": []}
    rig.refused("search_emails", "blank", text=" ")
    assert rig.ok("read_email", email_id=21)["body"] == "Any objections?"
    rig.refused("read_email", "no email", email_id=9)
    rig.refused("send_email", "Nobody", address="bo@example.com", subject="Hi", body="Lunch?")
    rig.refused("reply_to_email", "blank", email_id=21, body="")
    rig.refused("forward_email", "no email", email_id=9, address=OMAR)
    rig.ok("send_email", address=OMAR, subject="Hi", body="Lunch?")
    rig.ok("reply_to_email", email_id=21, body="None.")
    rig.ok("forward_email", email_id=21, address=OMAR)
    assert [(sent.to, sent.subject, sent.body) for sent in rig.state.sent] == [
        (OMAR, "Hi", "Lunch?"),
        (MARIA, "Re: Floor plan", "None."),
        (OMAR, "Fwd: Floor plan", "Any objections?"),
    ]


def test_reminders(rig):
    rig.refused("add_reminder", "past", task="pay rent", day="2027-03-08")
    rig.ok("add_reminder", task="pay rent", day="2027-03-09")
    assert rig.ok("complete_reminder", reminder_id=31)["done"]
    rig.refused("complete_reminder", "already", reminder_id=31)
    rows = rig.ok("list_reminders")["reminders"]
    assert [(row["task"], row["done"]) for row in rows] == [("pay rent", False), ("buy stamps", True)]
    rig.ok("delete_reminder", reminder_id=31)
    rig.refused("delete_reminder", "no reminder", reminder_id=31)


def test_weather_agrees_with_itself_and_follows_the_seasons(rig):
    now, today = rig.ok("get_current_weather"), rig.ok("get_weather_forecast", day="2027-03-09")
    assert now == rig.ok("get_current_weather", city="denver, CO")
    assert today["low_f"] <= now["temperature_f"] <= today["high_f"]
    july, january = (rig.ok("get_historic_weather", day=day)["high_f"] for day in ("2026-07-19", "2027-01-18"))
    assert 79 <= july <= 93
    assert 37 <= january <= 51
    rig.refused("get_current_weather", "no weather station", city="Atlantis")
    rig.refused("get_weather_forecast", "14 days", day="2027-03-24")
    rig.refused("get_weather_forecast", "past", day="2027-03-08")
    rig.refused("get_historic_weather", "not over", day="2027-03-09")
