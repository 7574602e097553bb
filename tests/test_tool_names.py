"""Names are in datasets, runs and caches, so each must stay what it was when it was released."""

import pytest

from turnsmith.catalogs.catalog import Api, ApiCatalog
from turnsmith.evaluator.model_agent import _api_name
from turnsmith.specs import Operation, Spec


@pytest.mark.parametrize(
    ("name", "sent", "imported", "listed"),
    [
        ("a__b", "a__b", "a__b", ["a__b", "a__b_d6d8324e"]),
        ("a._b é", "a__b___d1f742da", "a_b", ["a_b_9dba70d4", "a_b_84a14195"]),
        ("x" * 65, "x" * 55 + "_7f5fb567", "x" * 64, ["x" * 55 + "_17cf29a7", "x" * 55 + "_0ed418e6"]),
    ],
    ids=range(3),
)
def test_a_name_is_made_safe_as_it_always_was(name, sent, imported, listed):
    assert _api_name(name) == sent
    assert Spec("", "", [Operation(name, "", {})]).operations[0].name == imported
    assert ApiCatalog([Api("c", "t", name, "", {}, domain="d")] * 2).functions == listed
