"""What a set of tasks is made of."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from turnsmith.core.task import Task, tool_name


@dataclass
class Profile:
    """Counts over tasks, gathered one task at a time."""

    tasks: int = 0
    turns: int = 0
    mix: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    traits: Counter[str] = field(default_factory=Counter)
    """How many tasks have each feature."""
    offered: set[str] = field(default_factory=set)
    calls: Counter[str] = field(default_factory=Counter)
    pairs: set[tuple[str, str]] = field(default_factory=set)
    """Tools that are called one right after the other."""
    ordered: set[tuple[str, str]] = field(default_factory=set)
    """Tools that are called one after the other, however far apart."""
    sequences: set[int] = field(default_factory=set)

    def add(self, task: Task) -> None:
        """Count a task."""
        calls = list(task.calls())
        names = [call.name for call in calls]
        self.tasks += 1
        self.turns += len(task.turns)
        self.offered.update(map(tool_name, task.tools))
        self.calls.update(names)
        self.pairs.update(pairwise(names))
        self.ordered.update((first, then) for place, first in enumerate(names) for then in names[place + 1 :])
        self.sequences.add(hash(tuple(names)))
        groups: dict[str, list[str]] = {
            "Split": [task.split],
            "Category": [task.category],
            "Domain": task.domains,
            "Turns": [str(len(task.turns))],
            "Difficulty": [task.difficulty.level] if task.difficulty else [],
            "Way of speaking": [task.persona.style] if task.persona else [],
        }
        sources = [source for call in calls for source in (call.sources or {}).values()]
        groups["Source of each argument"] = [source.type for source in sources]
        for title, values in groups.items():
            self.mix[title].update(values)
        goals = [goal for turn in task.turns for goal in turn.goals or ()]
        if goals:
            unmentioned = [call for call in calls if call.id not in [goal.call for goal in goals]]
            earlier = [s for turn in task.turns[1:] for call in turn.calls for s in (call.sources or {}).values()]
            traits = {
                "an unmentioned lookup": any(call.effect == "read" for call in unmentioned),
                "an unmentioned precondition": any(call.effect != "read" for call in unmentioned),
                "a reference back, after the first turn": any(source.type == "recalled" for source in earlier),
                "a pick among look-alikes": any(source.look_alikes for source in sources),
                "a condition": any(goal.proviso for goal in goals),
                "a refusal to recover from": any(call.refused for call in calls),
            }
            self.traits.update(trait for trait, has in traits.items() if has)
