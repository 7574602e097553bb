"""Words for things of which nothing is known but that they have a name, a tag or a description."""

NAMES = """
    [Amber|Northern|Cobalt|Harbor|Maple|Summit|Juniper|Riverside|Copper|Willow|Granite|Saffron|Meadow|Indigo|Cedar|Coral|Orchard|Silver|Autumn|Alpine|Prairie|Marble|Violet|Eastern] [Falcon|Lantern|Compass|Beacon|Atlas|Comet|Anchor|Heron|Otter|Ridge|Grove|Bridge|Spark|Vista|Relay|Canvas|Harvest|Echo|Summit|Nova|Trail|Haven|Orbit|Mosaic]
"""
TAGS = "[urgent|seasonal|internal|pilot|legacy|premium|regional|weekly|archive|external|trial|featured|backup|shared|draft|wholesale]"
SENTENCES = """
    [Needs|Waiting on|Ready for|Due for|Flagged for] [a second look|sign-off|the weekly review|an update|a final check] [before Friday|from the finance team|this month|after the holidays|from the regional office]
    [Set up|Added|Requested|Kept|Approved] for [the spring launch|the new office|the pilot group|our main supplier|next quarter|the annual audit|the support team]
    [Please|Remember to|Someone should] [confirm the details|check the figures|follow up|tell the team|keep a copy] [by Monday|next week|before noon|once it's approved]
    [Replaces|Based on|Same as|Follows on from] [last year's|the earlier|the trial|the original] [version|setup|arrangement|request]
"""
LOCALES = "[en|fr|de|es|it|nl|pt|sv|ja]"
CURRENCIES = "[USD|EUR|GBP|CAD|AUD|CHF|JPY]"
TIMES = "[08|09|10|11|13|14|15|16|17]:[00|00|15|30|45]"
OPENERS = """
    I'm [going through|tidying up|working on|catching up on] [our|the] {} [today|this week|this morning].
    I have a few [things|jobs|changes] to [get through|sort out] with [our|the] {}.
    [Our|The] {} [need some attention|are next on my list|could do with a look].
"""
