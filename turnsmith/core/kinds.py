"""Kinds say what a value means, how to make one up, and how people speak of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from operator import attrgetter
from typing import Any

from turnsmith.core import grammar, spelling
from turnsmith.core.draw import Draw

Drawer = Callable[[Draw[Any]], Any]


@dataclass(eq=False)
class Find:
    """A way of pointing at something that a read tool must then find.

    For an entity, the slots of `words` are attributes of its record. Those that the tool takes become its
    arguments, and the rest pick a row of the result: `Find("list_orders", "my {status} {company} order")`.
    For a value, `field` is the path to it in the result, and the tool's arguments are those of the same name
    in the request: `Find("get_quote", "the current price", field="price")`.
    """

    tool: str
    words: str
    _: KW_ONLY
    field: str | None = None
    where: Mapping[str, Any] | None = None
    """What the words mean without a slot, such as `{"status": "pending"}` for "my open order"."""
    highest: str | None = None
    lowest: str | None = None
    args: Mapping[str, str] | None = None
    """The tool's parameters that are fed from a slot or an argument of another name."""
    listed: bool = False
    """The words pick from a list that the user asked this tool for just before: "the cheapest one"."""
    when: Callable[[Draw[Any]], bool] | None = None


@dataclass(eq=False)
class Kind:
    """A value such as a price or a file name. Tools that return and take one kind are joined in the graph."""

    name: str
    about: str = ""
    """Describes parameters of this kind in tool schemas."""
    _: KW_ONLY
    draw: Drawer | None = None
    show: Callable[[Any], str] = spelling.plain
    """The bare value in prose."""
    say: str | Callable[[Any, date], list[str]] = "{}"
    """How a user states it: a template around `show`, or a function of the value and today's date."""
    recalled: str = ""
    """How a user refers back to it, such as "that price". Without this it is never recalled."""
    found: Sequence[Find] = ()
    question: str = ""
    """How an assistant asks for it."""
    called: Sequence[str] = ()
    """Words, or beginnings of words, of which any question about it would use one."""

    def spellings(self, value: Any, today: date) -> list[str]:
        """Every way in which a user may state the value."""
        if callable(self.say):
            return self.say(value, today)
        shown = self.show(value)
        return [grammar.fill(text, lambda _: shown) for text in grammar.wordings(self.say)]


@dataclass(eq=False)
class Text(Kind):
    """Free text. Users dictate it in quotes; case, spacing and final punctuation do not count in a score."""

    say: str | Callable[[Any, date], list[str]] = field(default='"{}"', kw_only=True)


@dataclass(eq=False)
class Money(Kind):
    """An amount of dollars."""

    show: Callable[[Any], str] = field(default=spelling.dollars, kw_only=True)
    say: str | Callable[[Any, date], list[str]] = field(default=spelling.say_dollars, kw_only=True)


@dataclass(eq=False)
class Day(Kind):
    """A date. Its words bring their own preposition ("on May 3", "tomorrow") unless `say=bare_day`."""

    show: Callable[[Any], str] = field(default=spelling.long_date, kw_only=True)
    say: str | Callable[[Any, date], list[str]] = field(default=spelling.on_day, kw_only=True)


@dataclass(eq=False, kw_only=True)
class Choice(Kind):
    """One of a few options, each with a template of the words that mean it."""

    options: Mapping[Any, str]

    def __post_init__(self) -> None:
        values = list(self.options)
        self.draw = self.draw or (lambda c: c.rng.choice(values))
        self.say = lambda value, _: list(grammar.wordings(self.options.get(value, "")))
        self.show = lambda value: next(iter(self.spellings(value, date.min)), spelling.plain(value))


@dataclass(eq=False, kw_only=True)
class Entity(Kind):
    """The key of a record in the state. `name` is the everyday noun for it."""

    key: str
    """The field that holds the key, in the record and in any row of a result that stands for it."""
    records: Callable[[Any], Iterable[Any]]
    known: float = 0.15
    """How often a user states the key itself when there is a way to describe it."""
    aliases: Sequence[str] = ()
    """Attributes of the record that name it as well as its key does in an answer."""
    in_passing: bool = True
    """Whether a user may refer back to one that a result merely named, as an order names its stock."""
    earlier: str | None = None
    """How a user refers, some turns later, to the only one that has come up. "" if they would name it again."""

    def __post_init__(self) -> None:
        self.recalled = self.recalled or f"[that|that|that|that|that same] {self.name}"
        if self.earlier is None:
            self.earlier = f"the {self.name} [from earlier|from before|we were talking about]"

    def index(self, state: Any) -> dict[Any, Any]:
        """The records by key."""
        records = list(self.records(state))
        return dict(zip(map(attrgetter(self.key), records), records, strict=True))


@dataclass(eq=False, kw_only=True)
class Shared(Kind):
    """A kind that links domains. It is never made up: domains offer their own values as it with `share`."""

    many: bool = False
    """It stands for every value of a kind in the conversation: "those fares"."""
