"""All that a worker needs to make shards, on this machine or on another."""

import os
import signal
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import version
from multiprocessing import parent_process
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic_core import to_json

from turnsmith.api_codebase import Catalog, is_domain_file
from turnsmith.core.client import Endpoint
from turnsmith.core.config import Config
from turnsmith.core.environment import Domains
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.garbage import collect_seldom
from turnsmith.generators.personas import Sketch
from turnsmith.generators.sampler import Sampler
from turnsmith.pipeline.splits import HoldOut

Prepared = tuple[Sampler, Domains, HoldOut]


@dataclass(frozen=True)
class Parcel:
    """What a machine that shares no files with this one is sent."""

    code: str
    files: tuple[tuple[str, bytes], ...]
    """The users' domains."""

    @classmethod
    def of(cls, config: Config) -> "Parcel":
        """The parcel for a run."""
        return cls(_code(), tuple((spec, Path(spec).read_bytes()) for spec in config.domains if is_domain_file(spec)))


@dataclass(frozen=True, eq=False)
class Job:
    """The settings of a run, and the contents of the files that they name."""

    config: Config
    sketches: tuple[Sketch, ...] = ()
    endpoint: Endpoint | None = None
    cache: Path = Path()
    concurrency: int = 1
    parcel: Parcel | None = None

    def prepare(self) -> Prepared:
        """The sampler, the domains and what is held out, built once in each process."""
        return _prepare(self.config, self.sketches, self.parcel)

    def digest(self) -> str:
        """A hash of all that decides what comes of an index, so that work is reused only if it would be the same."""
        sources = [file for domain in self.prepare()[1].values() for file in domain.files]
        files = {Path(name) for name in [*sources, *(spec for spec in self.config.domains if is_domain_file(spec))]}
        settings = self.config.model_dump(exclude={"count", "domains", "personas", "model", "extend", "avoid"})
        model = self.endpoint and [self.endpoint.model, self.endpoint.extra]
        decisive = [_code(), _hashes(files), list(self.prepare()[1]), settings, self.sketches, model]
        return sha256(to_json(decisive)).hexdigest()[:16]


def start_worker() -> None:
    """Set up a pool's worker, to end when its parent is killed. It would otherwise wait for work for ever.

    Ctrl-C is for the parent to handle: raised in a worker too, it hangs Prefect's pool.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@lru_cache(maxsize=4)
def _prepare(config: Config, sketches: tuple[Sketch, ...], parcel: Parcel | None) -> Prepared:
    if parcel and parcel.code != _code():
        raise TurnsmithError("A worker has another version of turnsmith or Faker, and would make other tasks.")
    paths = {spec: _unpacked(Path(spec).name, source)[0] for spec, source in (parcel.files if parcel else ())}
    catalog = Catalog([paths.get(spec, spec) for spec in config.domains], config.categories)
    domains = {name: catalog[name] for name in catalog.chosen}
    return Sampler(config, domains, sketches), domains, HoldOut.of(config, domains)


@cache
def _unpacked(name: str, source: bytes) -> tuple[str, object]:
    """A file's path, and the folder, which lasts as long as the cache keeps it."""
    folder = TemporaryDirectory(prefix="turnsmith-")
    Path(folder.name, name).write_bytes(source)
    return str(Path(folder.name, name)), folder


@cache
def _code() -> str:
    return sha256(to_json([version("faker"), _hashes(Path(__file__).parents[1].rglob("*.py"))])).hexdigest()


def _hashes(paths: Iterable[Path]) -> list[str]:
    return sorted({sha256(path.read_bytes()).hexdigest() for path in paths if path.is_file()})
