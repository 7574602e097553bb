"""Generating a dataset: take the shards' tasks in index order, drop duplicates, split and write."""

import re
import shutil
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path, PureWindowsPath

from pydantic_core import to_json

from turnsmith.core.cache import cache_home
from turnsmith.core.card import counted
from turnsmith.core.client import Client, Endpoint
from turnsmith.core.config import Config
from turnsmith.core.dataset import Dataset
from turnsmith.core.dataset_writer import CARD, DatasetWriter, claim, staged
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import locked, replacing
from turnsmith.core.manifest import UNFINISHED, Manifest
from turnsmith.generators.personas import read_personas
from turnsmith.pipeline.dispatch import Dispatch, Submit, locally
from turnsmith.pipeline.extending import Earlier
from turnsmith.pipeline.interrupts import remembering_ctrl_c
from turnsmith.pipeline.job import Job
from turnsmith.pipeline.shard_store import ShardStore
from turnsmith.pipeline.shards import reject
from turnsmith.pipeline.splits import split_by_place
from turnsmith.validators.fresh import Seen

GIVE_UP_AFTER = 400
"""Indexes in a row that bring no new task."""
_SETTINGS = "settings.json"
_MODEL_FILE = re.compile(r"^([/\\~.]|\w:[/\\])|://|\.gguf$")

Progress = Callable[[int], None]
"""Is told how many more are done."""


class Exhausted(TurnsmithError):
    """The settings cannot give the dataset, so running the same command again would not help."""


@dataclass
class Generated:
    """What a run made."""

    path: Path
    manifest: Manifest
    seconds: float = 0
    usage: Counter[str] = field(default_factory=Counter)
    """The LLM writer's calls, tokens and outcomes."""
    shards_made: int = 0
    """0, with no `shards_reused`, if the folder already held this very dataset."""
    shards_reused: int = 0
    """Those that an earlier run had finished before it was stopped."""


