"""What people ask of a calculator, and what the assistant says back."""

from collections.abc import Callable

from turnsmith.api_codebase.math import kinds as k
from turnsmith.api_codebase.math import tools as t
from turnsmith.api_codebase.math.kinds import between, count, money, number, one_of, percent, places, readings, several
from turnsmith.api_codebase.math.questions import Context, conversion, exact, question
from turnsmith.api_codebase.math.tools import domain
from turnsmith.kit import AMOUNT, FAHRENHEIT, GALLONS, MILES, SERIES

IS = "[That's|That comes to|That gives|The answer is|It works out to|You get] {result}."
COSTS = "[That's|That comes to|It works out to|That makes] ${result}."


def neat(_c: Context, result: float) -> bool:
    return exact(result)


def whole(_c: Context, result: float) -> bool:
    return exact(result, 0)


def after(*tools: Callable[..., t.Answer]) -> Callable[[Context], bool]:
    names = {tool.__name__ for tool in tools}
    return lambda c: bool(names.intersection(c.done[-1:]))


def in_algebra(c: Context) -> bool:
    """Whether the last result is a bare number. These three tools come up only in homework."""
    return bool({"raise_to_power", "logarithm", "absolute_value"}.intersection(c.done))


def carries(name: str) -> Callable[[Context, float], bool]:
    """A result is carried on only if rounding it for the reply lost nothing."""
    return lambda c, result: exact(c.args[name]) and exact(result) and 1 < abs(result) < 100_000


def rounds_alike(c: Context, result: float) -> bool:
    """Whether rounding gives one answer, however many digits of the value were carried."""
    value, kept = c.args["value"], c.args.get("places", 0)
    carried = [round(value, digits) for digits in range(kept + 1, 5)]
    near_half = abs(abs(value - result) * 10**kept - 0.5) < 0.06
    ends_in_zero = kept > 0 and exact(result, kept - 1)
    return abs(result) * 10**kept >= 10 and not (near_half or ends_in_zero) and result not in carried


def worth_totalling(c: Context, _result: float) -> bool:
    """A series of small numbers tends to be readings, such as tire pressures, whose sum means nothing."""
    return bool(max(c.args["numbers"]) > 60)


def share_of(name: str, low: float, high: float, step: float = 1) -> Callable[[Context], float]:
    """Draws a number in proportion to an earlier argument."""
    return lambda c: max(step, between(c, c.args[name] * low, c.args[name] * high, step))


def even_divisor(c: Context) -> int | None:
    divisors = [n for n in range(2, 7) if exact(c.args["a"] / n)]
    return c.rng.choice(divisors) if divisors else None


