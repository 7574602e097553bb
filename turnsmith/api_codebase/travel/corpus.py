"""Real places, and what travelers write to a support desk."""

from typing import NamedTuple


class Region(NamedTuple):
    rate: float
    """Roughly what a dollar buys there."""
    fare: int
    """A typical economy fare from the United States."""
    towns: dict[str, str]
    """Each city with an airport, and a town near it."""


HOMES = [
    "Denver", "Boston", "Seattle", "Atlanta", "Chicago", "Phoenix", "Houston", "Minneapolis", "Pittsburgh",
    "Nashville", "Sacramento", "Baltimore", "Tampa", "Cleveland", "Charlotte", "Austin", "Omaha", "Raleigh",
]  # fmt: skip
_IBERIA = {"Lisbon": "Sintra", "Porto": "Braga", "Madrid": "Toledo", "Barcelona": "Sitges", "Seville": "Carmona"}
_ITALY = {"Rome": "Tivoli", "Milan": "Monza", "Naples": "Sorrento", "Venice": "Padua", "Palermo": "Monreale"}
_NORTH = {"Paris": "Versailles", "Amsterdam": "Haarlem", "Berlin": "Potsdam", "Dublin": "Bray", "Munich": "Augsburg"}
_BRITAIN = {"London": "Windsor", "Manchester": "Stockport", "Glasgow": "Paisley", "Bristol": "Wells"}
_JAPAN = {"Tokyo": "Kamakura", "Osaka": "Nara", "Sapporo": "Otaru", "Fukuoka": "Dazaifu"}
_CANADA = {"Toronto": "Oakville", "Vancouver": "Squamish", "Calgary": "Banff", "Halifax": "Lunenburg"}
_MEXICO = {"Oaxaca": "Mitla", "Guadalajara": "Chapala", "Merida": "Progreso", "Puebla": "Cholula"}
REGIONS = {
    "EUR": Region(0.92, 520, _IBERIA | _ITALY | _NORTH),
    "GBP": Region(0.79, 480, _BRITAIN),
    "JPY": Region(148, 740, _JAPAN),
    "CAD": Region(1.36, 240, _CANADA),
    "MXN": Region(18.2, 290, _MEXICO),
}
ABROAD = [city for region in REGIONS.values() for city in region.towns]

BEFORE_FLYING = """
    [Can I|May I|Am I allowed to] [bring|check|travel with] [a cello|a folding bike|two sets of skis|a stroller|a surfboard|golf clubs|camera batteries] [on this flight|without paying extra|on this ticket]?
    [Please arrange|I would like|Could you note that I need] a [vegetarian|kosher|halal|gluten-free|nut-free|low-salt] meal [on board|for this flight|if one is served].
    I [sprained my ankle|just had knee surgery|am on crutches|hurt my back] and [will need|would appreciate|am requesting] [a wheelchair at the gate|early boarding|help with my bags].
    [My confirmation email|The e-ticket|My itinerary] [never arrived|won't open|got deleted by mistake]. [Please resend it|I need another copy|Kindly send it again] [today|this week|before I fly].
    [How many minutes|How long] before departure [should I get to the airport|does the bag drop close|does boarding start|can I check in]?
    [Is there room for|What is the charge for|What papers do I need for] [a cat|a small dog|my beagle|a service dog] [in the cabin|on this route]?
"""
AFTER_FLYING = """
    My [blue|black|gray|green|red] [suitcase|duffel bag|backpack|garment bag] [came out with a broken zipper|arrived two days late|was soaked through|never showed up]. [How do I claim?|Please send a claim form.|Who do I talk to?]
    I left [my glasses|a tablet|my headphones|a wool scarf|a notebook|my house keys] [in the seat pocket|in the overhead bin|at the gate]. [Has anything been handed in?|Can you check lost property?|Please ask the crew.]
    We [landed|took off|reached the gate] [three|four|five|over six] hours late and I [missed a meeting|had to pay for a hotel|missed my train]. [Am I owed compensation?|I would like a voucher.|Please confirm the delay in writing.]
    [My miles|The loyalty points] for this flight [were never credited|are still missing|came up short]. [Please look into it.|Can that be corrected?]
    [My seat would not recline|The screen was dead|The wifi I paid for was down] [for the whole flight|from takeoff to landing], and I [would like a partial refund|think a credit is fair|want it on record].
"""
