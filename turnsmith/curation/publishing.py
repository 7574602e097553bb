"""Publishing a dataset on the Hugging Face Hub: validate it, then change the repository in one commit."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token

from turnsmith.core.card import HEADER, Card, counted, describe
from turnsmith.core.dataset import Data, Dataset, load
from turnsmith.core.dataset_writer import CARD, read_card
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.hub import HUB_ID, LOG_IN, hub_errors
from turnsmith.core.manifest import MANIFEST, Manifest, read_manifest
from turnsmith.curation.statistics import Tally
from turnsmith.pipeline.validation import validate
from turnsmith.validators import CHECKS


@dataclass(frozen=True)
class Pushed:
    """Where a dataset now is."""

    repo_id: str
    revision: str
    """The commit."""
    private: bool
    removed: int
    """How many shards of an earlier push were deleted."""

    @property
    def data(self) -> str:
        """What `load` and every command take for exactly this dataset."""
        return f"{self.repo_id}@{self.revision}"


@dataclass(frozen=True)
class Publication:
    """A push whose settings have been checked."""

    dataset: Dataset
    manifest: Manifest
    own: Card
    """The folder's card, whose owner may have added to it."""
    repo_id: str
    public: bool
    license: str | None
    tag: str | None
    domains: tuple[str, ...]

    @classmethod
    def plan(
        cls,
        data: Data,
        repo_id: str | None,
        *,
        public: bool = False,
        license: str | None = None,
        tag: str | None = None,
        domains: Iterable[str] = (),
    ) -> "Publication":
        """Refuse bad settings before anything slow has started. See `push`."""
        repo_id = check_target(repo_id, tag)
        dataset = load(data)
        if not dataset.manifest:
            raise TurnsmithError(f"Only a dataset folder can be pushed. `turnsmith merge {data} --out DIR` makes one.")
        return cls(dataset, dataset.manifest, read_card(dataset.path), repo_id, public, license, tag, tuple(domains))

    def validate(self, progress: Callable[[int], None] = lambda _: None) -> str:
        """Run every check on every task. Returns the text of the card, which holds the results."""
        tally, failed, first = Tally(), 0, ""
        unverified: Counter[str] = Counter()
        for report in validate(map(tally.add, self.dataset), domains=self.domains):
            if not report.ok:
                failed += 1
                first = first or f"{report.id}: {report.problems[0].check}: {report.problems[0].message}"
            unverified.update(report.unverified)
            progress(1)
        stats = tally.stats(repeats=0)
        if failed:
            raise TurnsmithError(
                f"Nothing was pushed: {failed:,} of {stats.tasks:,} tasks fail validation, such as {first}. "
                "`turnsmith validate` lists them."
            )
        results = (
            f"Before this upload, turnsmith {version('turnsmith')} replayed all {stats.tasks:,} tasks, and none failed "
            f"any of these checks: {', '.join(f'`{name}`' for name in [*CHECKS, 'fresh'])}. No check reads English."
        )
        if unverified:
            results += f" Tasks that hold too little for a check to verify: {counted(unverified)}."
        figures = stats.figures() | {"Difficulty": counted(stats.mix.get("Difficulty", {})) or "not rated"}
        body = describe(self.manifest, next(iter(self.dataset)), self.repo_id, figures, results)
        return f"{self.own.notes}\n\n{body}".strip()

    def upload(self, body: str) -> Pushed:
        """Make the commit. Until it lands, the repository is as it was."""
        api, repo_id = HfApi(), self.repo_id
        with hub_errors(f"Cannot push to {repo_id}"):
            api.create_repo(repo_id, repo_type="dataset", private=not self.public, exist_ok=True)
            info = api.dataset_info(repo_id)
            if not (info.private or self.public):
                raise TurnsmithError(
                    f"Nothing was pushed: {repo_id} exists and is public. Pass --public to push to it."
                )
            if self.tag and api.revision_exists(repo_id, self.tag, repo_type="dataset"):
                raise TurnsmithError(f"Nothing was pushed: {repo_id} already has the tag or branch {self.tag!r}.")
            there = {file.rfilename for file in info.siblings or ()}
            card, earlier = self._remote(api, there, info.sha)
            card.header |= self._header()
            texts = {CARD: card.text(self.manifest, body), MANIFEST: self.manifest.model_dump_json(indent=2) + "\n"}
            added = [CommitOperationAdd(path, self.dataset.path / path) for path in self.manifest.paths]
            added += [CommitOperationAdd(path, text.encode()) for path, text in texts.items()]
            stale = sorted(there.intersection(earlier).difference(self.manifest.paths))
            # The client silently skips what the repository's .gitignore matches, which would leave half a dataset.
            api.preupload_lfs_files(repo_id, added, repo_type="dataset", free_memory=False, gitignore_content="#")
            commit = api.create_commit(
                repo_id,
                [*added, *map(CommitOperationDelete, stale)],
                commit_message=f"Publish {sum(self.manifest.sizes.values()):,} tasks with turnsmith",
                repo_type="dataset",
                parent_commit=info.sha,
            )
        if self.tag:
            with hub_errors(f"Pushed {repo_id}@{commit.oid}, but cannot tag it"):
                api.create_tag(repo_id, tag=self.tag, revision=commit.oid, repo_type="dataset")
        return Pushed(repo_id, commit.oid, bool(info.private), len(stale))

    def _remote(self, api: HfApi, there: set[str], commit: str | None) -> tuple[Card, list[str]]:
        """The repository's card, and the shards that turnsmith has put there."""
        files = {
            name: Path(str(api.hf_hub_download(self.repo_id, name, repo_type="dataset", revision=commit)))
            for name in there & {CARD, MANIFEST}
        }
        card = read_card(files[CARD].parent, f"the card of {self.repo_id}") if CARD in files else Card()
        if MANIFEST in files:
            return card, read_manifest(files[MANIFEST].parent, self.repo_id).paths
        if len(card.header.get("configs") or ()) > len(card.other_configs):
            raise TurnsmithError(f"Nothing was pushed: {self.repo_id} holds another dataset, which this would hide.")
        return card, []

    def _header(self) -> dict[str, object]:
        """What the folder's owner has changed in its header, and then the licence that was asked for."""
        changed = {key: value for key, value in self.own.header.items() if value != HEADER.get(key)}
        return changed | ({"license": self.license.lower()} if self.license else {})


def check_target(repo_id: str | None, tag: str | None) -> str:
    """Refuse a push that could not work whatever the dataset."""
    named = HUB_ID.fullmatch(repo_id or "")
    if not named or named["revision"]:
        raise TurnsmithError("Name the repository as owner/name" + (f", not as {repo_id!r}." if repo_id else "."))
    if tag is not None and not re.fullmatch(r"\w[\w.-]*", tag, re.ASCII):
        raise TurnsmithError(f"The tag {tag!r} may hold only letters, digits, dots, hyphens and underscores.")
    if not get_token():
        raise TurnsmithError(f"There is no Hugging Face token. {LOG_IN}, with one that can write.")
    return named["repo"]


def push(
    data: Data,
    repo_id: str,
    *,
    public: bool = False,
    license: str | None = None,
    tag: str | None = None,
    domains: Iterable[str] = (),
) -> Pushed:
    """Validate a dataset folder and upload it. A new repository is private unless `public`.

    >>> load(push("outputs/dataset", "me/tool-use").data)  # doctest: +SKIP
    """
    publication = Publication.plan(**locals())
    return publication.upload(publication.validate())
