"""The weather plugin. Its weather is invented: a city's season, and noise from the state's seed."""

import math
from datetime import date
from random import Random

from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.corpus import CITIES
from turnsmith.api_codebase.assistant.state import Organizer
from turnsmith.api_codebase.assistant.tools.base import domain, not_past
from turnsmith.kit import Record, Refusal

FORECAST_DAYS = 14


class Conditions(Record):
    city: str
    sky: str
    temperature_f: k.Degrees
    wind_mph: int


class Forecast(Record):
    city: str
    sky: str
    high_f: k.Degrees
    low_f: k.Degrees
    rain_percent: k.Chance


class History(Record):
    city: str
    sky: str
    high_f: k.Degrees
    low_f: k.Degrees


@domain.tool("read")
def get_current_weather(state: Organizer, city: k.City | None = None) -> Conditions:
    """Get the sky, temperature and wind speed in a city right now."""
    outlook, rng = _weather(state, city, state.today)
    temperature = rng.randint(outlook.low_f, outlook.high_f)
    return Conditions(city=outlook.city, sky=outlook.sky, temperature_f=temperature, wind_mph=rng.randint(2, 24))


@domain.tool("read")
def get_weather_forecast(state: Organizer, day: k.On, city: k.City | None = None) -> Forecast:
    """Get a city's forecast high, low and chance of rain for one day, from today to 14 days ahead."""
    not_past(state, day)
    if (day - state.today).days > FORECAST_DAYS:
        raise Refusal(f"Forecasts reach only {FORECAST_DAYS} days ahead.")
    return _weather(state, city, day)[0]


@domain.tool("read")
def get_historic_weather(state: Organizer, day: k.Dated, city: k.City | None = None) -> History:
    """Get the sky, high and low that a city had on a day before today.

    Args:
        day: A past date.
    """
    if day >= state.today:
        raise Refusal(f"{day} is not over yet.")
    return History.model_validate(_weather(state, city, day)[0], from_attributes=True)


def _weather(state: Organizer, name: str | None, day: date) -> tuple[Forecast, Random]:
    """A day's weather, and the generator for any further detail of it."""
    city = state.home_city if name is None else name.partition(",")[0].strip().title()
    if city not in CITIES:
        raise Refusal(f"There is no weather station in {name!r}.")
    (mean, swing), rng = CITIES[city], Random(f"{state.weather_seed}/{city}/{day}")
    season = math.cos(2 * math.pi * (day.timetuple().tm_yday - 200) / 365)
    high, rain = round(mean + swing * season) + rng.randint(-7, 7), 5 * rng.randint(1, 15)
    sky = ("clear", "partly cloudy", "overcast", "rainy")[rain // 20]
    return Forecast(city=city, sky=sky, high_f=high, low_f=high - rng.randint(9, 19), rain_percent=rain), rng
