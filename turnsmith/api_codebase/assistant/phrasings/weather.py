"""Requests about the weather."""

from turnsmith.api_codebase.assistant.phrasings.base import add
from turnsmith.api_codebase.assistant.tools import weather as t
from turnsmith.kit import Request

ELSEWHERE = "[And|What about|How about] [in |]{city}?"
ANOTHER_DAY = f"{ELSEWHERE}\n[And|What about|How about] {{day}}?"

add(
    Request(
        t.get_current_weather, topics=["outing"], weight=1.3, answer="temperature_f",
        asks="""
            what the temperature is [in {city}|here at home] [right now|at the moment|just now]
            How many degrees is it [in {city}|outside here] [right now|at present]?
            the [current|present] temperature [in {city}|in my home city]
            terse: Temp [in {city}|at home] now?
        """,
        again=ELSEWHERE,
        says="It's {temperature_f}°F and {sky} in {city}[| right now].",
        notes={"news": "It's {temperature_f} degrees and {sky} in {city} right now[, in case you're headed that way|. How is it where you are?]"},
    ),
    Request(
        t.get_current_weather, topics=["outing"], weight=0.5, answer="wind_mph",
        asks="""
            how fast the wind is blowing [in {city}|here at home] [right now|at the moment]
            the current wind speed [in {city}|in my home city]
            What's the wind speed [in {city}|here at home] [right now|at present]?
            [check|look up] the wind speed [in {city}|here at home] right now
        """,
        again=ELSEWHERE,
        says="The wind in {city} is [blowing at|at] {wind_mph} mph.",
        notes={"news": "[Wind's at|The wind is] {wind_mph} mph in {city} right now[, if you're heading out|, FYI]"},
    ),
    Request(
        t.get_weather_forecast, topics=["outing"], weight=2, answer="high_f",
        asks="""
            what the high [will be|is expected to be] [in {city}|here at home] {day}
            What [high|top temperature] [is forecast|can I expect|are they predicting] [in {city}|here at home] {day}?
            the [forecast|expected|predicted] high [in {city}|in my home city] {day}
            terse: High [in {city}|at home] {day}?
        """,
        why="[I never know what to wear|I'm working out how many layers to bring|I'm fussy about temperature].",
        again=ANOTHER_DAY,
        says="{city} [should reach|is forecast to hit] {high_f}°F on {day}.",
        notes={"news": "[Forecast says|Looks like] {high_f} degrees in {city} on {day}. [Dress accordingly.|Fancy a day out?|Thought you'd want to know.]"},
    ),
    Request(
        t.get_weather_forecast, topics=["outing"], weight=2, answer="rain_percent",
        asks="""
            what the chance of rain is [in {city}|here at home] {day}
            What [are the odds|is the percentage chance|is the probability] of rain [in {city}|here at home] {day}?
            the [chance|probability] of [rain|showers] [in {city}|in my home city] {day}
            expert: What's the precipitation probability [in {city}|at home] {day}?
        """,
        why="[I hate getting soaked|My umbrella is on its last legs|Mud would ruin everything].",
        again=ANOTHER_DAY,
        says="[The chance of rain|The probability of rain] in {city} on {day} is {rain_percent}%.",
        notes={"news": "{rain_percent}% chance of rain in {city} on {day}. [Shall we risk it?|What do you think?|Plan around it.]"},
    ),
    Request(
        t.get_weather_forecast, topics=["outing"], weight=0.8, answer="low_f",
        asks="""
            what the low [will be|is expected to be] [in {city}|here at home] {day}
            What's the [lowest|minimum] temperature [forecast|expected] [in {city}|here at home] {day}?
            the [forecast|expected|predicted] low [in {city}|in my home city] {day}
            terse: Low [in {city}|at home] {day}?
        """,
        again=ANOTHER_DAY,
        says="{city} should [drop|get down] to {low_f}°F on {day}.",
        notes={"news": "[The low in|Expected low for] {city} on {day}: {low_f} degrees. [Pack accordingly.|Just so you know.]"},
    ),
    Request(
        t.get_historic_weather, topics=["outing"], weight=0.9, answer="high_f",
        draw={"day": lambda c: c.day(-7, -1) if c.rng.random() < 0.6 else c.day(-364, -352)},
        asks="""
            what the high was [in {city}|here at home] {day}
            What temperature did it [reach|get up to|peak at] [in {city}|here at home] {day}?
            the [recorded|actual] high [in {city}|in my home city] {day}
            [look up|check] the top temperature recorded [in {city}|here at home] {day}
        """,
        why="[I'd like something to compare against|I trust records more than forecasts|I'm settling an argument].",
        again=ELSEWHERE,
        says="{city} [reached|topped out at] {high_f}°F on {day}.",
        notes={"news": "[Looked it up:|For the record,] {city} [hit|reached] {high_f} degrees on {day}"},
    ),
)  # fmt: skip