# fmt: off
domain.topic("homework", """
    I'm helping my [son|daughter|nephew|niece|little brother|granddaughter] with [a math worksheet|tonight's math homework|some algebra homework], and [I'm rusty|we keep getting different answers|there's no answer key].
    I've got a math [test|quiz|exam|placement test] [tomorrow|on Monday|next week|in the morning] and I'm [checking my practice answers|going through an old paper|working through the review sheet].
    I'm [writing|putting together|double-checking] the answer key for [a math quiz|my students' worksheet|a review packet|tomorrow's math lesson].
    [I went back to school this year|I signed up for an evening math class|I'm studying for my GED], and [this problem set is due soon|I want to check my homework|the exercises are piling up].
    My calculator [just died|is in my locker|has gone missing] and I have [a page of|a dozen|a whole set of] [math problems|exercises] [left|to finish|to get through].
""")
question(
    t.add_numbers, "homework", {"a": number(120, 9800), "b": number(40, 990, 0.5)}, weight=0.6, says="{a} plus {b} [is|makes|comes to] {result}.",
    asks="""
        what {a} plus {b} [is|comes to|equals|makes]
        [add|add together] {a} and {b}
        [What do you get if you|What do I get when I] add {b} to {a}?
        [One problem|An exercise here|The warm-up] asks for the sum of {a} and {b}. What is it?
        terse: {a} + {b}?
    """,
)
question(
    t.subtract_numbers, "homework", {"a": number(20, 700), "b": number(30, 900, 0.5)}, says="{a} minus {b} [is|leaves|comes to] {result}.",
    asks="""
        what {a} minus {b} [is|comes to|equals]
        subtract {b} from {a}
        What [do you get|should I get] [if we take|after taking] {b} away from {a}?
        [work out|calculate] {a} minus {b}
        terse: {a} minus {b}?
    """,
)
question(
    t.multiply_numbers, "homework", {"a": number(13, 480), "b": number(6, 48)}, says="{a} times {b} [is|makes|comes to] {result}.",
    asks="""
        what {a} times {b} [is|comes to|equals]
        multiply {a} by {b}
        [There's a|I'm on a|Here's a] long multiplication[| problem], {a} times {b}. What [should it come to|is the answer]?
        [find|work out|calculate] the product of {a} and {b}
        terse: {a} x {b}?
    """,
    again="[And|What about|How about] {a} times {b}?",
)
question(
    t.divide_numbers, "homework", {"b": number(6, 28), "a": number(150, 4000)}, says="{a} divided by {b} [is|gives|comes to] {result}.",
    draw={"b": lambda c: c.rng.choice([n for n in range(4, 41) if exact(c.args["a"] / n)])},
    asks="""
        what {a} divided by {b} [is|comes to|equals]
        divide {a} by {b}
        [There's a|I'm stuck on a|Here's a] long division[| problem], {a} divided by {b}. What [should it come to|is the answer]?
        [work out|calculate] {a} over {b}
        terse: {a} / {b}?
    """,
)
question(
    t.raise_to_power, "homework", {"base": number(2, 15), "exponent": number(3, 9)}, weight=3, says="{base} to the power of {exponent} [is|comes to] {result}.",
    draw={"exponent": lambda c: c.rng.randint(3, 9 if c.args["base"] < 5 else 5)},
    asks="""
        what {base} to the power of {exponent} [is|comes to|equals]
        raise {base} to the power [of |]{exponent}
        [In the exponents section|For the part on powers|On the exponents page], what's {base} to the power of {exponent}?
        [evaluate|work out|calculate] {base} raised to the power of {exponent}
        terse: {base}^{exponent}?
    """,
    again="[And|What about|How about] {base} to the power of {exponent}?\n[And|What about] with an exponent of {exponent}?",
)
question(
    t.square_root, "homework", {"value": number(20, 990)}, weight=1.5, says="The square root of {value} is {result}.",
    draw={"value": lambda c: c.rng.choice([c.rng.randint(12, 60) ** 2, c.rng.randint(20, 990)])},
    asks="""
        what the square root of {value} [is|comes to|works out to]
        [find|take|work out|calculate] the square root of {value}
        What positive number[ gives {value} when it's squared|, multiplied by itself, makes {value}]?
        the square root of {value}
        terse: Square root of {value}?
    """,
    again="[And|What about|How about] [the root of |]{value}?",
)
question(
    t.logarithm, "homework", {"value": number(20, 5000), "base": one_of(2, 3, 5, 10)}, weight=2,
    draw={"value": lambda c: c.rng.choice([2 ** c.rng.randint(5, 12), 3 ** c.rng.randint(4, 7), 10 * c.rng.randint(3, 500)]), "base": lambda c: next((base for base in (2, 3) if base**12 % c.args["value"] == 0), c.rng.choice((2, 5, 10, 10)))},
    asks="""
        what log base {base} of {value} [is|comes to|equals]
        [find|evaluate|work out|calculate] the base-{base} [log|logarithm] of {value}
        [To what power do you have to raise {base}|What exponent do I put on {base}] to get {value}?
        [Logs always trip me up|I never got the hang of logarithms|There's a bit on logarithms]. What's log base {base} of {value}?
        terse: Log base {base} of {value}?
    """,
    says="Log base {base} of {value} is {result}.",
)
question(
    t.logarithm, "homework", {"value": number(5, 400)}, says="The natural logarithm of {value} is {result}.",
    asks="""
        what the natural [log|logarithm] of {value} [is|comes to]
        [find|evaluate|take|calculate] the natural [log|logarithm] of {value}
        If e to the x equals {value}, what's x?
        expert: [evaluate|compute] ln({value})
    """,
    again="[And|What about|How about] [the natural log of |]{value}?",
)
question(
    t.absolute_value, "homework", {"value": number(-240, -11, 0.5)}, weight=1.5, says="The absolute value of {value} is {result}.",
    asks="""
        what the absolute value of {value} is
        [find|evaluate|work out] the absolute value of {value}
        How far is {value} from zero on the number line?
        [One question|An exercise here] has {value} between [absolute value bars|those two vertical bars]. What does that [equal|come to]?
        terse: Absolute value of {value}?
    """,
)
question(
    t.round_number, "homework", {"value": number(4, 480, 0.0001), "places": places(1, 2, 3)}, weight=0.6, fits=rounds_alike,
    asks="""
        round {value} [off |]to {places}
        what {value} [is|becomes] when it's rounded to {places}
        How [do you|should I] write {value} to {places}?
        terse: {value} to {places}?
    """,
    says="[Rounded, that's|It rounds to] {result}.",
)
question(
    t.percentage_of_whole, "homework", {"part": number(12, 95), "whole": number(20, 200)}, draw={"whole": share_of("part", 1.2, 3, 5)},
    asks="""
        What [percent|percentage] of {whole} is {part}?
        [write|express] {part} out of {whole} as a percentage
        what {part} out of {whole} is as a percentage
        A word problem says {part} of {whole} [students walk to school|marbles are blue|seats are taken|tickets were sold|voters said yes]. What [percent|percentage] is that?
    """,
    says="{part} out of {whole} is {result}%.",
)
question(
    t.find_mean, "homework", {"numbers": several(number(11, 99), (4, 5, 6))}, says="The mean is {result}.",
    asks="""
        [find|work out|calculate] the [mean|average] of {numbers}
        what the [mean|average] of {numbers} [is|comes to]
        [A statistics question|One exercise|A table here] [lists|gives] the values {numbers}. What's their mean?
        terse: Mean of {numbers}?
    """,
)
question(
    t.find_median, "homework", {"numbers": several(number(11, 99), (4, 6))}, says="The median is {result}.",
    asks="""
        [find|work out] the median of {numbers}
        what the median of {numbers} is
        What's the median of {numbers}? [An even number of values always confuses me|There's no single middle value|I forget what to do with an even count].
        terse: Median of {numbers}?
    """,
)
question(
    t.standard_deviation, "homework", {"numbers": several(number(4, 40), (5, 6)), "kind": k.DEVIATION}, weight=0.7,
    asks="""
        [find|work out|calculate] the {kind} standard deviation of {numbers}
        what the {kind} standard deviation of {numbers} [is|comes to]
        [The bonus question|A harder problem|The challenge problem] wants the {kind} standard deviation of {numbers}. What is it?
        terse: {numbers}: {kind} standard deviation?
    """,
    says="The {kind} standard deviation is {result}.",
)

