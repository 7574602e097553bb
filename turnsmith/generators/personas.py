"""The people who do the asking: made up with Faker, or read from a file."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.grammar import Style
from turnsmith.core.jsonl import read_jsonl
from turnsmith.core.task import Persona

STYLES: tuple[Style, ...] = get_args(Style)
_CUES: dict[Style, tuple[str, ...]] = {
    "hurried": ("busy", "hurr", "rushed", "on the go", "overworked", "commut"),
    "unsure": ("beginner", "novice", "new to", "anxious", "nervous", "first-time", "struggl"),
    "terse": ("terse", "blunt", "no-nonsense", "curt", "impatient", "few words"),
    "chatty": ("chatty", "talkative", "outgoing", "enthusias", "friendly", "blogger"),
    "formal": ("formal", "professor", "lawyer", "judge", "diplomat", "historian", "retired"),
    "expert": ("expert", "specialist", "engineer", "analyst", "seasoned", "experienced", "scientist"),
}


class Sketch(BaseModel):
    """A line of a persona file. Whatever it leaves out is made up."""

    model_config = ConfigDict(frozen=True)

    persona: str = Field(min_length=1, max_length=4000)
    name: str | None = Field(None, pattern=r"\S")
    age: int | None = Field(None, ge=1, le=120)
    occupation: str | None = None
    style: Style | None = None

    @field_validator("style", mode="before")
    @classmethod
    def _any_case(cls, style: Any) -> Any:
        return style.strip().lower() or None if isinstance(style, str) else style


def read_personas(path: Path) -> list[Sketch]:
    """Read a Persona Hub style file: a JSON object with a `persona` sentence on each line."""
    if sketches := list(read_jsonl(path, Sketch, any_case=True, held=True)):
        return sketches
    raise TurnsmithError(f"{path} holds no personas.")


def make_persona(rng: Random, fake: Any, sketches: Sequence[Sketch]) -> Persona:
    """One person. The young are more often hurried, and the old more often formal."""
    age = rng.randint(19, 78)
    style = rng.choices(STYLES, (2, 2, 0.8 + age / 40, 3.4 - age / 35, 2, 2))[0]
    name, job = f"{fake.first_name()} {fake.last_name()}", " ".join(reversed(fake.job().lower().split(", ", 1)))
    if not sketches:
        return Persona(name=name, age=age, occupation=job, style=style)
    sketch = rng.choice(sketches)
    about = sketch.persona.lower()
    hinted = next((hint for hint, cues in _CUES.items() if any(cue in about for cue in cues)), style)
    return Persona(
        name=sketch.name or name,
        age=sketch.age or age,
        occupation=sketch.occupation or "",
        style=sketch.style or hinted,
        about=sketch.persona,
    )
