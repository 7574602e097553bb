"""The calculator's tools."""

import math
import statistics
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal

from turnsmith.api_codebase.math import kinds as k
from turnsmith.api_codebase.math.state import Calculator, recipe
from turnsmith.kit import Domain, Record, Refusal

domain = Domain(
    "math",
    Calculator,
    recipe,
    rules="Math: use the math tools for every calculation, comparison of numbers or unit conversion that the user asks "
    "for, however simple, and report each result.",
    primary=False,
)

SIZES: dict[str, dict[k.Unit, float]] = {
    "length": {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "in": 0.0254, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344},
    "mass": {"mg": 0.001, "g": 1, "kg": 1000, "oz": 28.349523125, "lb": 453.59237},
    "volume": {
        "ml": 1,
        "l": 1000,
        "tsp": 4.92892159375,
        "tbsp": 14.78676478125,
        "fl_oz": 29.5735295625,
        "cup": 236.5882365,
        "pint": 473.176473,
        "quart": 946.352946,
        "gal": 3785.411784,
    },
}
"""In meters, grams and milliliters."""
MEASURES = {unit: measure for measure, sizes in SIZES.items() for unit in sizes}
SCALES: dict[k.Scale, tuple[float, float]] = {"celsius": (0, 1), "fahrenheit": (32, 1.8), "kelvin": (273.15, 1)}
"""Where water freezes, and how many degrees make one of Celsius."""
ABSOLUTE_ZERO = -273.15
MOST_PLACES = 10


class Answer(Record):
    result: k.Figure


def _answer(compute: Callable[[], float]) -> Answer:
    try:
        value = compute()
    except OverflowError:
        value = math.inf
    if not math.isfinite(value):
        raise Refusal("The result is too large to represent.")
    # Fourteen digits hide binary noise, as in 0.1 + 0.2. Adding zero turns -0.0 into 0.0.
    return Answer(result=float(f"{value:.14g}") + 0.0)


def _decimal(value: float) -> Decimal:
    """The number as it was written, so that cancellation leaves no binary noise."""
    return Decimal(str(value))


def _some(numbers: list[float]) -> list[float]:
    if not numbers:
        raise Refusal("The list of numbers is empty.")
    return numbers


def _convert(value: float, from_unit: k.Unit, to_unit: k.Unit) -> Answer:
    measure = MEASURES[from_unit]
    if MEASURES[to_unit] != measure:
        raise Refusal(f"A {measure} cannot be converted to a {MEASURES[to_unit]}.")
    return _answer(lambda: value * SIZES[measure][from_unit] / SIZES[measure][to_unit])


@domain.tool("read")
def add_numbers(state: Calculator, a: float, b: float) -> Answer:
    """Add two numbers, a + b. A result too large to represent is refused."""
    return _answer(lambda: float(_decimal(a) + _decimal(b)))


@domain.tool("read")
def subtract_numbers(state: Calculator, a: float, b: float) -> Answer:
    """Subtract one number from another, a - b. A result too large to represent is refused."""
    return _answer(lambda: float(_decimal(a) - _decimal(b)))


@domain.tool("read")
def multiply_numbers(state: Calculator, a: float, b: float) -> Answer:
    """Multiply two numbers, a * b. A result too large to represent is refused."""
    return _answer(lambda: a * b)


@domain.tool("read")
def divide_numbers(state: Calculator, a: float, b: float) -> Answer:
    """Divide one number by another, a / b. The divisor b must not be zero."""
    if b == 0:
        raise Refusal("Division by zero is undefined.")
    return _answer(lambda: a / b)


@domain.tool("read")
def percentage_of_whole(state: Calculator, part: float, whole: float) -> Answer:
    """Find what percentage a part is of a whole: 5 of 20 gives 25. The whole must not be zero."""
    if whole == 0:
        raise Refusal("The whole must not be zero.")
    return _answer(lambda: part / whole * 100)


@domain.tool("read")
def percent_of_value(state: Calculator, value: float, percent: float) -> Answer:
    """Take a given percentage of a value. A result too large to represent is refused.

    Args:
        percent: 15 for 15%.
    """
    return _answer(lambda: value * percent / 100)


@domain.tool("read")
def percent_change(state: Calculator, old: float, new: float) -> Answer:
    """Find the percentage change from an old value to a new one, negative for a fall. The old must not be zero."""
    if old == 0:
        raise Refusal("The old value must not be zero.")
    return _answer(lambda: float(_decimal(new) - _decimal(old)) / abs(old) * 100)


@domain.tool("read")
def raise_to_power(state: Calculator, base: float, exponent: float) -> Answer:
    """Raise a base to a power. A negative base needs a whole exponent, and zero cannot have a negative one.

    A result too large to represent is refused.
    """
    if base < 0 and exponent != int(exponent):
        raise Refusal("A negative base needs a whole exponent.")
    if base == 0 and exponent < 0:
        raise Refusal("Zero cannot be raised to a negative power.")
    return _answer(lambda: math.pow(base, exponent))


