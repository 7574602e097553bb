"""The car's tools."""

from turnsmith.api_codebase.vehicle import kinds as k
from turnsmith.api_codebase.vehicle.state import (
    DOORS,
    TIRE_SHOP,
    Appointment,
    Car,
    Climate,
    Place,
    Route,
    Tire,
    Town,
    Trip,
    grow,
    recipe,
    route_to,
)
from turnsmith.kit import Condition, Domain, Haystack, Record, Refusal

LITERS_PER_GALLON = 3.785411784

domain = Domain(
    "vehicle",
    Car,
    recipe,
    rules="Car: when a request first needs the doors locked, the brake pedal pressed, or the engine started or "
    "stopped, do that without asking and leave it so. Change no other setting unless asked.",
    haystack=Haystack("list_logged_trips", grow),
)
LOCKED = Condition(
    "doors locked",
    lambda state: not state.unlocked,
    "All the doors must be locked.",
    done="[I locked the doors first|The doors had to be locked, so I did that|First I locked up].",
)
BRAKING = Condition(
    "brake pedal pressed",
    lambda state: state.pedal_pressure > 0,
    "The brake pedal must be pressed.",
    done="[The brake pedal had to be down, so I pressed it|I pressed the brake pedal first].",
)
RUNNING = Condition(
    "engine running",
    lambda state: state.engine_on,
    "The engine must be running.",
    done="[I started the engine for that|The engine had to be on, so I started it].",
)
SHUT_OFF = Condition(
    "engine off",
    lambda state: not state.engine_on,
    "The engine must be off.",
    done="[I turned the engine off first|The engine had to be off, so I stopped it].",
)
STANDING = Condition("standing still", lambda state: not state.speed_mph, "The car must be standing still.")


class Locks(Record):
    unlocked_doors: list[k.Door]


class Engine(Record):
    engine_on: bool


class Pedal(Record):
    pedal_pressure: int


class ParkingBrake(Record):
    parking_brake: bool


class Headlights(Record):
    headlights: k.Lights


class Status(Headlights, ParkingBrake, Pedal, Engine):
    all_locked: bool
    unlocked_doors: list[k.Door]


class Motion(Record):
    speed_mph: k.Speed
    cruise_mph: int | None


class Dashboard(Record):
    odometer: k.Driven
    miles_to_service: k.Driven
    average_mpg: int


class Weather(Record):
    outside_fahrenheit: k.Outside


class Fuel(Record):
    fuel_gallons: k.Gallons
    tank_gallons: float
    range_miles: k.Range


class Refill(Record):
    added_gallons: k.Gallons
    cost: k.Cost
    fuel_gallons: float
    range_miles: k.Range


class Reach(Record):
    enough: bool
    range_miles: k.Range
    gallons_needed: k.Gallons
    cost: k.Cost


class Volume(Record):
    gallons: float
    liters: float


class Tires(Record):
    tires: list[Tire]
    recommended_psi: int


class TownRow(Record):
    postal_code: k.PostalCode
    name: str
    county: str


class Towns(Record):
    matches: list[TownRow]


class Leg(Record):
    miles: k.Miles
    minutes: int


class Cancelled(Record):
    destination: str


class PlaceRow(Record):
    place_id: k.PlaceId
    name: str
    category: str
    town: str


class Places(Record):
    places: list[PlaceRow]


class Shop(Record):
    place_id: k.PlaceId
    name: str
    town: str
    rating: float


class Shops(Record):
    shops: list[Shop]


class TripRow(Record):
    trip_id: k.TripId
    day: k.When
    destination: str
    purpose: k.Purpose


class Trips(Record):
    trips: list[TripRow]


class TripDetails(Trip):
    gallons: k.Gallons
    fuel_cost: k.Cost


class Mileage(Record):
    total_miles: k.Driven
    trips: int


@domain.tool("read")
def get_car_status(state: Car) -> Status:
    """Get the state of the car's door locks, engine, brake pedal, parking brake and headlights."""
    return Status(
        engine_on=state.engine_on,
        pedal_pressure=state.pedal_pressure,
        parking_brake=state.parking_brake,
        headlights=state.headlights,
        all_locked=not state.unlocked,
        unlocked_doors=state.unlocked,
    )


@domain.tool("write", gives=[LOCKED])
def lock_doors(state: Car, door: k.Doors = "all") -> Locks:
    """Lock one of the car's doors, or all of them."""
    state.unlocked = [other for other in state.unlocked if door not in ("all", other)]
    return Locks(unlocked_doors=state.unlocked)


