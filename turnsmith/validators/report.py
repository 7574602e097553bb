"""What validation says about one task."""

from pydantic import BaseModel, Field, computed_field


class Problem(BaseModel):
    """One reason to reject a task. `turn` counts from 0, and is None for a fault of the task as a whole."""

    check: str
    turn: int | None
    message: str


class Report(BaseModel):
    """A task's problems, and the checks that it holds too little for."""

    id: str
    problems: list[Problem] = Field(default_factory=list)
    unverified: list[str] = Field(default_factory=list)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        """Whether no check found a problem."""
        return not self.problems
