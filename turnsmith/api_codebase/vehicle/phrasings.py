"""What people ask of their car, and what the assistant says back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from turnsmith.api_codebase.vehicle import kinds as k
from turnsmith.api_codebase.vehicle import tools as t
from turnsmith.api_codebase.vehicle.state import DOORS, TIRE_SHOP, Car, Situation
from turnsmith.api_codebase.vehicle.tools import domain
from turnsmith.kit import AMOUNT, FAHRENHEIT, GALLONS, MILES, SERIES, Draw, Fallback, Find, If, Kind, Request, before

Context = Draw[Car]
Test = Callable[[Context], object]

SITUATIONS: dict[str, Situation] = {
    "journey": "parked",
    "errand": "parked",
    "upkeep": "parked",
    "logbook": "parked",
    "road": "moving",
    "arrival": "arrived",
}
CLIMATE = ("set_cabin_temperature", "set_fan_level", "set_climate_mode")
SETTING_OFF = ("start_engine", "press_brake_pedal", "release_parking_brake", *CLIMATE)
REFUELLING = ("fill_tank", "add_fuel")
NAVIGATING = ("navigate_to_town", "navigate_to_place", "cancel_route")
FUEL_TALK = ("get_fuel_level", "check_fuel_for_distance", *REFUELLING)


def situated(*requests: Request[Car]) -> Iterator[Request[Car]]:
    """A copy of each request for each situation that its topics have, so that an opener always fits the car."""
    for request in requests:
        for situation in dict.fromkeys(SITUATIONS[topic] for topic in request.topics):

            def when(c: Context, situation: Situation = situation, also: Test | None = request.when) -> object:
                return c.state.situation == situation and (not also or also(c))

            yield replace(request, topics=[n for n in request.topics if SITUATIONS[n] == situation], when=when)


def did(c: Context, *tools: str) -> bool:
    return any(tool in c.done for tool in tools)


def elsewhere(c: Context, town: Any) -> bool:
    """Far enough to plan for, and not where the car is going already."""
    return c.state.towns[0].miles_to(town) > 40 and not (c.state.route and c.state.route.destination == town.name)


def relevant(c: Context, place: Any) -> bool:
    """Tire shops once tires have come up, and saved places until then."""
    tires = did(c, "get_tire_pressures", "list_tire_shops", "find_nearest_tire_shop", "book_tire_service")
    return bool(place.category == TIRE_SHOP) == tires


def never(_: Context) -> None:
    """For a value that is only ever recalled."""


def soft_tire(c: Context) -> bool:
    return any(tire.psi <= c.state.recommended_psi - 4 for tire in c.state.tires)


def room(c: Context) -> int:
    return int(c.state.tank_gallons - c.state.fuel_gallons)


def topical(c: Context, trip: Any) -> bool:
    """Someone who has just arrived speaks of that drive only."""
    return c.state.situation != "arrived" or trip.day == c.today


def deletable(c: Context, trip: Any) -> bool:
    return bool(trip.purpose != "business" and not trip.note)


def locks(result: Any) -> str:
    if result["all_locked"]:
        return "All four doors are locked."
    count = len(result["unlocked_doors"])
    return (
        "None of the doors is locked."
        if count == len(DOORS)
        else f"The {{unlocked_doors}} {'door is' if count == 1 else 'doors are'} unlocked."
    )


domain.topic(
    "journey",
    """
    [I've got|We have|There's] a [long drive|road trip|big day of driving] [ahead|coming up|to get ready for] [today|this afternoon].
    [My cousin's wedding|A college reunion|My niece's graduation|A job interview|The family cookout] is [out of town|a fair way off|hours from here], and I'm [driving|taking the car].
    [The train was sold out|My flight got canceled|The bus takes forever|My ride fell through], so I'm [driving instead|taking the car|doing the drive myself].
    [The bags are packed|The cooler is loaded|The tent is in the trunk|The bikes are on the rack] and we're [nearly ready to go|leaving soon|about to hit the road].
    I [haven't driven this far|haven't done a road trip|haven't taken the car out of the county] in [ages|years|a long while].
""",
)
domain.topic(
    "errand",
    """
    I'm [about to head out|heading out|leaving in a minute] [to run some errands|for a couple of quick stops|with a long to-do list].
    [I've got|There are] [a few|two or three|a bunch of] [errands|stops|things] to [get through|squeeze in] [before lunch|before work|on my break|before school lets out].
    I'm [in the driveway|down in the garage|out by the car] and [nearly ready to go|about to leave|a little behind schedule].
    It's my turn to [do the running around|play chauffeur|handle the errands] [today|this week].
    [The sitter just arrived|My meeting ended early|The baby is finally asleep], so I can [get out of the house|nip out|get some errands done].
""",
)
domain.topic(
    "upkeep",
    """
    The car has been [pulling to one side|riding rough|feeling a bit off] [lately|all week|since the weekend].
    I [hit a pothole|clipped a curb|drove through a construction site] [yesterday|last night|the other day] and [want to look the car over|it's been nagging at me].
    [It's time for|I'm doing|I keep putting off] my [monthly|seasonal|routine] [check on the car|once-over of the car|car upkeep].
    I'm lending the car to my [son|daughter|neighbor|roommate] [next month|in a few weeks] and want it [in good shape|roadworthy].
    My [dad|mechanic|sister|partner] [says|keeps saying|thinks] I [neglect this car|never look after my tires|should check the car more often].
""",
)
domain.topic(
    "logbook",
    """
    My [mileage claim|expense report|mileage sheet] is due [tomorrow|this week|by the end of the day].
    [My accountant|Payroll|Our bookkeeper|My manager] [wants|is asking for|keeps chasing me for] my [driving records|mileage|trip log].
    I'm [tidying up|going through|catching up on|sorting out] the car's [trip log|logbook|driving history] [for my taxes|over coffee|before I forget the details].
    I've let [the trip log|my mileage records] [slide|get messy|pile up] [lately|this month|for weeks].
    I'm trying to [work out|get a handle on|see] [what my driving costs me|where all my miles go|how much I really drive].
""",
)
domain.topic(
    "road",
    """
    [I'm|We're] [on the highway|out on the interstate|on the open road] [now|at last|and making good time].
    Traffic has [finally|just] [cleared|thinned out|started moving again].
    I'm [driving|at the wheel] and [can't look at the screen|need to keep my eyes on the road|have both hands busy].
    [We've just|I've just] [merged onto the freeway|gotten past the roadwork|left the last traffic light behind].
    [Everyone else is asleep|The podcast just ended|The radio's lost its signal] and [there's plenty of road left|this stretch goes on forever].
""",
)
domain.topic(
    "arrival",
    """
    [I've just|We just|I finally] [pulled in|parked|found a spot] [out front|around the corner|behind the building|across the street].
    [Made it|We're here|I've arrived], [with minutes to spare|a bit later than planned|and earlier than expected].
    That's the [driving|drive] [done|over with] for [now|the day].
    I'm [parked|in the lot|at the curb] and about to [head inside|go in|get out].
    [It took three laps of the block|The lot was packed|Parking here is awful], but I [got a space|squeezed in|found a spot].
""",
)

domain.share(AMOUNT, k.COST, "[that fuel cost|the cost of that fuel]")
domain.share(MILES, k.DISTANCE, "that distance")
domain.share(MILES, k.DRIVEN, "that mileage")
domain.share(MILES, k.RANGE, "that driving range")
domain.share(MILES, Find("get_fuel_level", "the car's [remaining|current] range", field="range_miles"))
domain.share(GALLONS, k.FUEL, "that amount of fuel")
domain.share(GALLONS, Find("get_fuel_level", "the [fuel|gas] left in my tank", field="fuel_gallons"))
domain.share(FAHRENHEIT, k.OUTSIDE, "that outside temperature")
domain.share(FAHRENHEIT, k.CABIN, "that cabin temperature")
domain.share(FAHRENHEIT, Find("get_outside_temperature", "the temperature outside the car", field="outside_fahrenheit"))
domain.share(SERIES, k.PSI, "those tire pressures")
domain.share(SERIES, Find("get_tire_pressures", "[my|the car's] four tire pressures", field="tires.psi"))

domain.add(*situated(
    Request(
        t.get_car_status, topics=["errand", "arrival"], weight=0.7, shows="all_locked", when=before("lock_doors", "unlock_doors", *SETTING_OFF),
        asks="""
            whether [all the doors are|the car is|every door is] locked[| right now| at the moment]
            [Are|Did I leave] any of the [car |]doors unlocked?
            which [car |]doors are unlocked, if any
            the [status|state] of the [door locks|car's locks]
            terse: Doors locked?
        """,
        says=locks,
    ),
    Request(
        t.get_car_status, topics=["arrival", "road"], weight=0.5, shows="headlights", when=before("set_headlights"),
        asks="""
            whether [my|the] headlights are [on|switched on][| right now]
            [Are my|Have I got the] headlights on[| at the moment]?
            what [setting|position] the headlights are [in|at]
            the current headlight setting
        """,
        says="[The|Your] headlights are {headlights}.",
    ),
    Request(
        t.lock_doors, topics=["errand", "arrival"], weight=1.2, when=lambda c: not (c.state.engine_on if c.state.situation == "arrived" else did(c, "unlock_doors")),
        asks="""
            lock [all the doors|the car|every door|all four doors|the car up]
            [make sure|see to it that] [every door gets|the whole car gets|all the doors get] locked
            I [want|need|would like] [all the doors|the whole car|every door] locked.
            terse: Lock [up|all doors].
            expert: [engage|activate] the central locking
        """,
        why="[I don't love this neighborhood|My laptop is on the back seat|There have been break-ins around here|Better safe than sorry].",
        says="[All four doors are|The car is|Every door is] locked[| now].",
        notes={"trouble": "[Noisy|Slow|Sticky] central locking | The doors lock, but [one of them clunks|it takes several seconds|there is a grinding sound] [every time|more often than not]."},
    ),
    Request(
        t.unlock_doors, topics=["errand", "arrival"], weight=1.2, when=before("lock_doors", *SETTING_OFF),
        draw={"door": lambda c: c.rng.choice(DOORS[1:])}, keep=lambda c: "door" not in c.args or len(c.state.unlocked) < 2,
        asks="""
            unlock [all the doors|all four doors|every door|the whole car]
            [unlock|release the lock on] [just |only |]the {door} door
            I need the {door} door unlocked[| for a second| for a moment].
            chatty: My hands are [full|completely full], so could you unlock the {door} door?
            terse: Unlock {door} door.
        """,
        why="[I've got bags to deal with|There's a big box to move|The dog is getting impatient|I need to get at my jacket].",
        says=lambda result: "[All four doors are|The whole car is] unlocked." if len(result["unlocked_doors"]) == len(DOORS) else "The {door} door is unlocked.",
    ),
    Request(
        t.start_engine, topics=["errand", "journey"], weight=2.5, when=lambda c: c.done and not c.state.engine_on,
        asks="""
            [start|start up|fire up|turn on|switch on] the [engine|car]
            get the [engine|car|motor] [running|going|started]
            [I'm ready to go|Time to get moving|We're all buckled in|I'm behind the wheel]. [Start|Fire up] the [engine|car].
            [Let's get|I'd like to get] the engine [running|started][| now].
            terse: [Engine|Ignition] on.
            expert: [crank|turn over] the engine and leave it idling
        """,
        says="The engine is [running|on|up and running].",
        notes={
            "news": "[Engine's running|Just started the car|In the car now], [leaving in a minute|about to set off|see you soon|will call when I get there]",
            "post": "[Engine on|Keys in], [playlist ready|coffee in hand|snacks within reach]. [Off we go!|Let's roll.]",
            "trouble": "[Rattle|Squeal|Rough idle] at startup | The engine starts, but [it sounds wrong|the whole car shakes] for the first [few seconds|half a minute].",
        },
    ),
    Request(
        t.stop_engine, topics=["arrival"], weight=3,
        asks="""
            [turn off|shut off|switch off|stop|cut] the engine
            [shut|turn|switch] the [engine|motor] off[| now]
            [I'm done with|We don't need] the engine[| now], so [turn|shut] it off.
            terse: [Engine|Ignition] off.
            expert: kill the [engine|ignition]
        """,
        why="[No sense burning gas|There's a sign here about idling|I'll be here a while|I hate sitting here idling].",
        says="The engine is [off|off now|shut off].",
        notes={"news": "[Just parked|I've arrived|Parked outside], [be there in five|coming in now|where should I meet you?]", "trouble": "[Ticking|Fan noise|Burning smell] after shutdown | It [goes on|lingers] for [minutes|a good while] after the engine is off."},
    ),
    Request(
        t.press_brake_pedal, topics=["errand"], weight=0.6, when=lambda c: c.done and not c.state.pedal_pressure and not c.state.engine_on,
        asks="""
            [press|push|hold] the brake pedal [all the way down|right to the floor|down fully]
            [press|hold] the brake pedal [at|with] {pressure} pressure
            [put|apply] {pressure} pressure on the brake pedal
            I want the brake pedal [held|pressed] at {pressure}.
        """,
        why="[I want to see if the brake lights work|My neighbor is checking my brake lights|I thought I heard the pedal squeak].",
        says="[I'm holding the brake pedal|The brake pedal is down] at {pedal_pressure}%.",
    ),
    Request(
        t.release_brake_pedal, topics=["errand", "journey"], weight=0.6, when=lambda c: c.state.pedal_pressure and c.done[-1] in SETTING_OFF,
        asks="""
            [release|let go of|let up on] the brake pedal[| now]
            [take the pressure off|come off] the brake pedal
            You can [let go of|release|stop holding] the brake pedal now.
            terse: Brake pedal up.
        """,
        says="[The brake pedal is released|I've let go of the brake pedal].",
    ),
    Request(
        t.engage_parking_brake, topics=["arrival"], weight=2.5,
        asks="""
            [set|engage|apply|put on] the [parking brake|handbrake|emergency brake]
            put the [parking brake|handbrake] on[| for me]
            I [want|need|would like] the [parking brake|handbrake] [on|set|engaged].
            terse: [Parking brake|Handbrake] on.
        """,
        why="[This street is steep|I'm on a bit of a slope|I don't want the car rolling anywhere|The ground here isn't level].",
        says="The parking brake is [on|set|engaged].",
        notes={"trouble": "Parking brake [groans|is slow|feels weak] | It engages, but [with a loud noise|the car creeps an inch first|only after a delay]."},
    ),
    Request(
        t.release_parking_brake, topics=["errand", "journey"], weight=2, when=lambda c: len(c.done) > 2 and c.state.engine_on and not did(c, "release_brake_pedal"),
        asks="""
            [release|disengage|take off] the [parking brake|handbrake|emergency brake]
            take the [parking brake|handbrake] off[| now]
            [I'm ready to pull out|We're good to go|The way is clear], so [release|take off] the [parking brake|handbrake].
            terse: [Parking brake|Handbrake] off.
        """,
        says="The parking brake is [off|released].",
        notes={"news": "[Pulling out|Setting off|Leaving] [now|this minute][, see you soon|, don't start without me|]"},
    ),
    Request(
        t.set_headlights, topics=["errand", "journey", "road"], fixed={"setting": "on"}, when=lambda c: c.state.engine_on,
        asks="""
            [turn|switch|put|flip] [on the headlights|the headlights on|my headlights on]
            [turn|switch] on the low beams
            I [need|want|could use] the headlights on.
            terse: Headlights on.
        """,
        why="[It's getting gloomy out|There's some fog rolling in|The sky has gone really dark|Visibility isn't great].",
        says="[The|Your] headlights are on.",
        notes={"trouble": "[Dim|Flickering] [left|right] headlight | With the low beams on, one side [is much weaker|keeps cutting out|looks yellow]."},
    ),
    Request(
        t.set_headlights, topics=["road"], weight=0.7, draw={"setting": lambda c: "high beam" if c.state.headlights == "on" else "auto"},
        asks="""
            [switch|set|change|flip] the headlights to {setting}
            put the headlights on {setting}
            I'd [like|rather have] the headlights on {setting}[| for this stretch].
            terse: Headlights to {setting}.
        """,
        says="The headlights are [on|set to] {headlights}.",
    ),
    Request(
        t.set_headlights, topics=["arrival"], weight=2, fixed={"setting": "off"},
        asks="""
            [turn|switch|shut] [off the headlights|the headlights off|my headlights off]
            [kill|cut] the headlights
            I don't need the headlights [anymore|now], so [turn|switch] them off.
            terse: Headlights off.
        """,
        why="[I don't want a dead battery|I'm lighting up somebody's window|I drained the battery last month].",
        says="[The|Your] headlights are off.",
    ),
    Request(
        t.get_climate, topics=["errand", "road"], weight=0.6, answer="fahrenheit", when=before(*CLIMATE),
        asks="""
            what temperature the [cabin|climate control|car's thermostat] is set to
            What temperature [did I leave|have I got] the climate control [on|at]?
            the [current |]cabin temperature setting
            expert: What's the cabin setpoint?
        """,
        says="The cabin is set to {fahrenheit}°F.",
    ),
    Request(
        t.set_cabin_temperature, topics=["errand", "journey", "road"], weight=2, when=lambda c: c.state.engine_on or (c.done and not did(c, "unlock_doors")),
        asks="""
            [set|change|adjust] the [cabin|cabin temperature|climate control|car's thermostat] to {fahrenheit}
            [make it|keep it at] {fahrenheit} [in here|in the car|in the cabin]
            [bring|get] the [inside of the car|cabin] to {fahrenheit}
            I'd [like|prefer|be happier with] {fahrenheit} [in the car|inside|in the cabin].
            terse: Cabin to {fahrenheit}.
            expert: move the cabin setpoint to {fahrenheit}
        """,
        why="[I can't get comfortable|Somebody's been fiddling with the dials|My passenger is complaining|I dressed wrong for today].",
        gaps={"fahrenheit": "[change|adjust] the [cabin temperature|temperature in the car]\nI want the cabin at a different temperature."},
        says="[The cabin is set to|I've set the cabin to] {fahrenheit}°F.",
        notes={"news": "[I've set the car to|The car is set to] {fahrenheit} degrees, so [no complaints please|dress accordingly]", "trouble": "Cabin [won't hold|is slow to reach] its temperature | It is set to {fahrenheit} degrees but [doesn't feel like it|the vents blow lukewarm air]."},
    ),
    Request(
        t.set_fan_level, topics=["errand", "road"], weight=1.2, when=lambda c: c.state.engine_on,
        asks="""
            [set|turn|switch|change] the [fan|cabin fan|blower] to [level |speed |]{level}
            [put|run] the [fan|cabin fan] [on|at] level {level}
            [I'd like|Let's have|Let's try] the fan [on|at] [level |]{level}.
            terse: Fan to {level}.
        """,
        gaps={"level": "[change|adjust] the fan [speed|level]\nI'd like the fan on a different level."},
        says="The fan is [on|at|set to] level {fan_level}.",
        notes={"trouble": "Cabin fan [rattles|whistles|smells musty] | I [notice|get] it on level {fan_level}, [mostly from the center vents|even with the windows shut]."},
    ),
    Request(
        t.set_climate_mode, topics=["errand", "road"], weight=1.2, when=lambda c: c.state.engine_on or not did(c, "unlock_doors"),
        draw={"mode": lambda c: "cool" if c.state.outside_fahrenheit > 66 else c.rng.choice(("heat", "heat", "defrost"))},
        asks="""
            [switch|set|change|flip] the climate [control|system] [over |]to {mode}[| mode]
            put the [climate control|car's air] [in|into] {mode} mode
            [I want|I'd like|Let's have] the climate control in {mode} mode.
            terse: Climate to {mode}.
        """,
        gaps={"mode": "[switch|change] the climate control to [another|a different] mode"},
        says="The climate control is in {mode} mode[| now].",
    ),
    Request(
        t.get_outside_temperature, topics=["errand", "journey", "road", "arrival"], answer="outside_fahrenheit", when=before(*CLIMATE),
        asks="""
            what the temperature is [outside|outdoors|out there][| right now]
            how many degrees it is [outside|out there|outside the car]
            the [outside|outdoor|exterior] temperature
            What [does the car say|is the thermometer showing] for the [outside|outdoor] temperature?
            terse: [Outside temp|Temp outside]?
            expert: What's the ambient temperature reading?
        """,
        why="[I'm wondering if I dressed right|The forecast is never right|I haven't seen a forecast all day].",
        says="It's {outside_fahrenheit}°F [outside|out there].",
        notes={"news": "It's {outside_fahrenheit} degrees [out here|where I am], [so dress for it|in case you're heading out]", "post": "{outside_fahrenheit} degrees [on the dash|out here] today. [How is it where you are?|Driving weather, I say.]", "trouble": "Outside thermometer [reads wrong|seems off] | The dash shows {outside_fahrenheit} degrees, which [doesn't match the forecast|can't be right]."},
    ),
    Request(
        t.get_speed, topics=["road"], weight=1.5, answer="speed_mph", when=before("set_cruise_control", "cancel_cruise_control"),
        asks="""
            how fast [I'm|we're] [going|driving|moving][| right now]
            [What speed|How fast] [am I|are we] [going|traveling][| at the moment]?
            [my|the car's] current speed
            what the speedometer [says|reads|is showing]
            terse: [Current speed|Speed]?
        """,
        why="[I just passed a patrol car|There are speed cameras along here|Everyone seems to be passing me|I can't afford another ticket].",
        says="You're [doing|going|traveling at] {speed_mph} mph.",
        notes={"trouble": "Speedometer [may be off|disagrees with GPS] | It showed {speed_mph} mph while [a roadside sign|my passenger's phone] said otherwise."},
    ),
    Request(
        t.set_cruise_control, topics=["road"], weight=3, when=before("cancel_cruise_control"),
        asks="""
            set [the |]cruise control [to|at] {mph}
            [hold|keep] [us|the car|me] at {mph} [on|with|using] cruise control
            [lock in|dial in] {mph} on the cruise control
            [I'd like|I want|Let's have] the cruise control [at|set to] {mph}.
            terse: Cruise at {mph}.
        """,
        why="[The road is clear for miles|I want to keep a steady pace|It's a long straight stretch|I'm trying to save some gas].",
        gaps={"mph": "set the cruise control to [my usual highway speed|my preferred speed]"},
        fallback=Fallback("mph", lambda c: c.rng.choice((82, 84, 85)) if c.state.speed_mph > 63 else None, "If it won't go that high, [make it|use|go with] {mph}[| instead].", says="Cruise control won't go as high as {mph} mph."),
        says="Cruise control is [holding|set to|set at] {cruise_mph} mph.",
        notes={"news": "[Cruising at|Holding a steady] {cruise_mph} mph, [making good time|will call when I stop]", "trouble": "Cruise control [surges|drifts] | Set to {cruise_mph} mph, it [hunts up and down|loses speed on hills]."},
    ),
    Request(
        t.cancel_cruise_control, topics=["road"], weight=1.2, when=lambda c: c.done[-1:] != ["set_cruise_control"],
        reverses=["set_cruise_control"],
        asks="""
            [turn off|switch off|cancel|disengage] [the |]cruise control
            take [us|the car|me] off cruise control
            [I'll handle the speed myself|I want the pedals back], so [turn|switch] cruise control off.
            terse: Cruise off.
        """,
        why="[Traffic is bunching up ahead|It's starting to rain|There's roadwork coming up|The road is getting twisty].",
        says="Cruise control is off[|, so the speed is up to you].",
    ),
    Request(
        t.get_dashboard, topics=["upkeep", "logbook", "arrival"], answer="odometer",
        asks="""
            what the odometer [reads|says|is at|shows][| now| today]
            the [current|latest] odometer reading
            How many miles [are on the car|has the car done in its life|does the car have on the clock]?
            terse: Odometer?
        """,
        why="[My insurer wants the figure|There's a box for it on this form|I'm thinking about what the car is worth].",
        says="The odometer [reads|shows|is at] {odometer} miles.",
        notes={"news": "The car is at {odometer} miles[, for the form| as of today|, since you asked]", "post": "{odometer} miles and [still going strong|counting|not done yet]. [Love this car.|Who can beat that?]"},
    ),
    Request(
        t.get_dashboard, topics=["upkeep", "journey", "logbook"], weight=0.8, answer="miles_to_service", when=before(*SETTING_OFF),
        asks="""
            how many miles [I have|are left|remain] [until|before] the [next|car's next] service
            How [far|many miles] can I drive before [a|the next] service is due?
            the [miles|distance] [left|remaining] until the next service
            terse: Miles to next service?
        """,
        says="The next service is due in {miles_to_service} miles.",
        notes={"news": "The car needs a service in {miles_to_service} miles. [Can you remind me?|Know a good garage?]", "trouble": "[Schedule|Book] the next service | The dash says it is due in {miles_to_service} miles."},
    ),
    Request(
        t.get_dashboard, topics=["upkeep", "logbook", "road"], weight=0.7, answer="average_mpg",
        asks="""
            how many miles [per|to the] gallon [I'm getting|the car averages|the car gets]
            [my|the car's] average [gas mileage|fuel economy|mpg]
            What [gas mileage|fuel economy] [am I getting|has the car been averaging]?
            terse: Average mpg?
        """,
        says="[You're averaging|The car averages] {average_mpg} miles per gallon.",
        notes={"post": "[Averaging|Getting] {average_mpg} mpg these days. [Is that any good?|Light foot, happy wallet.]", "trouble": "Fuel economy [has dropped|below the brochure figure] | The car averages only {average_mpg} mpg."},
    ),
    Request(
        t.get_fuel_level, topics=["journey", "errand", "upkeep", "road", "arrival"], weight=1.3, answer="fuel_gallons", when=before(*REFUELLING, "release_parking_brake"),
        asks="""
            how many gallons [are in the tank|of gas I have left|of fuel the car has|are left in the tank]
            How much [gas|fuel] [is left|have I got|is in the tank], in gallons?
            the [fuel|gas] level in gallons
            [check|read] the [fuel|gas] gauge and give me the gallons
            terse: Gallons [left|in the tank]?
        """,
        why="[I can't remember when I last filled up|I keep forgetting to watch the gauge|I never trust that little needle].",
        says="[There are|You have] {fuel_gallons} gallons in the tank.",
        notes={"news": "[The car has|We're down to] {fuel_gallons} gallons[, just so you know|. Who drove it last?]", "trouble": "Fuel gauge [looks wrong|is jumpy] | It reports {fuel_gallons} gallons, [but the needle keeps moving|and I expected more]."},
    ),
    Request(
        t.get_fuel_level, topics=["journey", "errand", "upkeep", "road", "arrival"], weight=1.3, answer="range_miles", when=before(*REFUELLING, "check_fuel_for_distance", "release_parking_brake"),
        asks="""
            how [far|many miles] [I can|we can|the car can] [go|drive|get] on [what's in the tank|the gas that's left|the current fuel]
            [my|the car's] [remaining|current|estimated] [driving |]range
            How many miles [until|before] [I run out of gas|the tank is empty|we're on empty]?
            terse: [Range|Miles to empty]?
            expert: What's the distance to empty?
        """,
        says="[You can go about|The fuel is good for about|Your range is] {range_miles} miles.",
        notes={"news": "[I've got|The car has] about {range_miles} miles of gas left[, for what it's worth|, so plan around that]", "post": "{range_miles} miles to empty. [Feeling lucky.|How low do you let yours go?]"},
    ),
    Request(
        t.fill_tank, topics=["journey", "upkeep", "errand"], weight=1.6, when=before(*SETTING_OFF, *REFUELLING, "set_headlights"),
        asks="""
            fill [the tank|up the tank|the car up|the gas tank][| all the way| to the top]
            [top off the tank|refuel the car] [completely|until it's full]
            [I want|I'd like|Let's start with] a full tank, so fill it up.
            terse: Fill the tank.
            chatty: Let's fill her up, [right to the brim|all the way]!
        """,
        why="[Gas is cheap today|I hate stopping for gas later|Prices are supposed to go up tomorrow|I'm right next to a pump].",
        ifs=[If("get_fuel_level", "range_miles", "below", "[my|the] range is [under|below|less than] {}", says="You still have {} miles of range, so I didn't buy any fuel.")],
        says="The tank is full. [It took|I added] {added_gallons} gallons, [for|which cost] {cost}.",
        notes={
            "news": "[Filled up the car|The tank is full now], [it came to|that was] {cost}[. You can get the next one.|, receipt to follow|]",
            "post": "{cost} [to fill the tank|for a fill-up] today. [Ouch.|Remember when it was half that?|Could be worse.]",
            "trouble": "[Missing fuel receipt|Fuel reimbursement] | I paid {cost} for {added_gallons} gallons today and [need a receipt|would like to claim it].",
        },
    ),
    Request(
        t.add_fuel, topics=["journey", "upkeep", "errand"], weight=1.4, when=before(*SETTING_OFF, *REFUELLING, "set_headlights"),
        kinds={"gallons": k.TOP_UP}, draw={"gallons": lambda c: c.rng.randint(4, 2 * room(c) - 1) / 2},
        asks="""
            [put|pump] {gallons} [of gas |of fuel |][in|into] the [tank|car]
            [add|buy|get me] {gallons} of [gas|fuel]
            top up the tank with {gallons}
            [I'll take|I only want|I'd like] {gallons} of [gas|fuel][| for now].
            terse: Add {gallons}.
        """,
        why="[Gas is pricey here|Payday isn't until next week|I just need enough to tide me over|I'm right next to a pump].",
        gaps={"gallons": "[add|buy] some [gas|fuel], but not a full tank\nput a few gallons in the [tank|car]"},
        ifs=[If("get_fuel_level", "range_miles", "below", "[my|the] range is [under|below] {}", says="Your range is still {} miles, so I added nothing.")],
        fallback=Fallback("gallons", lambda c: None if c.state.engine_on else room(c) + c.rng.randint(1, 2), "If [that won't fit|there isn't room for that], [make it|go with|just add] {gallons}[| instead].", says="The tank had no room for {gallons} gallons."),
        says="I [added|put in] {added_gallons} gallons[ for|, which cost] {cost}.",
        notes={"news": "[Put|I put] {added_gallons} gallons in the car for {cost}[. We can split it.|, so that's done|]", "trouble": "[Check|Query on] today's fuel charge | I was charged {cost} for {added_gallons} gallons, [which seems high|and the pump gave no receipt]."},
    ),
    Request(
        t.check_fuel_for_distance, topics=["journey", "road"], weight=2, shows="range_miles", when=before(*FUEL_TALK, "release_parking_brake"),
        asks="""
            whether [I have|there's|we've got] enough [gas|fuel] [for|to cover|to drive] {miles}
            [Can I|Could we|Will the car] [cover|manage|do] {miles} [without refueling|on what's in the tank|without stopping for gas]?
            whether [the fuel I have|what's in the tank] will [last|stretch to] {miles}
            terse: Enough [gas|fuel] for {miles}?
        """,
        says=lambda result: "Yes, you have enough: the range is {range_miles} miles." if result["enough"] else "No, the fuel will last only about {range_miles} miles.",
    ),
    Request(
        t.check_fuel_for_distance, topics=["journey"], answer="gallons_needed", draw={"miles": never},
        asks="""
            how many gallons [it takes|the car needs|I'd burn] to [cover|drive] {miles}
            How many gallons [would|will] the car [use|burn|go through] over {miles}?
            the [gallons|number of gallons] needed [for|to cover] {miles}
            expert: What's the fuel burn over {miles}, in gallons?
        """,
        says="{miles} miles [takes|burns] about {gallons_needed} gallons.",
    ),
    Request(
        t.check_fuel_for_distance, topics=["journey"], answer="cost", draw={"miles": never},
        asks="""
            what [the gas|fuel] would cost [for|to drive] {miles}
            How much [money |][would|will] I spend on [gas|fuel] [driving|to cover] {miles}?
            the [fuel|gas] cost [of driving|for] {miles}
            terse: Gas cost for {miles}?
        """,
        why="[We're splitting the cost|I'm on a tight budget|I want to compare it with the bus fare].",
        says="Fuel for {miles} miles [comes to|costs] about {cost}.",
        notes={"news": "Gas for {miles} miles [comes to|will be] about {cost}. [Want to split it?|Cheaper than the train.|Fair enough?]"},
    ),
    Request(
        t.convert_fuel_to_liters, topics=["journey", "upkeep"], weight=0.25, answer="liters",
        when=lambda c: c.done and c.done[-1] in ("get_fuel_level", *REFUELLING) and not did(c, "convert_fuel_to_gallons"),
        asks="""
            what {gallons} [comes to|works out to|would be] in liters
            convert {gallons} [to|into] liters
            How many liters is {gallons}?
            the equivalent of {gallons} in liters
        """,
        why="[I grew up with metric|I still think in liters|Gallons mean nothing to me].",
        says="{gallons} gallons is {liters} liters.",
    ),
    Request(
        t.convert_fuel_to_gallons, topics=["journey", "upkeep"], weight=0.4, answer="gallons",
        when=lambda c: c.done and c.done[-1] in FUEL_TALK and not did(c, "convert_fuel_to_liters"),
        asks="""
            what {liters} of [gas|fuel] [comes to|works out to|is] in gallons
            convert {liters} of [gas|fuel] [to|into] gallons
            My [boat's tank|generator's tank] [holds|is marked] {liters}. How many gallons is that?
            the equivalent of {liters} in gallons
        """,
        says="{liters} liters is {gallons} gallons.",
    ),
    Request(
        t.get_tire_pressures, topics=["upkeep", "journey", "road"], weight=2, answer="tires.psi",
        when=before("get_tire_pressures", "book_tire_service", "release_parking_brake", "navigate_to_place"),
        asks="""
            what the pressure is in [each tire|all four tires|each of my tires]
            [read me|give me|run through] [all four tire pressures|the pressure in every tire]
            the [pressure readings|psi] for [all four tires|each tire]
            How much air is in each [tire|of the four tires][, in psi|]?
            terse: Tire pressures, all four?
        """,
        why="[The steering feels a little heavy|The ride has been bumpier than usual|I haven't checked the air in months|I thought I saw a warning light].",
        each="{wheel} {psi} psi", says="[The readings are|Your tires read] {tires}. The recommended pressure is {recommended_psi} psi.",
        notes={"news": "[Checked the tires|Tire check done]: {tires}", "trouble": "[Uneven tire pressures|Tire pressure check] | The sensors show {tires}, against a recommended {recommended_psi}."},
    ),
    Request(
        t.get_tire_pressures, topics=["upkeep"], answer="tires.psi", when=before("get_tire_pressures", "book_tire_service", "navigate_to_place"),
        asks="""
            what the pressure is in [my|the] {wheel} tire
            the [pressure|psi] [in|of] [my|the] {wheel} tire
            [My|The] {wheel} tire [looks a bit soft|has me worried|seems off]. What's its pressure?
            terse: Pressure, {wheel} tire?
        """,
        each="{wheel} tire is at {psi} psi", says="The {tires}, and the recommended pressure is {recommended_psi}.",
    ),
    Request(
        t.find_nearest_tire_shop, topics=["upkeep", "journey", "road"], weight=2.5, answer="name",
        when=lambda c: did(c, "get_tire_pressures") and soft_tire(c) and not did(c, "list_tire_shops", "book_tire_service", *NAVIGATING),
        asks="""
            which tire shop is [closest|nearest][| to me| to the car]
            the name of the [nearest|closest] tire [shop|place]
            What's the [closest|nearest] [tire shop|place that does tires] called?
            [find|look up] the [nearest|closest] tire shop and give me its name
            terse: Name of the nearest tire shop?
        """,
        why="[I'd like a professional to look at the tires|I don't take chances with tires|I don't own a pump].",
        says="The [nearest|closest] is {name} in {town}.",
        notes={"news": "[I may take the car to|The nearest tire place is] {name} in {town}. [Ever used them?|Are they any good?]", "post": "[Has anyone used|Any opinions on] {name} in {town}? [My tires need some love.|Asking for my tires.]"},
    ),
    Request(
        t.list_tire_shops, topics=["upkeep"], answer="shops.name", when=before("find_nearest_tire_shop", "book_tire_service", "navigate_to_place", "get_place"),
        asks="""
            which tire shops [there are|I can choose from] [around here|in the area|nearby]
            [list|show me|name] the tire [shops|places] [near me|in the area|around here]
            a list of [local|nearby] tire shops
            What are my options for tire shops [around here|nearby]?
        """,
        each="{name} in {town} (rated {rating})", says="[Nearest first, there are|In the area you have] {shops}.",
    ),
    Request(
        t.book_tire_service, topics=["upkeep"], weight=2.5, only={"place_id": lambda c, place: place.category == TIRE_SHOP}, when=lambda c: c.done and not did(c, "book_tire_service", *NAVIGATING),
        asks="""
            [book|schedule|set up] a tire [appointment|service|check] at {place_id} for {day}
            [book the car in|get the car booked in] at {place_id} for {day}
            [make|get] me an appointment at {place_id} for {day}
            I'd like {place_id} to [look at|go over|inspect] my tires. Book it for {day}.
            terse: Book {place_id} for {day}.
        """,
        why="[The tread is looking worn|The tires are overdue for a rotation|I'd rather not risk a blowout].",
        gaps={"day": "[book|schedule] a tire [appointment|service] at {place_id}\nI need an appointment at {place_id}."},
        says="You're booked [in |]at {place_id.name} for {day}.",
        notes={"news": "The car goes to {place_id.name} on {day}. [Could you give me a ride?|I may be late that day.|Don't plan on using it.]", "trouble": "[Loaner car needed|Approval for tire work] | The car is booked at {place_id.name} on {day}."},
    ),
    Request(
        t.find_town, topics=["journey"], weight=0.6, answer="matches.postal_code", when=lambda c: len(c.done) < 2,
        kinds={"name": Kind("town name")}, draw={"name": lambda c: c.rng.choice(c.state.towns[3:5]).name},
        asks="""
            the [postal|ZIP] code [for|of] {name}
            what [postal|ZIP] code {name} [has|uses|is in]
            [What's|Do you have] the [postal|ZIP] code for {name}?
            terse: {name} ZIP code?
        """,
        each="{name} has the postal code {postal_code}", says="{matches}.",
    ),
    Request(
        t.get_town_distance, topics=["journey", "road"], weight=3, answer="miles", only={"destination": elsewhere}, when=before(*NAVIGATING),
        asks="""
            how [far|many miles] it is [from here |]to {destination}[| by road]
            the [driving distance|distance|mileage] [from here |]to {destination}
            How [far|many miles] [away |from here ]is {destination}?
            how many miles [lie|there are] between {origin} and {destination}
            [What's the distance|How far is it] from {origin} to {destination}?
            terse: Miles to {destination}?
        """,
        again="[And|What about|How about] [the distance |]to {destination}?",
        says="[It's|That's|The drive is] {miles} miles[| by road].",
        notes={"news": "[It's|The drive is] {miles} miles to {destination.name}. [Want to come along?|Bring snacks.|Can we share the driving?]", "post": "{miles} miles to {destination.name}. [Send me podcast ideas!|Any good diners on the way?|What should I see there?]"},
    ),
    Request(
        t.get_town_distance, topics=["journey", "road"], answer="minutes", only={"destination": elsewhere}, when=before(*NAVIGATING),
        asks="""
            how many minutes it [takes|would take] to [drive|get] from here to {destination}
            the driving time from here to {destination}, in minutes
            How many minutes [of driving is it|would it take me to get] from here to {destination}?
            terse: Minutes from here to {destination}?
        """,
        says="[It's|Allow] about {minutes} minutes to {destination.name}.",
        notes={"news": "{destination.name} is about {minutes} minutes away[, so plan around that| if traffic behaves]"},
    ),
    Request(
        t.list_saved_places, topics=["errand"], weight=0.8, answer="places.name", when=before("get_place", *NAVIGATING),
        asks="""
            which places [I have|I've got] saved in the [car|navigation]
            [list|read out|show me|run through] my saved [places|destinations]
            the names of [my saved places|the places saved in the car]
            What [places|destinations] have I saved in [the car|the navigation system]?
        """,
        each="{name} ({category}, {town})", says="[You've saved|Your saved places are] {places}.",
    ),
    Request(
        t.get_place, topics=["errand"], weight=1.5, answer="miles", only={"place_id": relevant}, when=before("navigate_to_place"),
        asks="""
            how [far|many miles] it is [from here |]to {place_id}
            How [far away|many miles from here] is [{place_id}|it]?
            the distance [from here |from the car ]to {place_id}
            terse: Distance to {place_id}?
        """,
        again="[And|What about|How about] {place_id}?",
        says="{name} is {miles} miles [away|from here].",
    ),
    Request(
        t.get_place, topics=["errand"], answer="address", only={"place_id": relevant},
        asks="""
            the [street |]address [of|for] {place_id}
            what the [street |]address of {place_id} is
            What's the [street |exact ]address [of|for] {place_id}?
            terse: Address of {place_id}?
        """,
        why="[Someone is meeting me there|I need to pass it on to a friend|I always forget the street number].",
        says="{name} is at {address}[| in {town}].",
        notes={"news": "[Meet me at|You can find me at|I'm going to] {name}, {address} in {town}"},
    ),
    Request(
        t.navigate_to_place, topics=["errand", "road"], weight=2.5, only={"place_id": relevant}, when=before(*NAVIGATING, "book_tire_service"),
        asks="""
            [navigate|guide me|route me|direct me] to {place_id}
            [start|begin|turn on] [directions|navigation|turn-by-turn directions] to {place_id}
            set {place_id} as my destination
            [I need to get|I'm headed|We're going] to {place_id}, so [start the navigation|set the route|put it in the GPS].
            terse: [Route|Navigate] to {place_id}.
        """,
        why="[I always miss the turn|I want to get there before closing|My usual road is closed|I've only been there once].",
        gaps={"place_id": "[navigate|start directions] to one of my saved places"},
        ifs=[If("get_place", "miles", "below", "it's [less than|under] {} miles away", says="It's {} miles away, so I didn't start directions.")],
        says="[Directions to {destination} are on|I've set the route to {destination}]: {miles} miles, about {minutes} minutes.",
        notes={"news": "[Heading to|On my way to|Off to] {destination}, [about|roughly] {minutes} minutes out[. Need anything?|. Call you after.|]", "trouble": "[Odd route|Map out of date] | The directions to {destination} [use a closed road|go the long way around]."},
    ),
    Request(
        t.navigate_to_town, topics=["journey", "road"], weight=3, only={"destination": elsewhere}, when=before(*NAVIGATING),
        asks="""
            [navigate|guide me|route us|set a course] to {destination}
            [start|begin|load] [directions|navigation|route guidance] to {destination}
            [put|enter|punch] {destination} into the [GPS|navigation|nav system]
            [I'm driving|We're heading|I've decided to go] to {destination}, so [start the navigation|set the route|get the directions going].
            terse: [Route|Navigate] to {destination}.
        """,
        why="[I don't know those roads at all|Last time I got hopelessly lost|My phone is almost dead|I don't trust my sense of direction].",
        gaps={"destination": "[start directions|set the navigation] to the town [where my friend lives|where my sister works|where my aunt lives]"},
        says="[The route to {destination} is set|Directions to {destination} are on]: {miles} miles, about {minutes} minutes.",
        notes={
            "news": "[Heading to|Driving to|Bound for] {destination}, [about|roughly] {minutes} minutes to go. [Don't wait up.|Will call when I'm close.|Save me some food.]",
            "post": "[Next stop|Road trip to|Bound for] {destination}! {miles} miles [to go|of open road|of singing badly].",
            "trouble": "[Odd route|Map out of date] | The directions to {destination} [use a closed road|miss the new bypass].",
        },
    ),
    Request(
        t.get_route, topics=["road"], weight=2, answer="miles", when=lambda c: c.state.route and not did(c, *NAVIGATING),
        asks="""
            how many miles [are left|remain|we have to go] on [this|the current] route
            How [much farther|many more miles] is it to [my|our] destination?
            the [distance|mileage] [left|remaining] on [my|the] route
            chatty: Are we there yet? How many miles [to go|are left]?
        """,
        says="[There are|You have] {miles} miles to go to {destination}.",
        notes={"news": "[Still|About] {miles} miles from {destination}. [Start without me.|Getting there.]", "post": "{miles} miles to {destination}. [Are we there yet?|Snack supplies are holding.]"},
    ),
    Request(
        t.get_route, topics=["road"], weight=1.5, answer="minutes", when=lambda c: c.state.route and not did(c, *NAVIGATING),
        asks="""
            how many minutes [are left on the route|it will be until we arrive|of driving I have left]
            How many more minutes [until I arrive|to our destination|before we get there]?
            the [time left|remaining time] on [my|this] route, in minutes
            terse: Minutes to arrival?
        """,
        says="About {minutes} minutes to {destination}.",
        notes={"news": "[Should be in|I'll reach|Due in] {destination} in about {minutes} minutes"},
    ),
    Request(
        t.cancel_route, topics=["road"], when=lambda c: c.done and c.state.route and not did(c, *NAVIGATING),
        asks="""
            [cancel|stop|end|turn off] the [navigation|directions|route guidance]
            [clear|drop] the [current|active] route
            I [know the way|can find it] from here, so [stop|cancel] the [directions|navigation].
            terse: [End|Cancel] route.
        """,
        why="[That voice is driving me up the wall|I'd rather follow the signs|My passenger wants to navigate].",
        says="I've [stopped|cancelled] the directions to {destination}.",
    ),
    Request(
        t.list_logged_trips, topics=["logbook"], weight=1.5, shows="trips.trip_id", when=lambda c: not c.done,
        asks="""
            [show me|pull up|bring up|list] [my trip log|every trip in the car's log|the drives I've logged]
            what [trips|drives] [are in the car's log|the car has recorded]
            a [rundown|list|summary] of [my logged trips|the car's trip log]
            Which [trips|drives] [has the car logged|are in my logbook]?
        """,
        each="- {trip_id}: {destination}, {day}, {purpose}", says="[Here's your trip log|The log has these trips]: {trips}",
    ),
    Request(
        t.get_logged_trip, topics=["logbook", "arrival"], weight=2, answer="miles", only={"trip_id": topical},
        asks="""
            how many miles I [drove|covered|put on the car] on {trip_id}
            How many miles [was|did the car record for] {trip_id}?
            the [mileage|distance|length in miles] [of|logged for] {trip_id}
            How many miles [did {trip_id} come to|was it|did it cover]?
            terse: Miles on {trip_id}?
        """,
        again="[And|What about|How about] {trip_id}?",
        says="The {destination} trip on {day} [was|covered|came to] {miles} miles.",
        notes={"news": "The {destination} trip on {day} was {miles} miles[, for your records|, in case you need it]", "trouble": "Wrong distance on trip {trip_id} | The log shows {miles} miles to {destination}, [which seems too low|but my own count differs]."},
    ),
    Request(
        t.get_logged_trip, topics=["logbook", "arrival"], answer="minutes", only={"trip_id": topical},
        asks="""
            how many minutes {trip_id} [took|lasted]
            How many minutes [did {trip_id} take|was I behind the wheel on {trip_id}|did it take]?
            the [duration|driving time] of {trip_id}, in minutes
            terse: Minutes for {trip_id}?
        """,
        again="[And|What about] {trip_id}?",
        says="[That drive|The drive] to {destination} took {minutes} minutes.",
        notes={"news": "[It took me|Allow about] {minutes} minutes to get to {destination}", "post": "{minutes} minutes to {destination}. [Can anyone beat that?|There has to be a better road.]"},
    ),
    Request(
        t.get_logged_trip, topics=["logbook", "arrival"], weight=1.3, answer="fuel_cost", only={"trip_id": topical},
        asks="""
            what [the gas|the fuel] for {trip_id} cost[| me]
            How much did [{trip_id}|it] cost [me |]in [gas|fuel]?
            the [fuel|gas] cost [of|for] {trip_id}
            terse: Fuel cost of {trip_id}?
        """,
        again="[And|What about|How about] {trip_id}?",
        says="Fuel for the {destination} trip [cost|came to] {fuel_cost}.",
        notes={"news": "Gas for the {destination} trip came to {fuel_cost}[. No rush.|, if you want to chip in|]", "trouble": "Fuel claim for trip {trip_id} | [Please reimburse|I am claiming] {fuel_cost} for the drive to {destination} on {day}."},
    ),
    Request(
        t.tag_logged_trip, topics=["logbook", "arrival"], weight=3, only={"trip_id": lambda c, trip: topical(c, trip) and not trip.note},
        asks="""
            [tag|mark|label|log|classify] [{trip_id}|it] as {purpose}
            [file|put] {trip_id} under {purpose}[| travel| driving]
            [record|count] {trip_id} as a {purpose} [trip|drive]
            I [need|want] {trip_id} [tagged|marked|recorded] as {purpose}[| in the log].
            terse: Tag {trip_id} {purpose}.
        """,
        why="[I want the log to be accurate|The categories matter at tax time|I'll forget if I leave it any longer].",
        again="[Same for|Do the same with|And the same tag for] {trip_id}.",
        gaps={"purpose": "[tag|categorize] {trip_id}[| for me]", "trip_id": "[tag|mark] one of my [logged |]trips as {purpose}"},
        keep=lambda c: c.records["trip_id"].purpose == "untagged" or c.rng.random() < 0.3,
        says="The {destination} trip on {day} is [now |]tagged {purpose}.",
        notes={"news": "[I've marked|Just logged] the {destination} trip on {day} as {purpose}[, so the log is up to date|, in case it comes up|]", "trouble": "[Update|Recheck] my mileage report | Trip {trip_id} to {destination} is now tagged {purpose}, and [the report should say so|the totals need redoing]."},
    ),
    Request(
        t.annotate_logged_trip, topics=["logbook", "arrival"], weight=2, only={"trip_id": topical},
        asks="""
            [add|attach] [a|this] note to [{trip_id}|it]: {note}
            [put|write|jot] {note} in the [notes|note field] [for|of] {trip_id}
            [annotate|update] {trip_id} with the note {note}
            The note on {trip_id} should [say|read] {note}.
            terse: Note on {trip_id}: {note}
        """,
        why="[I won't remember the details later|I like to keep good records|Someone is bound to ask about it].",
        gaps={"note": "[add|attach] a note to {trip_id}\nI [want|need] to put a note on {trip_id}."},
        says='The {destination} trip on {day} now has the note "{note}".',
    ),
    Request(
        t.delete_logged_trip, topics=["logbook"], dismisses=True, only={"trip_id": deletable}, when=lambda c: c.done and c.done[-1] != "tag_logged_trip",
        asks="""
            [delete|remove|erase|drop] [{trip_id}|it] from the [log|trip log|logbook]
            [take|strike] {trip_id} off the [log|car's records]
            I don't [want|need] {trip_id} in the log. [Delete|Remove] it.
            terse: Delete {trip_id}.
        """,
        why="[I only want to keep what I'll need|The log is getting cluttered|I like some privacy].",
        gaps={"trip_id": "[delete|remove] one of the trips from my log"},
        says="I've deleted the {destination} trip of {day}.",
        notes={"trouble": "Remove trip {trip_id} from reports | I deleted the {destination} drive of {day} from the car, [but the portal still lists it|and the backup should match]."},
    ),
    Request(
        t.sum_logged_miles, topics=["logbook"], weight=1.5, answer="total_miles", keep=lambda c: t.sum_logged_miles(c.state, **c.args).trips > 0,
        asks="""
            how many {purpose} miles I've logged [in total|altogether|since {since}]
            [add up|total up|tally] [my|all the] {purpose} miles in the log[| since {since}]
            the total mileage [in|recorded in] my trip log[| since {since}]
            [What do|How many miles do] my {purpose} trips add up to[| since {since}]?
            terse: Total {purpose} miles?
        """,
        says="That comes to {total_miles} miles over {trips:trip}.",
        notes={"news": "[My mileage comes to|The log adds up to] {total_miles} miles[, for the report|. Does that match yours?]", "trouble": "Mileage total [disputed|doesn't match] | The car's log gives {total_miles} miles, but [payroll|the portal] has another figure."},
    ),
))  # fmt: skip
