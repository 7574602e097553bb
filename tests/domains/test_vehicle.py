from datetime import date

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.vehicle import domain
from turnsmith.api_codebase.vehicle.state import WHEELS, Car
from turnsmith.core.changes import changes


def make_rig():
    def town(code, name, county, east, north):
        return {"postal_code": code, "name": name, "county": county, "east": east, "north": north}

    def place(number, name, category, miles):
        where = {"town": "Eskby", "address": "4 Mill Road", "miles": miles}
        return {"place_id": number, "name": name, "category": category, "rating": 4.5, **where}

    def trip(number, day, purpose, miles):
        drive = {"destination": "Marlow", "purpose": purpose, "miles": miles, "minutes": 70}
        return {"trip_id": number, "day": date(2027, 3, day), **drive}

    state = Car(
        today=TODAY,
        unlocked=["driver"],
        engine_on=False,
        pedal_pressure=0,
        parking_brake=True,
        headlights="off",
        climate={"fahrenheit": 70, "fan_level": 2, "mode": "auto"},
        speed_mph=0,
        cruise_mph=None,
        fuel_gallons=5.3,
        tank_gallons=15,
        mpg=30,
        fuel_price=4,
        odometer=40_000,
        service_due_at=41_200,
        tires=[{"wheel": wheel, "psi": psi} for wheel, psi in zip(WHEELS, (35, 34.5, 28, 36), strict=True)],
        recommended_psi=35,
        outside_fahrenheit=48,
        location="20001",
        route=None,
        towns=[
            town("20001", "Eskby", "Ansel", 0, 0),
            town("30002", "Marlow", "Birch", 30, 40),
            town("40003", "Marlow", "Lorne", 30, 160),
        ],
        places=[
            place(1, "Halvex Dental", "dentist", 2),
            place(2, "Corvane Tire", "tire shop", 9),
            place(3, "Belmont Tire", "tire shop", 3),
        ],
        appointments=[],
        trips=[trip(11, 1, "business", 60), trip(12, 5, "untagged", 54)],
    )
    return Rig(domain, state)


@pytest.fixture
def rig():
    return make_rig()


@pytest.fixture
def driving(rig):
    rig.state.unlocked, rig.state.engine_on, rig.state.speed_mph = [], True, 58
    return rig


def test_doors(rig):
    assert rig.ok("unlock_doors", door="rear left") == {"unlocked_doors": ["driver", "rear left"]}
    assert rig.ok("lock_doors", door="driver") == {"unlocked_doors": ["rear left"]}
    assert len(rig.ok("unlock_doors")["unlocked_doors"]) == 4
    assert rig.ok("lock_doors") == {"unlocked_doors": []}
    assert rig.ok("get_car_status")["all_locked"]
    rig.refused("lock_doors", "Invalid", door="trunk")


def test_starting_needs_locks_pedal_and_fuel(rig):
    rig.refused("start_engine", "locked")
    rig.ok("lock_doors")
    rig.refused("start_engine", "brake pedal")
    rig.refused("press_brake_pedal", "from 1 to 100", pressure=0)
    assert rig.ok("press_brake_pedal") == {"pedal_pressure": 100}
    assert rig.ok("start_engine") == {"engine_on": True}
    assert rig.ok("stop_engine") == {"engine_on": False}
    rig.state.fuel_gallons = 0
    rig.refused("start_engine", "empty")


def test_other_ways_of_starting_differ_only_in_session_state(rig):
    rig.ok("lock_doors")
    rig.ok("press_brake_pedal")
    rig.ok("start_engine")
    other = make_rig()
    other.ok("press_brake_pedal", pressure=40)
    other.ok("lock_doors", door="driver")
    other.ok("start_engine")
    assert other.ok("release_brake_pedal") == {"pedal_pressure": 0}
    found = changes(rig.env.dump("vehicle"), other.env.dump("vehicle"), domain.shape)
    assert [(change.path, change.session) for change in found] == [(("pedal_pressure",), True)]