@domain.tool("read")
def square_root(state: Calculator, value: float) -> Answer:
    """Find the square root of a number, which must not be negative."""
    if value < 0:
        raise Refusal("A negative number has no real square root.")
    return _answer(lambda: math.sqrt(value))


@domain.tool("read")
def logarithm(state: Calculator, value: float, base: float | None = None) -> Answer:
    """Find the logarithm of a positive number.

    Args:
        base: Positive and not 1. Leave it out for the natural logarithm.
    """
    if value <= 0:
        raise Refusal("Only a positive number has a logarithm.")
    if base is not None and (base <= 0 or base == 1):
        raise Refusal("The base must be positive and not 1.")
    return _answer(lambda: math.log(value, base or math.e))


@domain.tool("read")
def absolute_value(state: Calculator, value: float) -> Answer:
    """Find the absolute value of a number: its distance from zero."""
    return _answer(lambda: abs(value))


@domain.tool("read")
def round_number(state: Calculator, value: float, places: int = 0) -> Answer:
    """Round a number. Halves round away from zero.

    Args:
        places: Decimal places to keep, from 0 to 10.
    """
    if not 0 <= places <= MOST_PLACES:
        raise Refusal(f"The number of places must be from 0 to {MOST_PLACES}.")
    any_float = Context(prec=400, rounding=ROUND_HALF_UP)
    return _answer(lambda: float(any_float.quantize(_decimal(value), Decimal(10) ** -places)))


@domain.tool("read")
def sum_numbers(state: Calculator, numbers: list[float]) -> Answer:
    """Add up a list of numbers, which must not be empty. A result too large to represent is refused."""
    return _answer(lambda: float(sum(map(_decimal, _some(numbers)))))


@domain.tool("read")
def find_mean(state: Calculator, numbers: list[float]) -> Answer:
    """Find the arithmetic mean (the average) of a list of numbers, which must not be empty."""
    return _answer(lambda: float(sum(map(_decimal, _some(numbers))) / len(numbers)))


@domain.tool("read")
def find_median(state: Calculator, numbers: list[float]) -> Answer:
    """Find the median of a list of numbers, which must not be empty. An even count gives the mean of the middle two."""
    return _answer(lambda: statistics.median(_some(numbers)))


@domain.tool("read")
def find_minimum(state: Calculator, numbers: list[float]) -> Answer:
    """Find the smallest of a list of numbers, which must not be empty."""
    return _answer(lambda: min(_some(numbers)))


@domain.tool("read")
def find_maximum(state: Calculator, numbers: list[float]) -> Answer:
    """Find the largest of a list of numbers, which must not be empty."""
    return _answer(lambda: max(_some(numbers)))


@domain.tool("read")
def standard_deviation(state: Calculator, numbers: list[float], kind: k.Deviation) -> Answer:
    """Find the sample or the population standard deviation of at least two numbers.

    Args:
        kind: "sample" divides by n - 1, and "population" by n.
    """
    if len(numbers) < 2:
        raise Refusal("A standard deviation needs at least two numbers.")
    return _answer(lambda: statistics.stdev(numbers) if kind == "sample" else statistics.pstdev(numbers))


@domain.tool("read")
def convert_metric_units(state: Calculator, from_unit: k.MetricUnit, to_unit: k.MetricUnit, value: float) -> Answer:
    """Convert between two metric units. Both must measure the same thing: length, mass or volume."""
    return _convert(value, from_unit, to_unit)


@domain.tool("read")
def convert_imperial_units(state: Calculator, from_unit: k.Unit, to_unit: k.Unit, value: float) -> Answer:
    """Convert from imperial units to metric, from metric to imperial, or between imperial units.

    At least one unit must be imperial, and both must measure the same thing: length, mass or volume.
    Volumes are US measures, and "oz" is the ounce of mass.
    """
    if from_unit in k.METRIC and to_unit in k.METRIC:
        raise Refusal("At least one unit must be imperial.")
    return _convert(value, from_unit, to_unit)


@domain.tool("read")
def convert_temperature(state: Calculator, from_scale: k.Scale, to_scale: k.Scale, degrees: float) -> Answer:
    """Convert a temperature between Celsius, Fahrenheit and kelvin. It must not be below absolute zero."""
    (old_zero, old_step), (new_zero, new_step) = SCALES[from_scale], SCALES[to_scale]
    celsius = (degrees - old_zero) / old_step
    if round(celsius, MOST_PLACES) < ABSOLUTE_ZERO:
        raise Refusal("That is below absolute zero.")
    return _answer(lambda: round(celsius * new_step + new_zero, MOST_PLACES))