domain.topic("diy", """
    I'm [fixing up|renovating|redoing] [the house|our place|an old cottage|my parents' house] [this spring|one room at a time|on a tight budget] and [need to get my numbers straight|have some figures to check].
    I'm [heading to|about to leave for|making a list for] the [hardware store|lumberyard|home center], and I [don't want to make two trips|hate buying too much|always get the quantities wrong].
    [We've|I've] got a [long list|weekend full|whole summer] of [DIY jobs|home repairs|house projects] ahead.
    I'm [standing in|out in|down in] the [garage|workshop|shed] with a tape measure and [no calculator|a page of scribbles|sawdust everywhere].
    We just [bought|moved into|inherited] a fixer-upper, and I'm [doing the work myself|planning the first few jobs|learning as I go].
""")
question(
    t.multiply_numbers, "diy", {"a": number(9, 22, 0.5), "b": number(7, 16)}, weight=2, says="[That's|The area is|It comes to] {result} square feet.",
    asks="""
        The [bedroom|kitchen|den|dining room|office|guest room] floor [is|measures] {a} feet by {b} feet. [What's the area|How many square feet is that]?
        how many square feet [of flooring|of carpet|of underlay] it takes to cover a room {a} feet by {b} feet
        [work out|calculate|figure out] the area of a [deck|ceiling|floor] that's {a} feet long and {b} feet across
        terse: Square footage of a room {a} ft by {b} ft?
    """,
    again="[And|What about|How about] [one that's |]{a} [feet |]by {b}?",
)
question(
    t.multiply_numbers, "diy", {"a": money(4, 28), "b": number(6, 40)}, says=COSTS,
    asks="""
        [Fence posts|Deck boards|Pavers|Drywall sheets|Cabinet handles] [are|cost|run] {a} each and I need {b}. What [will that cost|does that come to]?
        what {b} [bags of mortar|lengths of trim|tubes of caulk|bags of gravel] will cost at {a} [each|apiece]
        [price|cost] out {b} [planks|joist hangers|shelf brackets|fence panels] at {a} [each|apiece]
        terse: {b} [boards|hinges|studs] at {a} each. Total?
    """,
    again="[And|What] if I [buy|get|need] {b}[| instead]?",
)
question(
    t.subtract_numbers, "diy", {"a": one_of(72, 96, 120, 144), "b": number(14, 66, 0.25)}, says="[You'll have|That leaves] {result} inches.",
    asks="""
        If I cut {b} inches off a {a}-inch [board|plank|pipe|length of molding], how [much is|many inches are] left?
        how many inches are left of a {a}-inch [board|rail|batten|dowel] after I [saw|cut|take] off {b} inches
        [work out|figure out] the offcut, in inches, when I take {b} inches from a {a}-inch [board|plank]
        terse: {a}-inch board, {b} inches cut off. Inches left?
    """,
    again="[And|What] if I cut off {b} [inches |]instead?",
)
question(
    t.divide_numbers, "diy", {"a": number(60, 190), "b": count(3, 8)}, fits=neat, says="Each [one|section] [is|comes to] {result} inches.",
    asks="""
        I'm dividing a {a}-inch [wall|alcove|railing] into {b} equal [sections|panels|bays]. How many inches is each?
        how many inches each [piece|shelf|slat] will be if I cut {a} inches of [pine|oak|plywood] into {b} equal lengths
        [split|divide] a {a}-inch span into {b} [even|equal] sections
        terse: {a} inches in {b} equal parts. Inches each?
    """,
)
question(
    t.sum_numbers, "diy", {"numbers": several(number(4, 18, 0.5))}, weight=1.5, says="[That's|They add up to|Altogether that's] {result} feet.",
    asks="""
        The walls that need [baseboard|crown molding|new trim] [are|measure] {numbers} feet. How many feet is that [altogether|in all]?
        [add up|total] [gutter|cable|pipe|edging] runs of {numbers} feet
        how many feet of [fencing|weatherstripping|conduit] I need for stretches of {numbers} feet
        terse: [Trim|Pipe] lengths: {numbers} feet. Total?
    """,
)
question(
    t.percent_of_value, "diy", {"value": number(80, 640, 5), "percent": percent(5, 8, 10, 12, 15)}, says="[The extra comes to|That's an extra] {result} square feet.",
    asks="""
        I'm [tiling|covering] {value} square feet and [want|was told to allow] {percent} extra for [waste|breakage|bad cuts]. How many square feet is the extra?
        what a waste allowance of {percent} comes to on {value} square feet of [tile|laminate|siding]
        [work out|calculate] {percent} of {value} square feet, for spare [tile|flooring]
        expert: What's the overage alone on {value} square feet at {percent}?
    """,
    again="[And|What about] [at|with] {percent}?",
)
question(
    t.square_root, "diy", {"value": number(40, 320, 5)}, says="Each side [is|would be] {result} feet.",
    asks="""
        I want a square [patio|garden bed|shed base|sandbox] of {value} square feet. How long is each side?
        how long the sides of a square [patio|platform|slab] have to be to cover {value} square feet
        [work out|find] the side length of a square [pergola|terrace] with an area of {value} square feet
        terse: Square slab, {value} sq ft. Side length?
    """,
    again="[And|What about] [for |]{value} square feet?",
)
question(
    t.find_minimum, "diy", {"numbers": several(number(29, 33, 0.25), (3, 4))}, picks=True, weight=0.6, says="The smallest is {result} inches.",
    asks="""
        The [closet|alcove|crawl space] measures {numbers} inches across at different points. [Which is the narrowest|What's the smallest of those]?
        [find|pick out] the tightest of these clearances: {numbers} inches
        what the shortest length is among offcuts of {numbers} inches
    """,
)
question(
    t.find_maximum, "diy", {"numbers": several(money(380, 760, 5), (3, 4))}, picks=True, weight=0.6, says="The highest is ${result}.",
    asks="""
        I got quotes of {numbers} for [the wiring|the plumbing|a dumpster|the countertop]. [Which is the highest|What's the most I'd pay]?
        [find|pick out] the highest of these [lumber|window|delivery] quotes: {numbers}
        what the top figure is among estimates of {numbers}
    """,
)
conversion(
    t.convert_imperial_units, "diy", {"in cm": (6, 84, 0.5), "ft m": (4, 40, 1), "cm in": (30, 240, 5), "m ft": (2, 12, 0.2), "mm in": (40, 900, 10)}, weight=2,
    asks="""
        The [plans say|instructions call for|drawing shows|spec sheet gives] {value} {from_unit}, but my tape is in {to_unit}. What [is that|does that come to]?
        [convert|change|turn] a [length|measurement|span] of {value} {from_unit} into {to_unit}
        what {value} {from_unit} [is|comes to] in {to_unit}
        I measured {value} {from_unit}, and the [supplier|order form|shop] wants {to_unit}. What do I [tell them|put down]?
        terse: {value} {from_unit} in {to_unit}?
    """,
)
conversion(
    t.convert_metric_units, "diy", {"mm cm": (120, 1900, 5), "cm m": (110, 480, 5), "m mm": (1.1, 3.6, 0.05)},
    asks="""
        The [cabinet|countertop|shelving] listing says {value} {from_unit}. What's that in {to_unit}?
        [put|restate] {value} {from_unit} in {to_unit} for my [cut list|sketch|order]
        how many {to_unit} there are in {value} {from_unit} of [trim|edging|curtain rail]
        terse: {value} {from_unit} to {to_unit}?
    """,
)

