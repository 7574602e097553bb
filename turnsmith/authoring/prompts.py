"""What a model is told when it drafts a domain."""

REQUIREMENTS = """An assistant will use tools to help people with: {description}

Write a short requirements document for those tools, in Markdown and under 400 words:
- two to four kinds of record, each with a key and its fields;
- eight to twelve tools, each a read or a write, with its parameters. Each kind of record needs a read that lists it;
- the rules by which a write is refused.
Write no code."""

FILL_IN = """The Python file below imitates a web API on records in memory. {description}
The functions under "# Left out:" comments have no behaviour yet.

{source}

Write a short requirements document for them, in Markdown. For each one whose name and description make its behaviour
plain, say which records and fields it reads or changes, and when it refuses. List the others as staying out: do not
guess. Write no code."""

CODE = """Write the tools that these requirements describe, as the turnsmith domain {name}.py, with tests.

{requirements}

Follow the form of this domain and its tests:

```python
{example}```

```python
{tests}```

Rules:
- Import only from the standard library, pydantic and turnsmith.kit. Use no files, network, clock or random numbers:
  the date is `state.today`.
- A record's first field is its key, named for its class (`job_id` in `Job`). Use the same name wherever it is meant.
- Each tool has type annotations, and a docstring that begins as a command and states each rule that it enforces.
- A tool refuses by raising `Refusal`, before it changes anything. It must raise nothing else, whatever it is given.
- A read changes nothing.
- From turnsmith.kit: `one(rows, **fields)` finds a record or refuses, `where(rows, **fields)` filters,
  `insert(rows, Model, **fields)` adds one with a new key, `update(record, **fields)`, and `remove(rows, **fields)`.
- Tests are plain functions with no arguments, and do not use pytest.

Reply with two Python code blocks: the whole of the domain's file, and then the whole of its tests.
"""

START_FROM = """
Start from this file. Keep its tools as they are, add any fields that you need, and give each operation in the
requirements a body and a decorator. Leave the others as they are.

```python
{source}```
"""

REPAIR = """
Your last try was:

```python
{source}```

```python
{tests}```

It has these faults. Mend them, and reply with both files in full.

{faults}
"""
