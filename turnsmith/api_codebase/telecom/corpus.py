"""Names, places, and what customers say."""

PLANS = ("Lite", "Everyday", "Go", "Flex", "Plus", "Stream", "Connect", "Choice", "Select", "Max")
AREA_CODES = (206, 212, 303, 312, 404, 415, 503, 512, 602, 615, 617, 702, 704, 801, 816, 919)
AT_HOME = (
    "Ohio",
    "Oregon",
    "Vermont",
    "Montana",
    "Georgia",
    "Arizona",
    "Maine",
    "Texas",
    "Idaho",
    "Virginia",
    "Iowa",
    "Utah",
)
ABROAD = (
    "Portugal",
    "Japan",
    "Mexico",
    "Canada",
    "Italy",
    "Kenya",
    "Peru",
    "Norway",
    "Vietnam",
    "Ireland",
    "Greece",
    "Chile",
)

NO_SERVICE = """
    My [phone|cell phone|cell] [has had no service|hasn't had a signal|has been off the network] [since this morning|since last night|all day|for hours].
    I [can't|haven't been able to] [make or take calls|call anyone|get a single call through][ today|]. [There's no signal at all|My phone has no service|I have no bars].
    [I've|My phone has] lost all [service|signal|reception], and [I'm expecting a call from|I need to call|I'm supposed to phone] [my doctor|the bank|my landlord|a client|my sister].
    [Everyone around me has|The people next to me have|My friends all have] [a signal|service|full bars], but [I have nothing|my phone won't connect|my phone can't get on the network].
    [Why does my phone have|Can you tell me why I have|Could you find out why I have] no [service|signal|reception]? It was fine [yesterday|last week|a couple of days ago].
"""
MOBILE_DATA = """
    My mobile data [isn't working properly|has been useless|has been giving me trouble] [since this morning|since yesterday|all day], and I'd like it back [at full speed|to normal].
    I [can't get|haven't been able to get] [web pages|maps|my email|videos] to load properly on [mobile|cellular] data.
    [Something's wrong with|There's a problem with|I'm having trouble with] [the mobile internet on my phone|my mobile data|my cellular data]. [Apps just sit there loading|Pages keep timing out|I can't stream anything].
    I need [my mobile data|the internet on my phone] for [work|directions|a video call|my tickets], and [it's not usable right now|I can't get anything done with it|it keeps letting me down].
    [Can you|Could you] [get my mobile data working properly|find out what's wrong with my cellular data]? It was [fast|fine] until [yesterday|this morning|a couple of days ago].
"""
PICTURES = """
    I haven't been able to send [picture messages|photos by text|pictures from my messaging app] [since yesterday|today|this week].
    [Every time|Whenever] I [try to text|go to text] a [photo|picture] to [my daughter|my brother|a friend|a coworker|my dad], [it fails|it won't go through|it doesn't send].
    My [picture messages|photo messages|MMS messages] [won't send|keep failing|aren't going through][, and I don't know why|, however often I try|].
    I'm trying to text [my landlord a photo of a leak|my mechanic a picture of a dent|my family some photos|my boss a picture of a receipt], but [picture messages won't send|nothing with a picture goes through].
    [Can you|Could you] [help me with|take a look at] [picture messaging|MMS] on my phone? [My photos just won't send|I can't get a single photo to send].
"""
WHO = """
    [My name is|I'm|This is] {name}, [born|and I was born on|date of birth] {born}. [The number with the problem is|This is about my number,|The phone's number is] {number}.
    [The affected number is|My number is|It's the line with the number] {number}. [The account is in my name,|I'm the account holder,] {name}, and [my date of birth is|I was born on] {born}.
"""
WHERE_AT_HOME = "[I'm in|Right now I'm in|At the moment I'm in] {place}[, in the US|]."
WHERE_ABROAD = "[I'm abroad, in|I'm traveling in|I'm out of the country, in|Right now I'm in] {place}."
TOP_UP = """
    [If I need more data|If it turns out I'm out of data|Should I need a top-up], [I'll pay for|I'd take|I'd buy] exactly {gb} GB.
    [If my data has run out|If it comes to buying data], [I want|I'd like] {gb} GB, no more and no less.
"""
AGREES = (
    "[If a bill is overdue, I'll pay it|I'm willing to pay any overdue bill|I can pay an overdue bill if there is one]."
)