def test_parking_brake_and_headlights(rig):
    rig.refused("release_parking_brake", "brake pedal")
    rig.ok("press_brake_pedal")
    assert rig.ok("release_parking_brake") == {"parking_brake": False}
    assert rig.ok("engage_parking_brake") == {"parking_brake": True}
    assert rig.ok("set_headlights", setting="high beam") == {"headlights": "high beam"}
    rig.refused("set_headlights", "Invalid", setting="fog")


def test_what_cannot_be_done_while_moving(driving):
    driving.refused("unlock_doors", "standing still")
    driving.refused("stop_engine", "standing still")
    driving.refused("engage_parking_brake", "standing still")
    driving.refused("fill_tank", "engine must be off")
    driving.refused("add_fuel", "engine must be off", gallons=1)


def test_climate(rig):
    rig.refused("set_climate_mode", "running", mode="heat")
    rig.state.engine_on = True
    rig.refused("set_cabin_temperature", "from 60 to 85", fahrenheit=20)
    rig.refused("set_fan_level", "from 1 to 7", level=8)
    rig.ok("set_cabin_temperature", fahrenheit=68)
    rig.ok("set_fan_level", level=7)
    rig.ok("set_climate_mode", mode="heat")
    assert rig.ok("get_climate") == {"fahrenheit": 68, "fan_level": 7, "mode": "heat"}
    assert rig.ok("get_outside_temperature") == {"outside_fahrenheit": 48}


def test_cruise_control(driving):
    assert driving.ok("get_speed") == {"speed_mph": 58, "cruise_mph": None}
    driving.refused("cancel_cruise_control", "not on")
    driving.refused("set_cruise_control", "from 25 to 80", mph=81)
    assert driving.ok("set_cruise_control", mph=65) == {"speed_mph": 65, "cruise_mph": 65}
    assert driving.ok("cancel_cruise_control") == {"speed_mph": 65, "cruise_mph": None}
    make_rig().refused("set_cruise_control", "not moving", mph=65)


def test_refuelling(rig):
    assert rig.ok("get_fuel_level") == {"fuel_gallons": 5.3, "tank_gallons": 15, "range_miles": 159}
    rig.refused("add_fuel", "only 9.7", gallons=10)
    rig.refused("add_fuel", "at least", gallons=-1)
    assert rig.ok("add_fuel", gallons=2)["fuel_gallons"] == 7.3
    assert rig.ok("fill_tank") == {"added_gallons": 7.7, "cost": 30.8, "fuel_gallons": 15, "range_miles": 450}
    rig.refused("fill_tank", "full already")


def test_fuel_sums(rig):
    assert rig.ok("check_fuel_for_distance", miles=159)["enough"]
    reach = rig.ok("check_fuel_for_distance", miles=180)
    assert reach == {"enough": False, "range_miles": 159, "gallons_needed": 6, "cost": 24}
    assert rig.ok("convert_fuel_to_liters", gallons=10)["liters"] == 37.85
    assert rig.ok("convert_fuel_to_gallons", liters=20)["gallons"] == 5.28
    assert rig.ok("get_dashboard") == {"odometer": 40_000, "miles_to_service": 1200, "average_mpg": 30}
    rig.refused("check_fuel_for_distance", "distance", miles=0)
    rig.refused("convert_fuel_to_liters", "volume", gallons=-1)
    rig.refused("convert_fuel_to_gallons", "volume", liters=-1)


def test_tires(rig):
    assert [tire["psi"] for tire in rig.ok("get_tire_pressures")["tires"]] == [35, 34.5, 28, 36]
    assert rig.ok("get_tire_pressures", wheel="rear left")["tires"] == [{"wheel": "rear left", "psi": 28}]
    rig.refused("get_tire_pressures", "Invalid", wheel="spare")
    assert [shop["place_id"] for shop in rig.ok("list_tire_shops")["shops"]] == [3, 2]
    assert rig.ok("find_nearest_tire_shop")["name"] == "Belmont Tire"
    rig.state.places = []
    rig.refused("find_nearest_tire_shop", "no tire shop")


