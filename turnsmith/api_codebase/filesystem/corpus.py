"""What people keep in their folders, and what they call it."""

from typing import NamedTuple


class Outline(NamedTuple):
    """A sort of text file, with one line for each of some items."""

    extension: str
    line: str
    """A template of the `item` and a number `n`."""
    items: list[str]


def _outline(extension: str, line: str, items: str) -> Outline:
    return Outline(extension, line, items.split(", "))


_PEOPLE = (
    "Priya, Marcus, Ingrid, Tobias, Yusuf, Helen, Carmen, Dmitri, Noor, Felix, Wanda, Kenji, Oscar, Leila, Bruno, "
    "Greta, Imani, Rafael, Sonia, Victor"
)

OUTLINES: dict[str, dict[str, Outline]] = {
    "household": {
        "shopping-list": _outline(
            ".txt",
            "{item}[| x2| x3| if on sale| for the weekend| from the market|, store brand|, nearly out]",
            "lentils, coffee, spinach, yogurt, lemons, olive oil, dish soap, tortillas, garlic, oats, cheddar, "
            "batteries, honey, tomatoes, cat food, basil",
        ),
        "packing-list": _outline(
            ".txt",
            "{item}[| in the carry-on| in the side pocket|, buy before we go|, pack last|, check the closet| for the kids]",
            "sunscreen, chargers, sandals, raincoats, towels, earplugs, binoculars, swimsuits, snacks, goggles, "
            "gloves, headphones, hiking boots, playing cards",
        ),
        "chores": _outline(
            ".txt",
            "[Clean|Tidy|Sweep|Repaint|Clear out] the {item}[| on Saturday| this week| before the guests come| after lunch]",
            "garage, attic, porch, pantry, shed, basement, hallway, kitchen, balcony, laundry room, study, guest room",
        ),
        "repairs": _outline(
            ".txt",
            "[Fix|Replace|Get a quote for|Order parts for|Ask the landlord about] the {item}[| soon| by spring| next week]",
            "boiler, doorbell, gutter, dishwasher, fence, faucet, skylight, thermostat, dryer, mailbox, ceiling fan",
        ),
    },
    "finance": {
        "budget": _outline(
            ".csv",
            "{item},{n}0,[monthly|quarterly|yearly|estimate]",
            "groceries, utilities, insurance, childcare, fuel, savings, clothing, holidays, gifts, dining, pets, repairs",
        ),
        "expenses": _outline(
            ".csv",
            "{item},{n}.[00|25|50|80|95],[cash|card|reimbursed|unclaimed]",
            "taxi, parking, lunch, postage, toner, train, tolls, stationery, courier, dinner, printing, luggage",
        ),
        "subscriptions": _outline(
            ".csv",
            "{item},{n}.99,[keep|cancel|review|renews soon]",
            "gym, newspaper, broadband, streaming, antivirus, audiobooks, hosting, magazine, meal kit, music, yoga",
        ),
        "donations": _outline(
            ".csv",
            "{item},{n}5,[check|card|cash|pledged]",
            "food bank, library, hospice, animal shelter, museum, school fair, scouts, choir, radio station, park fund",
        ),
    },
    "projects": {
        "todo": _outline(
            ".txt",
            "[Finish|Review|Send out|Update|Proofread|Print] the {item}[| by Friday| before the demo| first thing| this week]",
            "proposal, slides, roadmap, newsletter, survey, agenda, brochure, forecast, handbook, press release, pitch",
        ),
        "meeting-notes": _outline(
            ".md",
            "{item} [will|agreed to|offered to] [draft|check|present|revise|circulate] the [plan|figures|schedule|mockups|brief]",
            _PEOPLE,
        ),
        "inventory": _outline(
            ".csv",
            "{item},{n},[storeroom|front desk|warehouse|on order]",
            "monitors, keyboards, cables, lanyards, staplers, chairs, headsets, markers, adapters, binders, webcams",
        ),
        "bug-list": _outline(
            ".md",
            "The {item} page [loads slowly|crashes on mobile|has a broken link|shows a typo|times out|ignores dark mode]",
            "checkout, profile, signup, pricing, billing, gallery, contact, settings, careers, feedback, support",
        ),
    },
    "events": {
        "guest-list": _outline(
            ".txt", "{item}[ plus one| confirmed|, vegetarian|, arriving late|, needs a ride|, no reply yet| and family]", _PEOPLE
        ),
        "volunteers": _outline(".csv", "{item},[tickets|parking|kitchen|setup|raffle],[morning|afternoon|evening]", _PEOPLE),
        "menu": _outline(
            ".txt",
            "{item}[ for {n}|, make ahead|, from the deli|, double batch|, no nuts|, ask the caterer]",
            "lasagna, coleslaw, samosas, brownies, focaccia, paella, gazpacho, dumplings, tiramisu, falafel, quiche",
        ),
        "supplies": _outline(
            ".csv",
            "{item},{n},[bought|borrowed|to order|delivered]",
            "balloons, napkins, candles, name tags, glasses, plates, lanterns, ribbons, vases, stools, place cards",
        ),
    },
}  # fmt: skip
OUTLINE = {stem: outline for outlines in OUTLINES.values() for stem, outline in outlines.items()}

PAPERS = {"invoices": "invoice", "contracts": "contract", "receipts": "receipt", "statements": "statement"}
"""The folder for each sort of PDF."""
PHOTOS = [
    "sunset", "lighthouse", "picnic", "waterfall", "graduation", "snowman", "campfire", "harbor", "puppy", "birthday",
    "orchard", "fireworks", "canoe", "rooftop", "parade", "vineyard",
]  # fmt: skip
HIDDEN = [".sync-state", ".view-settings", ".index-cache", ".last-opened", ".sort-order"]
LEFTOVERS = ["temp", "untitled", "misc", "scratch", "unsorted", "imports", "leftovers"]
"""Names for the folder that was left empty."""
CATCH_ALLS = ["archive", "backup", "shared", "desktop"]
"""Folders in which any file makes sense."""

NEW_FOLDER = """
    [to-review|to-print|to-send|pending|finished|originals|drafts|keep|sorted|urgent|reference|extras|handover|outgoing]
    [spring|summer|autumn|winter|{year}]-[batch|review|cleanup|collection|picks]
    for-[priya|marcus|ingrid|yusuf|carmen|felix|kenji|leila|oscar|greta|later|printing|sharing]
"""
NEW_NAME = "{stem}-[final|v2|v3|{year}|checked|latest|master|keep|reviewed|approved|current|main]{extension}"
COPY_NAME = "{stem}-[copy|backup|spare|snapshot|saved|original|bak|duplicate|safe]{extension}"
DOWNLOAD = "[[scan|ticket|form|manual|flyer|report|label]-{n}.pdf|[img|screenshot|wallpaper]-{n}.jpg]"
