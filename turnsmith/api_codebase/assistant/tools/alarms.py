"""The alarm plugin."""

from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.clock import to_minutes, to_time
from turnsmith.api_codebase.assistant.state import Alarm, Organizer
from turnsmith.api_codebase.assistant.tools.base import SIGNED_IN, domain
from turnsmith.kit import Record, Refusal, new_number


class AlarmRow(Record):
    alarm_id: k.AlarmId
    time: k.Time
    label: str | None
    repeat: k.Repeat


class Alarms(Record):
    alarms: list[AlarmRow]


@domain.tool("write", needs=[SIGNED_IN], creates=True)
def add_alarm(state: Organizer, time: k.Time, label: k.Label | None = None, repeat: k.Repeat = "once") -> Alarm:
    """Set a new alarm. No two alarms can have the same time."""
    time = _free(state, time)
    number = new_number({alarm.alarm_id for alarm in state.alarms}, time)
    alarm = Alarm(alarm_id=number, time=time, label=(label or "").strip() or None, repeat=repeat)
    state.alarms.append(alarm)
    return alarm


@domain.tool("read", needs=[SIGNED_IN])
def list_alarms(state: Organizer) -> Alarms:
    """List the user's alarms, earliest first."""
    return Alarms(alarms=[AlarmRow(**vars(alarm)) for alarm in sorted(state.alarms, key=lambda alarm: alarm.time)])


@domain.tool("write", needs=[SIGNED_IN], substitutes=["delete_alarm", "add_alarm"])
def change_alarm(
    state: Organizer, alarm_id: k.AlarmId, time: k.Time | None = None, repeat: k.Repeat | None = None
) -> Alarm:
    """Change an alarm's time, the days on which it rings, or both. No two alarms can have the same time."""
    alarm = _alarm(state, alarm_id)
    if time is None and repeat is None:
        raise Refusal("Give a new time or a new repetition.")
    if time is not None:
        alarm.time = _free(state, time, alarm)
    alarm.repeat = repeat or alarm.repeat
    return alarm


@domain.tool("write", needs=[SIGNED_IN])
def delete_alarm(state: Organizer, alarm_id: k.AlarmId) -> Alarm:
    """Delete an alarm."""
    alarm = _alarm(state, alarm_id)
    state.alarms.remove(alarm)
    return alarm


def _alarm(state: Organizer, alarm_id: int) -> Alarm:
    for alarm in state.alarms:
        if alarm.alarm_id == alarm_id:
            return alarm
    raise Refusal(f"There is no alarm {alarm_id}.")


def _free(state: Organizer, time: str, own: Alarm | None = None) -> str:
    time = to_time(to_minutes(time))
    if any(alarm.time == time and alarm is not own for alarm in state.alarms):
        raise Refusal(f"An alarm is set for {time} already.")
    return time
