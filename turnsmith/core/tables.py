"""The usual things that a tool does to a list of records. An argument of None was not given."""

from typing import Any, TypeVar

from inflection import underscore

from turnsmith.core.errors import Refusal
from turnsmith.core.state import Record, new_code, new_number

R = TypeVar("R", bound=Record)


def where(records: list[R], /, **wanted: Any) -> list[R]:
    """The records whose fields have the given values. A list means any of its items, and case does not count."""
    for name, value in _given(wanted).items():
        allowed = _folded(value)
        records = [record for record in records if any(held in allowed for held in _folded(getattr(record, name)))]
    return list(records)


def one(records: list[R], /, **wanted: Any) -> R:
    """The record whose fields have exactly these values. Refuses if there is none."""
    for record in records:
        if all(getattr(record, name) == value for name, value in wanted.items()):
            return record
    noun = underscore(type(records[0]).__name__).replace("_", " ") if records else "record"
    raise Refusal(f"There is no {noun} with {' and '.join(f'{name} {value!r}' for name, value in wanted.items())}.")


def insert(records: list[R], model: type[R], /, **fields: Any) -> R:
    """Add a record. Its first field is its key: a new one is made if none is given, and one in use is refused."""
    (key, declared), fields = next(iter(model.model_fields.items())), _given(fields)
    taken = {getattr(record, key) for record in records}
    if key not in fields:
        content = model.__name__, *(fields[name] for name in sorted(fields))
        numbered = declared.annotation is int
        fields[key] = new_number(taken, *content) if numbered else new_code(code_prefix(model), taken, *content)
    elif fields[key] in taken:
        raise Refusal(f"The {key} {fields[key]!r} is already in use.")
    records.append(model.model_validate(fields, by_name=True))
    return records[-1]


def update(record: R, /, **fields: Any) -> R:
    """Change the fields that were given."""
    for name, value in _given(fields).items():
        setattr(record, name, value)
    return record


def remove(records: list[R], /, **wanted: Any) -> R:
    """Take out the record that `one` finds, and return it."""
    record = one(records, **wanted)
    records.remove(record)
    return record


def unsupported(**arguments: Any) -> None:
    """Refuse any of these that was given, where ignoring it would give a wrong result."""
    for name in _given(arguments):
        raise Refusal(f"The parameter {name} is not supported here. Leave it out.")


def code_prefix(model: type) -> str:
    """How the text keys of a model's records begin."""
    named = [word for word in underscore(model.__name__).split("_") if word.isalpha()] or ["id"]
    return f"{named[-1][:3].upper()}-"


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _folded(value: Any) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    return [item.casefold() if isinstance(item, str) else item for item in items]