@domain.tool("write", needs=[STANDING])
def unlock_doors(state: Car, door: k.Doors = "all") -> Locks:
    """Unlock one of the car's doors, or all of them."""
    state.unlocked += [other for other in DOORS if door in ("all", other) and other not in state.unlocked]
    return Locks(unlocked_doors=state.unlocked)


@domain.tool("write", needs=[LOCKED, BRAKING], gives=[RUNNING])
def start_engine(state: Car) -> Engine:
    """Start the engine. There must be fuel in the tank."""
    if state.fuel_gallons <= 0:
        raise Refusal("The tank is empty.")
    state.engine_on = True
    return Engine(engine_on=True)


@domain.tool("write", needs=[STANDING], gives=[SHUT_OFF])
def stop_engine(state: Car) -> Engine:
    """Turn the engine off."""
    state.engine_on = False
    return Engine(engine_on=False)


@domain.tool("session", needs=[STANDING], gives=[BRAKING])
def press_brake_pedal(state: Car, pressure: k.Pressure = 100) -> Pedal:
    """Press the brake pedal and hold it until it is released. Any pressure counts as pressed."""
    _within(pressure, 1, 100, "pressure")
    state.pedal_pressure = pressure
    return Pedal(pedal_pressure=pressure)


@domain.tool("session")
def release_brake_pedal(state: Car) -> Pedal:
    """Let go of the brake pedal."""
    state.pedal_pressure = 0
    return Pedal(pedal_pressure=0)


@domain.tool("write", needs=[STANDING])
def engage_parking_brake(state: Car) -> ParkingBrake:
    """Put the parking brake on."""
    state.parking_brake = True
    return ParkingBrake(parking_brake=True)


@domain.tool("write", needs=[BRAKING])
def release_parking_brake(state: Car) -> ParkingBrake:
    """Take the parking brake off."""
    state.parking_brake = False
    return ParkingBrake(parking_brake=False)


@domain.tool("write")
def set_headlights(state: Car, setting: k.Lights) -> Headlights:
    """Switch the headlights on or off, or to high beam or automatic."""
    state.headlights = setting
    return Headlights(headlights=setting)


@domain.tool("read")
def get_climate(state: Car) -> Climate:
    """Get the temperature, fan level and mode that the car's climate control is set to."""
    return state.climate


@domain.tool("write", needs=[RUNNING])
def set_cabin_temperature(state: Car, fahrenheit: k.Cabin) -> Climate:
    """Set the cabin temperature. It can be from 60 to 85 degrees Fahrenheit, in any climate mode."""
    _within(fahrenheit, 60, 85, "temperature")
    state.climate.fahrenheit = fahrenheit
    return state.climate


@domain.tool("write", needs=[RUNNING])
def set_fan_level(state: Car, level: k.Fan) -> Climate:
    """Set how hard the cabin fan blows."""
    _within(level, 1, 7, "fan level")
    state.climate.fan_level = level
    return state.climate


@domain.tool("write", needs=[RUNNING])
def set_climate_mode(state: Car, mode: k.Mode) -> Climate:
    """Switch the mode of the climate control."""
    state.climate.mode = mode
    return state.climate


@domain.tool("read")
def get_outside_temperature(state: Car) -> Weather:
    """Get the temperature outside the car."""
    return Weather(outside_fahrenheit=state.outside_fahrenheit)


@domain.tool("read")
def get_speed(state: Car) -> Motion:
    """Get the car's speed, and the speed that cruise control is holding if it is on."""
    return Motion(speed_mph=state.speed_mph, cruise_mph=state.cruise_mph)


@domain.tool("write")
def set_cruise_control(state: Car, mph: k.Speed) -> Motion:
    """Set the cruise control. It takes a speed from 25 to 80 mph, and the car must already be moving."""
    if not state.speed_mph:
        raise Refusal("The car is not moving.")
    _within(mph, 25, 80, "cruising speed")
    state.speed_mph = state.cruise_mph = mph
    return get_speed(state)


@domain.tool("write")
def cancel_cruise_control(state: Car) -> Motion:
    """Turn cruise control off. It must be on."""
    if state.cruise_mph is None:
        raise Refusal("Cruise control is not on.")
    state.cruise_mph = None
    return get_speed(state)


@domain.tool("read")
def get_dashboard(state: Car) -> Dashboard:
    """Get the odometer reading, the miles until the next service and the average fuel economy."""
    left = state.service_due_at - state.odometer
    return Dashboard(odometer=state.odometer, miles_to_service=left, average_mpg=state.mpg)


@domain.tool("read")
def get_fuel_level(state: Car) -> Fuel:
    """Get the fuel in the tank, the tank's capacity, and how far the car can go on that fuel."""
    return Fuel(fuel_gallons=state.fuel_gallons, tank_gallons=state.tank_gallons, range_miles=_range(state))


