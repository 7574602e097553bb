"""Domains that declare only types and docstrings."""

import re
import shlex
from pathlib import Path

import pytest

import turnsmith
from turnsmith.api_codebase import Catalog
from turnsmith.inference.actions import action_of
from turnsmith.kit import Domain, State

PAGE = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text("utf-8")
PLAIN, IMPROVED = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
MULTI_TURN = {"base", "missing_params", "missing_functions", "long_context", "composite"}

UNLIKE = '''
from __future__ import annotations
from datetime import datetime
from enum import Enum
from typing import Annotated
from pydantic import Field
from turnsmith.kit import Domain, Record, Refusal, State

class Zone(Enum):
    COLD = "cold"
    DRY = "dry"

class Size(Record):
    width: int
    height: int

class Item(Record):
    sku: str
    title: str
    quantity: Annotated[int, Field(ge=0, le=500)]
    zone: Zone
    counted_at: datetime | None = None

class Store(State):
    items: dict[str, Item]

domain = Domain("stock", Store)

def item(state, sku):
    if sku not in state.items:
        raise Refusal("No such item.")
    return state.items[sku]

@domain.tool("read", name="stock.list")
def inventory(state: Store) -> list[Item]:
    """Returns all items in the warehouse."""
    return list(state.items.values())

@domain.tool("write")
def restock(state: Store, sku: str, quantity: Annotated[int, Field(gt=0, le=9, alias="unit-count")]) -> Item:
    """Restocks an existing item."""
    item(state, sku).quantity += quantity
    return state.items[sku]

@domain.tool("write")
def relabel(state: Store, sku: str, size: Size, zone: Zone) -> Item:
    """重新贴标签"""
    found = item(state, sku)
    found.zone, found.title = zone, f"{found.title} {size.width}x{size.height}"
    return found
'''


def made(tmp_path, source, count=100, **options):
    (path := tmp_path / "api.py").write_text(source, "utf-8")
    config = turnsmith.Config(count=count, seed=5, domains=(str(path), *options.pop("others", ())), context_tokens=4000)
    return path, list(turnsmith.load(turnsmith.generate(tmp_path / "data", config, **options).path))


@pytest.mark.parametrize("source", [PLAIN, PLAIN + IMPROVED, UNLIKE], ids=["plain", "improved", "unlike"])
def test_types_and_docstrings_give_valid_tasks_of_every_category_that_use_every_tool(tmp_path, source):
    path, tasks = made(tmp_path, source)
    domain = Catalog([str(path)])[tasks[0].domains[0]]
    assert {task.category for task in tasks} == MULTI_TURN
    assert {call.name for task in tasks for call in task.calls()} == set(domain.tools)
    assert all(report.ok and not report.unverified for report in turnsmith.validate(tasks, domains=[str(path)]))
    assert all(turnsmith.score(task, task.model_dump(), domains=[str(path)]).passed for task in tasks)
    assert not any(turnsmith.score(task, {"id": task.id, "turns": []}, domains=[str(path)]).passed for task in tasks)
    sources = {s.type for task in tasks for call in task.calls() for s in call.sources.values()}
    assert sources >= {"stated", "described", "recalled"}
    for turn in (turn for task in tasks for turn in task.turns):
        assert not re.search(r"[{}\[\]|]|\w_\w|  |\bNone\b", turn.user), turn.user
    assert all(checked.ok for checked in turnsmith.check_domains([str(path)]))


