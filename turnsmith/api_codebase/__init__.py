"""The built-in domains, one folder each, and the loading of these and of users' own."""

import importlib
import pkgutil
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from turnsmith.api_codebase import bfcl
from turnsmith.core.domain import Domain
from turnsmith.core.errors import TurnsmithError, located
from turnsmith.inference import complete

BUILT_IN = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
DEFAULT = ("filesystem", "vehicle", "trading", "travel", "messaging", "social", "tickets", "math")
FOR_CATEGORY = {"policy": ("retail", "airline"), "dual_control": ("telecom",)}


def is_domain_file(spec: str) -> bool:
    """Whether an item of `--domains` is a path, and not a name."""
    return spec.lower().endswith(".py")


class Catalog(Mapping[str, Domain[Any]]):
    """Domains by name, each imported when first used: the given files', the built-in, and installed ones."""

    def __init__(self, specs: Iterable[str] = (), categories: Iterable[str] = ()) -> None:
        """`specs` are domain names and paths to Python files, as in `--domains`. Without any, the categories choose."""
        self._loaded: dict[str, Domain[Any]] = {}
        self.chosen: list[str] = []
        for spec in specs:
            if is_domain_file(spec):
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
                self._loaded[name] = _installed(name)
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._loaded or name in BUILT_IN or name in bfcl.CLASSES or name in list(self)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*BUILT_IN, *self._loaded, *entry_points(group="turnsmith.domains").names}))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _installed(name: str) -> Domain[Any]:
    entry = entry_points(group="turnsmith.domains")[name]
    try:
        domain = entry.load()
    except Exception as error:
        files = {str(file.locate()) for file in (entry.dist and entry.dist.files) or ()}
        raise TurnsmithError(f"Cannot load the domain {name!r}: {located(error, files) or repr(error)}") from error
    if not isinstance(domain, Domain) or domain.name != name:
        raise TurnsmithError(f"The entry point {name} = {entry.value} must be a Domain whose name is {name!r}.")
    return complete(domain)


@cache
def _domains_in(path: Path) -> dict[str, Domain[Any]]:
    if not path.is_file():
        raise TurnsmithError(f"There is no domain file at {path}.")
    name = f"turnsmith_domain_{zlib.crc32(bytes(path))}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # as a script can, it may import what lies beside it
    try:
        # Not through the import system, whose cached bytecode misses an edit that is made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
        found = {value.name: complete(value) for value in list(vars(module).values()) if isinstance(value, Domain)}
    except Exception as error:
        if not (cause := located(error, [str(path)])) and not isinstance(error, TurnsmithError | NameError):
            raise
        raise TurnsmithError(cause or f"{path}: {error}") from error
    if not found:
        raise TurnsmithError(f"{path} declares no Domain.")
    return found