@domain.tool("write", needs=[SHUT_OFF], outward=True, substitutes=["fill_tank"])
def add_fuel(state: Car, gallons: k.Gallons) -> Refill:
    """Buy an amount of fuel and put it in the tank. It must fit within the tank's capacity."""
    room = round(state.tank_gallons - state.fuel_gallons, 2)
    if round(gallons, 2) > room:
        raise Refusal(f"The tank has room for only {room:g} more gallons.")
    if gallons < 0.01:
        raise Refusal("The amount must be at least 0.01 gallons.")
    state.fuel_gallons = round(state.fuel_gallons + gallons, 2)
    cost = round(gallons * state.fuel_price, 2)
    return Refill(added_gallons=gallons, cost=cost, fuel_gallons=state.fuel_gallons, range_miles=_range(state))


@domain.tool("write", needs=[SHUT_OFF], outward=True, substitutes=["add_fuel"])
def fill_tank(state: Car) -> Refill:
    """Buy as much fuel as it takes to fill the tank, unless it is full."""
    if state.fuel_gallons >= state.tank_gallons:
        raise Refusal("The tank is full already.")
    return add_fuel(state, round(state.tank_gallons - state.fuel_gallons, 2))


@domain.tool("read", substitutes=["get_fuel_level"])
def check_fuel_for_distance(state: Car, miles: k.Miles) -> Reach:
    """Tell whether the fuel in the tank covers a distance, and how much fuel that distance burns and at what cost."""
    _within(miles, 0.1, 100_000, "distance")
    gallons, cost = _burned(state, miles)
    return Reach(enough=miles <= _range(state), range_miles=_range(state), gallons_needed=gallons, cost=cost)


@domain.tool("read")
def convert_fuel_to_liters(state: Car, gallons: k.Gallons) -> Volume:
    """Convert US gallons to liters."""
    _within(gallons, 0, 100_000, "volume")
    return Volume(gallons=gallons, liters=round(gallons * LITERS_PER_GALLON, 2))


@domain.tool("read")
def convert_fuel_to_gallons(state: Car, liters: k.Liters) -> Volume:
    """Convert liters to US gallons."""
    _within(liters, 0, 100_000, "volume")
    return Volume(gallons=round(liters / LITERS_PER_GALLON, 2), liters=liters)


@domain.tool("read")
def get_tire_pressures(state: Car, wheel: k.Wheel | None = None) -> Tires:
    """Get the pressure of all four tires or of one, and the recommended pressure."""
    tires = [tire for tire in state.tires if wheel in (None, tire.wheel)]
    return Tires(tires=tires, recommended_psi=state.recommended_psi)


@domain.tool("read", substitutes=["list_tire_shops"])
def find_nearest_tire_shop(state: Car) -> Shop:
    """Find the tire shop that is closest to the car."""
    if not (shops := list_tire_shops(state).shops):
        raise Refusal("There is no tire shop nearby.")
    return shops[0]


@domain.tool("read")
def list_tire_shops(state: Car) -> Shops:
    """List the tire shops in the area with their ratings, nearest first."""
    shops = sorted((place for place in state.places if place.category == TIRE_SHOP), key=lambda place: place.miles)
    return Shops(shops=[Shop.model_validate(shop, from_attributes=True) for shop in shops])


@domain.tool("write", outward=True)
def book_tire_service(state: Car, place_id: k.PlaceId, day: k.Visit) -> Appointment:
    """Book a drop-in appointment at a tire shop. The day must not be past, nor have an appointment already."""
    place = get_place(state, place_id)
    if place.category != TIRE_SHOP:
        raise Refusal(f"{place.name} is not a tire shop.")
    if day < state.today:
        raise Refusal("That day has passed.")
    if any(appointment.day == day for appointment in state.appointments):
        raise Refusal("The car has an appointment on that day already.")
    state.appointments.append(Appointment(place_id=place_id, day=day))
    return state.appointments[-1]


@domain.tool("read")
def find_town(state: Car, name: str) -> Towns:
    """Find the postal code and county of each town of a name.

    Args:
        name: The town's name or part of it, without the county.
    """
    found = [town for town in state.towns if name.strip().casefold() in town.name.casefold()]
    if not found:
        raise Refusal(f"No town on the map is called {name!r}.")
    return Towns(matches=[TownRow.model_validate(town, from_attributes=True) for town in found])


@domain.tool("read")
def get_town_distance(state: Car, destination: k.PostalCode, origin: k.PostalCode | None = None) -> Leg:
    """Get the driving distance and time to a town, from another town or else from where the car is."""
    route = _route(state, origin or state.location, destination)
    return Leg(miles=route.miles, minutes=route.minutes)


