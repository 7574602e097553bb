"""What the values in a car mean, and how people speak of them."""

from datetime import date
from typing import Annotated, Literal

from turnsmith.api_codebase.vehicle import corpus
from turnsmith.kit import Choice, Day, Entity, Find, Kind, Money, Text, bare_day, grouped


def _say_degrees(degrees: float, _today: date) -> list[str]:
    ways = [f"{degrees:g} degrees", f"{degrees:g}°F", f"{degrees:g} degrees Fahrenheit"]
    if (degrees - 32) % 9 == 0:
        ways += [f"{(degrees - 32) * 5 / 9:g}{unit}" for unit in ("°C", " degrees Celsius")]
    return ways


TOWN = Entity(
    "town",
    "A town's postal code.",
    key="postal_code",
    records=lambda state: state.towns,
    known=0.04,
    say="[postal|ZIP] code {}",
    aliases=["name"],
    recalled="[that town|that town|that same town]",
    earlier="the town I [mentioned|brought up] [earlier|before]",
    found=[Find("find_town", "{name}"), Find("find_town", "{name} [in {county} County|({county} County)]")],
    question="Which town [are you heading to|do you mean]?",
    called=["town", "where", "which", "destination", "postal", "zip"],
)
PLACE = Entity(
    "place",
    "The number of a saved place or a tire shop.",
    key="place_id",
    records=lambda state: state.places,
    known=0,
    aliases=["name"],
    recalled="[that place|that place|that same place]",
    earlier="",
    found=[
        Find("list_saved_places", "the {category} [I have saved |]in {town}"),
        Find("list_saved_places", "the {category} [in|from|on] my saved places"),
        Find("list_saved_places", "{name}"),
        Find("list_saved_places", "the {category}", listed=True),
        Find("find_nearest_tire_shop", "the [closest|nearest] tire shop"),
        Find("list_tire_shops", "the tire shop in {town}"),
        Find("list_tire_shops", "the [best-rated|top-rated|highest-rated] tire shop", highest="rating"),
        Find("list_tire_shops", "the [best-rated|top-rated] one", highest="rating", listed=True),
        Find("list_tire_shops", "the one in {town}", listed=True),
    ],
    question="Which place do you mean?",
    called=["which", "where", "place", "destination", "shop"],
)
TRIP = Entity(
    "trip",
    "The number of a trip in the car's log.",
    key="trip_id",
    records=lambda state: state.trips,
    known=0.06,
    say="trip [#|number |]{}",
    found=[
        Find("list_logged_trips", "my [trip|drive] to {destination} {day}"),
        Find("list_logged_trips", "the {destination} [trip|drive] I [made|took|logged] {day}"),
        Find("list_logged_trips", "my {purpose} [trip|drive] to {destination}"),
        Find("list_logged_trips", "my [latest|most recent|last] [trip|drive] to {destination}", highest="day"),
        Find("list_logged_trips", "my [first|earliest] logged [trip|drive] to {destination}", lowest="day"),
        Find("list_logged_trips", "the {destination} one", listed=True),
    ],
    question="Which trip do you mean?",
    called=["which", "trip", "drive"],
)
DISTANCE = Kind(
    "distance",
    "Miles.",
    draw=lambda c: 5 * c.rng.randint(12, 90),
    say="{} miles",
    recalled="[that distance|that distance|that many miles]",
)
DRIVEN = Kind("mileage", show=grouped)
RANGE = Kind("range", say="{} miles")
FUEL = Kind(
    "amount of fuel",
    "US gallons.",
    draw=lambda c: c.rng.randint(4, 30) / 2,
    say="{} gallons",
    recalled="[that amount of fuel|that many gallons|that much gas]",
    found=[Find("get_fuel_level", "the [fuel|gas] [left in|that's in] [my|the] tank", field="fuel_gallons")],
)
TOP_UP = Kind(
    "top-up",
    say="{} gallons",
    question="How many gallons should I add?",
    called=["how many", "how much", "gallon", "amount", "quantit"],
)
COST = Money("fuel cost")
OUTSIDE = Kind("outside temperature", say="{}[°F| degrees]")
CABIN = Kind(
    "cabin temperature",
    "Degrees Fahrenheit.",
    draw=lambda c: c.rng.choice((68, *range(64, 78))),
    say=_say_degrees,
    question="What temperature would you like?",
    called=["temperature", "degree", "how warm", "how cool", "how cold", "how hot"],
)
FAN = Kind(
    "fan level",
    "From 1, the gentlest, to 7.",
    draw=lambda c: c.rng.randint(1, 7),
    question="Which fan level would you like?",
    called=["level", "speed", "how high", "how fast", "how strong", "setting"],
)
SPEED = Kind(
    "speed",
    "Miles per hour.",
    draw=lambda c: min(80, 5 * round(c.state.speed_mph / 5) + c.rng.choice((-5, -3, 0, 2, 5))),
    say="{} [mph|mph|miles per hour|miles an hour]",
    recalled="that speed",
    found=[
        Find(
            "get_speed",
            "[my current speed|the speed I'm doing now|whatever speed we're going]",
            field="speed_mph",
            when=lambda c: c.state.cruise_mph is None,
        )
    ],
    question="What speed should I hold?",
    called=["speed", "how fast", "mph"],
)
PSI = Kind("tire pressure")
DOOR = Choice(
    "door",
    options={
        "all": "all",
        "driver": "[driver's|driver]",
        "passenger": "front passenger",
        "rear left": "[rear left|back left|left rear]",
        "rear right": "[rear right|back right|right rear]",
    },
)
WHEEL = Choice(
    "wheel",
    options={
        "front left": "[front left|left front]",
        "front right": "[front right|right front]",
        "rear left": "[rear left|back left|left rear]",
        "rear right": "[rear right|back right|right rear]",
    },
)
LIGHTS = Choice(
    "headlight setting",
    '"on" is the ordinary low beam.',
    options={"off": "off", "on": "on", "high beam": "high beam", "auto": "[auto|automatic]"},
)
MODE = Choice(
    "climate mode",
    options={"auto": "[auto|automatic]", "heat": "[heat|heating]", "cool": "[cool|cooling]", "defrost": "defrost"},
    question="Which mode would you like: auto, heat, cool or defrost?",
    called=["mode", "which", "setting"],
)
PURPOSE = Choice(
    "trip purpose",
    options={"business": "[business|business|work]", "personal": "personal", "untagged": "untagged"},
    draw=lambda c: c.rng.choice(("business", "business", "personal")),
    question="Was it a business trip or a personal one?",
    called=["business", "personal", "purpose", "which tag", "what tag", "categor"],
)
NOTE = Text(
    "trip note",
    "The note, word for word.",
    draw=lambda c: c.text(corpus.TRIP_NOTES[c.records["trip_id"].purpose], name=c.fake.first_name()),
    question="What should the note say?",
    called=["note", "say", "text", "word", "write"],
)
VISIT = Day(
    "appointment date",
    "The day of the appointment.",
    draw=lambda c: c.day(1, 14),
    say=bare_day,
    question="Which day would you like to go?",
    called=["day", "date", "when"],
)

