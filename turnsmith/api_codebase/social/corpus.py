"""What people write on the feed."""

HOBBIES = {
    "pottery": ["ceramics", "clay", "handmade"],
    "birdwatching": ["birds", "wildlife", "outdoors"],
    "baking": ["homemade", "bread", "kitchen"],
    "climbing": ["bouldering", "fitness", "outdoors"],
    "gardening": ["plants", "homegrown", "backyard"],
    "chess": ["boardgames", "checkmate", "strategy"],
    "kayaking": ["paddling", "riverlife", "outdoors"],
    "knitting": ["yarn", "crafts", "handmade"],
    "woodworking": ["diy", "workshop", "makers"],
    "photography": ["camera", "goldenhour", "creative"],
    "beekeeping": ["bees", "honey", "backyard"],
    "calligraphy": ["lettering", "ink", "creative"],
    "archery": ["bullseye", "focus", "practice"],
    "origami": ["paperart", "crafts", "patience"],
    "juggling": ["circus", "practice", "partytrick"],
    "sailing": ["boats", "harborlife", "outdoors"],
    "yoga": ["stretch", "wellness", "balance"],
    "sketching": ["drawing", "pencil", "creative"],
    "tennis": ["matchpoint", "fitness", "courtside"],
    "astronomy": ["stargazing", "nightsky", "telescope"],
}
CITIES = [
    *("Denver", "Leeds", "Austin", "Dublin", "Portland", "Toronto", "Glasgow", "Tucson"),
    *("Auckland", "Boston", "Perth", "Halifax", "Omaha", "Bristol", "Seattle", "Calgary"),
]
POSTS = """
    [Two weeks|A month|Six months|One year|Three lessons] into {hobby} and [I'm hooked|still a total beginner|it finally clicks|I have no regrets][.|!]
    [Nobody warned me|I had no idea|Who knew] that {hobby} would [eat all my weekends|be this addictive|take so much patience|make me so many friends]
    [Devoted|Gave] [all Sunday|my day off|the whole weekend|every spare hour] to {hobby}. [Worth it.|Zero regrets.|The laundry can wait.]
    [Back to|Picking up|Rediscovering] {hobby} after [five years|a long break|far too long|a decade away]. [Rusty but happy.|Missed this.|Wish me luck!]
    [Signed up for|Just survived|Treated myself to] my first {hobby} [class|workshop|course]. [Humbling.|Can't stop smiling.|So much to learn!]
    [Nothing clears my head like|My week is always better with|The best cure for a bad day is] [an hour of|a bit of|some] {hobby}
    [Our|The local|My] {hobby} [club|group] [turns five|gained three members|found a new home] [this week|this month]. [Come say hello!|Beginners welcome.|So proud.]
    [Talked|Roped|Finally coaxed] my [dad|sister|neighbor|best friend] into {hobby}, and [now there's no stopping us|I've been outclassed already|we had a blast]
"""
COMMENTS = """
    [Love this|This made my day|So good to see|Great to hear][!|.] [Keep it up.|More updates, please.|Tell me more soon.|Have fun!]
    [You're making me want to|I've always wanted to|One day I'll] [try|take up|get into] {hobby}
    [Any tips for|Where would you send|What would you tell] [a complete beginner|a nervous newcomer|someone starting from scratch]?
    My [aunt|roommate|brother|old teacher|coworker] [swears by|is obsessed with|never stops talking about] {hobby}[ too|, and now I see why]
    [We should|Let's|We have to] [talk|swap stories] about {hobby} [over coffee|sometime|next time we meet][.|!]
"""
THANKS = """
    [Thanks for|I appreciate|Grateful for] [all the|the] [kind words|encouragement|replies], [everyone|folks|all of you][!|.]
    [Lovely|Great|So nice] to hear from you[| all]. [More on {hobby} soon.|I'll keep you posted.|Photos to follow!]
"""
AFTERTHOUGHTS = """
    [I'll post an update|More on this|Full story] [later this week|tomorrow|soon|at the weekend][.|, promise.]
    [Happy to answer questions|Ask me anything|Thoughts welcome] [below|in the replies|right here][.|!]
    [Curious whether|Let me know if|Shout if] anyone [else has been there|can relate|has advice].
"""
EVERYDAY_TAGS = ["update", "today", "dailylog", "lifelately", "justsaying", "journal", "realtalk"]
TAGS_BY_CUE = {
    "quote|order|watchlist|stock|holding": ["stocks", "investing", "markets", "money", "portfolio", "trading"],
    "flight|fare|airport|booking": ["travel", "wanderlust", "flying", "trip", "getaway", "packing"],
    "fuel|tire|engine|cruise": ["driving", "roadtrip", "carlife", "ontheroad", "cars"],
    "file|director|folder": ["productivity", "desklife", "organized", "workday", "admin"],
}
"""Hashtags for a post about another domain's work, by words in the names of the tools that did it."""
