"""Invented places, and what drivers write in a trip log."""

TOWN_STARTS = [
    "Alder",
    "Brack",
    "Cald",
    "Dun",
    "Esk",
    "Farn",
    "Gilder",
    "Hazel",
    "Ivel",
    "Kest",
    "Lark",
    "Marl",
    "Nether",
    "Orm",
    "Pen",
    "Quarl",
    "Rother",
    "Skel",
    "Thorn",
    "Wick",
]
TOWN_ENDS = "field by ham ton mere wold stow combe haven cott hurst leigh".split()  # noqa: SIM905
COUNTIES = "Ansel Birch Corwin Darrow Ellery Fallow Garnet Hollis Ingram Jessup Kimber Lorne".split()  # noqa: SIM905
STREETS = "Mill Orchard Station Quarry Chapel Foundry Willow Canal Juniper Market Ferry Beacon".split()  # noqa: SIM905
ROADS = ["Road", "Street", "Avenue", "Lane"]
TIRE_SHOPS = ["Tire", "Tire Center", "Wheel Works", "Tire Depot", "Auto Care"]
TRADES = {
    "dentist": "Dental",
    "gym": "Fitness",
    "pharmacy": "Drugs",
    "vet": "Animal Clinic",
    "bakery": "Bread Company",
    "hardware store": "Hardware",
    "grocery store": "Foods",
    "garden center": "Nursery",
}
TRIP_NOTES = {
    "business": """
        [Site visit|Contract signing|Quarterly review|Product demo|Working lunch|Training day] with [the new client|the regional team|our supplier|the auditors|{name}]
        [Delivered|Collected|Returned|Dropped off] [samples|signed papers|the projector|spare parts|booth materials] for [{name}|the branch office|the trade show]
        [Bill|Charge|Invoice] [mileage|fuel and tolls|parking] to [{name}|the sales budget|head office]
    """,
    "personal": """
        [Birthday lunch|Hiking day|Concert|Flea market|Picnic|Soccer match] with [{name}|the kids|my sister|the cousins|old neighbors]
        [Helped|Visited|Picked up|Drove] {name} [after the move|for the weekend|before the wedding|on short notice]
    """,
    "untagged": """
        [Long detour|Heavy traffic|Thick fog|Roadwork|Slow going] [near the bridge|past the quarry|on the bypass|by the county line|at the last exit]
        [Toll|Parking|Fuel|Car wash] receipt is [in the glovebox|in my wallet|with {name}|still missing|already scanned]
        {name} [drove|rode along|navigated] [most of the way|for the first half|as far as the diner]
    """,
}
