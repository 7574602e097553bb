"""A tool: a typed function on a state, with everything that can be derived from its signature."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NotRequired, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict

from turnsmith.core.errors import Refusal, ToolCrash, TurnsmithError, explain, located, source_of
from turnsmith.core.kinds import Kind
from turnsmith.core.shape import shape_of
from turnsmith.core.task import Effect


@dataclass(eq=False)
class Condition:
    """Something that must hold before a tool runs, such as being signed in."""

    name: str
    holds: Callable[[Any], bool]
    rule: str
    """One sentence, which ends the description of each tool that needs it and is the error when it is unmet."""
    done: str = ""
    """How the assistant says that it saw to this unasked."""
    enforced: bool = True
    """False makes it policy: the tool runs regardless, and the agent that called it fails."""


@dataclass(frozen=True)
class Parameter:
    """One parameter of a tool."""

    name: str
    annotation: Any
    kind: Kind | None
    is_list: bool
    required: bool
    default: Any
    keyword: str
    """Its name in Python, which differs from `name` if it has an alias."""


@dataclass(eq=False)
class Tool:
    """A function that an agent may call. Its first parameter is the state."""

    function: Callable[..., Any]
    domain: str
    effect: Effect
    needs: Sequence[Condition]
    gives: Sequence[Condition]
    creates: bool
    outward: bool
    substitutes: Sequence[str]
    consent: bool = False
    ends: bool = False
    label: str = ""
    """For a tool of the user's: what they must be asked to do for them to use it."""
    name: str = ""

    def __post_init__(self) -> None:
        hints = get_type_hints(self.function, include_extras=True)
        self.parameters: dict[str, Parameter] = {}
        for name, declared in list(inspect.signature(self.function).parameters.items())[1:]:
            if name not in hints:
                raise TurnsmithError(f"Parameter {name!r} of tool {self.name!r} has no type annotation.")
            shape, required = shape_of(hints[name]), declared.default is declared.empty
            default = None if required else declared.default
            marks = getattr(hints[name], "__metadata__", ())
            alias = next((mark.alias for mark in marks if isinstance(mark, FieldInfo) and mark.alias), name)
            self.parameters[alias] = Parameter(
                alias, hints[name], shape.element.kind, shape.is_list, required, default, name
            )
        self._keywords = {name: p.keyword for name, p in self.parameters.items() if p.keyword != name}
        self.returns = shape_of(hints.get("return"))
        self.returned_kinds = self.returns.kinds()
        summary, _, details = inspect.cleandoc(self.function.__doc__ or "").partition("Args:")
        self.summary = " ".join(summary.split())
        self.described = dict(re.findall(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", details, re.MULTILINE))

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The tool in OpenAI's function format."""
        parameters = _without_titles(self._arguments.json_schema())
        for name, parameter in self.parameters.items():
            entry = parameters["properties"][name]
            if (
                about := self.described.get(parameter.keyword)
                or entry.get("description")
                or (parameter.kind and parameter.kind.about)
            ):
                entry["description"] = " ".join(about.split())
            if not parameter.required:
                entry["default"] = to_jsonable_python(parameter.default)
        description = " ".join([self.summary, *(condition.rule for condition in self.needs if condition.enforced)])
        function = {"name": self.name, "description": description, "parameters": parameters}
        return {"type": "function", "function": function}

    @cached_property
    def job(self) -> str:
        """What it does, as a short imperative that can be said to the user."""
        clause = re.split(r"[.,:;(\[{|]| (?:that|which|whose|whom|and|of at|the user) ", self.summary)[0].strip()
        clause = re.sub(r"the (user|customer|caller|passenger)'s", "your", clause) or self.name.replace("_", " ")
        return clause[:1].lower() + clause[1:]

    def field_kind(self, name: str) -> Kind | None:
        """The kind of the parameter of that name, or else of the field of that name anywhere in the result."""
        if (parameter := self.parameters.get(name)) and parameter.kind:
            return parameter.kind
        return next((kind for path, kind in self.returned_kinds if path.rpartition(".")[2] == name), None)

    def parse(self, arguments: Any) -> dict[str, Any]:
        """JSON arguments as the Python values that the function takes."""
        try:
            return self._arguments.validator.validate_python(arguments)  # type: ignore[no-any-return]
        except ValidationError as error:
            raise Refusal(f"Invalid arguments: {explain(error)}") from None

    def run(self, state: Any, arguments: Any) -> Any:
        """Call the tool and return JSON, or raise `Refusal`."""
        parsed = self.parse(arguments)
        for condition in self.needs:
            if condition.enforced and not condition.holds(state):
                raise Refusal(condition.rule)
        try:
            return to_jsonable_python(self.apply(state, parsed))
        except Refusal:
            raise
        except Exception as error:
            file, line = source_of(self.function)
            cause = located(error, [file]) or f"{file}, line {line}: {error!r}"
            raise ToolCrash(f"Tool {self.name} crashed at {cause}") from error

    def apply(self, state: Any, parsed: Mapping[str, Any]) -> Any:
        """Call the function itself, with no check."""
        if self._keywords:
            parsed = {self._keywords.get(name, name): value for name, value in parsed.items()}
        return self.function(state, **parsed)

    @cached_property
    def _arguments(self) -> TypeAdapter[dict[str, Any]]:
        fields = {p.name: p.annotation if p.required else NotRequired[p.annotation] for p in self.parameters.values()}
        config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)
        return TypeAdapter(with_config(config)(TypedDict(self.name, fields)))  # type: ignore[operator]


def _without_titles(schema: Any) -> Any:
    """Titles only repeat the names, at a cost in every prompt."""
    if isinstance(schema, dict):
        return {k: _without_titles(v) for k, v in schema.items() if not (k == "title" and isinstance(v, str))}
    return [_without_titles(item) for item in schema] if isinstance(schema, list) else schema
