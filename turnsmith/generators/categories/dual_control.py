"""Troubleshooting in which the agent and the customer each have tools, composed from a domain's atomic faults."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core.domain import Domain
from turnsmith.core.draw import Scene
from turnsmith.core.environment import Environment
from turnsmith.core.faults import Action, Fault
from turnsmith.core.grammar import phrase
from turnsmith.core.spelling import plain
from turnsmith.core.task import Call, Difficulty, Gap, Scenario, Task, Turn
from turnsmith.core.tool import Tool
from turnsmith.generators.assemble import schemas, system_prompt
from turnsmith.generators.categories.base import Category, Stage
from turnsmith.generators.plan import Unfit
from turnsmith.generators.voices import CONFIRM, VOICES

MOST_FAULTS = 8
INSTRUCT = "Please {} and tell me what [you see|happens].\n[Could|Can|Would] you {} for me?"
WORKS = "[It's working now|That's fixed it|It all works again], thank you!"
GOODBYE = "[Glad to hear it|That's good news|Wonderful]. [Thanks for your patience|Have a good day]."


def _make(stage: Stage) -> Task:
    domain, scene = stage.aim.lead, stage.scene
    lap, place = divmod(stage.index, len(domain.intents))
    intent = list(domain.intents.values())[place]
    faults = _faults(scene, domain, intent.name, lap)
    state = domain.recipe(scene)
    for fault in faults:
        fault.setup(scene, state)
    config, knows, reason = domain.dump(state), intent.knows(scene, state), scene.text(intent.complaints)
    talk = _Talk(scene, Environment.of([domain], {domain.name: state}), state, f"{reason} {knows}")
    talk.do(intent.opening)
    for fault in faults:
        if fault.fixed(state):
            raise Unfit  # another fault's set-up or fix has undone it
        talk.do((*fault.diagnosis, *fault.fix))
    talk.close()
    actions = sum(call.effect == "write" for turn in talk.turns for call in turn.calls)
    task = Task(
        id=stage.id,
        split="",
        category=stage.category,
        variant=intent.name,
        domains=[domain.name],
        persona=scene.user,
        system=system_prompt(scene, (domain,)),
        tools=[],
        initial_config={domain.name: config},
        turns=talk.turns,
        difficulty=Difficulty(
            level="easy" if len(faults) <= 2 else "medium" if len(faults) <= 5 else "hard",
            turns=len(talk.turns),
            hidden_steps=actions,
            look_alikes=0,
        ),
        scenario=Scenario(
            reason=reason,
            knows=knows,
            preferences="Do on your device only what the agent asks, and agree to what they propose for your account.",
            stop="Stop once the problem is gone, or when you are handed over.",
            intent=intent.name,
            faults=[fault.name for fault in faults],
        ),
    )
    task.tools, task.user_tools = schemas((domain,)), schemas((domain,), users=True)
    return task


@cache
def groups(domain: Domain[Any], intent: str) -> list[list[Fault[Any]]]:
    """The faults behind an intent that the two sides can repair, by group."""
    grouped: dict[str, list[Fault[Any]]] = {}
    for fault in domain.faults.values():
        if intent in fault.intents and not fault.escalates:
            grouped.setdefault(fault.group, []).append(fault)
    return list(grouped.values())


def _faults(scene: Scene, domain: Domain[Any], intent: str, lap: int) -> list[Fault[Any]]:
    """Each number of faults comes up in turn. Half of the single ones need a person, if any such fault exists."""
    rng, choices = scene.rng, groups(domain, intent)
    count = lap % min(len(choices) or 1, MOST_FAULTS) + 1
    hopeless = [fault for fault in domain.faults.values() if fault.escalates and intent in fault.intents]
    if hopeless and count == 1 and (not choices or rng.random() < 0.5):
        return [rng.choice(hopeless)]
    if not choices:
        raise Unfit
    chosen = [rng.choice(group) for group in rng.sample(choices, count)]
    return [fault for fault in domain.faults.values() if fault in chosen]


class _Talk:
    """The reference conversation. A turn ends whenever the agent needs the customer to act or to agree."""

    def __init__(self, scene: Scene, env: Environment, state: Any, opening: str) -> None:
        self._scene, self._env, self._state = scene, env, state
        self.turns = [Turn(user=opening, expects="act", calls=[], reply="", goals=[])]
        self._read: list[tuple[str, dict[str, Any]]] = []
        self._last: Tool | None = None

    def do(self, actions: Sequence[Action]) -> None:
        for action in actions:
            name, arguments = (action, {}) if isinstance(action, str) else (action[0], action[1](self._state))
            tool, arguments = self._env.tools[name], to_jsonable_python(arguments) if arguments else {}
            if (name, arguments) in self._read:
                continue
            self._read = [*self._read, (name, arguments)] if tool.effect == "read" else []
            result, refused = self._env.call(name, arguments)
            if refused:
                raise Unfit
            if tool.label:
                self._next(phrase(INSTRUCT, self._scene.rng).replace("{}", tool.label), plain(result))
            elif tool.consent:
                # A customer has no use for ids.
                shown = {key: value for key, value in arguments.items() if not key.endswith("_id")}
                details = ", ".join(f"{key.replace('_', ' ')}: {plain(value)}" for key, value in shown.items())
                self.turns[-1].expects, self.turns[-1].gap = "ask", Gap(tool=name, called=[], consent=True)
                question = phrase(CONFIRM, self._scene.rng).replace("{}", f"{tool.job} ({details})".removesuffix(" ()"))
                self._next(question, self._scene.text(VOICES[self._scene.user.style].agree))
            call = Call(name=name, arguments=arguments, result=result, effect=tool.effect)
            if tool.label:
                call.actor = "user"
            self.turns[-1].calls.append(call)
            self._last = tool

    def close(self) -> None:
        if self._last and self._last.ends:
            self.turns[-1].reply = "I can't put this right from here, so I've handed you over to a colleague who can."
            return
        if self._last and self._last.label:
            self.turns[-1].user += f" {self._scene.text(WORKS)}"
        else:
            self._next("That's done. Is it working for you now?", self._scene.text(WORKS))
        self.turns[-1].reply = self._scene.text(GOODBYE)

    def _next(self, reply: str, user: str) -> None:
        self.turns[-1].reply = reply
        self.turns.append(Turn(user=user, expects="act", calls=[], reply="", goals=[]))


CATEGORY = Category(_make, lambda domain: bool(domain.faults), "faults", alone=True)
