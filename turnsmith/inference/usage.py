"""What a tool is for and which of its parameters a user would mention, going by its name and its types."""

import re
from functools import cached_property

from turnsmith.core.tool import Tool
from turnsmith.inference import drawers
from turnsmith.inference.actions import either
from turnsmith.inference.finds import label_of
from turnsmith.inference.members import Member, member
from turnsmith.inference.names import PEOPLE, role_of, singular, words
from turnsmith.inference.recipes import Recipes
from turnsmith.inference.survey import Survey

MOST_OPTIONS = 4


class Usage:
    """One tool, as people would use it."""

    def __init__(self, survey: Survey, recipes: Recipes, tool: Tool) -> None:
        self.survey, self.recipes, self.tool = survey, recipes, tool
        self.makes = survey.creates(tool)
        self.table = self.makes or survey.subject(tool)
        self.things = {name: table for name, p in tool.parameters.items() if (table := survey.table(p.kind))}
        flags = [name for name in tool.parameters if self.member(name).type is bool]
        self.switch = next(((name, *found) for name in flags if (found := either(tool, name))), None)
        """A flag that chooses between two of the docstring's words: its name, those words, and each one's value."""
        self.required = [n for n, p in tool.parameters.items() if p.required or (self.switch and n == self.switch[0])]
        self.own = next((n for n in reversed(self.required) if self.table and self.things.get(n) is self.table), "")
        """The parameter that says which record of its table it is about."""
        self.verb, *rest = [word for word in words(tool.function.__name__) if not word.isdigit()] or [""]
        plainly = self.table and [*map(singular, rest)] == [*map(singular, words(self.table.noun))]
        self.role = role_of(self.verb) if plainly and not self.switch else ""
        """Which of the five standard jobs it does, if its name is just a verb for one and its table's noun."""
        if self.role in ("get", "list"):
            self.role = "list" if (survey.rows(tool) or (None, "", False))[2] else "get"
        reads = self.role in ("get", "list")
        if bool(self.own) != (self.role in ("get", "update", "delete")) or reads != (tool.effect == "read"):
            self.role = ""

    def member(self, name: str) -> Member:
        """A parameter's type."""
        return member(name, self.tool.parameters[name].annotation, True)

    @cached_property
    def scope(self) -> list[str]:
        """The things that come before its own record, and so say where to look for it."""
        names = list(self.tool.parameters)
        before = names[: names.index(self.own)] if self.own else names
        return [name for name in before if name in self.things and name in self.required]

    @cached_property
    def can_be_it(self) -> bool:
        """Whether "it" could only mean its record: that is no person, and no request about another thing names one."""
        table, tools = self.table, self.survey.domain.tools.values()
        if table is None or words(table.noun)[-1] in PEOPLE:
            return False
        takers = [tool for tool in tools if any(p.kind is table.entity for p in tool.parameters.values())]
        return all((self.survey.creates(tool) or self.survey.subject(tool)) is table for tool in takers)

    @cached_property
    def options(self) -> list[list[str]]:
        """The sets of optional parameters that a user might mention."""
        optional = [n for n in self.tool.parameters if n not in self.required and re.fullmatch(r"[\w-]+", n)]
        usable = [name for name in optional if drawers.is_plausible(self.survey, self.recipes, self.tool, name)]
        if self.role in ("create", "update") and self.table:  # any other parameter is a detail of the API
            usable = [name for name in usable if self.table.field_like(name)]
        labels = [name for name in usable if self.table and self.table.field_like(name) == label_of(self.table)]
        usable.sort(key=lambda name: (name not in labels, self.member(name).type is bool))
        links = [] if set(self.required) & set(self.things) else [name for name in usable if name in self.things]
        always = labels[:1] + links[:1] if self.makes else []
        rest = [name for name in usable if name not in always][:MOST_OPTIONS]
        # A change must change something, and a new record should have something in it.
        bare = set(self.required) <= set(self.scope) | {self.own} and not always
        needs_one = bare and (self.role == "update" or (self.role == "create" and bool(rest)))
        none: list[list[str]] = [] if needs_one else [[]] * (1 + len(rest) // 2)
        return [always + names for names in (*none, *([name] for name in rest), *([rest[:2]] if rest[1:] else []))]