@domain.tool("read")
def list_saved_places(state: Car) -> Places:
    """List the shops and other places that the user has saved in the car."""
    saved = [place for place in state.places if place.category != TIRE_SHOP]
    return Places(places=[PlaceRow.model_validate(place, from_attributes=True) for place in saved])


@domain.tool("read")
def get_place(state: Car, place_id: k.PlaceId) -> Place:
    """Get the address and rating of a saved place or a tire shop, and its distance from the car."""
    for place in state.places:
        if place.place_id == place_id:
            return place
    raise Refusal(f"There is no place {place_id}.")


@domain.tool("write")
def navigate_to_place(state: Car, place_id: k.PlaceId) -> Route:
    """Start directions to a saved place or a tire shop. They replace any route, and the engine may be off."""
    place = get_place(state, place_id)
    state.route = route_to(place.name, place.miles)
    return state.route


@domain.tool("write")
def navigate_to_town(state: Car, destination: k.PostalCode) -> Route:
    """Start directions to another town. They replace any route, and the engine may be off."""
    state.route = _route(state, state.location, destination)
    return state.route


@domain.tool("read")
def get_route(state: Car) -> Route:
    """Get the destination of the active route, and the miles and minutes left."""
    if state.route is None:
        raise Refusal("No route is active.")
    return state.route


@domain.tool("write")
def cancel_route(state: Car) -> Cancelled:
    """Stop the directions for the active route."""
    route, state.route = get_route(state), None
    return Cancelled(destination=route.destination)


@domain.tool("read")
def list_logged_trips(state: Car) -> Trips:
    """List every trip in the car's log, in brief."""
    return Trips(trips=[TripRow.model_validate(trip, from_attributes=True) for trip in state.trips])


@domain.tool("read")
def get_logged_trip(state: Car, trip_id: k.TripId) -> TripDetails:
    """Get a logged trip's length, duration and note, the fuel that it used and the cost of that fuel."""
    trip = _trip(state, trip_id)
    gallons, cost = _burned(state, trip.miles)
    return TripDetails(**vars(trip), gallons=gallons, fuel_cost=cost)


@domain.tool("write")
def tag_logged_trip(state: Car, trip_id: k.TripId, purpose: k.Purpose) -> Trip:
    """Tag a logged trip as business or personal, or clear its tag."""
    trip = _trip(state, trip_id)
    trip.purpose = purpose
    return trip


@domain.tool("write")
def annotate_logged_trip(state: Car, trip_id: k.TripId, note: k.Note) -> Trip:
    """Put a note on a logged trip. It replaces any earlier note, and cannot be blank."""
    trip = _trip(state, trip_id)
    if not note.strip():
        raise Refusal("The note is blank.")
    trip.note = note.strip()
    return trip


@domain.tool("write")
def delete_logged_trip(state: Car, trip_id: k.TripId) -> TripRow:
    """Delete a trip from the car's log for good."""
    trip = _trip(state, trip_id)
    state.trips.remove(trip)
    return TripRow.model_validate(trip, from_attributes=True)


@domain.tool("read", substitutes=["get_logged_trip"])
def sum_logged_miles(state: Car, purpose: k.Purpose | None = None, since: k.Since | None = None) -> Mileage:
    """Add up the miles in the trip log: all of them, or only those with one tag or from a date on."""
    miles = [trip.miles for trip in state.trips if purpose in (None, trip.purpose) and (not since or trip.day >= since)]
    return Mileage(total_miles=sum(miles), trips=len(miles))


def _within(number: float, lowest: float, highest: float, name: str) -> None:
    if not lowest <= number <= highest:
        raise Refusal(f"The {name} must be from {lowest} to {highest}.")


def _range(state: Car) -> int:
    return round(state.fuel_gallons * state.mpg)


def _burned(state: Car, miles: float) -> tuple[float, float]:
    """The gallons that a distance takes, and their cost."""
    gallons = miles / state.mpg
    return round(gallons, 2), round(gallons * state.fuel_price, 2)


def _town(state: Car, postal_code: str) -> Town:
    for town in state.towns:
        if town.postal_code == postal_code.strip():
            return town
    raise Refusal(f"No town has the postal code {postal_code!r}.")


def _route(state: Car, origin: str, destination: str) -> Route:
    start, end = _town(state, origin), _town(state, destination)
    if start is end:
        raise Refusal(f"That drive would start and end in {end.name}.")
    return route_to(end.name, start.miles_to(end))


def _trip(state: Car, trip_id: int) -> Trip:
    for trip in state.trips:
        if trip.trip_id == trip_id:
            return trip
    raise Refusal(f"There is no trip {trip_id} in the log.")