domain.topic("bills", """
    I'm [settling up|squaring up|sorting out who owes what] with [my roommates|my housemates|some friends] [tonight|before rent is due|after an expensive month].
    [Somehow I'm|As usual I'm|I've ended up as] the one who [keeps track of|handles|works out] the shared [expenses|bills|costs].
    I've got a [pile|shoebox|wallet full] of receipts [to go through|from this month|that I've been ignoring].
    It's [the end of the month|bill day|payday], so I'm [going over|catching up on] [our shared spending|the household budget|what everyone owes].
    Our [expense app|shared spreadsheet|group tab] is [a mess|way out of date|not adding up], so I'm redoing it [myself|from the receipts].
""")
question(
    t.divide_numbers, "bills", {"a": money(60, 480, 0.6), "b": count(3, 6)}, weight=2, fits=neat, says="[That's|It comes to|It works out to] ${result} [each|per person|a head].",
    asks="""
        [Dinner|The takeout|Karaoke night|The barbecue|A birthday present] came to {a}, and {b} of us are [splitting it|going in on it|sharing the cost]. What [does each person owe|is that per person]?
        split a {a} [restaurant bill|bar tab|catering bill|rental car charge] {b} ways
        what each person [pays|owes] if {b} of us share a {a} [hotel room|cleaning bill|campsite fee] [equally|evenly]
        terse: {a} split {b} ways?
    """,
    again="[And|What] if [there are {b} of us|it's split {b} ways]?",
)
question(
    t.percent_of_value, "bills", {"value": money(28, 190, 0.5), "percent": percent(15, 18, 20, 22, 25)}, weight=2, fits=neat, says="[The tip comes to|That's a tip of|The tip is] ${result}.",
    asks="""
        how much a {percent} tip on {value} [is|comes to|would be]
        [Brunch|Lunch|The pizza order|The cab ride] was {value} before the tip. How much is a {percent} tip?
        [work out|calculate|figure out] a {percent} [tip|gratuity] on a {value} [check|bill|tab]
        terse: {percent} tip on {value}?
    """,
    again="[And|What about|How about] {percent}[| instead]?",
)
question(
    t.sum_numbers, "bills", {"numbers": several(money(9, 120))}, weight=2, says="[They add up to|The total is|Altogether that's] ${result}.",
    asks="""
        [add up|total|tally] [grocery|supermarket|gas station|drugstore] receipts [of|for] {numbers}
        what [charges|payments|receipts] of {numbers} [come to|add up to][| altogether]
        I [paid|covered|fronted] {numbers} for [groceries|household supplies|the party] [this month|last week]. [What's the total|How much is that in all]?
        terse: Total of {numbers}?
    """,
)
question(
    t.add_numbers, "bills", {"a": money(45, 160), "b": money(25, 90)}, says="[Together they're|The two come to|That makes] ${result}.",
    asks="""
        [Heating|Gas|Trash pickup] [is|was] {a} and [internet|water|the phone plan] [came to|cost] {b}. What's that [together|combined]?
        add a {b} [late fee|service charge|setup fee] to a {a} [cable|phone|repair] bill
        what a {a} gas bill and a {b} [water|internet] bill [come to|make] together
        terse: {a} plus {b}?
    """,
)
question(
    t.subtract_numbers, "bills", {"a": money(70, 420), "b": money(20, 60, 5)}, draw={"b": share_of("a", 0.2, 0.8, 5)}, says="[That leaves|There's still] ${result} [to pay|outstanding].",
    asks="""
        [My roommate|A friend|My cousin|My sister] owed me {a} and has [paid back|sent] {b}. How much is [left|still owed]?
        what's left of a {a} [debt|IOU|tab] after a payment of {b}
        take a {b} [deposit|credit|prepayment] off a {a} [bill|invoice]
        terse: Owed {a}, paid {b}. Remainder?
    """,
)
question(
    t.multiply_numbers, "bills", {"a": money(14, 85, 0.25), "b": count(3, 9)}, says=COSTS,
    asks="""
        I [bought|paid for|picked up] {b} [concert|game|theater|train] tickets at {a} each. What [did I spend|does that come to]?
        what {b} months of a {a} monthly [streaming bundle|parking pass|gym plan] [comes|adds up] to
        [work out|calculate] the cost of {b} [passes|admissions|set menus] at {a} [apiece|each]
        terse: {b} tickets at {a} each?
    """,
)
question(
    t.percentage_of_whole, "bills", {"part": money(450, 1100, 25), "whole": money(1500, 3600, 50)}, draw={"whole": share_of("part", 2.1, 3.8, 50)}, says="[Your share is|You pay|That's] {result}% of the rent.",
    asks="""
        I pay {part} of our {whole} rent. What [percent|percentage] is that?
        what percentage of the {whole} rent my {part} [covers|makes up|amounts to]
        [express|work out] my {part} share of the {whole} rent as a percentage
        terse: {part} out of {whole} rent, in percent?
    """,
)
question(
    t.percent_change, "bills", {"old": money(40, 180, 1), "new": money(45, 240, 1)}, draw={"new": share_of("old", 1.08, 1.45)}, says="[That's an increase of|It went up by|That's a rise of] {result}%.",
    asks="""
        Our [insurance|storage unit|lawn service] went from {old} to {new} a month. [What percent increase is that|By what percentage did it go up]?
        what the percentage increase is when a [bill|monthly fee] [goes|jumps|climbs] from {old} to {new}
        [work out|calculate] the percent [rise|increase] from last year's {old} [premium|membership fee] to this year's {new}
        terse: Bill was {old}, now {new}. Percent increase?
    """,
)
question(
    t.find_median, "bills", {"numbers": several(money(70, 170, 1), (4, 6))}, weight=0.7, says="The median is ${result}.",
    asks="""
        Our [last few|recent] [electric|power] bills were {numbers}. What's the median?
        [find|work out] the median of [electric|power] bills of {numbers}
        what the median is for monthly electric bills of {numbers}
    """,
)
question(
    t.find_minimum, "bills", {"numbers": several(money(40, 90))}, picks=True, weight=0.4, says="The lowest is ${result}.",
    asks="""
        We've been offered [broadband|cell] plans at {numbers} a month. [Which price is lowest|What's the cheapest]?
        [find|pick out] the lowest of these [monthly rates|plan prices]: {numbers}
        what the smallest contribution was, out of {numbers}
    """,
)

