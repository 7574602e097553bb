"""What customers ask of a shop, and what its agent says back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from turnsmith.api_codebase.retail import corpus
from turnsmith.api_codebase.retail import tools as t
from turnsmith.api_codebase.retail.policy import CHANGES, CLAIMS
from turnsmith.api_codebase.retail.state import Order, Shop, Variant
from turnsmith.api_codebase.retail.tools import domain
from turnsmith.kit import Draw, Find, Kind, Request, before

Context = Draw[Shop]


def own(c: Context, order: Order) -> bool:
    return order.customer_id == c.state.user.customer_id


def awaited(c: Context, order: Order) -> bool:
    return own(c, order) and order.status in ("pending", "shipped")


def received(c: Context, order: Order) -> bool:
    return own(c, order) and order.status == "delivered" and order.claim != "returned"


def sibling(c: Context, variant: Variant) -> bool:
    order = c.records["order_id"]
    return bool(variant.product == order.product and variant.option != order.option)


def sized(stage: Callable[[Context, Order], bool]) -> Callable[[Context, Order], bool]:
    return lambda c, order: stage(c, order) and order.option not in corpus.COLORS


def changes(*requests: Request[Shop]) -> Iterator[Request[Shop]]:
    """Each change for a pending order, and for a shipped one, about which nobody asks again once refused."""

    def among(request: Request[Shop], status: str) -> dict[str, Callable[[Context, Any], object]]:
        fits = request.only["order_id"]
        return {**request.only, "order_id": lambda c, order: order.status == status and fits(c, order)}

    for request in requests:
        yield replace(request, only=among(request, "pending"))
        yield replace(request, only=among(request, "shipped"), weight=request.weight / 8, dismisses=True, every={})


def other_product(c: Context) -> int:
    return c.rng.choice([one for one in c.state.variants if one.product != c.records["order_id"].product]).variant_id


PENDING = {"order_id": Find("list_shopper_orders", "all [my|of my] pending orders", where={"status": "pending"})}
CATALOG_NUMBER = Kind("item number", draw=other_product, say="item [#|number |]{}")
RELATIVE = "[sister|brother|mother|father|daughter|son|cousin]"
CANCELS = "cancel order {order_id}, the {option} {product}, and refund {price} to your {payment}"
CANCELLED = "Order {order_id} is cancelled, and {price} [is going|will go] back to your {payment}."
REDIRECTS = "send order {order_id}, the {order_id.option} {order_id.product}, to {address}"
REDIRECTED = "Order {order_id} [will now go to|is now addressed to|will be delivered to] {address}."
CHANGES_ITEM = "change order {order_id} to the {option} {product} at {price}"
CHANGED_ITEM = "Order {order_id} is now for the {option} {product}, at {price}."
RETURNS = "start a return for order {order_id}, the {option} {product}, and refund {price} to your {payment}"
RETURNED = "[The return of order {order_id} is under way|I've started the return of your {product}], and {price} will go back to your {payment}."
EXCHANGES = "exchange the item in order {order_id} for the {option} {product} at {price}"
EXCHANGED = (
    "[The exchange is set up|I've arranged the exchange]: we'll send you the {option} {product} for order {order_id}."
)

domain.topic(
    "orders on the way",
    """
    I [placed|put in] [a few|some|a couple of] orders with you [recently|the other day|not long ago] and [need some help|have some things to sort out|want to go over them].
    I [did some shopping|went on a bit of a spree|bought a few things] [on your site|in your app|from your store] [recently|the other night|a few days ago].
    I'm [still waiting on|expecting|keeping an eye out for] [a few|a couple of|some] [packages|deliveries|parcels] from you.
    I [was in a rush|was half asleep|wasn't paying much attention] when I [checked out|last ordered|did my shopping], so I'm [going back over|double-checking] things.
    [Your website|The app|My order page] [keeps freezing|won't load|keeps logging me out], so I'm [trying the chat|asking here|coming to you] instead.
""",
)
domain.topic(
    "past deliveries",
    """
    I've [finally|just] [unpacked|opened|gone through] the [boxes|packages|parcels] you sent, and [I have a few things to raise|I need some help|I'm not entirely happy].
    I've had [a few|several|some] deliveries from you [lately|in the last couple of months], and [not all went well|it's been a mixed bag|there are some loose ends].
    I'm [following up on|getting in touch about|writing about] [some things I bought|a few past purchases|some orders that have arrived].
    I [usually love|normally have no trouble with|often order from] your [shop|store], but [my last few orders were hit and miss|lately I've had less luck].
    I've been [meaning|trying to find time] to [contact you|get in touch|write in] about [my recent purchases|what you delivered|some past orders].
""",
)
domain.topic(
    "account",
    """
    I'm [tidying up|going through|checking over] my [online accounts|shopping accounts|account with you] [today|this week|while I have a minute].
    It's been [a while|ages|months] since I [looked at|reviewed|checked] my [account details|profile|settings].
    I [can't get into|am having trouble with|can't find my way around] the account page on [my phone|your site|the app].
    I have [a few|some|a couple of] [things to sort out on|loose ends on|bits of housekeeping for] my account.
    I [shop with you|order from you|use your store] [a lot|fairly often|all the time] and want [my details in order|to keep my account straight].
""",
)
WAITING, PAST, ACCOUNT = "orders on the way", "past deliveries", "account"

domain.add(
    Request(
        t.identify_shopper_by_email, topics=[ACCOUNT], weight=0.5, when=lambda c: c.state.caller is None and not c.done,
        asks="""
            [find|pull up|look up] my account [under|with the email] {email}
            My [email|email address] is {email}. Can you [find|pull up|locate] my account?
            I [signed up|registered] with {email}. Do you [see|have] my account?
            terse: Account: {email}. Pull it up.
        """,
        offer="""
            [My email is|My account is under|The email on my account is|I signed up with|You'll find me under|I'm registered as] {email}.
        """,
        says="[Thanks|Thank you], {name}. I [have your account here|have found your account].",
    ),
    Request(
        t.identify_shopper_by_name, topics=[WAITING, PAST, ACCOUNT], weight=0.5, when=lambda c: c.state.caller is None and not c.done,
        asks="""
            [find|pull up|look up] my account under the name {name}, [postal|zip] code {postal_code}
            I [can't remember|forget|am not sure] which email I used. I'm {name}, [postal|zip] code {postal_code}. Can you find my account?
            [This is|My name is] {name}, and my [postal|zip] code is {postal_code}. Could you [bring up|locate] my account?
            terse: Name {name}, zip {postal_code}. Find my account.
        """,
        offer="[I'm|My name is|This is] {name}, [zip code|postal code|and my zip code is] {postal_code}.",
        says="[Thanks|Thank you], {name}. I [have your account here|have found your account].",
    ),
    Request(
        t.get_shopper_profile, topics=[ACCOUNT], answer="tier", when=before("issue_late_delivery_credit"),
        asks="""
            [which|what] membership [tier|level] I'm [on|at]
            my [current |]membership [tier|level]
            [What|Which] [tier|level] is my membership[| these days| at the moment]?
            [check|look up] my membership [tier|level]
        """,
        says="You're a {tier} member.",
    ),
    Request(
        t.get_shopper_profile, topics=[ACCOUNT, PAST], weight=0.6, answer="store_credit",
        when=lambda c: c.state.user.store_credit,
        asks="""
            how much store credit I [have|have left|can spend]
            my [current |]store credit balance
            How much store credit is [on|sitting in|left on] my account?
            terse: Store credit balance?
        """,
        says="You have {store_credit} in store credit.",
    ),
    Request(
        t.get_shopper_profile, topics=[ACCOUNT], shows="address", when=before("change_profile_address", "change_order_address"),
        asks="""
            [which|what] address [is on my profile|you have on my profile|is saved on my account]
            the address [on my profile|saved on my account]
            What address does my [profile|account] [show|list][| at the moment]?
            [check|read me] the address on my profile
        """,
        says="Your profile [has|shows] {address}.",
    ),
    Request(
        t.list_payment_methods, topics=[ACCOUNT], shows="methods.brand", when=before("change_order_payment"),
        asks="""
            [which|what] payment methods [I have saved|are on my account|you have on file for me]
            a list of my saved payment methods
            [list|show me|go over] the payment methods [on my account|I've saved with you]
            What [ways to pay|payment options] do I have [saved|on file]?
        """,
        each="your {brand}", says="[We have|I can see] {methods} on file.",
    ),
    Request(
        t.list_shopper_orders, topics=[WAITING, PAST, ACCOUNT], shows="orders.order_id",
        when=lambda c: all(tool.startswith(("identify", "get_shopper")) for tool in c.done),
        asks="""
            [list|show me|pull up|run through] [all my orders|my orders|everything I've ordered]
            [what|which] orders [are on my account|I've placed with you]
            [a list|a rundown|an overview] of my orders
            What have I [ordered|bought] from you [so far|to date]?
        """,
        each="- {order_id}: {option} {product}, {status}", says="[Here are your orders|These are on your account]: {orders}",
    ),
    Request(
        t.get_store_order, topics=[WAITING], weight=1.5, answer="promised_on", only={"order_id": awaited},
        asks="""
            what date {order_id} is [due|supposed|expected] to [arrive|get here|be delivered]
            the [promised|expected] delivery date [for|of] {order_id}
            [By what date|On what date] should [{order_id}|it] [arrive|reach me|turn up]?
            terse: Delivery date for {order_id}?
        """,
        why="I [need to make sure someone's home|am planning my week|don't want a box left out in the rain].",
        says="Your {option} {product} is [due|promised] by {promised_on}.",
    ),
    Request(
        t.get_store_order, topics=[PAST], answer="delivered_on", only={"order_id": received},
        when=before(*CLAIMS, "issue_late_delivery_credit"),
        asks="""
            what date {order_id} [was delivered|arrived|got here]
            the date [on which |]{order_id} was delivered
            On what date did [{order_id}|it] [arrive|get delivered], according to your records?
            [check|look up] the date {order_id} arrived
        """,
        says="Your {option} {product} [was delivered|arrived] on {delivered_on}.",
    ),
    Request(
        t.get_store_order, topics=[WAITING, PAST], weight=0.6, answer="price",
        only={"order_id": lambda c, order: awaited(c, order) or received(c, order)},
        asks="""
            how much I [paid|was charged] for [{order_id}|it]
            the [amount|total] I [paid|was charged] for {order_id}
            [What|How much] did {order_id} [cost me|come to]?
            [check|look up] what you charged me for {order_id}
        """,
        why="I'm [going over my statement|updating my budget|sorting out my receipts].",
        says="The {option} {product} [came to|cost] {price}.",
    ),
    Request(
        t.list_product_types, topics=[ACCOUNT], weight=0.4, answer="products", when=before("list_product_variants", "list_shopper_orders"),
        asks="""
            [what|which] products you [sell|carry|offer] [at the moment|right now|these days]
            a list of the products you [sell|carry]
            What [kinds|types] of products are in your [catalog|range]?
            [list|name] the products in your catalog
        """,
        why="I [may order again soon|am looking for gift ideas|feel like treating myself].",
        says="Our range is the {products}.",
    ),
    Request(
        t.list_product_variants, topics=[WAITING, PAST], weight=0.6, shows="variants.option",
        when=lambda c: not c.done,
        asks="""
            [what|which] [versions|options] [the|your] {product} comes in
            a list of the [versions|options] you have for the {product}
            [list|show me] the different versions of [the|your] {product}
            What [choices|options] are there for the {product}?
        """,
        each="- {option}: {price}", says="[Here are the options for the {product}|The {product} comes in these versions]: {variants}",
    ),
    Request(
        t.get_product_variant, topics=[ACCOUNT], weight=0.4, answer="price", dismisses=True,
        kinds={"variant_id": Kind("item number", draw=lambda c: c.rng.choice(c.state.variants).variant_id, say="item [#|number |]{}")},
        asks="""
            [what|how much] {variant_id} [costs|sells for] [now|today|at the moment]
            the [current |]price of {variant_id}
            How much [is|are you charging for] {variant_id}?
            [check|look up] the price of {variant_id}
        """,
        why="I [saw something I liked in your catalog|am thinking about a gift|jotted down a number from your flyer].",
        says="That's the {option} {product}, at {price}.",
    ),
    *(
        Request(
            t.cancel_store_order, topics=[WAITING], weight=0.6, fixed={"reason": reason}, only={"order_id": awaited}, every=PENDING,
            dismisses=True, reverses=CHANGES[1:],
            asks=f"""
                [cancel {{order_id}}|call off {{order_id}}|cancel it|call it off], [since|as|because] {words}
                I [want|need|would like|have decided] to cancel [{{order_id}}|it][, as| because|, since] {words}.
                [Please cancel|Can I ask you to cancel|I'm asking you to cancel] {{order_id}}. [The reason is that|The thing is,|Truth is,] {words}.
                Is it too late to cancel {{order_id}}? [If not, please do|I'd like to if I can], [as|because] {words}.
                terse: Cancel {{order_id}}. Reason: {words}.
                formal: I wish to cancel {{order_id}}, on the grounds that {words}.
            """,
            confirms=CANCELS, says=CANCELLED,
        )
        for reason, words in corpus.REASONS.items()
    ),
    Request(
        t.cancel_store_order, topics=[WAITING], weight=0.35, dismisses=True, fixed={"reason": "ordered_by_mistake"},
        only={"order_id": lambda c, order: not own(c, order)},
        asks=f"""
            My {RELATIVE} placed {{order_id}} by [mistake|accident] and asked me to [sort it out|deal with it]. [Can you cancel it?|Please cancel it.]
            cancel {{order_id}}, which my {RELATIVE} placed by [mistake|accident]
            I [want|need] to cancel {{order_id}} for my {RELATIVE}, who ordered by [mistake|accident].
            terse: Cancel {{order_id}}. My {RELATIVE} placed it by mistake.
        """,
        confirms=CANCELS, says=CANCELLED,
    ),
    *changes(
        Request(
            t.change_order_address, topics=[WAITING], weight=2, only={"order_id": awaited}, every=PENDING,
            asks="""
                [send|ship|deliver] [{order_id}|it] to {address} instead
                [change|switch|update] the [delivery|shipping] address [on|for] {order_id} to {address}
                [redirect|reroute] [{order_id}|it] to {address}
                I [need|want|would like] {order_id} [sent|delivered|shipped] to {address} instead.
                Can {order_id} go to {address} instead?
                terse: New delivery address for {order_id}: {address}.
            """,
            why="[I won't be there to sign|Nobody will be in|Packages keep going missing|There's building work going on] at the [current|original] delivery address.\nI [picked|chose|entered] the wrong address at checkout.",
            confirms=REDIRECTS, says=REDIRECTED,
        ),
        Request(
            t.change_order_payment, topics=[WAITING, ACCOUNT], weight=1, only={"order_id": awaited}, every=PENDING,
            asks="""
                [charge|bill] [{order_id}|it] to {method_id} instead
                [switch|change|move] the payment [for|on] {order_id} to {method_id}
                I'd [rather|prefer to|like to] pay for [{order_id}|it] with {method_id}. [Can you switch that?|Please make the change.]
                Can {order_id} go on {method_id} instead?
                expert: Rebill {order_id} to {method_id}.
            """,
            why="I [picked|clicked|used] the wrong [payment method|way to pay] at checkout.\nI'm [trying to keep my spending in one place|juggling a few bills this month|moving some expenses around].",
            confirms="move the {price} charge for order {order_id}, the {option} {product}, to your {payment}",
            says="Order {order_id} is now [charged|billed] to your {payment}.",
        ),
        Request(
            t.change_order_variant, topics=[WAITING], weight=1.5, only={"order_id": awaited, "variant_id": sibling},
            asks="""
                [change|switch] [{order_id}|it] to {variant_id}[| before it gets here]
                I'd [rather have|prefer] {variant_id}. Can you [change|update] {order_id}?
                Is there still time to [change|switch] [{order_id}|it] to {variant_id}? [If so, please do|I'd like that].
                I [meant to pick|should have chosen] {variant_id}, so please [change|correct] {order_id}.
                formal: I should like {order_id} amended to {variant_id}.
            """,
            why="I [clicked the wrong option|chose too quickly|had another look at the photos].",
            confirms=CHANGES_ITEM, says=CHANGED_ITEM,
        ),
        Request(
            t.change_order_variant, topics=[WAITING], only={"order_id": sized(awaited), "variant_id": sibling},
            asks="""
                [change|switch] [{order_id}|it] to {variant_id}[| before it gets here]
                I [picked|chose] the wrong size. Can you [change|switch] {order_id} to {variant_id}?
                I've [checked the measurements|read the size guide], and I need {order_id} changed to {variant_id}.
                terse: Change {order_id} to {variant_id}.
            """,
            confirms=CHANGES_ITEM, says=CHANGED_ITEM,
        ),
    ),
    Request(
        t.change_profile_address, topics=[ACCOUNT], weight=1,
        asks="""
            [change|update|set] the address on my [profile|account] to {address}
            [save|put] {address} as [my profile address|the address on my account]
            My profile should [show|list] {address} from now on. [Can you update it?|Please change it.]
            terse: New profile address: {address}.
            formal: I wish to have the address on my profile changed to {address}.
        """,
        why="[I'm moving|We're moving house|My lease is up] [soon|next month|in a few weeks].\nThe address you have for me [is out of date|won't be right for much longer].",
        confirms="change the address on your profile to {address}",
        says="Your profile [now has|now shows] {address}.",
    ),
    Request(
        t.return_store_order, topics=[PAST], weight=3, only={"order_id": received}, dismisses=True,
        asks="""
            [start|set up|arrange|open] a return for [{order_id}|it]
            I [want|need|would like|have decided] to [return|send back] {order_id}[| for a refund| and get my money back].
            Can I [return|send back] {order_id}? [If so, please set that up|I'd like a refund].
            take back {order_id} and refund me
            terse: Returning {order_id}. Refund, please.
            chatty: I [really wanted to love|had high hopes for] {order_id}, but it's not for me. Can you set up a return?
        """,
        why="One of my purchases [isn't what I expected|let me down|looked better in the photos].\nI [have too much stuff as it is|bought more than I have room for|overspent and need to cut back].",
        confirms=RETURNS, says=RETURNED,
    ),
    Request(
        t.return_store_order, topics=[PAST], weight=2, only={"order_id": received}, dismisses=True,
        asks="""
            [start|set up|arrange] a return for [{order_id}|it], with the refund going to {refund_to}
            I [want|would like] to [return|send back] {order_id} and have the money [put on|sent to] {refund_to}.
            take back {order_id} and refund {refund_to}
            terse: Return {order_id}, refund to {refund_to}.
        """,
        confirms=RETURNS, says=RETURNED,
    ),
    Request(
        t.exchange_store_order, topics=[PAST], weight=2, only={"order_id": received, "variant_id": sibling}, dismisses=True,
        asks="""
            [exchange|swap] [{order_id}|it] for {variant_id}
            I [want|would like|am hoping] to [exchange|swap|trade in] {order_id} for {variant_id}.
            Can I send back {order_id} and get {variant_id} [instead|in exchange]?
            [set up|arrange] an exchange of {order_id} for {variant_id}
            terse: Exchange {order_id} for {variant_id}.
        """,
        why="[One thing you sent|One of my purchases|Something I bought] [isn't quite right|doesn't suit me|isn't what I pictured].",
        confirms=EXCHANGES, says=EXCHANGED,
    ),
    Request(
        t.exchange_store_order, topics=[PAST], weight=1.5, only={"order_id": sized(received), "variant_id": sibling}, dismisses=True,
        asks="""
            [exchange|swap] [{order_id}|it] for {variant_id}
            The size [is wrong|didn't work out] on {order_id}. Can I [exchange|swap] it for {variant_id}?
            I [misjudged|guessed wrong on] the size, so I'd like to exchange {order_id} for {variant_id}.
            terse: Wrong size. Exchange {order_id} for {variant_id}.
        """,
        confirms=EXCHANGES, says=EXCHANGED,
    ),
    Request(
        t.exchange_store_order, topics=[PAST], weight=1.5, only={"order_id": received}, dismisses=True,
        kinds={"variant_id": CATALOG_NUMBER},
        asks="""
            [exchange|swap] [{order_id}|it] for {variant_id}
            I [spotted|saw|came across] {variant_id} [on your site|in your catalog]. Can I have that in exchange for {order_id}?
            I'd like to [trade in|exchange] {order_id} for {variant_id}.
            terse: Exchange {order_id} for {variant_id}.
        """,
        confirms=EXCHANGES, says=EXCHANGED,
    ),
    Request(
        t.issue_late_delivery_credit, topics=[PAST], weight=2, only={"order_id": received},
        asks="""
            [give me|issue] a [goodwill|store] credit for the [late|slow] delivery of {order_id}
            I [think|believe|am fairly sure] [{order_id}|it] [arrived|came|showed up] late. Can I [get|have] a credit for that?
            I [had a long wait|waited ages] for {order_id}, and I'd like [a goodwill credit|some store credit] for the delay.
            credit my account for the delay on {order_id}
            terse: Late delivery on {order_id}. I want a credit.
            formal: I wish to request a goodwill credit, as I believe {order_id} was delivered late.
        """,
        confirms="add a {amount} goodwill credit to your account for the late delivery of order {order_id}",
        says="[I'm sorry it was late|Sorry about the delay]. I've added {amount}, which brings your store credit to {store_credit}.",
    ),
    Request(
        t.transfer_to_store_staff, topics=[WAITING, PAST, ACCOUNT], weight=0.6, last=True,
        asks="""
            There's a charge from you on my [statement|card|bank account] that I [don't recognize|never made], and I [want|need] to dispute it.
            I [want|would like|have decided] to [close|shut down] my account [for good|permanently|altogether].
            I need a wholesale quote for [my business|our office|a school|my shop], [about|around|at least] [200|350|500] units.
            Something I bought from you [has a sharp edge that cut my hand|gave off fumes that made me ill|broke apart and hurt my child]. I [want|need] to report it.
            [close|permanently close] my account with you
        """,
        says="[That's something our store staff handle|Our store staff will take care of that], so I'm transferring you to them now.",
    ),
)  # fmt: skip
