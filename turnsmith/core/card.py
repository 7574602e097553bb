"""The dataset card, whose header tells `datasets` and the Hub where the splits are.

turnsmith owns the text between two markers and a few keys of the header. The rest belongs to the dataset's owner.
"""

import re
import shlex
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

import yaml
from pydantic_core import to_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.manifest import Manifest, Origin
from turnsmith.core.task import Task

BEGIN, END = "<!-- turnsmith rewrites from here -->", "<!-- turnsmith rewrites up to here -->"
LONGEST_RESULT = 160
HEADER = {
    "license": "apache-2.0",
    "task_categories": ["text-generation"],
    "language": ["en"],
    "tags": ["tool-use", "function-calling", "turnsmith"],
}
"""What a header says until its owner changes it."""
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M", "100M<n<1B")
_WRITERS = {
    "grammar": "worded by turnsmith's template grammar, with no language model",
    "llm": "worded by the grammar and then rewritten by {model}, keeping only rewrites that passed the checks",
    "mixed": "worded by the grammar, with some turns rewritten by {model}",
    "edited": "edited in `turnsmith review`",
}
_COLUMNS = """| column | holds |
|---|---|
| `id`, `split`, `category`, `variant`, `domains` | what the task is |
| `persona`, `difficulty`, `writer` | who asks, how hard it is, and what worded it |
| `system`, `tools` | the system prompt, and the tools in OpenAI's function format (JSON text) |
| `initial_config` | each domain's starting state (JSON text) |
| `turns` | what the user says, the reference calls with their results, the reply, and the meaning (JSON text) |
| `extra` | any further fields (JSON text) |

JSON is stored as text so that numbers and unlike objects come back exactly as written."""


class Card:
    """A README.md, taken apart."""

    def __init__(self, text: str = "", name: str = "README.md") -> None:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n")
        front = re.match(r"\s*---\n(.*?)^---[ \t]*$\n?", text, re.S | re.M)
        try:
            self.header: dict[str, Any] = {**((front and yaml.safe_load(front[1])) or {})}
            self.other_configs = [{**c} for c in self.header.get("configs") or () if c["config_name"] != "default"]
        except (yaml.YAMLError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise TurnsmithError(
                f"The header of {name} is not the YAML of a dataset card. Mend or delete it."
            ) from None
        self._before, _, rest = text[front.end() if front else 0 :].partition(BEGIN)
        self._after = rest.rpartition(END)[2]

    @property
    def notes(self) -> str:
        """What the owner has written."""
        return f"{self._before.strip()}\n\n{self._after.strip()}".strip()

    def text(self, manifest: Manifest, body: str) -> str:
        """The card of a dataset, with all that the owner has added."""
        files = [{"split": name, "path": [shard.path for shard in shards]} for name, shards in manifest.splits.items()]
        header = {
            **HEADER,
            **self.header,
            "size_categories": [_SIZES[max(len(str(sum(manifest.sizes.values()))) - 3, 0)]],
            "configs": [{"config_name": "default", "data_files": files}, *self.other_configs],
        }
        parts = [self._before.strip(), BEGIN, body, END, self._after.strip()]
        front = yaml.safe_dump(header, sort_keys=False, allow_unicode=True)
        return f"---\n{front}---\n\n" + "\n\n".join(filter(None, parts)) + "\n"


def describe(
    manifest: Manifest, example: Task, name: str = "PATH_OR_ID", figures: Mapping[str, str] = {}, validation: str = ""
) -> str:
    """What a card says. `figures` and `validation` come from a pass over the tasks, if one was made."""
    counts = {
        "Splits": manifest.sizes,
        "Categories": manifest.categories,
        "Domains": manifest.domains,
        "Left out": manifest.rejects,
    }
    listed = {title: counted(values) for title, values in counts.items() if values}
    if manifest.origin == "generate" and (held := manifest.config.get("hold_out")):
        listed["Held out from train"] = ", ".join(held)
    if not validation:
        fresh = manifest.origin == "generate" and not manifest.config.get("extend")
        validation = "Each task was executed and passed every check as it was made. " * fresh
        validation += f"`turnsmith validate {name}` runs the checks."
    split = next(iter(manifest.splits))
    sections = {
        "Contents": "\n".join(f"- **{title}:** {_inline(text)}" for title, text in {**listed, **figures}.items()),
        "Example": _fenced("\n".join(_conversation(example)), "text"),
        "Use": _fenced(
            f'import json\nfrom datasets import load_dataset\n\ntasks = load_dataset("{name}", split="{split}")\n'
            'turns = json.loads(tasks[0]["turns"])',
            "python",
        )
        + f"\n\nScore a model with `turnsmith evaluate {name} --out RUN --model NAME`.\n\n{_COLUMNS}",
        "Validation": validation,
        "How the text was written": _writing(manifest),
        "Making it again": _recipe(manifest),
        "Licence": "The licence is named in this card's header." + _credit(manifest),
    }
    title = "# Multi-turn tool-use tasks\n\nConversations with reference tool calls, and the states that they run on."
    return title + "".join(f"\n\n## {heading}\n\n{text}" for heading, text in sections.items())


def counted(counts: Mapping[str, int]) -> str:
    """Counts on one line."""
    return ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items()))