PostalCode = Annotated[str, TOWN]
PlaceId = Annotated[int, PLACE]
TripId = Annotated[int, TRIP]
Miles = Annotated[float, DISTANCE]
Driven = Annotated[int, DRIVEN]
Range = Annotated[int, RANGE]
Gallons = Annotated[float, FUEL]
Liters = Annotated[float, Kind("liters", "Liters.", draw=lambda c: c.rng.randint(5, 60), say="{} liters")]
Cost = Annotated[float, COST]
Outside = Annotated[int, OUTSIDE]
Cabin = Annotated[float, CABIN]
Fan = Annotated[int, FAN]
Speed = Annotated[int, SPEED]
Psi = Annotated[float, PSI]
Pressure = Annotated[
    int,
    Kind("pedal pressure", "Percent, from 1 to 100.", draw=lambda c: 5 * c.rng.randint(8, 18), say="{}[%| percent]"),
]
Door = Annotated[Literal["driver", "passenger", "rear left", "rear right"], DOOR]
Doors = Annotated[Literal["all", "driver", "passenger", "rear left", "rear right"], DOOR]
Wheel = Annotated[Literal["front left", "front right", "rear left", "rear right"], WHEEL]
Lights = Annotated[Literal["off", "on", "high beam", "auto"], LIGHTS]
Mode = Annotated[Literal["auto", "heat", "cool", "defrost"], MODE]
Purpose = Annotated[Literal["business", "personal", "untagged"], PURPOSE]
Note = Annotated[str, NOTE]
When = Annotated[date, Day("date")]
Visit = Annotated[date, VISIT]
Since = Annotated[date, Day("start date", "The first day to include.", draw=lambda c: c.day(-30, -10), say=bare_day)]
