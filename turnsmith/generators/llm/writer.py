"""Rewording a whole task with one call, then keeping the parts that pass the guards."""

from pydantic import BaseModel
from pydantic_core import to_json

from turnsmith.core.cache import CachedModel
from turnsmith.core.client import json_in
from turnsmith.core.rewording import fixed_words, reworded
from turnsmith.core.task import Task
from turnsmith.generators.llm.guards import Fault, question_fault, reply_fault
from turnsmith.generators.llm.read_back import misread

ROUNDS = 2
_PROMPT = """Reword this conversation so that the user sounds like a real person: {persona}

Rules:
- Each "user" message must ask for exactly the same things, in the same order.
- Add no request, number, name or condition.
- Each phrase under "keep" must appear in that message unchanged, quotation marks included.
- Each "reply" must give the same facts, in the assistant's plain words.

{turns}
{faults}
Reply with JSON only: {{"turns": [{{"user": "...", "reply": "..."}}]}}, with {count} turns."""

Part = tuple[int, str]
"""A turn's number, and "user" or "reply"."""


class _Turn(BaseModel):
    user: str
    reply: str


class _Rewrite(BaseModel):
    turns: list[_Turn]


def rewrite(task: Task, model: CachedModel) -> Task:
    """The task in the model's words. A part that fails is asked for once more, and then keeps the grammar's."""
    texts = {(n, side): getattr(turn, side) for n, turn in enumerate(task.turns) for side in ("user", "reply")}
    pending, faults = set(texts), dict[Part, Fault]()
    for _ in range(ROUNDS):
        offered = _ask(task, model, faults)
        faults = {
            part: fault for part in sorted(pending) if (fault := _fault(task, part, offered.get(part), texts[part]))
        }
        passing = pending - set(faults)
        if any(side == "user" for _, side in passing):
            users = [(offered if (n, "user") in passing else texts)[n, "user"] for n in range(len(task.turns))]
            unclear = {(n, "user") for n in misread(model, task, users)} & passing
            faults |= dict.fromkeys(sorted(unclear), ("misread", "a reader did not get the same requests from it"))
            passing -= unclear
        texts |= {part: offered[part] for part in passing}
        pending -= passing
        for kind, _reason in faults.values():
            model.count(**{f"rejected_{kind}": 1})
        if not pending:
            break
    questions = sum(side == "user" for _, side in pending)
    count = len(task.turns)
    model.count(turns=count, questions_kept=count - questions, replies_kept=count - (len(pending) - questions))
    if len(pending) == len(texts):
        return task
    users, replies = ([texts[n, side] for n in range(count)] for side in ("user", "reply"))
    return reworded(task, users, replies, "mixed" if pending else "llm")


def _ask(task: Task, model: CachedModel, faults: dict[Part, Fault]) -> dict[Part, str]:
    turns = [
        {"user": turn.user, "keep": fixed_words(task, n), "reply": turn.reply} for n, turn in enumerate(task.turns)
    ]
    who = task.persona
    persona = f"{who.about or who.occupation}; aged {who.age}; {who.style} in manner." if who else "anyone."
    reasons = "".join(f"\n- Turn {n + 1}, {side}: {reason}." for (n, side), (_, reason) in sorted(faults.items()))
    listed = to_json(turns, indent=1).decode()
    prompt = _PROMPT.format(
        persona=persona,
        turns=listed,
        count=len(turns),
        faults=f"\nYour last try had faults:{reasons}\n" if reasons else "",
    )
    schema = _Rewrite.model_json_schema()
    schema["properties"]["turns"] |= {"minItems": len(turns), "maxItems": len(turns)}  # small models lose count
    try:
        written = _Rewrite.model_validate(json_in(model.ask(prompt, schema, 200 + len(listed))))
    except ValueError:
        return {}
    if len(written.turns) != len(turns):
        return {}
    return {(n, side): text.strip() for n, turn in enumerate(written.turns) for side, text in turn}


def _fault(task: Task, part: Part, text: str | None, old: str) -> Fault | None:
    if text is None:
        return "unreadable", "the reply was not JSON with the right number of turns"
    if text == old:
        return "unchanged", "say it in other words"
    return (question_fault if part[1] == "user" else reply_fault)(task, part[0], text)
