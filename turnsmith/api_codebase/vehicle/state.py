"""A car, the country around it, and its trip log."""

import math
from typing import Annotated, Any, Literal

from turnsmith.api_codebase.corpus import brands
from turnsmith.api_codebase.vehicle import corpus
from turnsmith.api_codebase.vehicle import kinds as k
from turnsmith.kit import Record, Scene, Session, State

DOORS: list[k.Door] = ["driver", "passenger", "rear left", "rear right"]
WHEELS: list[k.Wheel] = ["front left", "front right", "rear left", "rear right"]
TIRE_SHOP = "tire shop"
MONTHLY_FAHRENHEIT = (33, 36, 45, 56, 66, 77, 84, 82, 72, 59, 47, 37)

Situation = Literal["parked", "moving", "arrived"]


class Town(Record):
    postal_code: k.PostalCode
    name: str
    county: str
    east: int
    north: int

    def miles_to(self, other: "Town") -> int:
        return round(math.hypot(self.east - other.east, self.north - other.north))


class Place(Record):
    place_id: k.PlaceId
    name: str
    category: str
    town: str
    address: str
    miles: float
    rating: float


class Trip(Record):
    trip_id: k.TripId
    day: k.When
    destination: str
    purpose: k.Purpose
    miles: k.Driven
    minutes: int
    note: k.Note = ""


class Tire(Record):
    wheel: k.Wheel
    psi: k.Psi


class Route(Record):
    destination: str
    miles: k.Miles
    minutes: int


class Appointment(Record):
    place_id: k.PlaceId
    day: k.Visit


class Climate(Record):
    fahrenheit: k.Cabin
    fan_level: k.Fan
    mode: k.Mode


class Car(State):
    unlocked: list[k.Door]
    engine_on: bool
    pedal_pressure: Annotated[int, Session]
    parking_brake: bool
    headlights: k.Lights
    climate: Climate
    speed_mph: int
    cruise_mph: int | None
    fuel_gallons: float
    tank_gallons: float
    mpg: int
    fuel_price: float
    odometer: int
    service_due_at: int
    tires: list[Tire]
    recommended_psi: int
    outside_fahrenheit: int
    location: k.PostalCode
    route: Route | None
    towns: list[Town]
    places: list[Place]
    appointments: list[Appointment]
    trips: list[Trip]
    """Oldest first."""

    @property
    def situation(self) -> Situation:
        """No tool changes this but by deleting today's trip, so a conversation stays in the one it began in."""
        if self.speed_mph:
            return "moving"
        return "arrived" if self.trips and self.trips[-1].day == self.today else "parked"


def route_to(destination: str, miles: float) -> Route:
    """The first ten miles are town streets, and the rest is highway."""
    return Route(destination=destination, miles=miles, minutes=round(miles + min(miles, 10)))


def recipe(c: Scene) -> Car:
    """Two towns share a name, two saved places a trade, and several trips a destination."""
    rng = c.rng
    situation = rng.choices(("parked", "moving", "arrived"), (46, 32, 22))[0]
    parked, moving = situation == "parked", situation == "moving"
    towns = _towns(c)
    here, far = towns[situation == "arrived"], rng.choice(towns[3:])
    tank, psi, odometer = rng.randint(13, 20), rng.randint(32, 36), rng.randint(21_000, 98_000)
    pressures = [psi + offset / 2 for offset in rng.sample(range(-3, 4), 4)]
    if rng.random() < 0.75:
        pressures[rng.randrange(4)] = psi - rng.randint(8, 16) / 2
    speed = rng.randint(48, 72) if moving else 0
    state = Car(
        today=c.today,
        unlocked=[] if moving else rng.sample(DOORS, rng.choice((0, 0, 1, 2, 4))),
        engine_on=not parked or rng.random() < 0.15,
        pedal_pressure=0,
        parking_brake=parked,
        headlights="off" if parked else rng.choice(("on", "off", "off")) if moving else "on",
        climate=Climate(fahrenheit=rng.randint(65, 75), fan_level=rng.randint(1, 5), mode="auto"),
        speed_mph=speed,
        cruise_mph=speed if moving and rng.random() < 0.3 else None,
        fuel_gallons=round(tank * rng.uniform(0.15, 0.6), 1),
        tank_gallons=tank,
        mpg=rng.randint(23, 38),
        fuel_price=round(rng.uniform(2.9, 4.6), 2),
        odometer=odometer,
        service_due_at=odometer + rng.randint(150, 4000),
        tires=[Tire(wheel=wheel, psi=pressure) for wheel, pressure in zip(WHEELS, pressures, strict=True)],
        recommended_psi=psi,
        outside_fahrenheit=MONTHLY_FAHRENHEIT[c.today.month - 1] + rng.randint(-9, 9),
        location=here.postal_code,
        route=route_to(far.name, here.miles_to(far)) if moving and rng.random() < 0.5 else None,
        towns=towns,
        places=_places(c, here, towns[:3]),
        appointments=[],
        trips=[],
    )
    visited = rng.sample([towns[1], towns[1], towns[2], towns[2], towns[3]], 5)
    days = [(situation != "arrived") * rng.randint(1, 3), *rng.sample(range(4, 35), 4)]
    _log(c, state, list(zip([towns[1], *visited[1:]], days, strict=True)))
    return state


