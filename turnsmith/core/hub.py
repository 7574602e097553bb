"""What loading and publishing share about the Hugging Face Hub: its ids, and what its errors mean."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.manifest import MANIFEST

HUB_ID = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>\w[\w./-]*))?", re.ASCII)
LOG_IN = "Set HF_TOKEN, or run `hf auth login`"


def download(repo_id: str, revision: str | None) -> Path:
    """The cached folder of a dataset at a branch, tag or commit. The folder is named after the commit."""
    from huggingface_hub import snapshot_download

    with hub_errors(f"There is no dataset at {repo_id} on disk, and it cannot be loaded from the Hub"):
        wanted = [MANIFEST, "data/*-*-*.parquet"]
        folder = Path(str(snapshot_download(repo_id, repo_type="dataset", revision=revision, allow_patterns=wanted)))
    if not (folder / MANIFEST).is_file():
        raise TurnsmithError(f"{repo_id} on the Hub is not a turnsmith dataset: it has no {MANIFEST}.")
    return folder


@contextmanager
def hub_errors(failure: str) -> Iterator[None]:
    """Turn whatever the client raises into one line: `failure`, and its cause."""
    try:
        yield
    except TurnsmithError:
        raise
    except Exception as error:  # the client raises its own errors, its HTTP library's, ValueError and OSError
        raise TurnsmithError(f"{failure}: {_cause(error).rstrip('.')}.") from None


def _cause(error: BaseException) -> str:
    from huggingface_hub import errors

    if isinstance(error, errors.LocalEntryNotFoundError | RuntimeError) and error.__cause__:
        return _cause(error.__cause__)
    if isinstance(error, errors.RevisionNotFoundError):
        return "it has no such branch, tag or commit"
    if isinstance(error, errors.GatedRepoError):
        return "it is gated, and your token has not been given access"
    if isinstance(error, errors.RepositoryNotFoundError):
        return f"the repository does not exist, or is private and your token cannot read it. {LOG_IN}"
    if isinstance(error, errors.HfHubHTTPError):
        status = error.response.status_code
        return {
            401: f"the Hub does not accept the token. {LOG_IN}",
            403: "the token is read-only, or has no access to this owner's repositories",
            412: "someone else changed the repository meanwhile. Try again",
        }.get(status, f"the Hub answered {status} ({error.server_message or error.response.reason_phrase})")
    text = re.sub(r"https?://\S+", "the Hub", " ".join(str(error).split()))  # an upload address holds a signature
    return text if isinstance(error, ValueError) else f"{type(error).__name__}: {text}"
