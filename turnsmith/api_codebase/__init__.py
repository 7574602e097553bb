"""The built-in domains, one folder each, and the loading of these and of users' own."""

import importlib
import importlib.util
import pkgutil
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from turnsmith.api_codebase import bfcl
from turnsmith.core.domain import Domain
from turnsmith.core.errors import TurnsmithError

BUILT_IN = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
DEFAULT = ("filesystem", "vehicle", "trading", "travel", "messaging", "social", "tickets", "math")
FOR_CATEGORY = {"policy": ("retail", "airline"), "dual_control": ("telecom",)}


class Catalog(Mapping[str, Domain[Any]]):
    """Domains by name, each imported when first used: the given files', the built-in, and installed ones."""

    def __init__(self, specs: Iterable[str] = (), categories: Iterable[str] = ()) -> None:
        """`specs` are domain names and paths to Python files, as in `--domains`. Without any, the categories choose."""
        self._loaded: dict[str, Domain[Any]] = {}
        self.chosen: list[str] = []
        for spec in specs:
            if spec.endswith(".py"):
                found = _domains_in(Path(spec).resolve())
                self._loaded.update(found)
                self.chosen += found
            elif spec.lower() in self or spec in self:
                self.chosen.append(spec if spec in self else spec.lower())
            else:
                raise TurnsmithError(f"Unknown domain {spec!r}. Choose from {', '.join(self)}, or give a .py file.")
        companions = [name for chosen in self.chosen for name in self[chosen].works_with]
        usual = {name for category in categories for name in FOR_CATEGORY.get(category, DEFAULT)}
        self.chosen = sorted({*self.chosen, *companions} or usual or DEFAULT)

    def __getitem__(self, name: str) -> Domain[Any]:
        if name not in self._loaded:
            if name in BUILT_IN:
                self._loaded[name] = importlib.import_module(f"{__name__}.{name}").domain
            elif name in bfcl.CLASSES:
                self._loaded[name] = bfcl.domain(name)
            else:
                self._loaded[name] = entry_points(group="turnsmith.domains")[name].load()
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._loaded or name in BUILT_IN or name in bfcl.CLASSES or name in list(self)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*BUILT_IN, *self._loaded, *entry_points(group="turnsmith.domains").names}))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _domains_in(path: Path) -> dict[str, Domain[Any]]:
    spec = importlib.util.spec_from_file_location(f"turnsmith_domain_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise TurnsmithError(f"There is no domain file at {path}.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise TurnsmithError(f"{place}: {type(error).__name__}: {error}") from error
    if found := {value.name: value for value in vars(module).values() if isinstance(value, Domain)}:
        return found
    raise TurnsmithError(f"{path} declares no Domain.")
