"""The kinds through which any domain, built in or not, hands values to another."""

from turnsmith.core.kinds import Shared

AMOUNT = Shared("amount of money")
SERIES = Shared("series of numbers", many=True)
REFERENCE = Shared("reference number")
MILES = Shared("distance in miles")
GALLONS = Shared("volume in gallons")
FAHRENHEIT = Shared("temperature in Fahrenheit")