domain.topic("lab", """
    I'm [writing up|finishing|revising] [a lab report|this week's chemistry lab|my results section], and it's due [tonight|tomorrow|on Friday].
    I'm [at the bench|still in the lab|in the lab between runs] with [gloves on|a notebook full of raw numbers|no calculator in reach].
    My [supervisor|lab partner|TA|adviser] wants [the numbers from|a summary of] [today's|yesterday's|this week's] [experiments|measurements|runs].
    I'm [copying|typing up|checking] [my lab notebook|the bench notes|a student's data sheet] before [group meeting|I forget what it means|we hand it in].
    We [just wrapped up|finally finished|had to repeat] [a day of measurements|the practical|a round of experiments].
""")
question(
    t.find_mean, "lab", {"numbers": readings(12, 48, 1)}, weight=2, says="The mean is {result} mL.",
    asks="""
        My titrations [took|used|needed] {numbers} mL. What's the [mean|average][| volume]?
        average [burette readings|titration volumes|pipetted volumes] of {numbers} mL
        what the [mean|average] is for [replicates|trials|aliquots] of {numbers} mL
        the mean of these [volumes|burette readings]: {numbers} mL
        expert: [compute|give me] the mean titer over {numbers} mL
    """,
    again="[And|What about] [a second set|the next batch|another series]: {numbers}?",
)
question(
    t.standard_deviation, "lab", {"numbers": readings(8, 60, 2), "kind": k.DEVIATION}, weight=2, draw={"kind": lambda c: c.rng.choice(("sample", "sample", "sample", "population"))},
    asks="""
        The [specimens|pellets|crystals|filters] weighed {numbers} grams. What's the {kind} standard deviation?
        [calculate|work out|compute] the {kind} standard deviation of these [masses|weighings]: {numbers} grams
        what the {kind} standard deviation is for masses of {numbers} grams
        expert: I need error bars for {numbers} g. What's the {kind} standard deviation?
    """,
    says="The {kind} standard deviation is {result} grams.",
)
question(
    t.find_median, "lab", {"numbers": readings(20, 140, 1, (4, 6))}, says="The median is {result} seconds.",
    asks="""
        The [reaction|color change|run] took {numbers} seconds on different tries. What's the median?
        [find|work out|take] the median of [reaction|settling|drain] times of {numbers} seconds
        what the median is for timings of {numbers} seconds
        terse: Median of {numbers} seconds?
    """,
)
question(
    t.find_maximum, "lab", {"numbers": readings(30, 85, 1, (5, 6, 7))}, picks=True, says="The [peak|highest reading] [is|was] {result} °C.",
    asks="""
        The [probe|thermometer|logger] read {numbers} °C. What was the [peak|highest reading|maximum]?
        [find|pick out] the [highest|maximum] of these [bath|flask] temperatures: {numbers} °C
        what the highest temperature is among {numbers} °C
        terse: Max of {numbers} °C?
    """,
)
question(
    t.find_minimum, "lab", {"numbers": readings(4, 9, 2, (5, 6, 7))}, picks=True, says="The lowest pH is {result}.",
    asks="""
        The pH [readings|values] were {numbers}. What's the [lowest|minimum]?
        [find|pick out] the [lowest|minimum] of these pH [readings|values]: {numbers}
        what the lowest pH is among {numbers}
        terse: Min pH out of {numbers}?
    """,
)
question(
    t.subtract_numbers, "lab", {"a": number(48, 130, 0.01), "b": number(20, 44, 0.01)}, draw={"b": share_of("a", 0.6, 0.9, 0.01)}, says="The [net mass is|contents weigh] {result} grams.",
    asks="""
        The [beaker|crucible|flask|dish] weighs {a} grams with the sample and {b} grams empty. [What does the sample weigh|What's the net mass]?
        subtract a tare of {b} grams from a gross mass of {a} grams
        how much [solid|residue|powder] I have if the [vial|dish] is {a} grams full and {b} grams empty
        expert: Gross {a} g, tare {b} g. What's the net?
    """,
)
question(
    t.percentage_of_whole, "lab", {"part": number(2, 18, 0.01), "whole": number(3, 24, 0.1)}, draw={"whole": share_of("part", 1.1, 1.7, 0.1)}, says="[That's a yield of|The yield is] {result}%.",
    asks="""
        I [recovered|isolated|ended up with] {part} grams [of product |]out of a theoretical {whole} grams. What's the percent yield?
        [calculate|work out] the percent yield for {part} grams actual against {whole} grams theoretical
        what my percent yield is with {part} grams collected and {whole} grams expected
        terse: Got {part} g of a possible {whole} g. Percent yield?
    """,
)
question(
    t.percent_change, "lab", {"old": number(12, 60, 0.1), "new": number(14, 90, 0.1)}, draw={"new": share_of("old", 1.08, 1.5, 0.1)}, says="[That's an increase of|It grew by] {result}%.",
    asks="""
        The [gel|sponge|potato slice|polymer bead] went from {old} grams to {new} grams after soaking. What's the percent increase?
        [calculate|work out] the percent change in a [colony|seedling|crystal] that grew from {old} mm to {new} mm
        what the percentage gain is from a baseline of {old} to a reading of {new}
        terse: Baseline {old}, now {new}. Percent change?
    """,
)
question(
    t.divide_numbers, "lab", {"a": number(30, 190, 0.1), "b": number(12, 24, 0.5)}, draw={"b": share_of("a", 0.12, 0.38, 0.5)}, says="The density is {result} g/mL.",
    asks="""
        A [metal slug|rock sample|mineral chip] has a mass of {a} grams and displaces {b} mL. What's its density in g/mL?
        [calculate|work out] the density, in g/mL, of {a} grams occupying {b} mL
        how many grams per mL I get from a mass of {a} grams and a volume of {b} mL
        terse: {a} g in {b} mL. Density in g/mL?
    """,
)
conversion(
    t.convert_metric_units, "lab", {"mg g": (120, 4800, 10), "g mg": (0.12, 2.5, 0.01), "ml l": (120, 2400, 10), "l ml": (0.15, 1.95, 0.1)}, weight=1.5,
    asks="""
        The [protocol|method|procedure] [calls for|specifies|lists] {value} {from_unit}. What's that in {to_unit}?
        [convert|change] {value} {from_unit} of [buffer|reagent|sample] to {to_unit}
        how many {to_unit} {value} {from_unit} [is|makes|comes to]
        I [logged|wrote down|recorded] {value} {from_unit}, but the [table|template|report] uses {to_unit}. What should I enter?
        terse: {value} {from_unit} in {to_unit}?
    """,
)
question(
    t.convert_temperature, "lab", {"degrees": number(18, 95, 0.5)}, fixed={"from_scale": "celsius", "to_scale": "kelvin"}, says="[That's|It comes to] {result} K.",
    asks="""
        convert {degrees} [°C|degrees Celsius] to kelvin
        what {degrees} [°C|degrees Celsius] is in kelvin
        The [gas sample|oven|incubator] was at {degrees} °C, and the [formula|equation] needs kelvin. What do I [use|plug in]?
        terse: {degrees} °C in kelvin?
    """,
    again="[And|What about|How about] {degrees} °C?",
)

