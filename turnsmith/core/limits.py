"""The most that a user's file may hold. `docs/limits.md` states each of these."""

LONGEST_LINE = 64 * 2**20
"""Characters in a JSONL line, a manifest, a run's settings or a session, and bytes in a Parquet row."""
LONGEST_CONFIG = 2**20
LONGEST_DOCUMENT = 100 * 2**20
"""Characters in a JSON or YAML file, with its aliases written out."""
LARGEST_ROW_GROUP = 2**30
DEEPEST = 200
"""pydantic's JSON parser stops here, and the other formats are held to the same."""
DEEPEST_FROM_A_MODEL = 100
"""Less, because what a model wrote is stored some levels down in a line that must be read again."""
DEEPEST_TEMPLATE = 50
"""Of a ToolBench `template_response`, whose schema has two levels for each of its own."""
DEEPEST_BRACKETS, MOST_VARIANTS = 50, 10_000
"""In a line of a domain's phrasings."""

MOST_LINES = 10_000_000
"""In a file that is held in memory."""
MOST_TURNS = 500
MOST_CALLS = 5000

MOST_FIELDS = 10_000_000
"""In a spec, counting each again wherever a reference brings it in."""
MOST_PARAMETERS = 2000
LARGEST_SCHEMA = 4 * 2**20
LARGEST_API = 4 * 2**30
"""Characters in the operations of one file, with all that they share written out for each."""
