"""The shop's range, its customers' streets, and the general part of its policy."""

RULES = """\
You are the customer service agent of an online shop, and the user is a customer. Each order is for one item, which is one variant (a color or a size) of a product.
Do only what the customer asks for. If a request breaks a rule, say that it cannot be done and why, and do nothing in its place.
Transfer the customer to store staff if, and only if, they report that a product hurt someone or is a safety hazard, dispute a charge that they do not recognize, want their account closed, or want a wholesale quote. Never transfer them merely because a request was refused.
Catalog questions and transfers need no identification."""

COLORS = ["blue", "red", "green", "black", "white", "gray", "yellow", "navy", "teal", "purple", "beige", "pink"]
COLORED = {
    "kettle": 45,
    "toaster": 50,
    "desk lamp": 40,
    "backpack": 65,
    "umbrella": 25,
    "yoga mat": 35,
    "blender": 80,
    "speaker": 70,
    "keyboard": 60,
    "teapot": 30,
    "blanket": 55,
    "water bottle": 22,
    "alarm clock": 28,
}
WORN = {
    "hoodie": 48,
    "raincoat": 85,
    "sweater": 60,
    "bathrobe": 52,
    "bike helmet": 58,
    "cardigan": 62,
    "fleece jacket": 74,
}
"""With COLORED: each product's usual price in dollars."""
WORN_SIZES = ["small", "medium", "large"]
MEASURED = [
    ("skillet", 32, ["8-inch", "10-inch", "12-inch"]),
    ("suitcase", 110, ["20-inch", "24-inch", "28-inch"]),
    ("stockpot", 44, ["6-quart", "8-quart", "12-quart"]),
    ("tent", 130, ["2-person", "4-person", "6-person"]),
    ("monitor", 170, ["24-inch", "27-inch", "32-inch"]),
    ("cooler", 55, ["16-quart", "28-quart", "48-quart"]),
    ("coffee maker", 60, ["4-cup", "8-cup", "12-cup"]),
]
REASONS = {
    "no_longer_needed": "[I no longer need|it turns out I don't need|I no longer have any use for] what I ordered",
    "ordered_by_mistake": "I [ordered|checked out|hit the buy button] by [mistake|accident]",
    "found_cheaper": "[I found a better price elsewhere|another shop is cheaper|I've seen a lower price somewhere else]",
    "too_slow": "[delivery is taking too long|I can't wait that long for delivery|the shipping is too slow for me]",
}
STREET = "[Alder|Birch|Canal|Dover|Foundry|Garnet|Heron|Juniper|Kestrel|Linden|Mill|Orchard|Prospect|Quarry|Ridge|Sycamore|Tanner|Union|Walnut|Willow] [Street|Avenue|Road|Lane|Drive|Court|Way]"
TOWN = "[Ash|Bel|Clear|Fair|Glen|Green|Lake|Maple|North|Oak|River|Spring|Stone|West][field|ford|haven|mont|port|bury|view|wood|dale]"
ZIP_PREFIXES = {"OH": 43, "OR": 97, "TX": 76, "PA": 17, "CO": 80, "GA": 30, "MI": 48, "NC": 27, "WA": 98, "IL": 61}