domain.topic("cooking", """
    I'm [cooking|baking] for [a crowd|a family reunion|a potluck|the whole office|a bake sale] [this weekend|tomorrow|tonight] and [nothing is in the right quantities|the recipes need adjusting].
    I'm [working from|trying out|cooking my way through] [my grandmother's recipe cards|a stack of borrowed cookbooks|recipes from all over], and the measurements are [a mess|all over the place|never the ones I use].
    I've got [flour all over my hands|three pots going|guests coming at seven] and [can't do sums right now|need some kitchen math].
    I'm [planning|prepping for|writing the shopping list for] a [big dinner|holiday meal|birthday lunch|weekend of batch cooking].
    [We're hosting|I volunteered to cater|I got talked into cooking for] [a block party|a baby shower|a team dinner|an anniversary party].
""")
conversion(
    t.convert_imperial_units, "cooking", {"cup ml": (1.25, 5, 0.25), "fl_oz ml": (4, 28, 1), "tbsp ml": (2, 9, 1), "ml cup": (300, 950, 50), "quart l": (2, 6, 0.5)}, weight=2,
    asks="""
        The [recipe|sauce|batter] [calls for|needs|takes] {value} {from_unit} of [milk|cream|stock|water]. What's that in {to_unit}?
        convert {value} {from_unit} of [broth|buttermilk|juice|coconut milk] to {to_unit}
        how many {to_unit} [there are in|I need for] {value} {from_unit} of [stock|milk|cider]
        My measuring [jug|pitcher] only shows {to_unit}. How much is {value} {from_unit}?
        terse: {value} {from_unit} in {to_unit}?
    """,
)
conversion(
    t.convert_imperial_units, "cooking", {"oz g": (3, 24, 1), "lb kg": (2.5, 9, 0.5), "g oz": (125, 750, 25), "kg lb": (1.2, 4, 0.2)}, weight=2,
    asks="""
        I need {value} {from_unit} of [potatoes|apples|chicken|tomatoes|cheese], and my scale [is in|only does] {to_unit}. What should it read?
        [convert|change] {value} {from_unit} of [flour|beef|carrots|rice] into {to_unit}
        what {value} {from_unit} of [pork|onions|mushrooms|pasta] weighs in {to_unit}
        terse: {value} {from_unit} of flour in {to_unit}?
    """,
)
conversion(
    t.convert_metric_units, "cooking", {"kg g": (1.1, 2.9, 0.2), "g kg": (1150, 3800, 50), "l ml": (1.25, 3.75, 0.5), "ml l": (1100, 3500, 50)}, weight=0.8,
    asks="""
        My shopping list says {value} {from_unit}, but the [packages|labels] are in {to_unit}. How much is that?
        [rewrite|put] {value} {from_unit} [in|as] {to_unit} for the recipe card
        how many {to_unit} {value} {from_unit} [makes|comes to]
        terse: {value} {from_unit} to {to_unit}?
    """,
)
question(
    t.convert_temperature, "cooking", {"degrees": number(275, 475, 25)}, fixed={"from_scale": "fahrenheit", "to_scale": "celsius"}, weight=1.5, says="[That's|It comes to] {result} °C.",
    when=lambda c: "convert_temperature" not in c.done,
    asks="""
        The [pie|roast|casserole|bread] [bakes|goes in] at {degrees} °F, but my oven is in Celsius. What's the exact equivalent?
        convert an oven temperature of {degrees} [°F|degrees Fahrenheit] to Celsius
        what {degrees} [°F|degrees Fahrenheit] is in Celsius
        terse: {degrees} °F in Celsius?
    """,
    again="[And|What about|How about] {degrees} °F?",
)
question(
    t.convert_temperature, "cooking", {"degrees": number(140, 240, 10)}, fixed={"from_scale": "celsius", "to_scale": "fahrenheit"}, says="[That's|It comes to] {result} °F.",
    when=lambda c: "convert_temperature" not in c.done,
    asks="""
        The [tart|gratin|sponge cake|lasagna] [bakes|goes in] at {degrees} °C, but my oven is in Fahrenheit. What's the exact equivalent?
        convert an oven temperature of {degrees} [°C|degrees Celsius] to Fahrenheit
        what {degrees} [°C|degrees Celsius] is in Fahrenheit
        terse: {degrees} °C in Fahrenheit?
    """,
    again="[And|What about|How about] {degrees} °C?",
)
question(
    t.multiply_numbers, "cooking", {"a": number(85, 450, 5), "b": count(3, 7)}, weight=2, says="[You'll need|That's|That comes to] {result} grams.",
    asks="""
        [One|A single|Each] batch of [cookies|scones|muffins|brownies] takes {a} grams of [butter|sugar|flour]. How many grams for {b} batches?
        how many grams of [oats|almonds|chocolate] I need for {b} batches at {a} grams a batch
        scale {a} grams of [sugar|cornmeal|ricotta] up to {b} times the recipe
        terse: {a} g per batch, {b} batches. Total grams?
    """,
    again="[And|What about] for {b} batches?",
)
question(
    t.divide_numbers, "cooking", {"a": number(600, 1800, 60), "b": one_of(6, 8, 10, 12, 15)}, fits=whole, says="[That's|Make them|It comes to] {result} grams each.",
    asks="""
        I have {a} grams of dough for {b} [rolls|buns|flatbreads]. How many grams should each [one be|weigh]?
        [divide|portion] {a} grams of [filling|ground beef|pastry] into {b} equal [parts|pieces]
        how many grams each [serving|portion] is if {a} grams of [risotto|salmon|stew] feeds {b}
        terse: {a} g of dough, {b} pieces. Grams each?
    """,
    again="[And|What] if I make it {b}[| instead]?",
)
question(
    t.percent_of_value, "cooking", {"value": number(400, 1200, 50), "percent": percent(62, 65, 68, 70, 72, 75, 78)}, says="[You'll need|That's] {result} grams of water.",
    asks="""
        My [sourdough|pizza dough|focaccia] takes {percent} of the flour's weight in water. How many grams is that for {value} grams of flour?
        how many grams of water make {percent} hydration with {value} grams of flour
        [work out|calculate] the water for my [loaf|bread], at {percent} of {value} grams of flour
        expert: {value} g flour at {percent} hydration. How many grams of water?
    """,
    again="[And|What about] at {percent}?",
)
question(
    t.sum_numbers, "cooking", {"numbers": several(number(40, 320, 5), (3, 4))}, says="[You'll need|That's] {result} grams [in all|altogether].",
    asks="""
        My [desserts|recipes] call for {numbers} grams of [butter|sugar|cream cheese]. How many grams is that [in all|altogether]?
        [add up|total] {numbers} grams of [nuts|dried fruit|grated cheese]
        how many grams of [cocoa|honey|breadcrumbs] to buy for dishes that use {numbers} grams
        terse: {numbers} grams. Total?
    """,
)
question(
    t.subtract_numbers, "cooking", {"a": number(400, 950, 50), "b": number(115, 360, 5)}, says="[You're short by|You still need] {result} grams.",
    asks="""
        I need {a} grams of [rice|lentils|brown sugar|semolina] and [only have|am down to] {b} grams. How many grams am I short?
        how many more grams of [berries|spinach|walnuts] I need to get from {b} grams to {a}
        [work out|figure out] the shortfall if I have {b} grams of [couscous|raisins] and need {a} grams
        terse: Need {a} g, have {b} g. How many grams short?
    """,
)