def test_booking_a_tire_service(rig):
    rig.refused("book_tire_service", "not a tire shop", place_id=1, day="2027-03-10")
    rig.refused("book_tire_service", "passed", place_id=2, day="2027-03-08")
    assert rig.ok("book_tire_service", place_id=2, day="2027-03-10") == {"place_id": 2, "day": "2027-03-10"}
    rig.refused("book_tire_service", "already", place_id=3, day="2027-03-10")


def test_towns_and_places(rig):
    assert [town["county"] for town in rig.ok("find_town", name=" marlow")["matches"]] == ["Birch", "Lorne"]
    rig.refused("find_town", "No town", name="Paris")
    assert rig.ok("get_town_distance", destination="30002") == {"miles": 50, "minutes": 60}
    assert rig.ok("get_town_distance", destination="30002", origin="40003")["miles"] == 120
    rig.refused("get_town_distance", "postal code", destination="Marlow")
    assert [place["name"] for place in rig.ok("list_saved_places")["places"]] == ["Halvex Dental"]
    assert rig.ok("get_place", place_id=1)["address"] == "4 Mill Road"
    rig.refused("get_place", "no place", place_id=9)


def test_navigation(rig):
    rig.refused("get_route", "No route")
    rig.refused("navigate_to_town", "start and end", destination="20001")
    rig.refused("navigate_to_place", "no place", place_id=9)
    assert rig.ok("navigate_to_town", destination="30002")["miles"] == 50
    rig.ok("navigate_to_place", place_id=1)
    assert rig.ok("get_route") == {"destination": "Halvex Dental", "miles": 2, "minutes": 4}
    rig.ok("cancel_route")
    rig.refused("cancel_route", "No route")


def test_trip_log(rig):
    assert rig.ok("get_logged_trip", trip_id=11)["fuel_cost"] == 8
    assert rig.ok("tag_logged_trip", trip_id=12, purpose="business")["purpose"] == "business"
    assert rig.ok("sum_logged_miles", purpose="business") == {"total_miles": 114, "trips": 2}
    assert rig.ok("sum_logged_miles", since="2027-03-05") == {"total_miles": 54, "trips": 1}
    rig.refused("sum_logged_miles", "Invalid", since="March")
    assert rig.ok("annotate_logged_trip", trip_id=12, note=" Site visit ")["note"] == "Site visit"
    rig.refused("annotate_logged_trip", "blank", trip_id=12, note=" ")
    rig.ok("delete_logged_trip", trip_id=11)
    assert [trip["trip_id"] for trip in rig.ok("list_logged_trips")["trips"]] == [12]
    rig.refused("get_logged_trip", "no trip", trip_id=11)
    rig.refused("tag_logged_trip", "no trip", trip_id=11, purpose="personal")
    rig.refused("delete_logged_trip", "no trip", trip_id=11)


def test_tools_without_rules_refuse_only_unknown_arguments(rig):
    rig.refused("get_car_status", "Invalid", door="driver")
    rig.refused("release_brake_pedal", "Invalid", pressure=0)
    rig.refused("get_climate", "Invalid", unit="C")
    rig.refused("get_outside_temperature", "Invalid", unit="C")
    rig.refused("get_speed", "Invalid", unit="km/h")
    rig.refused("get_dashboard", "Invalid", unit="km")
    rig.refused("get_fuel_level", "Invalid", unit="liters")
    rig.refused("list_tire_shops", "Invalid", town="Eskby")
    rig.refused("list_saved_places", "Invalid", town="Eskby")
    rig.refused("list_logged_trips", "Invalid", purpose="business")
