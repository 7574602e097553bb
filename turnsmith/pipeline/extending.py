"""Generating after other datasets: taking over one's settings and tasks, and repeating none of any."""

import re
from dataclasses import dataclass

from turnsmith.api_codebase import is_domain_file
from turnsmith.core.config import Config
from turnsmith.core.dataset import Dataset, load
from turnsmith.core.dataset_writer import DatasetWriter
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.manifest import Manifest
from turnsmith.core.rows import to_row
from turnsmith.validators.fresh import Seen, fingerprints

INHERITED = ("seed", "domains", "categories", "difficulty", "hold_out", "context_tokens")


@dataclass(frozen=True)
class Earlier:
    """The datasets that a run's `extend` and `avoid` name."""

    extended: Dataset | None
    avoided: tuple[Dataset, ...]

    @classmethod
    def of(cls, config: Config) -> "Earlier":
        """Open them."""
        return cls(load(config.extend) if config.extend else None, tuple(map(load, config.avoid)))

    def settle(self, config: Config) -> Config:
        """The settings, with those of the extended dataset in place of any that were not given."""
        if not self.extended:
            return config
        steps = self.extended.manifest.lineage() if self.extended.manifest else []
        made = [step.config for step in steps if step.origin == "generate"] or [{}]
        agreed = {
            name: made[0][name] for name in INHERITED if all(name in c and c[name] == made[0].get(name) for c in made)
        }
        if "domains" not in config.model_fields_set and (
            files := [d for d in agreed.get("domains", ()) if is_domain_file(d)]
        ):
            raise TurnsmithError(f"{config.extend} was made with {', '.join(files)}. Name its domains with --domains.")
        config = Config.of(**agreed | config.model_dump(exclude_unset=True))
        if any(set(settings.get("hold_out", ())) != set(config.hold_out) for settings in made):
            raise TurnsmithError(f"{config.extend} was made with another --hold-out, so test would leak into train.")
        return config

    def record(self, manifest: Manifest) -> None:
        """Name them in the new dataset's manifest."""
        manifest.config["extend"] = self.extended and manifest.add_inputs(self.extended.as_inputs())
        manifest.config["avoid"] = [manifest.add_inputs(dataset.as_inputs(avoided=True)) for dataset in self.avoided]

    def replay(self, seed: int, seen: Seen, writer: DatasetWriter) -> int:
        """Copy the extended tasks and remember all. Returns the first index that none of them has used."""
        start, numbered = 0, re.compile(rf"\w+-{seed}-(\d{{1,12}})")
        for dataset in filter(None, [self.extended, *self.avoided]):
            for task in dataset:
                seen.add(task.id, fingerprints(task, lenient=False))
                if used := numbered.fullmatch(task.id):
                    start = max(start, int(used[1]) + 1)
                if dataset is self.extended:
                    writer.add(to_row(task))
        return start
