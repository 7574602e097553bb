"""The dataset card, whose header tells `datasets` and the Hub where the splits are."""

import shlex

from turnsmith.core.manifest import Manifest

_COLUMNS = """
| column | holds |
|---|---|
| `id`, `split`, `category`, `variant`, `domains` | what the task is |
| `persona`, `difficulty`, `writer` | who asks, how hard it is, and what worded it |
| `system`, `tools` | the system prompt, and the tools in OpenAI's function format (JSON text) |
| `initial_config` | each domain's starting state (JSON text) |
| `turns` | what the user says, the reference calls with their results, the reply, and the meaning (JSON text) |
| `extra` | any further fields (JSON text) |

JSON is stored as text so that numbers and unlike objects come back exactly as written.
"""


def card(manifest: Manifest) -> str:
    """The text of README.md."""
    files = "".join(
        f"  - split: {split}\n    path:\n" + "".join(f"    - {shard.path}\n" for shard in shards)
        for split, shards in manifest.splits.items()
    )
    counts = {
        "Splits": manifest.sizes,
        "Categories": manifest.categories,
        "Domains": manifest.domains,
        "Worded by": manifest.writers,
        "Candidates rejected": manifest.rejects,
    }
    lines = [
        f"- **{title}:** {', '.join(f'{name} {count:,}' for name, count in sorted(counted.items()))}"
        for title, counted in counts.items()
        if counted
    ]
    return (
        "---\ntask_categories:\n- text-generation\nlanguage:\n- en\n"
        "tags:\n- tool-use\n- function-calling\n- turnsmith\n"
        f"configs:\n- config_name: default\n  data_files:\n{files}---\n\n"
        f"# Multi-turn tool-use tasks\n\n{_origin(manifest)}\n\n" + "\n".join(lines) + f"\n{_COLUMNS}\n"
        "```python\nimport json\nfrom datasets import load_dataset\n\n"
        f'turns = json.loads(load_dataset("PATH_OR_ID")["{next(iter(manifest.splits))}"][0]["turns"])\n```\n\n'
        "Score a model with `turnsmith evaluate PATH_OR_ID --out RUN --model NAME`.\n"
    )


def _origin(manifest: Manifest) -> str:
    made = f"turnsmith {manifest.turnsmith} (format {manifest.format})"
    if manifest.origin == "import":
        return f"Converted by {made} from {manifest.config['source']}, whose authors keep the credit and the licence."
    if manifest.origin == "review":
        return f"The tasks that were accepted or edited in a review with {made}."
    options = " ".join(
        f"--{name.replace('_', '-')} {shlex.quote(','.join(value) if isinstance(value, list) else str(value))}"
        for name, value in manifest.config.items()
        if value not in (None, [])
    )
    libraries = ", ".join(f"{name} {version}" for name, version in manifest.libraries.items())
    return (
        f"Synthetic conversations, each of which was executed and passed every check of {made}. "
        f"With {libraries}, this makes them again:\n\n```sh\nturnsmith generate --out DIR {options}\n```"
    )
