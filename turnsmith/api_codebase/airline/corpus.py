"""The airports from which each airline's network is drawn."""

AIRPORTS = [
    ("ATL", "Atlanta"), ("AUS", "Austin"), ("BNA", "Nashville"), ("BOS", "Boston"), ("BWI", "Baltimore"),
    ("CLE", "Cleveland"), ("CLT", "Charlotte"), ("CVG", "Cincinnati"), ("DAL", "Dallas"), ("DEN", "Denver"),
    ("DTW", "Detroit"), ("GEG", "Spokane"), ("HOU", "Houston"), ("MCI", "Kansas City"), ("MCO", "Orlando"),
    ("MDW", "Chicago"), ("MEM", "Memphis"), ("MIA", "Miami"), ("MSP", "Minneapolis"), ("MSY", "New Orleans"),
    ("OMA", "Omaha"), ("PDX", "Portland"), ("PHX", "Phoenix"), ("PIT", "Pittsburgh"), ("RDU", "Raleigh"),
    ("SAN", "San Diego"), ("SDF", "Louisville"), ("SEA", "Seattle"), ("SMF", "Sacramento"), ("TPA", "Tampa"),
]  # fmt: skip
