"""Word lists and templates for what an assistant stores."""

CITIES = {
    "Atlanta": (72, 18), "Austin": (80, 17), "Baltimore": (66, 22), "Boise": (65, 24), "Boston": (60, 22),
    "Charlotte": (72, 19), "Chicago": (60, 24), "Denver": (65, 21), "Houston": (80, 15), "Memphis": (73, 20),
    "Miami": (84, 7), "Nashville": (71, 21), "New Orleans": (79, 14), "Philadelphia": (65, 23), "Phoenix": (87, 19),
    "Pittsburgh": (61, 23), "Sacramento": (75, 19), "San Diego": (70, 6), "Santa Fe": (65, 21), "Seattle": (61, 15),
}  # fmt: skip
"""Roughly the mean daily high in Fahrenheit, and its swing over the year."""
AREA_CODES = (206, 212, 303, 312, 404, 415, 503, 512, 602, 617, 702, 919)
MAIL_HOSTS = ("example.com", "example.org", "example.net")

MEETINGS = "[budget|design|hiring|roadmap|marketing|vendor|safety|sales|website|payroll|onboarding|product|grant|warehouse|pricing|research|legal|recruiting] [review|workshop|check-in|briefing|meeting|sync|debrief|planning session]"
APPOINTMENTS = "[[dentist|physio|optician|vet|bank|hair] appointment|[piano|Spanish|tennis|driving|guitar|swimming] lesson|[pottery|yoga|cooking|first aid] class]"
OUTINGS = "[family|team|birthday|neighborhood|club|charity|reunion|school] [picnic|hike|bike ride|barbecue|nature walk|softball game|fun run|photo walk|garden party|treasure hunt]"
ROOMS = "[[Cedar|Maple|Birch|Harbor|Summit|Atlas|Juniper|Orion] [Room|Suite|Hall]|Room [2|3|4|5][04|12|18|21]]"
STREETS = "[12|48|75|130|206|319] [Alder|Canal|Foundry|Linden|Orchard|Quarry] [Street|Avenue|Road]"
PARKS = "[Alder|Heron|Miller|Foxglove|Lakeside|Willow|Sunset] [Park|Meadow|Commons|Point]"

LABELS = {
    5: "[gym|early train|morning run|swim|bakery shift|carpool|meditation|spin class]",
    7: "[school run|vitamins|breakfast|bus|dog walk|commute|stretching|coffee|packed lunch]",
    12: "[lunch break|eye drops|school pickup|parking meter|laundry|screen break|power nap]",
    19: "[bedtime|evening pills|skincare|wind-down|journaling|cat feeding|night shift|reading]",
}
"""Alarm labels, by the hour from which they make sense."""
WEEKDAY_LABELS = {
    "early train",
    "bakery shift",
    "carpool",
    "school run",
    "bus",
    "commute",
    "packed lunch",
    "lunch break",
    "school pickup",
    "night shift",
    "parking meter",
}
DAILY_LABELS = {"evening pills", "eye drops", "cat feeding"}
CHORES = """
    [call|pay|text|book] the [plumber|electrician|babysitter|gardener|roofer|dog sitter|piano tuner|window cleaner|tutor]
    renew the [parking permit|car insurance|library card|gym membership|lease|bus pass|fishing license]
    [pick up|drop off] the [dry cleaning|prescription|spare keys|parcel|costumes|camera|donation box]
    [buy|order] [printer ink|cat litter|stamps|light bulbs|coffee beans|birthday candles|batteries|sunscreen|wrapping paper]
    pay the [water|gas|phone|electric|daycare|vet|internet] bill
    [clean|fix|check] the [gutters|bike chain|smoke detector|dryer vent|fish tank|garage door|dishwasher]
    return the [library books|borrowed ladder|rental skis|faulty kettle|neighbor's drill]
"""

MATTERS = (
    *("venue contract", "seating plan", "travel budget", "catering order", "press release", "floor plan"),
    *("grant report", "price list", "guest list", "training schedule", "lease renewal", "repair estimate"),
    *("survey draft", "poster design", "insurance form", "volunteer roster", "expense claim", "reading list"),
)
SUBJECTS = "[Revised|Updated|Latest|Final|New|Corrected|Thoughts on the|Question on the|About the|Checking on the|Changes to the] {matter}"
INCOMING = """
    I've [reworked|trimmed|finished|corrected] the {matter}. [Does it look right to you?|Can you sign off on it?|Any objections?]
    [Could|Can] you [look over|approve|double-check] the {matter} [this week|by tomorrow|before it goes out]?
    The {matter} is [in the shared folder|on your desk|ready at last]. [Let me know what you think.|Shall I send it on?]
"""
OUTGOING = """
    [Could|Can|Would] you [send me|share|print|bring] the {matter} [this week|when you get a moment|before we meet|by the end of the month]?
    I've [left comments on|made two changes to|signed|gone through] the {matter}. [Over to you.|Shout if anything is unclear.|Nothing major.|Call me if you disagree.]
    [Do you have|Can you spare] [ten minutes|half an hour|a moment] to [discuss|go over|talk through] the {matter}?
    The {matter} [is running late|needs one more pass|is nearly done|has a few gaps]. [I'll keep you posted.|More soon.|Sorry for the wait.]
"""
REPLIES = """
    [Thanks|Thank you|Got it], {name}. [I'll look at|I'll get to|I'll go through] the {matter} [tonight|tomorrow|after lunch|first thing|this week].
    The {matter} [looks good|works for me|seems fine|reads well]. [Go ahead.|No changes from me.|Nice work!|Send it on.]
    [Sorry|Apologies], {name}, I need [another day|more time|until next week] [with|for] the {matter}.
    [Can we|Could we|Shall we] [talk through|go over|discuss] the {matter} [by phone|in person|over coffee] first?
"""