# Follow-ups on the last result. Outside homework they keep its unit, whatever that is.
TOTALLED = after(t.sum_numbers, t.multiply_numbers, t.add_numbers)
question(
    t.divide_numbers, "", {"a": k.RESULT, "b": number(2, 6)}, draw={"b": even_divisor}, when=TOTALLED, weight=1.5, says=IS,
    fits=lambda c, result: carries("a")(c, result) and result > 4,
    asks="""
        divide {a} by {b}
        what {a} [is|comes to] [when it's |]divided by {b}
        What do I get if I [split|divide] {a} into {b} equal [parts|shares]?
        terse: Divide {a} by {b}.
    """,
)
question(
    t.multiply_numbers, "", {"a": k.RESULT}, fixed={"b": 2}, when=after(t.sum_numbers, t.add_numbers), fits=carries("a"), weight=0.3, says="[Doubled, it's|Twice that is|That makes] {result}.",
    asks="double {a}\nwhat twice {a} [is|would be|comes to]\nWhat [do I get|does it come to] if I double {a}?",
)
question(
    t.percent_of_value, "", {"value": k.RESULT, "percent": percent(5, 10, 15, 20, 25)}, when=TOTALLED, fits=carries("value"), says=IS,
    asks="""
        what {percent} of {value} [is|comes to|would be]
        [work out|calculate] {percent} of {value}
        [To allow a margin|For a bit of a cushion|Just for reference], how much is {percent} of {value}?
        terse: {percent} of {value}?
    """,
)
question(
    t.round_number, "", {"value": k.RESULT, "places": places(0)}, fits=rounds_alike, weight=1.5, says="[Rounded, that's|It rounds to|Call it] {result}.",
    when=after(t.convert_imperial_units, t.convert_temperature, t.percentage_of_whole, t.percent_change, t.percent_of_value, t.divide_numbers, t.sum_numbers, t.find_mean),
    asks="round {value} [off |]to {places}\nwhat {value} is to {places}\n[I don't need the decimals|I only need a ballpark|A round figure will do]. What's {value} to {places}?",
)
question(
    t.round_number, "", {"value": k.RESULT, "places": places(1)}, fits=rounds_alike, weight=2, says="[Rounded, that's|It rounds to|That becomes] {result}.",
    when=lambda c: set(c.done) <= set(domain.tools) and after(t.square_root, t.logarithm, t.find_mean, t.standard_deviation, t.percentage_of_whole, t.percent_change, t.convert_imperial_units)(c),
    asks="round {value} [off |]to {places}\nwhat {value} is to {places}\n[How would I write|What's] {value} to {places}?",
)
for step, other, asks in (
    (t.add_numbers, number(12, 480), "add {b} to {a}\nwhat {a} plus {b} [is|makes]\nThe next step adds {b} to {a}. What does it [give|come to]?"),
    (t.subtract_numbers, number(12, 480), "subtract {b} from {a}\nwhat {a} minus {b} [is|leaves]\nThe next part says to take {b} away from {a}. What's the answer?"),
    (t.multiply_numbers, number(3, 16), "multiply {a} by {b}\nwhat {a} times {b} [is|comes to]\nThe second half of the problem multiplies {a} by {b}. What does it [give|come to]?"),
):
    question(step, "", {"a": k.RESULT, "b": other}, when=in_algebra, fits=carries("a"), weight=0.7, asks=asks, says=IS)
question(
    t.square_root, "", {"value": k.RESULT}, when=in_algebra, fits=lambda c, _: exact(c.args["value"], 0), weight=0.7, says="Its square root is {result}.",
    asks="[take|find] the square root of {value}\nwhat the square root of {value} is\nThe follow-up asks for the square root of {value}. What is it?",
)
question(
    t.raise_to_power, "", {"base": k.RESULT}, fixed={"exponent": 2}, when=in_algebra, fits=carries("base"), weight=0.7, says="Squared, that's {result}.",
    asks="square {base}\nwhat {base} [is|comes to] when it's squared\nWhat do I get if I square {base}?",
)
question(
    t.absolute_value, "", {"value": k.RESULT}, when=after(t.subtract_numbers), fits=lambda c, _: c.args["value"] < 0, weight=3, says="Its absolute value is {result}.",
    asks="[take|find] the absolute value of {value}\nwhat the absolute value of {value} is\nHow far from zero is {value}?",
)

