"""Generating instructions for a catalog: hand out batches, take them in order, drop duplicates and write the splits."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from pydantic import BaseModel
from pydantic_core import to_json

from turnsmith.catalogs.catalog import ApiCatalog, Key, slug
from turnsmith.catalogs.instructions.drawing import GROUPS, SPLITS, Drawer
from turnsmith.catalogs.instructions.templates import can_word, worded
from turnsmith.catalogs.instructions.writing import Rejected, check, written
from turnsmith.catalogs.queries import Instruction
from turnsmith.core.cache import CachedModel, cache_home
from turnsmith.core.card import counted
from turnsmith.core.client import Client, Endpoint
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import LOCK, locked, replacing
from turnsmith.pipeline.planning import running
from turnsmith.pipeline.retrieval import Sources, load_catalog

RECORD, REJECTS = "instructions.json", "rejects.jsonl"
BATCH = 500
GIVE_UP_AFTER = 120
"""Tries in a row that bring no new instruction."""


class Settings(BaseModel):
    """What decides the instructions."""

    catalog: str
    count: int
    seed: int
    groups: tuple[str, ...]
    writer: str


class Instructions(Settings):
    """What a run made, as `instructions.json` records it."""

    usable_apis: int
    sizes: dict[str, int]
    by_group: dict[str, int]
    rejects: dict[str, int]
    held_out_tools: list[str]
    held_out_categories: list[str]


@dataclass
class Draft:
    """One try, with the reason if it has been rejected."""

    split: str
    instruction: Instruction
    rejected: str = ""


Batch = Callable[["Instructing", int, int], list[Draft]]


@dataclass(frozen=True)
class Instructing:
    """A run whose settings have been checked."""

    catalog: ApiCatalog
    out: Path
    settings: Settings
    drawer: Drawer
    model: CachedModel | None
    concurrency: int

    def batch(self, start: int, stop: int) -> list[Draft]:
        """Some tries. Each depends only on the seed, its number and the catalog."""
        if self.model is None:
            return list(map(self._draft, range(start, stop)))
        with ThreadPoolExecutor(self.concurrency) as pool:
            return list(pool.map(self._draft, range(start, stop)))

    def run(self, progress: Callable[[int], None] = lambda _: None, batch: Batch = batch) -> Instructions:
        """Make and write the instructions. The old files stay until all the new ones are ready."""
        kept: list[Draft] = []
        rejects: list[Draft] = []
        seen: dict[str | frozenset[Key], str] = {}
        barren = 0
        with locked(self.out):
            while needed := self.settings.count - len(kept):
                start = len(kept) + len(rejects)
                for draft in batch(self, start, start + min(needed, BATCH)):
                    draft.rejected = draft.rejected or self._repeat(draft, seen)
                    (rejects if draft.rejected else kept).append(draft)
                    progress(not draft.rejected)
                    if (barren := barren + 1 if draft.rejected else 0) >= GIVE_UP_AFTER:
                        raise TurnsmithError(
                            f"Only {len(kept)} of {self.settings.count} instructions could be made. "
                            f"Rejected so far: {counted(Counter(draft.rejected for draft in rejects))}."
                        )
            return self._write(kept, rejects)

    def _draft(self, number: int) -> Draft:
        rng = Random(f"instructions/{self.settings.seed}/{number}")
        drawn = self.drawer.draw(number, rng)
        listed = [{"category_name": a.category, "tool_name": a.tool, "api_name": a.name} for a in drawn.apis]
        made = Instruction(query_id=number, query="", group=drawn.group, api_list=listed, writer=self.settings.writer)
        if not drawn.apis:
            return Draft(drawn.split, made, "no related APIs for the group in this split")
        try:
            made.query, relevant = (
                written(self.model, drawn.apis, number) if self.model else (worded(drawn.apis, rng), drawn.apis)
            )
            made.relevant = [api.key for api in relevant]
            check(made.query, relevant, drawn.group)
        except Rejected as reason:
            return Draft(drawn.split, made, str(reason))
        return Draft(drawn.split, made)

    def _repeat(self, draft: Draft, seen: dict[str | frozenset[Key], str]) -> str:
        """A model may ask for the same APIs again in one split. Templates would only say the same thing."""
        text, apis = slug(draft.instruction.query), frozenset(draft.instruction.relevant)
        if text in seen or (apis in seen and (self.model is None or seen[apis] != draft.split)):
            return "duplicate"
        seen[text] = seen[apis] = draft.split
        return ""

    def _write(self, kept: list[Draft], rejects: list[Draft]) -> Instructions:
        apis = self.drawer.catalog.apis
        record = Instructions(
            **dict(self.settings),
            usable_apis=len(apis),
            sizes={split: sum(draft.split == split for draft in kept) for split in SPLITS},
            by_group=Counter(draft.instruction.group for draft in kept),
            rejects=Counter(draft.rejected for draft in rejects),
            held_out_tools=sorted({a.tool for a in apis if slug(a.tool) in self.drawer.held_tools}),
            held_out_categories=sorted({a.category for a in apis if slug(a.category) in self.drawer.held_categories}),
        )
        with replacing(self.out / RECORD) as file:
            file.write(record.model_dump_json(indent=2) + "\n")
        for split in SPLITS:
            with replacing(self.out / f"{split}.jsonl") as file:
                lines = (d.instruction.model_dump_json(exclude_none=True) + "\n" for d in kept if d.split == split)
                file.writelines(lines)
        with replacing(self.out / REJECTS) as file:
            file.writelines(to_json(draft, exclude_none=True).decode() + "\n" for draft in rejects)
        return record


def plan_instructions(
    catalog: Sources,
    out: str | Path,
    *,
    count: int = 1000,
    seed: int = 0,
    groups: tuple[str, ...] = GROUPS,
    endpoint: Endpoint | None = None,
    concurrency: int = 8,
    cache: str | Path | None = None,
    overwrite: bool = False,
) -> Instructing:
    """Requests that take one tool (G1), tools of one category (G2) or of several (G3), with labels, in four splits.

    With an `endpoint` a model words them, and without one, templates.
    """
    out, groups = Path(out), tuple(dict.fromkeys(group.upper() for group in groups))
    if min(count, concurrency) < 1:
        raise TurnsmithError("The count and the concurrency must be at least 1.")
    if not groups or not set(groups) <= set(GROUPS):
        raise TurnsmithError(f"--groups must be some of {', '.join(GROUPS)}.")
    if (out / RECORD).exists() and not overwrite:
        raise TurnsmithError(f"{out} already holds instructions. Choose another folder, or pass --overwrite.")
    if not (out / RECORD).exists() and out.is_dir() and any(path.name != LOCK for path in out.iterdir()):
        raise TurnsmithError(f"{out} is not empty and holds no instructions. Choose another folder.")
    catalog, folder = load_catalog(catalog), Path(cache) if cache else cache_home() / "replies"
    model = CachedModel(Client(endpoint, concurrency), folder) if endpoint else None
    drawer = Drawer(catalog, seed, groups, lambda api: model is not None or can_word(api))
    if not drawer.catalog.apis:
        raise TurnsmithError("No API is described plainly enough, with example values, for templates. Give --model.")
    writer = endpoint.model if endpoint else "templates"
    settings = Settings(catalog=catalog.digest, count=count, seed=seed, groups=groups, writer=writer)
    return Instructing(catalog, out, settings, drawer, model, concurrency)


generate_instructions = running(plan_instructions)
