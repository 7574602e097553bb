import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.math import domain
from turnsmith.api_codebase.math.state import Calculator
from turnsmith.core.config import Config
from turnsmith.generators.sampler import Sampler


@pytest.fixture
def rig():
    return Rig(domain, Calculator(today=TODAY))


def near(value):
    return {"result": pytest.approx(value, rel=1e-6)}


def test_arithmetic_has_no_binary_noise(rig):
    assert rig.ok("add_numbers", a=0.1, b=0.2) == {"result": 0.3}
    assert rig.ok("subtract_numbers", a=100.01, b=100) == {"result": 0.01}
    assert rig.ok("multiply_numbers", a=1.1, b=3) == {"result": 3.3}
    assert rig.ok("divide_numbers", a=7, b=-2) == {"result": -3.5}
    assert rig.ok("sum_numbers", numbers=[0.1, 0.2, -0.3]) == {"result": 0}


def test_overflow_is_refused(rig):
    rig.refused("add_numbers", "too large", a=1e308, b=1e308)
    rig.refused("subtract_numbers", "too large", a=1e308, b=-1e308)
    rig.refused("multiply_numbers", "too large", a=1e308, b=10)
    rig.refused("percent_of_value", "too large", value=1e308, percent=500)
    rig.refused("raise_to_power", "too large", base=10, exponent=400)
    rig.refused("sum_numbers", "too large", numbers=[1e308, 1e308])


def test_nothing_is_divided_by_zero(rig):
    rig.refused("divide_numbers", "zero", a=1, b=0)
    rig.refused("percentage_of_whole", "zero", part=1, whole=0)
    rig.refused("percent_change", "zero", old=0, new=5)
    rig.refused("raise_to_power", "negative power", base=0, exponent=-1)


def test_percentages(rig):
    assert rig.ok("percentage_of_whole", part=5, whole=20) == {"result": 25}
    assert rig.ok("percent_of_value", value=84, percent=15) == {"result": 12.6}
    assert rig.ok("percent_change", old=80, new=60) == {"result": -25}
    assert rig.ok("percent_change", old=-10, new=-5) == {"result": 50}


def test_powers_roots_and_logarithms(rig):
    assert rig.ok("raise_to_power", base=-2, exponent=5) == {"result": -32}
    assert rig.ok("square_root", value=2) == near(1.4142136)
    assert rig.ok("logarithm", value=1000, base=10) == {"result": 3}
    assert rig.ok("logarithm", value=10) == near(2.302585)
    rig.refused("raise_to_power", "whole exponent", base=-8, exponent=0.5)
    rig.refused("square_root", "negative", value=-1)
    rig.refused("logarithm", "positive number", value=0)
    rig.refused("logarithm", "not 1", value=8, base=1)


def test_absolute_value(rig):
    assert rig.ok("absolute_value", value=-4.5) == {"result": 4.5}
    rig.refused("absolute_value", "Invalid arguments", value="four")


def test_halves_round_away_from_zero(rig):
    assert rig.ok("round_number", value=2.5) == {"result": 3}
    assert rig.ok("round_number", value=-2.675, places=2) == {"result": -2.68}
    assert rig.ok("round_number", value=1e300, places=10) == {"result": 1e300}
    rig.refused("round_number", "from 0 to 10", value=1, places=-1)


def test_statistics(rig):
    numbers = [9, 2, 4, 4, 4, 5, 5, 7]
    assert rig.ok("find_mean", numbers=numbers) == {"result": 5}
    assert rig.ok("find_median", numbers=numbers) == {"result": 4.5}
    assert rig.ok("find_minimum", numbers=numbers) == {"result": 2}
    assert rig.ok("find_maximum", numbers=numbers) == {"result": 9}
    assert rig.ok("standard_deviation", numbers=numbers, kind="population") == {"result": 2}
    assert rig.ok("standard_deviation", numbers=numbers, kind="sample") == near(2.13809)


def test_statistics_need_numbers(rig):
    rig.refused("sum_numbers", "empty", numbers=[])
    rig.refused("find_mean", "empty", numbers=[])
    rig.refused("find_median", "empty", numbers=[])
    rig.refused("find_minimum", "empty", numbers=[])
    rig.refused("find_maximum", "empty", numbers=[])
    rig.refused("standard_deviation", "at least two", numbers=[3], kind="sample")


def test_unit_conversions(rig):
    assert rig.ok("convert_metric_units", from_unit="mg", to_unit="g", value=250) == {"result": 0.25}
    assert rig.ok("convert_imperial_units", from_unit="mi", to_unit="km", value=10) == {"result": 16.09344}
    assert rig.ok("convert_imperial_units", from_unit="l", to_unit="gal", value=10) == near(2.641721)
    assert rig.ok("convert_imperial_units", from_unit="cup", to_unit="tbsp", value=1) == {"result": 16}
    rig.refused("convert_metric_units", "mass cannot be converted to a volume", from_unit="g", to_unit="l", value=1)
    rig.refused("convert_imperial_units", "cannot be converted", from_unit="oz", to_unit="ml", value=1)
    rig.refused("convert_imperial_units", "must be imperial", from_unit="m", to_unit="km", value=1)


def test_temperatures(rig):
    assert rig.ok("convert_temperature", from_scale="fahrenheit", to_scale="celsius", degrees=212) == {"result": 100}
    assert rig.ok("convert_temperature", from_scale="fahrenheit", to_scale="kelvin", degrees=-459.67) == {"result": 0}
    rig.refused("convert_temperature", "absolute zero", from_scale="kelvin", to_scale="celsius", degrees=-1)


def test_only_a_result_that_a_reply_gives_in_full_is_calculated_with():
    sampler = Sampler(Config(seed=5, categories=("base",)), {"math": domain}, [])
    carried = [
        call.arguments[name]
        for index in range(60)
        for call in sampler.sample(index).calls()
        for name, source in call.sources.items()
        if source.type == "recalled" and source.words and call.name != "round_number"
    ]
    assert carried
    assert all(value == round(value, 2) for value in carried)
