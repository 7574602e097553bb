"""Requests about alarms."""

from turnsmith.api_codebase.assistant import corpus
from turnsmith.api_codebase.assistant.clock import to_minutes, to_time
from turnsmith.api_codebase.assistant.phrasings.base import Context, add, fresh
from turnsmith.api_codebase.assistant.tools import alarms as t
from turnsmith.kit import Request

CHANGES = ("add_alarm", "change_alarm", "delete_alarm")


def ring_time(c: Context) -> str:
    return to_time(
        60 * c.rng.choice((5, 6, 6, 7, 8, 12, 14, 20, 21)) + c.rng.choice((0, 0, 10, 15, 20, 30, 30, 40, 45))
    )


def label(c: Context) -> str:
    hour = to_minutes(c.args["time"]) // 60
    return c.text(corpus.LABELS[max(start for start in corpus.LABELS if start <= hour)])


def nudged(c: Context) -> str:
    return to_time(
        max(300, to_minutes(c.records["alarm_id"].time) + c.rng.choice((-45, -30, -20, -15, 10, 15, 25, 30)))
    )


def fitting_days(c: Context) -> str:
    return usual_days(c.args.get("label")) or c.rng.choice(("daily", "weekdays", "weekends"))


def usual_days(words: str | None) -> str | None:
    """The only days that make sense for a label, if it has any."""
    return "weekdays" if words in corpus.WEEKDAY_LABELS else "daily" if words in corpus.DAILY_LABELS else None


def other_days(c: Context) -> str:
    return c.rng.choice(("weekdays", "weekends")) if c.records["alarm_id"].repeat == "daily" else "daily"


add(
    Request(
        t.add_alarm, topics=["routine"], weight=3,
        draw={"time": ring_time, "label": label, "repeat": fitting_days},
        keep=lambda c: all(alarm.label != c.args.get("label", "") for alarm in c.state.alarms),
        asks="""
            [set|add|create] a [one-off|one-time|single] alarm for {time}[| labeled {label}]
            [set up|add|create] [an|a new] alarm [called|named|labeled] {label} [that rings|to go off] at {time} {repeat}
            [set|add] [a new|a repeating|an] alarm for {time} {repeat}[|, with the label {label}]
            I [need|want|could use] a new alarm [going off|ringing] {repeat} at {time}. [Call|Label|Name] it {label}.
            terse: New alarm: {time}, {repeat}, label {label}.
        """,
        why="[I keep losing track of time|I can't rely on my memory|I'm trying to make a habit stick|Sticky notes aren't working].",
        gaps={"time": "[set|add] a new alarm [called|labeled] {label} that rings {repeat}\n[set|add] a [one-off|one-time] alarm for me"},
        says=lambda alarm: "[I've set|You now have] an alarm " + ('called "{label}" ' if alarm["label"] else "") + "for {time}, ringing {repeat}.",
        notes={"news": "[Alarm's set|I've set an alarm] for {time}, so [no excuses this time|I shouldn't forget|hold me to it]"},
    ),
    Request(
        t.add_alarm, topics=["outing"], weight=0.8, when=lambda c: len(c.done) > 1,
        draw={"time": lambda c: to_time(300 + 15 * c.rng.randrange(10))},
        asks="""
            [set|add] a [one-off|one-time] alarm for {time}
            wake me [up |]with a one-time alarm at {time}
            I [need|want] an alarm at {time}, just [this once|the once].
            terse: One-off alarm, {time}.
        """,
        why="[I have gear to dig out in the morning|I want to get the shopping done early|There's packing to do before work].",
        gaps={"time": "set a one-off alarm to wake me [up |]early"},
        says="Your alarm [is set for|will ring once at] {time}.",
    ),
    Request(
        t.list_alarms, topics=["routine", "leaving"], weight=1.5, answer="alarms.time", when=lambda c: fresh(c, *CHANGES),
        asks="""
            what times my alarms [are set for|go off|ring]
            [list|read out|run through|show me] [all |]my alarms [with|and] their times
            [When|At what times] [do my alarms go off|are my alarms set to ring]?
            the times of [all my alarms|the alarms I've set|my current alarms]
            terse: Alarm times?
        """,
        each="{time} {repeat} ({label})", says="[You have alarms at|Your alarms ring at] {alarms}.",
    ),
    Request(
        t.change_alarm, topics=["routine"], weight=2.5, draw={"time": nudged}, reverses=["add_alarm"],
        asks="""
            [move|change|shift|reset|switch] [{alarm_id}|it] to {time}
            [make|have] [{alarm_id}|it] [go off|ring|sound] at {time} instead
            I'd [rather|prefer to] have {alarm_id} [ring|go off] at {time}.
            formal: adjust {alarm_id} so that it sounds at {time}
        """,
        why="[The timing isn't quite working|My day runs a bit differently now|I'm experimenting with my schedule].",
        says=lambda alarm: ("Your {label} alarm" if alarm["label"] else "That alarm") + " [now rings|will now go off] at {time}.",
        notes={"news": "[Moved|Changed|Shifted] my alarm to {time}. [Let's see if that helps.|New routine, new me.|Wish me luck.]"},
    ),
    Request(
        t.change_alarm, topics=["routine"], weight=1.2, draw={"repeat": other_days}, reverses=["add_alarm"],
        only={"alarm_id": lambda c, alarm: not usual_days(alarm.label)},
        asks="""
            [make|have] [{alarm_id}|it] [ring|go off] {repeat} instead
            [change|switch|set] [{alarm_id}|it] to [ring|go off] {repeat} instead
            I want {alarm_id} [ringing|going off] {repeat} instead, at the same time.
            formal: alter {alarm_id} so that it sounds {repeat} instead
        """,
        says="Your {time} alarm [now rings|will now go off] {repeat}.",
        notes={"news": "My {time} alarm [goes off|rings] {repeat} now. [We'll see how long that lasts.|Trying something new.]"},
    ),
    Request(
        t.delete_alarm, topics=["routine"], weight=1.8, reverses=["add_alarm", "change_alarm"], dismisses=True,
        asks="""
            [delete|remove|get rid of|scrap] {alarm_id}
            [delete|remove|erase] [{alarm_id}|it] [for good|altogether|completely]
            I [don't need|have no use for|can do without] {alarm_id} [anymore|any longer]. [Delete|Remove] it.
            chatty: I'm [so over|sick of|done with] {alarm_id}, so [delete|trash] it!
        """,
        why="[My phone makes too much noise|I have more alarms than I need|The beeping drives the dog mad].",
        again="[Same for|Do the same with|And delete] {alarm_id}.",
        gaps={"alarm_id": "[delete|remove] one of my alarms\nThere's an alarm I [want|need] deleted."},
        says="[I've deleted|I removed] your {time} alarm.",
        notes={"news": "[I ditched|Got rid of|Finally deleted] my {time} alarm. [Peace at last.|One less thing beeping at me.|Blame that if I'm late.]"},
    ),
)  # fmt: skip