def grow(c: Scene, state: Car, count: int) -> dict[str, Any]:
    """Years of earlier trips. Nobody goes through those at the wheel, so a moving car is parked."""
    if state.speed_mph:
        state.speed_mph, state.cruise_mph, state.route = 0, None, None
        state.engine_on, state.parking_brake, state.headlights = False, True, "off"
    _log(c, state, [(c.rng.choice(state.towns[1:5]), c.rng.randint(4, max(400, count))) for _ in range(count)])
    return {}


def _towns(c: Scene) -> list[Town]:
    """Home, two neighbors, and four that are a real drive away."""
    rng = c.rng
    names = [start + rng.choice(corpus.TOWN_ENDS) for start in rng.sample(corpus.TOWN_STARTS, 6)]
    counties = rng.sample(corpus.COUNTIES, 5)
    radii = [0, rng.randint(7, 14), rng.randint(18, 30), *rng.sample(range(60, 330, 9), 4)]
    codes = rng.sample(range(20_000, 90_000), 7)
    towns = []
    for code, name, county, radius in zip(codes, [*names, names[-1]], counties[:1] * 2 + counties, radii, strict=True):
        bearing = rng.uniform(0, math.tau)
        east, north = round(radius * math.sin(bearing)), round(radius * math.cos(bearing))
        towns.append(Town(postal_code=str(code), name=name, county=county, east=east, north=north))
    return towns


def _places(c: Scene, here: Town, near: list[Town]) -> list[Place]:
    rng = c.rng
    saved = rng.sample(list(corpus.TRADES), 3)
    categories = [saved[0], *saved, TIRE_SHOP, TIRE_SHOP, TIRE_SHOP]
    ids, ratings = rng.sample(range(100, 999), 7), rng.sample(range(35, 50), 7)
    return [
        Place(
            place_id=ids[n],
            name=f"{brand} {corpus.TRADES.get(category) or rng.choice(corpus.TIRE_SHOPS)}",
            category=category,
            town=near[n % 3].name,
            address=f"{rng.randint(12, 980)} {rng.choice(corpus.STREETS)} {rng.choice(corpus.ROADS)}",
            miles=round(here.miles_to(near[n % 3]) + rng.uniform(1.2, 3.5), 1),
            rating=ratings[n] / 10,
        )
        for n, (brand, category) in enumerate(zip(brands(rng, 7), categories, strict=True))
    ]


def _log(c: Scene, state: Car, drives: list[tuple[Town, int]]) -> None:
    """Add trips from home, each to a town so many days ago."""
    taken = {trip.trip_id for trip in state.trips}
    numbers = [n for n in c.rng.sample(range(10_000, 100_000), len(drives) + len(taken)) if n not in taken]
    for number, (town, ago) in zip(numbers, drives, strict=False):
        miles = state.towns[0].miles_to(town) + c.rng.randint(0, 5)
        trip = Trip(
            trip_id=number,
            day=c.day(-ago, -ago),
            destination=town.name,
            purpose=c.rng.choice(("business", "personal", "untagged", "untagged")) if ago else "untagged",
            miles=miles,
            minutes=miles + c.rng.randint(6, 25),
        )
        state.trips.append(trip)
    state.trips.sort(key=lambda trip: trip.day)