def test_the_commands_of_the_tutorial_run(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("turnsmith.flows.generate.run_generation", lambda generation, *_: generation.run())
    (tmp_path / "rentals.py").write_text(PLAIN, "utf-8")
    for line in re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines():
        status, printed = cli(*shlex.split(line)[1:])
        assert status == 0, printed
    assert "10 of 10, 100.0%" in printed


def test_a_file_mixes_with_built_in_domains_and_gives_the_same_rows_on_two_workers(tmp_path):
    _, alone = made(tmp_path, PLAIN, 40, others=("trading", "messaging"))
    _, shared = made(tmp_path, PLAIN, 40, others=("trading", "messaging"), workers=2, overwrite=True)
    assert alone == shared and {"rentals", "trading"} <= {name for task in alone for name in task.domains}
    kept = turnsmith.filter_tasks(
        tmp_path / "data", tmp_path / "own", turnsmith.Filter(domains=[str(tmp_path / "api.py")])
    )
    assert kept.domains["rentals"] == sum("rentals" in task.domains for task in alone) and not kept.domains["trading"]


def test_an_entry_point_makes_a_domain_known_by_name(tmp_path, monkeypatch):
    (tmp_path / "bike_rentals.py").write_text(PLAIN, "utf-8")
    (info := tmp_path / "bike_rentals-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bike-rentals\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[turnsmith.domains]\nrentals = bike_rentals:domain\nhire = bike_rentals:Shop"
    )
    monkeypatch.syspath_prepend(tmp_path)
    data = turnsmith.generate(tmp_path / "data", turnsmith.Config(count=10, domains=("rentals",))).path
    assert all(report.ok for report in turnsmith.validate(data))
    with pytest.raises(turnsmith.TurnsmithError, match="must be a Domain whose name is 'hire'"):
        Catalog(["hire"])


def test_it_never_stands_for_a_thing_that_requests_about_others_also_name(tmp_path):
    (path := tmp_path / "api.py").write_text(PLAIN, "utf-8")
    requests = Catalog([str(path)])["rentals"].requests
    assert re.search(r"\bit\b", requests["cancel_rental"][0].asks)
    assert not re.search(r"\bits?\b", requests["update_bike"][0].asks)


@pytest.mark.parametrize(
    ("docstring", "things", "values", "action"),
    [
        ("Borrows a book that is not on loan.", {"book_id": "book"}, [], "borrow {book_id}"),
        ("Get a patient's unpaid balance.", {"patient_id": "patient"}, [], "get the unpaid balance of {patient_id}"),
        ("Moves a visit to another day", {"visit_id": "visit"}, ["new_day"], "move {visit_id}"),
        ("Find pet by ID", {"id": "pet"}, [], "find {id}"),
        (
            "Transfer an amount from one account to another.",
            {"from_account_id": "account", "to_account_id": "account"},
            ["note"],
            "transfer an amount from {from_account_id} to {to_account_id}",
        ),
        ("The current total.", {}, [], "sample tool"),
        ("借书", {}, [], "sample tool"),
    ],
)
def test_a_docstring_becomes_a_request(docstring, things, values, action):
    def sample_tool(state): ...

    sample_tool.__doc__ = docstring
    domain = Domain("sample", State)
    domain.tool("read")(sample_tool)
    assert action_of(domain.tools["sample_tool"], things, values) == action


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('domain = Domain("rentals", Shop)', 'domain = Domain("rentals", Shop', "SyntaxError"),
        ("    return state.bikes", "    return state.bicycles", "AttributeError"),
        ("    for _ in range(4):", "    for _ in range(4 // 0):", "ZeroDivisionError"),
        ("    phone: str", "    phone: string", "NameError"),
    ],
)
def test_an_error_in_a_domain_points_at_its_line(tmp_path, old, new, cause):
    source = (PLAIN + IMPROVED).replace(old, new)
    with pytest.raises(turnsmith.TurnsmithError, match=rf"api\.py, line {source.splitlines().index(new) + 1}: {cause}"):
        made(tmp_path, source)


FLAGS = '''

@domain.tool("write")
def set_lock(state: Shop, bike_id: int, locked: bool = True) -> Bike:
    """Lock or unlock a bike."""
    return update(one(state.bikes, bike_id=bike_id), locked=locked)


@domain.tool("write")
def set_pressure(state: Shop, bike_id: int, pressure: int) -> Bike:
    """Set the tire pressure of a bike. It must be from 200 to 600 kPa."""
    if not 200 <= pressure <= 600:
        raise Refusal("That is out of range.")
    return update(one(state.bikes, bike_id=bike_id), pressure=pressure)
'''


def test_a_flag_picks_its_verb_a_stated_range_is_kept_and_only_what_was_named_is_recalled(tmp_path):
    fields = "    daily_price: float\n    locked: bool = False\n    pressure: int = 300\n"
    _, tasks = made(tmp_path, PLAIN.replace("    daily_price: float\n", fields) + FLAGS)
    asked = [(c, g.words) for t in tasks for turn in t.turns for g in turn.goals for c in turn.calls if c.id == g.call]
    locks = {(call.arguments["locked"], words.split()[0]) for call, words in asked if call.name == "set_lock"}
    assert locks == {(True, "lock"), (False, "unlock")}
    pressures = [call.arguments["pressure"] for call, _ in asked if call.name == "set_pressure"]
    assert len(set(pressures)) > 10 and {type(pressure) for pressure in pressures} == {int}
    for task in tasks:
        named = set()
        for call in (c for turn in task.turns for c in turn.calls if c.id in [goal.call for goal in turn.goals]):
            if "bike_id" in call.arguments:
                assert call.sources["bike_id"].type != "recalled" or call.arguments["bike_id"] in named
                named.add(call.arguments["bike_id"])


PROFILE = '''

@domain.tool("write")
def update_customer(state: Shop, customer_id: int, name: str, phone: str, country: str) -> Customer:
    """Replace a customer's details."""
    return update(one(state.customers, customer_id=customer_id), name=name, phone=phone, country=country)
'''


def test_a_field_that_could_keep_its_value_is_never_missing_and_what_could_be_respelled_is_quoted(tmp_path):
    _, tasks = made(tmp_path, PLAIN.replace("    phone: str\n", "    phone: str\n    country: str\n") + PROFILE)
    gaps = {(turn.gap.tool, turn.gap.parameter) for task in tasks for turn in task.turns if turn.gap}
    assert {name for tool, name in gaps if tool == "update_customer"} <= {"customer_id", None}
    assert ("update_bike", "daily_price") in gaps
    updates = [call for task in tasks for call in task.calls() if call.name == "update_customer"]
    assert updates and all(call.sources["country"].words.startswith('"') for call in updates)