# Bridges: values from another domain, worded to suit any sum of money or any series.
question(
    t.percent_of_value, "", {"value": AMOUNT, "percent": percent(5, 8, 10, 12, 15, 20, 25, 30, 40)}, weight=2, says="[That's|That comes to|It works out to] ${result}.",
    asks="""
        what {percent} of {value} [is|comes to|would be|works out to]
        [work out|calculate|figure out] {percent} of {value}
        [What's|How much is|What would be] {percent} of {value}[|, in dollars]?
        terse: {percent} of {value}?
        chatty: I'm [hopeless|terrible|no good] at percentages. What's {percent} of {value}?
        formal: [determine|compute] the amount that represents {percent} of {value}
    """,
    again="[And|What about|How about] {percent}[| instead]?",
)
question(
    t.divide_numbers, "", {"a": AMOUNT, "b": count(2, 6)}, weight=1.5, fits=lambda c, _: c.args["a"] >= 200, says="[That's|It comes to|It works out to] ${result} each.",
    asks="""
        [work out|calculate|figure out] what {a} [comes to|would be] split {b} ways
        what {a} [comes to|works out to|would be] [per person|each] if {b} of us [split|shared] it [evenly|equally]
        If {a} were [split|divided|shared] {b} ways, how much would each [part|portion] be?
        how much each part is if {a} gets [split|divided] {b} ways
        terse: What's {a} split {b} ways?
    """,
    again="[And|What about] {b} ways?",
)
question(
    t.multiply_numbers, "", {"a": AMOUNT, "b": number(3, 24)}, weight=1.5, fits=lambda c, _: c.args["a"] < 1000, says=COSTS,
    draw={"b": lambda c: c.rng.randint(3, 24 if c.args["a"] < 200 else 6)},
    asks="""
        what {b} times {a} [is|comes to|would be]
        multiply {a} by {b}
        [What's|How much is] {a} [times|multiplied by] {b}?
        chatty: My mental math is [shot|awful|not what it was]. What's {b} times {a}?
        terse: {a} times {b}?
    """,
    again="[And|What about] times {b}?",
)
question(
    t.add_numbers, "", {"a": AMOUNT, "b": money(5, 90, 5)}, says=COSTS, draw={"b": lambda c: share_of("a", 0.05, 0.3, 5 if c.args["a"] < 2000 else 50)(c)},
    asks="""
        what {a} [comes to|would be] with [another|an extra] {b} on top
        [work out|calculate] {a} plus {b}
        [What's|How much is] {a} plus {b}?
        terse: {a} plus {b}?
    """,
)
question(
    t.subtract_numbers, "", {"a": AMOUNT, "b": money(5, 90, 5)}, says="[That would leave|That comes to|It would be] ${result}.", fits=lambda c, result: result > 0,
    draw={"b": lambda c: share_of("a", 0.05, 0.4, 5 if c.args["a"] < 2000 else 50)(c)},
    asks="""
        what {a} would be if it were {b} [less|lower]
        [work out|calculate] {a} minus {b}
        [What's|How much is] {a} minus {b}?
        terse: {a} minus {b}?
    """,
)
question(
    t.percentage_of_whole, "", {"part": AMOUNT, "whole": money(500, 5000, 100)}, says="[That's|It comes to|It makes up] {result}% of {whole}.",
    draw={"whole": lambda c: share_of("part", 1.5, 6, 50 if c.args["part"] < 300 else 500 if c.args["part"] < 5000 else 5000)(c)},
    asks="""
        what [percent|percentage] of {whole} {part} [is|makes up|amounts to]
        [express|work out] {part} as a percentage of {whole}
        [I have a figure of {whole} in mind|My benchmark is {whole}]. What [percent|percentage] of it is {part}?
        terse: {part} as a percent of {whole}?
    """,
)
question(
    t.round_number, "", {"value": AMOUNT}, fixed={"places": 0}, fits=rounds_alike, weight=0.5, says="To the nearest dollar, that's ${result}.",
    asks="what {value} is to the nearest dollar\nround {value} [off |]to the nearest dollar\nWhat's {value} rounded to the nearest dollar?",
)
question(
    t.find_mean, "", {"numbers": SERIES}, weight=2.5, says="[The average is|They average|The mean comes to] {result}.",
    asks="""
        the [average|mean] of {numbers}
        what {numbers} [average out to|come to on average]
        [work out|calculate|find|take] the [average|mean] of {numbers}
        What's the [average|mean] of {numbers}?
        terse: Average of {numbers}?
    """,
)
question(
    t.sum_numbers, "", {"numbers": SERIES}, fits=worth_totalling, says="[They add up to|The total is|Together they come to] {result}.",
    asks="""
        [add up|total|total up] {numbers}
        what {numbers} [add up to|come to altogether|total]
        What do I get if I add [up|together] {numbers}?
        terse: Sum of {numbers}?
    """,
)
question(
    t.find_median, "", {"numbers": SERIES}, fits=lambda c, _: len(c.args["numbers"]) > 2, says="The median is {result}.",
    asks="the median of {numbers}\nwhat the median of {numbers} is\n[find|work out] the median of {numbers}\nWhat's the median of {numbers}?",
)
for tool, most in ((t.find_minimum, "[lowest|smallest]"), (t.find_maximum, "[highest|largest]")):
    question(
        tool, "", {"numbers": SERIES}, fits=lambda c, _: len(c.args["numbers"]) > 2, weight=0.6, says=f"The {most} is {{result}}.",
        asks=f"what the {most} figure is among {{numbers}}\n[find|pick out] the {most} number among {{numbers}}\nOut of {{numbers}}, what's the {most} figure?",
    )
question(
    t.standard_deviation, "", {"numbers": SERIES, "kind": k.DEVIATION}, fits=lambda c, _: len(c.args["numbers"]) > 2, weight=0.6, says="The {kind} standard deviation is {result}.",
    asks="""
        [calculate|work out] the {kind} standard deviation of {numbers}
        what the {kind} standard deviation of {numbers} is
        How [spread out|scattered] are {numbers}? I [want|mean] the {kind} standard deviation.
        expert: [compute|run] the {kind} standard deviation over {numbers}
    """,
)
for shared, from_unit, to_unit, word in ((MILES, "mi", "km", "kilometers"), (GALLONS, "gal", "l", "liters")):
    question(
        t.convert_imperial_units, "", {"value": shared}, fixed={"from_unit": from_unit, "to_unit": to_unit}, weight=3, says=f"[That's|It comes to|It works out to] {{result}} {word}.",
        asks=f"""
            what {{value}} [is|comes to|works out to|would be] in {word}
            [convert {{value}} to|put {{value}} in|give me {{value}} in] {word}
            [What's|How much is] {{value}} in {word}?
            chatty: Just out of curiosity, what would {{value}} be in {word}?
            terse: {{value}} in {word}?
        """,
        why="[I grew up with the metric system|I still think in metric|American units mean nothing to me].",
    )
question(
    t.convert_temperature, "", {"degrees": FAHRENHEIT}, fixed={"from_scale": "fahrenheit", "to_scale": "celsius"}, weight=3, says="[That's|It comes to|It works out to] {result} °C.",
    asks="""
        what {degrees} [is|comes to|would be] in Celsius
        [convert {degrees} to|give me {degrees} in] Celsius
        What's {degrees} in [degrees |]Celsius?
        terse: {degrees} in Celsius?
    """,
    why="[I never got used to Fahrenheit|Fahrenheit means nothing to me|I grew up with Celsius].",
)
# fmt: on
