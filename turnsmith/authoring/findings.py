"""What `domain check` has to say."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from turnsmith.core.errors import source_of
from turnsmith.core.task import Task


@dataclass(frozen=True)
class Finding:
    """A fault in a domain's code. A warning does not stop tasks from being right."""

    file: str
    line: int
    check: str
    message: str
    warning: bool = False

    @classmethod
    def at(cls, function: Callable[..., Any], check: str, message: str, warning: bool = False) -> "Finding":
        """A finding about a tool or a recipe."""
        return cls(*source_of(function), check, message, warning)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'warning' if self.warning else 'error'} ({self.check}): {self.message}"


@dataclass
class Checked:
    """One domain's findings, and how much of it a sample of tasks covers."""

    name: str
    findings: list[Finding] = field(default_factory=list)
    tools: int = 0
    tools_used: int = 0
    edges: int = 0
    edges_walked: int = 0
    """Pairs of tools that the graph joins, and that some task calls in that order."""
    valid: Counter[str] = field(default_factory=Counter)
    """Valid tasks by category."""
    lacking: dict[str, str] = field(default_factory=dict)
    """What the domain would need for each multi-turn category that it gives no task of."""
    samples: list[Task] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """Whether there is nothing worse than a warning."""
        return all(finding.warning for finding in self.findings)