@dataclass(frozen=True)
class Generation:
    """A run whose settings have been checked."""

    job: Job
    earlier: Earlier
    manifest: Manifest
    out: Path
    workers: int
    overwrite: bool
    store: ShardStore
    shared: bool
    """Whether the store is one that a cluster's workers can reach."""

    @classmethod
    def plan(
        cls,
        config: Config,
        out: str | Path,
        *,
        workers: int = 1,
        overwrite: bool = False,
        endpoint: Endpoint | None = None,
        concurrency: int = 8,
        cache: str | Path | None = None,
        shards: str | Path | None = None,
    ) -> "Generation":
        """Refuse bad settings before anything slow has started."""
        if min(workers, concurrency) < 1:
            raise TurnsmithError("The number of workers and the concurrency must be at least 1.")
        if (config.writer == "llm") != (endpoint is not None):
            raise TurnsmithError("--writer llm and --model go together: give both or neither.")
        out, earlier = Path(out), Earlier.of(config)
        config = earlier.settle(config)
        sketches = tuple(read_personas(Path(config.personas))) if config.personas else ()
        job = Job(config, sketches, endpoint, Path(cache or cache_home() / "replies"), concurrency)
        manifest = _manifest(job, earlier)
        store = _store(out, manifest.job, shards)
        generation = cls(job, earlier, manifest, out, workers, overwrite, store, shards is not None)
        generation._claim()
        if shards is not None:
            store.saved()
        if endpoint:
            Client(endpoint).check()
        return generation

    def run(self, submit: Submit | None = None, progress: Progress = lambda _: None) -> Generated:
        """Make the dataset, or finish it: here, on a pool of processes, or wherever `submit` sends the shards."""
        began, result = time.perf_counter(), Generated(self.out, self.manifest.model_copy(deep=True))
        with locked(self.out), ExitStack() as stack, remembering_ctrl_c() as stop_if_asked:

            def advance(amount: int) -> None:
                stop_if_asked()
                progress(amount)

            if (old := self._claim()) and self._is_finished(old):
                result.manifest = old
                progress(self.job.config.count)
            else:
                try:
                    with staged(self.out, result.manifest, self.overwrite) as writer:
                        self._fill(writer, submit or stack.enter_context(locally(self.workers)), result, advance)
                except Exhausted:
                    self._tidy()
                    raise
                except BrokenExecutor:
                    raise TurnsmithError("A worker process was killed. The same command will carry on.") from None
            self._tidy()
        result.seconds = time.perf_counter() - began
        return result

    def _fill(self, writer: DatasetWriter, submit: Submit, result: Generated, progress: Progress) -> None:
        config, seen = self.job.config, Seen()
        start = self.earlier.replay(config.seed, seen, writer)
        accepted, barren, total = 0, 0, config.count + result.manifest.categories.total()
        self._begin()
        dispatch = Dispatch(self.job, self.workers, submit, self.store, self.shared or not self.job.parcel)
        for shard in dispatch.shards(start, lambda: total - result.manifest.categories.total()):
            result.usage += shard.usage
            for slot in shard.slots:
                if accepted == config.count:
                    break
                for reason, line in slot.rejects:
                    writer.reject(reason, line)
                if slot.row and (repeat := seen.admit(slot.row["id"], slot.marks)):
                    writer.reject(*reject("fresh", id=slot.row["id"], problems=[{"check": "fresh", "message": repeat}]))
                elif slot.row:
                    writer.add(slot.row | {"split": slot.row["split"] or split_by_place(config.seed, accepted)})
                    accepted, barren = accepted + 1, -1
                    progress(1)
                if (barren := barren + 1) >= GIVE_UP_AFTER:
                    raise Exhausted(
                        f"Only {accepted} of {config.count} tasks could be made: these domains and settings give "
                        f"no more new, valid ones. Rejected so far: {counted(result.manifest.rejects) or 'none'}."
                    )
        result.shards_made, result.shards_reused = dispatch.made, dispatch.reused
        if config.hold_out and (empty := [name for name in ("train", "test") if not writer.splits[name].first]):
            raise Exhausted(f"With this --hold-out, none of the {accepted} tasks went to {empty[0]}. Raise --count.")

    def _begin(self) -> None:
        """Record the settings, and drop the shards that other settings or other code left in the folder."""
        with replacing(self.out / UNFINISHED / _SETTINGS) as file:
            file.write(self._settings())
        for path in (self.out / UNFINISHED).iterdir():
            if path.is_dir() and path.name != self.manifest.job:
                shutil.rmtree(path)

    def _claim(self) -> Manifest | None:
        old, begun = claim(self.out, self.manifest, self.overwrite), self.out / UNFINISHED
        at_stake = not self.overwrite and (begun / _SETTINGS).is_file() and any(begun.glob("*/*.parquet"))
        if at_stake and (begun / _SETTINGS).read_text("utf-8") != self._settings():
            raise TurnsmithError(
                f"{self.out} holds an unfinished run with other settings, which are in {begun / _SETTINGS}. "
                "Finish it, choose another folder, or pass --overwrite."
            )
        return old

    def _settings(self) -> str:
        """A run may go on with another count, since an index gives the same task in a run of any size."""
        return to_json({name: value for name, value in self.manifest.config.items() if name != "count"}).decode()

    def _is_finished(self, old: Manifest) -> bool:
        same = (old.job, old.config, old.inputs) == (self.manifest.job, self.manifest.config, self.manifest.inputs)
        return same and not self.overwrite and (self.out / CARD).exists() and Dataset(self.out, old).is_intact()

    def _tidy(self) -> None:
        if self.shared:
            self.store.clear()
        shutil.rmtree(self.out / UNFINISHED, ignore_errors=True)


def _manifest(job: Job, earlier: Earlier) -> Manifest:
    """Files are recorded by name alone: a dataset holds no path of the machine that made it."""
    config = job.config.model_dump(mode="json")
    config["domains"] = sorted({Path(spec).name for spec in config["domains"]})
    config["personas"] = config["personas"] and Path(config["personas"]).name
    if config["model"] and _MODEL_FILE.search(config["model"]):  # local servers name a model by its file
        config["model"] = PureWindowsPath(config["model"]).name
    manifest = Manifest(seed=job.config.seed, config=config, job=job.digest(), libraries={"faker": version("faker")})
    earlier.record(manifest)
    return manifest


def _store(out: Path, job: str, shards: str | Path | None) -> ShardStore:
    if shards is None:
        return ShardStore(str(out.resolve() / UNFINISHED / job))
    place = str(shards).rstrip("/") if "://" in str(shards) else Path(shards).expanduser().resolve()
    # Runs into different folders may share a location, and each clears its own part of it.
    return ShardStore(f"{place}/turnsmith-{job}-{sha256(bytes(out.resolve())).hexdigest()[:8]}")


def generate(
    out: str | Path,
    config: Config | None = None,
    *,
    workers: int = 1,
    overwrite: bool = False,
    endpoint: Endpoint | None = None,
    concurrency: int = 8,
    cache: str | Path | None = None,
    shards: str | Path | None = None,
) -> Generated:
    """Generate a dataset into a folder, or finish one. `endpoint`, `concurrency` and `cache` are for the LLM writer.

    >>> generate("outputs/mine", Config(count=200, seed=7, domains=("trading", "messaging")))  # doctest: +SKIP
    """
    config = config or Config()
    if endpoint:
        config = config.model_copy(update={"writer": "llm", "model": endpoint.model})
    return Generation.plan(**locals()).run()
