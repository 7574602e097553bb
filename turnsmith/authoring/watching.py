"""Watching a domain's tools as tasks are made from them, and holding each call to what all tools must do."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from turnsmith.authoring.findings import Finding
from turnsmith.core.changes import changes
from turnsmith.core.domain import Domain
from turnsmith.core.errors import Refusal, ToolCrash, explain, last_place, source_of
from turnsmith.core.tool import Tool

EXAMINED = 25
"""Calls of each tool, of each outcome, that are run twice and compared."""


class Watch:
    """What has been seen of one domain's calls."""

    def __init__(self, domain: Domain[Any]) -> None:
        self._domain = domain
        self.findings: dict[tuple[str, str], Finding] = {}
        self.refusals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._examined: Counter[tuple[str, bool]] = Counter()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Within the block, a crash is noted and then treated as a refusal."""
        for tool in self._domain.tools.values():
            vars(tool)["run"] = partial(self.run, tool)
        try:
            yield
        finally:
            for tool in self._domain.tools.values():
                del vars(tool)["run"]

    def run(self, tool: Tool, state: Any, arguments: Any, *, odd: bool = False) -> Any:
        """What `tool.run` does. An `odd` call is one that an agent might make, though no task would."""
        keen = odd or min(self._examined[tool.name, refused] for refused in (False, True)) < EXAMINED
        before = self._domain.copy(state) if keen else None
        try:
            result = Tool.run(tool, state, arguments)
        except ToolCrash as crash:
            cause = crash.__cause__ or crash
            place = last_place(cause, [source_of(tool.function)[0]]) or source_of(tool.function)
            message = f"{tool.name}({arguments!r:.200}) raises {cause!r:.200}, where it should raise Refusal"
            self.findings.setdefault((tool.name, "crash"), Finding(*place, "crash", message))
            raise Refusal("It crashed.") from None
        except Refusal as refusal:
            self.refusals[tool.name][f"{arguments!r:.150} is refused: {refusal!s:.200}"] += not odd
            if before is not None and self._due(tool, True, odd):
                self._unchanged(tool, before, state, "refusal", f"refuses ({refusal}) after it has changed")
            raise
        if before is not None and self._due(tool, False, odd):
            self._examine(tool, before, state, arguments, result)
        if (tool.name, "result") in self.findings:
            raise Refusal("Its results do not fit their type.")  # and so no reply could be written from them
        return result

    def _due(self, tool: Tool, refused: bool, odd: bool) -> bool:
        self._examined[tool.name, refused] += not odd
        return odd or self._examined[tool.name, refused] <= EXAMINED

    def _examine(self, tool: Tool, before: Any, after: Any, arguments: Any, result: Any) -> None:
        if tool.effect == "read":
            self._unchanged(tool, before, after, "effect", "is declared as a read, but changes")
        try:
            again = Tool.run(tool, before, arguments)
        except (Refusal, ToolCrash) as error:
            again = error
        if again != result or before != after:
            message = "gives different outcomes for the same state and arguments: keep all that it uses in the state"
            self._note(tool, "determinism", message)
        try:
            _result_type(tool).validate_json(to_json(result), strict=True, by_name=True)
        except ValidationError as error:
            self._note(tool, "result", f"returns what does not fit its declared type: {explain(error)}")
        try:
            if tool.effect != "read":
                self._domain.state.model_validate_json(after.model_dump_json(warnings=False), by_name=True)
        except ValidationError as error:
            self._note(tool, "state", f"leaves a state that does not fit its type: {explain(error)}")

    def _unchanged(self, tool: Tool, before: Any, after: Any, check: str, fault: str) -> None:
        if before != after:
            found = changes(self._domain.dump(before), self._domain.dump(after), self._domain.shape)
            self._note(tool, check, f"{fault} {' > '.join(map(str, found[0].path)) if found else 'the state':.200}")

    def _note(self, tool: Tool, check: str, fault: str) -> None:
        self.findings.setdefault((tool.name, check), Finding.at(tool.function, check, f"{tool.name} {fault}"))


@cache
def _result_type(tool: Tool) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(tool.function, include_extras=True).get("return", Any))