def _inline(text: str) -> str:
    """Names from a dataset, which must not become markup."""
    return re.sub(r"([\\`*<>\[\]])", r"\\\1", " ".join(text.split()))


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _conversation(task: Task) -> Iterator[str]:
    for turn in task.turns:
        yield f"User: {turn.user}"
        for call in turn.calls:
            result = to_json(call.result).decode()
            yield f"  {call.name} {to_json(call.arguments).decode()}"
            yield f"    -> {result[:LONGEST_RESULT]}{'...' * (len(result) > LONGEST_RESULT)}"
        yield f"Assistant: {turn.reply}"


def _writing(manifest: Manifest) -> str:
    models = sorted({str(step.config["model"]) for step in manifest.lineage() if step.config.get("model")})
    model = _inline(" or ".join(models)) or "a language model"
    return "\n".join(
        f"- {count:,} tasks were {_WRITERS.get(writer, '').format(model=model) or f'written by {_inline(writer)}'}."
        for writer, count in manifest.writers.most_common()
    )


def _credit(manifest: Manifest) -> str:
    sources = sorted({str(step.config.get("source")) for step in manifest.lineage() if step.origin == "import"})
    return "".join(
        f" It holds tasks from {_inline(name)}, whose authors keep the credit and the licence." for name in sources
    )


def _recipe(manifest: Manifest) -> str:
    versions = {"turnsmith": manifest.turnsmith, **manifest.libraries}
    commands = dict.fromkeys(filter(None, map(_command, [*manifest.inputs, manifest])))
    made = ", ".join(f"{name} {version}" for name, version in versions.items())
    return f"With {_inline(made)} (format {manifest.format}), and any files that are named:\n\n" + _fenced(
        "\n".join(commands), "sh"
    )


def _command(step: Origin) -> str:
    out, config = shlex.quote(getattr(step, "name", "DIR")), dict(step.config)
    if not step.origin or "@" in out:  # a file or a Hub dataset is simply there
        return ""
    if step.origin == "import":
        return f"turnsmith import bfcl FOLDER --out {out}"
    if step.origin == "review":
        return f"# {_inline(out)} holds the tasks that were kept in `turnsmith review`"
    words = ["turnsmith", step.origin, *config.pop("data", ())]
    typed = {name: ",".join(map(str, value)) if isinstance(value, list) else value for name, value in config.items()}
    words += ["--out", getattr(step, "name", "DIR")]
    options = [(f"--{name.replace('_', '-')}", value) for name, value in typed.items() if value not in (None, "")]
    return shlex.join(map(str, chain(words, *options)))
