"""Numbers and units, and how people speak of them."""

from typing import Annotated, Any, Literal, get_args

from turnsmith.kit import Choice, Draw, Kind, Money, grouped

MetricUnit = Literal["mm", "cm", "m", "km", "mg", "g", "kg", "ml", "l"]
ImperialUnit = Literal["in", "ft", "yd", "mi", "oz", "lb", "tsp", "tbsp", "fl_oz", "cup", "pint", "quart", "gal"]
Unit = Literal[MetricUnit, ImperialUnit]
Scale = Literal["celsius", "fahrenheit", "kelvin"]
Deviation = Literal["sample", "population"]
METRIC = get_args(MetricUnit)

UNIT = Choice(
    "unit",
    options={
        "mm": "[millimeters|millimeters|mm]",
        "cm": "[centimeters|centimeters|cm]",
        "m": "meters",
        "km": "[kilometers|km]",
        "mg": "[milligrams|milligrams|mg]",
        "g": "grams",
        "kg": "[kilograms|kilograms|kg]",
        "ml": "[milliliters|milliliters|mL]",
        "l": "liters",
        "in": "inches",
        "ft": "feet",
        "yd": "yards",
        "mi": "miles",
        "oz": "ounces",
        "lb": "pounds",
        "tsp": "teaspoons",
        "tbsp": "tablespoons",
        "fl_oz": "fluid ounces",
        "cup": "cups",
        "pint": "US pints",
        "quart": "US quarts",
        "gal": "US gallons",
    },
)
DEVIATION = Choice("kind of standard deviation", options={"sample": "sample", "population": "population"})
# It has no `draw`, so a request that takes it can only follow another calculation.
RESULT = Kind("result", recalled="[that|that|that result|that answer|that figure|that number]")
Figure = Annotated[float, RESULT]


def between(c: Draw[Any], low: float, high: float, step: float = 1) -> float:
    """A multiple of `step`."""
    value = round(step * c.rng.randint(round(low / step), round(high / step)), 6)
    return int(value) if value == int(value) else value


def number(low: float, high: float, step: float = 1) -> Kind:
    return Kind("number", draw=lambda c: between(c, low, high, step), show=grouped)


def one_of(*values: float) -> Kind:
    return Kind("number", draw=lambda c: c.rng.choice(values))


def money(low: float, high: float, step: float = 0.01) -> Kind:
    return Money("sum of money", draw=lambda c: between(c, low, high, step), say="{}")


def percent(*values: float) -> Kind:
    return Kind("percentage", draw=lambda c: c.rng.choice(values), say="{}[%|%| percent]")


def count(low: int, high: int) -> Kind:
    """A small number of things, which people often spell out."""
    words = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 2))
    return Kind("count", draw=lambda c: c.rng.randint(low, high), say=lambda n, _: [words.get(n, str(n))])


def places(*values: int) -> Kind:
    words = {
        0: ["the nearest whole number"],
        1: ["one decimal place", "the nearest tenth"],
        2: ["two decimal places", "the nearest hundredth"],
        3: ["three decimal places", "the nearest thousandth"],
    }
    return Kind("precision", draw=lambda c: c.rng.choice(values), say=lambda n, _: words.get(n, []))


def several(each: Kind, sizes: tuple[int, ...] = (3, 4, 5)) -> Kind:
    """A list of unrelated values."""
    draw = each.draw
    assert draw
    return Kind(each.name, draw=lambda c: [draw(c) for _ in range(c.rng.choice(sizes))], show=each.show)


def readings(low: float, high: float, decimals: int, sizes: tuple[int, ...] = (4, 5, 6)) -> Kind:
    """Repeated measurements of one thing, all written to the same precision."""

    def draw(c: Draw[Any]) -> list[float]:
        true = c.rng.uniform(low, high)
        return [round(true * c.rng.uniform(0.93, 1.07), decimals) for _ in range(c.rng.choice(sizes))]

    return Kind("reading", draw=draw, show=lambda value: f"{value:.{decimals}f}")
