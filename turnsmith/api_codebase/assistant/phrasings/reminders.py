"""Requests about reminders."""

from turnsmith.api_codebase.assistant import corpus
from turnsmith.api_codebase.assistant.phrasings.base import add, fresh
from turnsmith.api_codebase.assistant.tools import reminders as t
from turnsmith.kit import If, Request

CHANGES = ("add_reminder", "complete_reminder", "delete_reminder")
ASKS = """
    remind me {day} to {task}
    [add|set|create|make] a reminder [saying|that says|that reads] {task}, due {day}
    [put|save] {task} in my reminders, [due|to be done] {day}
    I [mustn't forget|need to remember|have] to {task} {day}. [Add a reminder|Set a reminder|Make that a reminder].
    terse: Reminder: {task}, due {day}.
"""
ADDED = "[I'll remind you|You'll get a reminder] on {day} to {task}."

add(
    Request(
        t.add_reminder, topics=["routine"], weight=3, asks=ASKS, says=ADDED,
        keep=lambda c: all(reminder.task != c.args["task"] for reminder in c.state.reminders),
        why="[My memory is a sieve|I forgot last time|If it isn't written down, it won't happen|There's too much in my head].",
        again="[Add another for the same day:|One more for that day:] {task}.",
        gaps={"task": "[add|set] a reminder that's due {day}", "day": "add a reminder to {task}, due on a particular day"},
        notes={"news": "[I'll|I plan to|I'm going to] {task} on {day}[, so don't worry about it|, promise|. It's on my list.]"},
    ),
    Request(
        t.add_reminder, topics=["outing"], weight=1.3, asks=ASKS, says=ADDED, when=lambda c: c.done and fresh(c, "add_reminder"),
        draw={"task": lambda c: c.text("[pack|find|bring|dig out|borrow] [an umbrella|the rain jackets|a tarp|the waterproof boots|some ponchos|a dry bag]")},
        ifs=[If("get_weather_forecast", "rain_percent", "above", "the chance of rain [here|at home] that day is [over|above|more than] {}", says="The chance of rain is only {}%, so I added no reminder.")],
    ),
    Request(
        t.add_reminder, topics=["mail", "schedule"], asks=ASKS, says=ADDED, when=lambda c: c.done and fresh(c, "add_reminder"),
        draw={"task": lambda c: c.text("[review|print|proofread|chase up|finish|file] the {matter}", matter=c.rng.choice(corpus.MATTERS))},
        gaps={"task": "[add|set] a reminder that's due {day}"},
        notes={"news": "[I'll|I'm planning to|I've made a note to] {task} on {day}[| if that suits you|, so leave it with me]"},
    ),
    Request(
        t.list_reminders, topics=["routine", "leaving"], weight=1.5, shows="reminders.task", when=lambda c: fresh(c, *CHANGES),
        asks="""
            [what|which] reminders I [have|have set|have saved]
            [list|read me|run through|show me] [all |]my reminders[| and when they're due]
            What's [on my list of reminders|in my reminders][| these days| at the moment]?
            [a rundown|an overview|the full list] of my reminders
            terse: Reminders?
        """,
        each="- {task}: due {day}, {done}", says="[Here are|These are] your reminders: {reminders}",
    ),
    Request(
        t.complete_reminder, topics=["routine"], weight=2.5, dismisses=True, when=lambda c: fresh(c, "add_reminder"), only={"reminder_id": lambda c, reminder: not reminder.done},
        asks="""
            mark [{reminder_id}|it] as [done|complete|finished]
            [check|tick] off {reminder_id}
            I've [taken care of|dealt with|seen to] {reminder_id}, so mark it [done|complete].
            formal: record {reminder_id} as completed
        """,
        why="[I got ahead on my errands|I had a productive morning|I found a spare hour yesterday|For once I'm ahead of myself].",
        again="[Same for|Do the same with|And check off] {reminder_id}.",
        gaps={"reminder_id": "mark one of my reminders as done\nI've finished one of my reminders. Check it off."},
        says='[I marked|I checked off] "{task}" as done.',
        notes={"news": "[Finally managed to|I found time to|For the record, I did] {task}[. One less thing!|, so that's sorted|]"},
    ),
    Request(
        t.delete_reminder, topics=["routine"], weight=1.8, reverses=["add_reminder"], dismisses=True,
        asks="""
            [delete|remove|get rid of|erase] {reminder_id}
            [delete|remove] [{reminder_id}|it] from [my|the] list
            I [don't need|have no use for] {reminder_id} [anymore|now]. [Delete|Remove] it.
            chatty: Let's [bin|trash|ditch] {reminder_id}, I don't want to see it again!
        """,
        why="[My list is getting cluttered|I like a short list|I'm pruning things I don't need].",
        again="[Same for|Do the same with|And delete] {reminder_id}.",
        gaps={"reminder_id": "[delete|remove] one of my reminders"},
        says="[I've deleted|I removed] the reminder to {task}.",
        notes={"news": "[I've dropped|I deleted] my reminder to {task}. [Shout if it still needs doing.|One less thing on the list.]"},
    ),
)  # fmt: skip
