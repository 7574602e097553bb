"""What people ask of a brokerage, and what the assistant says back."""

from typing import Any

from turnsmith.api_codebase.trading import kinds as k
from turnsmith.api_codebase.trading import tools as t
from turnsmith.api_codebase.trading.state import Brokerage
from turnsmith.api_codebase.trading.tools import domain
from turnsmith.kit import AMOUNT, REFERENCE, SERIES, Draw, Fallback, Find, If, Kind, Money, Request

Context = Draw[Brokerage]
TRIGGER = Money(
    "alert price",
    question="At what price should the alert go off?",
    called=[*k.PRICE.called, "threshold", "how low", "how high", "how far"],
)


def near(price: float, c: Context, low: float, high: float) -> float:
    """A price that a person would name, within some fractions of another."""
    step = c.rng.choice((0.25, 0.5, 1.0))
    return round(price * c.rng.uniform(low, high) / step) * step


def owned(c: Context, stock: Any) -> int:
    return sum(holding.shares for holding in c.state.holdings if holding.symbol == stock.symbol)


def new_limit(c: Context) -> float:
    order = c.records["order_id"]
    return near(order.limit, c, 1.01, 1.04) if order.side == "buy" else near(order.limit, c, 0.96, 0.99)


domain.topic(
    "research",
    """
    I'm [looking for|hunting for|trying to find] [somewhere to put a bit of money|my next investment|something new to invest in].
    [A friend|My brother-in-law|A colleague|My neighbor|A podcast host] [keeps going on about|got me thinking about|won't stop talking about] [the market|stocks|investing].
    I've [been reading|spent the morning reading|just finished reading] [earnings reports|the business pages|analyst notes].
    [My bonus|A tax refund|Some spare money|A small inheritance] [just came through|is sitting idle|needs a home].
    My investment club meets [tonight|tomorrow|this week] and I [haven't prepared|want to come with ideas|owe them a pick].
""",
)
domain.topic(
    "orders",
    """
    I'm [tidying up|going through|sorting out|reviewing] [my orders|my recent trades|what I've got on the books] [today|this afternoon|before the close].
    I've [lost track of|been neglecting|not kept up with] my [orders|trades] [lately|this month|since the holidays].
    The market's been [jumpy|all over the place|choppy|wild] [this week|lately|all morning], so I'm [rethinking|double-checking] a few [orders|trades].
    My [accountant|adviser|partner] [asked about|wants an update on|has questions about] my [trading|recent orders].
""",
)
domain.topic(
    "portfolio",
    """
    [It's time for|I'm doing|I'm overdue for] my [monthly|quarterly|yearly] [portfolio review|rebalance|money check-up].
    I'm [seeing|meeting|calling] my [financial adviser|accountant|planner] [tomorrow|later today|next week].
    I'm [working out|trying to figure out|taking stock of] [where my money stands|how my investments look|what I can afford this year].
    We're [saving for|budgeting for|planning] [a new roof|a wedding|a house deposit|a kitchen remodel], so I'm [going over|looking at] the brokerage account.
""",
)

domain.share(AMOUNT, k.PRICE, "[that share price|that price]")
domain.share(AMOUNT, k.BALANCE, "[that cash balance|that balance]")
domain.share(AMOUNT, k.WORTH, "that market value")
domain.share(AMOUNT, k.TOTAL, "[that order's total|the total of that order]")
domain.share(SERIES, k.PRICE, "[those share prices|those prices|the prices you've given me]")
domain.share(SERIES, Find("get_watchlist", "the [share|stock] prices on my watchlist", field="stocks.price"))
domain.share(
    SERIES, Find("list_holdings", "the [market|dollar] values of my [holdings|positions]", field="holdings.value")
)
domain.share(REFERENCE, k.ORDER, "[that order's number|the number of that order]")

domain.add(
    Request(
        t.trading_sign_in, topics=["orders", "portfolio"], when=lambda c: not c.state.signed_in,
        asks="""
            [sign|log] me [in to|into] [my brokerage account|the brokerage|my trading account] as {username} with [the |]password {password}
            get me into my [trading|brokerage] account with [the |]username {username} and password {password}
            My [brokerage|trading] login is {username} and the password is {password}. [Sign me in|Log me on|Get me in].
            terse: [Brokerage|Trading] login: {username} / {password}. Sign in.
        """,
        offer="""
            [If you need to sign in|In case it asks|If I'm logged out|Should the brokerage want a login], [I'm|my username is|use] {username} [with|and the] password {password}.
            My [brokerage|trading] [username|login] is {username}, password {password}.
        """,
        says="You're [signed|logged] in to the brokerage[| now].",
    ),
    Request(
        t.trading_sign_out, topics=["orders", "portfolio"], last=True, weight=2, when=lambda c: c.state.signed_in,
        asks="[sign|log] me out of [the brokerage|my trading account|my brokerage account]\n[end|close] my [trading|brokerage] session",
        why="[That's everything for today|I'm on a shared computer|I'm about to hand this laptop back|I'm done trading for now].",
        says="You're [signed|logged] out of the brokerage.",
    ),
    Request(
        t.trading_session, topics=["orders", "portfolio"], weight=0.5, when=lambda c: not c.done, shows="signed_in",
        asks="whether I'm [still |currently |][signed|logged] in to [the brokerage|my trading account]\nIs my [brokerage|trading] session [still active|open|still alive]?",
        says=lambda result: "Yes, you're signed in." if result["signed_in"] else "No, you're signed out at the moment.",
    ),
    Request(
        t.get_market_time, topics=["research", "orders"], weight=0.5, when=lambda c: len(c.done) < 2, answer="time",
        asks="what time it is [at|on] the exchange\nWhat [time does the exchange clock show|does the market clock say] [right now|at the moment]?\nthe current [exchange|market] time",
        why="I [don't want to miss|always misjudge|need to act before] the close.",
        says="It's {time} at the exchange, which closes at {closes_at}.",
    ),
    Request(
        t.find_symbol, topics=["research"], answer="matches.symbol", when=lambda c: len(c.done) < 2,
        draw={"name": lambda c: c.rng.choice(c.state.stocks).company},
        kinds={"name": Kind("company name")},
        asks="""
            what [ticker|symbol] {name} [trades under|is listed under|goes by]
            the [ticker|stock symbol|ticker symbol] for {name}
            What's {name}[ listed as| called on the exchange]? I [need|want] the ticker.
            terse: {name} ticker?
        """,
        each="{company} trades as {symbol}", says="{matches}.",
    ),
    Request(
        t.get_quote, topics=["research", "portfolio"], weight=3, answer="price",
        asks="""
            what [{symbol}|it] is trading at [right now|today]
            how much [a|one|a single] share of {symbol} [costs|goes for|would set me back] [today|right now|these days]
            [What's|What is] [{symbol}|it] [going for|trading at|priced at|worth per share][| now| today]?
            the [latest|current|live] [share price|price|quote] [for|on] {symbol}
            [look up|check|pull up] the [share |stock |]price of {symbol}
            terse: Price [on|of] {symbol}?
            expert: [Where's|What's] the last [print|trade] on {symbol}?
            chatty: I can't stop thinking about {symbol}. What's a share [going for|cost these days]?
        """,
        again="[And|What about|How about|And how about] {symbol}?",
        says="{company} ({symbol}) is [trading at|at|currently at] {price}[| a share].",
        notes={
            "news": "{company} is [at|trading at|sitting at] {price} [today|right now]. [Thoughts?|Worth a look?|Still interested?|Told you so.]\n[Have you seen|Take a look at|Keep an eye on] {company}, it's {price} a share",
            "post": "{company} at {price}. [Bargain or trap?|Watching this one closely.|Who else is tempted?]",
            "trouble": "[Stale|Lagging|Mismatched] quote for {symbol} | The app shows {price} for {company}, but [my chart|the website|my other screen] [disagrees|shows something else].",
        },
    ),
    Request(
        t.get_quote, topics=["research"], answer="change_percent",
        asks="""
            how [much|far] [{symbol}|it] has moved [today|since the open|so far today], in percent
            By what percentage has [{symbol}|it] gone up or down today?
            today's percentage [change|move] [for|in|on] {symbol}
            expert: What's the [intraday|day's] percent move on {symbol}?
        """,
        again="[And|What about|How about] {symbol}?",
        says=lambda result: "{company} " + ("is up {change_percent}% today." if result["change_percent"] > 0 else "has fallen today, with a change of {change_percent}%."),
        notes={"news": "{company} moved {change_percent}% today. [Any idea why?|Did I miss some news?|Quite a day.]", "post": "{change_percent}% on {company} today. [Markets never get boring.|Anyone know why?]"},
    ),
    Request(
        t.get_quote, topics=["research"], weight=0.7, answer="volume",
        asks="""
            how many shares of {symbol} have [changed hands|traded|been traded] [today|so far today]
            today's [trading |]volume [for|in|on] {symbol}
            How [heavily|actively] is [{symbol}|it] trading today? I [mean|want] the volume.
        """,
        says="{volume} shares of {company} have [traded|changed hands] today.",
    ),
    Request(
        t.list_stocks, topics=["research"], weight=1.5, answer="stocks.symbol",
        asks="""
            which {sector} [stocks|companies] [I can buy|are listed|are available to trade|I have to choose from]
            What [is there|have you got|can I buy] in the {sector} sector?
            [list|show me|run through] the {sector} [stocks|companies] on the exchange
            expert: Which names are listed in the {sector} [space|sector]?
        """,
        again="[And|What about|How about] the {sector} sector?",
        each="{company} ({symbol}) at {price}", says="In {sector} you have {stocks}.",
    ),
    Request(
        t.screen_stocks, topics=["research"], answer="stocks.symbol",
        draw={"lowest": lambda c: 5 * c.rng.randint(2, 24), "highest": lambda c: c.args["lowest"] + 5 * c.rng.randint(3, 12)},
        keep=lambda c: c.args["lowest"] < c.args["highest"], kinds={"lowest": Money("floor"), "highest": Money("ceiling")},
        asks="""
            which stocks [cost|are priced|trade|go for] between {lowest} and {highest}[| a share]
            [find|show] me [the stocks|everything that's|the companies] priced from {lowest} [up |]to {highest}
            What can I [buy|get] for no less than {lowest} and no more than {highest} a share?
            expert: [screen|filter] the market for names between {lowest} and {highest}
        """,
        each="{company} ({symbol}) at {price}", says="[In that range|Between those prices]: {stocks}.",
    ),
    Request(
        t.list_movers, topics=["research"], answer="movers.symbol",
        asks="""
            which stocks have [moved|swung] [by |]at least {percent} today[|, either way]
            [Has anything|Have any stocks] [moved|gone up or down] {percent} or more [today|since the open]? Which ones?
            [list|name|show me] today's movers of {percent} or more
        """,
        each="{company} ({change_percent}%)", says="Moving by at least {percent}% today: {movers}.",
    ),
    Request(
        t.get_account, topics=["portfolio", "orders"], weight=1.5, answer="cash",
        asks="""
            how much cash [I have|is sitting|there is|I've got left] in [my brokerage account|the brokerage account|my trading account]
            my [brokerage|trading account's] cash balance
            How much [uninvested cash|spare cash|cash] [do I have|have I got] [with the broker|to trade with|to invest]?
            terse: [Brokerage|Trading] cash balance?
            expert: How much dry powder [do I have|is left], in cash?
        """,
        says="You have {cash} in cash.",
        notes={"news": "[There's|We have] {cash} in cash at the brokerage[, in case you were wondering| as of today]", "trouble": "Cash balance looks [wrong|off|too low] | The account shows {cash}, which doesn't match [my own records|my last statement|my spreadsheet]."},
    ),
    Request(
        t.get_account, topics=["portfolio"], answer="holdings_value",
        asks="""
            what [my holdings|all my shares|my stocks] are worth [in total|altogether|put together][|, not counting cash]
            the [total|combined] market value of [my holdings|the stocks I own|my positions]
            Leaving cash aside, how much is my portfolio worth [today|right now]?
        """,
        says="Your holdings are worth {holdings_value} [in total|altogether].",
        notes={"news": "[The portfolio stands at|Our stocks are worth] {holdings_value} today. [Not bad.|Let's talk tonight.|Could be worse.]"},
    ),
    Request(
        t.list_holdings, topics=["portfolio"], weight=1.5, answer="holdings.symbol",
        asks="""
            which [stocks|companies] I [own|hold|have shares in] [at the moment|these days|right now]
            [list|show me|run through|remind me of] [my holdings|the stocks I own|my current positions]
            What's in my portfolio [these days|at the moment|right now]?
        """,
        each="{shares:share} of {company} ({value})", says="You [hold|own] {holdings}.",
    ),
    Request(
        t.get_holding, topics=["portfolio"], weight=1.5, answer="shares", only={"symbol": owned},
        asks="""
            how many shares of {symbol} I [own|hold|have|ended up with]
            How many shares [of {symbol} |of it ][do I own|have I got|am I holding]?
            the size of my [stake|position] in {symbol}, in shares
        """,
        again="[And|What about|How about] {symbol}?",
        says="You [own|hold] {shares:share} of {company}.",
    ),
    Request(
        t.get_holding, topics=["portfolio"], answer="value", only={"symbol": owned},
        asks="what my [stake|position|holding] in {symbol} is worth [now|today|at today's price]\nHow much are my shares [of|in] {symbol} worth [altogether|in total]?",
        again="[And|What about] my [stake|position] in {symbol}?",
        says="Your {company} shares are worth {value}.",
        notes={"news": "My {company} stake is worth {value} now. [Hold or sell?|Time to cash out?|What would you do?]"},
    ),
    Request(
        t.place_order, topics=["research", "portfolio"], weight=4, fixed={"side": "buy"},
        draw={"limit": lambda c: near(c.records["symbol"].price, c, 0.92, 1)},
        asks="""
            [buy|get me|pick up|purchase] {shares} [of {symbol} |]at {limit}
            [put in|place|enter] [an order|a limit order] to buy {shares} [of {symbol} |of it ]at {limit}
            buy {shares} of {symbol}, with the limit set at {limit}
            [I want to buy|I'd like to buy|I'll take] {shares} [of {symbol} |]at {limit}.
            terse: Buy {shares} of {symbol} at {limit}.
            expert: [work a bid for|bid for|go long] {shares} of {symbol} at {limit}
            chatty: I'm [going for it|taking the plunge|feeling brave]! [Get me|Put me down for] {shares} of {symbol} at {limit}.
        """,
        gaps={
            "shares": "[buy|pick up|get me] [some|a few] shares [of {symbol} |]at {limit}\n[put in|place] an order to buy {symbol} at {limit}",
            "limit": "[place|put in] a limit order to buy {shares} [of {symbol} |]at [my usual entry price|my target price|my buy-in price]",
        },
        ifs=[If("get_quote", "price", "below", "it's [trading|currently|still] [under|below] {}", says="It's trading at {}, so I didn't place the order.")],
        fallback=Fallback(
            "shares",
            lambda c: 100 * (int(c.state.cash / c.args["limit"] / 100) + c.rng.randint(1, 2)),
            "If I [can't afford that many|don't have the cash for that], [make it|go with|settle for] {shares}[| instead].",
            says="There wasn't enough cash for {shares:share}.",
        ),
        says="[I've placed|I put in] order {order_id} to buy {shares:share} of {company} at {limit}, [for a total of|coming to] {total}.",
        notes={
            "news": "[Just|I've] put in for {shares} {company} shares at {limit}. [Wish me luck.|Fingers crossed.|You were right about them.]\n[Took your advice|Finally did it|Couldn't resist] and ordered some {company}",
            "post": "[Placed a bid on|Betting on|Backing] {company} at {limit}. [Not financial advice!|Let's see how this goes.|In it for the long haul.]",
            "trouble": "[Confirmation|Receipt] for order {order_id} | I ordered {shares} shares of {company} and [need it confirmed in writing|would like an email receipt|want a contract note for my files].",
        },
    ),
    Request(
        t.place_order, topics=["portfolio"], weight=3, fixed={"side": "sell"}, only={"symbol": owned},
        draw={"limit": lambda c: near(c.records["symbol"].price, c, 1, 1.1), "shares": lambda c: 5 * c.rng.randint(1, owned(c, c.records["symbol"]) // 5)},
        when=lambda c: "place_order" not in c.done,
        asks="""
            [sell|unload|sell off|offload] {shares} [of {symbol} |]at {limit}
            [put in|place|enter] an order to sell {shares} of {symbol} at {limit}
            sell {shares} of {symbol} at {limit} or better
            I'm ready to [part with|let go of|sell] {shares} of {symbol} at {limit}. [Put the order in|Place the order].
            terse: Sell {shares} of {symbol} at {limit}.
        """,
        why="[I need to free up some money|I'm too heavily invested in one place|Time to lock in some gains|I've lost faith in the management].",
        gaps={"shares": "sell [some|part|a portion] of my [stake|position] in {symbol} at {limit}", "limit": "[place|put in] a limit order to sell {shares} of {symbol} at [my exit price|my target price]"},
        ifs=[If("get_quote", "price", "above", "it's [trading|currently] [over|above] {}", says="It's only at {}, so I didn't place the order.")],
        says="[I've placed|I put in] order {order_id} to sell {shares:share} of {company} at {limit}, [for a total of|coming to] {total}.",
        notes={
            "news": "[I'm selling|Decided to sell] {shares} {company} shares at {limit}[. Thought you should know.|, just so you know]",
            "post": "[Trimming|Cutting back on|Taking some money out of] {company} today. [No regrets.|It's been a ride.]",
            "trouble": "Fee question on order {order_id} | [Will I be charged|Is there a commission] for selling {shares} shares of {company}?",
        },
    ),
    Request(
        t.get_order, topics=["orders"], weight=1.5, answer="limit",
        asks="""
            what limit [price |]I [set|put] on {order_id}
            What [limit|limit price] did I [set|go with|choose] [on|for] [{order_id}|it]?
            the limit price [on|of] {order_id}
        """,
        again="[And|What about] [on |]{order_id}?",
        says="Order {order_id} has a limit of {limit}.",
        notes={"trouble": "Wrong limit on order {order_id} | It shows {limit}, and [that isn't what I typed|I'm sure I entered something else]."},
    ),
    Request(
        t.get_order, topics=["orders"], weight=1.5, answer="total",
        asks="what {order_id} [comes to|adds up to] in [total|dollars]\nHow much money is [{order_id}|it] for, [all told|in total|altogether]?\nthe dollar total [of|on|for] {order_id}",
        again="[And|What about] {order_id}?",
        says="Order {order_id} comes to {total}.",
        notes={"news": "The {company} order comes to {total}[, for your records| in case you need it]", "trouble": "Query on order {order_id} | [Please send a breakdown of|I need a statement showing] the {total} total."},
    ),
    Request(
        t.get_order, topics=["orders"], answer="shares",
        asks="how many shares {order_id} [covers|is for|involves]\nHow many shares [are there in|make up] {order_id}?\nthe [number of shares|share count] [in|on] {order_id}",
        says="Order {order_id} is for {shares:share} of {company}.",
    ),
    Request(
        t.list_orders, topics=["orders"], weight=1.5, shows="orders.order_id", when=lambda c: len(c.done) < 2,
        asks="[list|show me|pull up|bring up] [all my orders|my order history|every order I've placed]\nWhat orders [have I placed|are on my account], [open or not|including the finished ones]?\na [rundown|list|summary] of my [orders|order history]",
        each="- {order_id}: {side} {company}, placed {placed_on}, {status}", says="[Here are|These are] your orders: {orders}",
    ),
    Request(
        t.change_order_limit, topics=["orders"], weight=2.5, only={"order_id": lambda c, order: order.status == "pending"},
        draw={"limit": new_limit}, kinds={"limit": Money("new limit", question="What should the new limit price be?", called=k.PRICE.called)},
        when=lambda c: c.done[-1:] != ["place_order"],
        asks="""
            [change|move|adjust|reset] the limit [on {order_id} |]to {limit}
            [reprice|amend] {order_id} [so that the limit is|to a limit of] {limit}
            I'd [rather|prefer to] have a limit of {limit} on {order_id}. [Update it|Change it over].
        """,
        why="[Nothing seems to be filling|I think I was too optimistic|I'm tired of waiting for a fill|The price isn't coming to me].",
        gaps={"limit": "[change|update|adjust] the limit [price |]on {order_id}\nI want a [different|new] limit on {order_id}."},
        says="Order {order_id} now has a limit of {limit}, which makes the total {total}.",
        notes={"news": "[Moved|Changed] my {company} limit to {limit}. [Should fill now.|Let's see if that does it.]"},
    ),
    Request(
        t.cancel_order, topics=["orders"], weight=3, only={"order_id": lambda c, order: order.status == "pending"},
        reverses=["place_order", "change_order_limit"], dismisses=True,
        asks="""
            [cancel|call off|withdraw|scrap] {order_id}
            cancel [it|{order_id}] before it [fills|goes through|executes]
            I [don't want|no longer want] {order_id} to [go through|fill]. Cancel it.
            expert: [kill|pull] {order_id} before it fills
        """,
        why="[I need that money for something else|The news this morning put me off|I'm getting cold feet|My adviser talked me out of a trade].",
        again="[Do the same with|Same for|And cancel] {order_id}.",
        gaps={"order_id": "cancel one of my [pending|open] orders\nThere's an order I [want|need] cancelled."},
        says="Order {order_id}, to {side} {shares:share} of {company}, is [cancelled|now cancelled].",
        notes={
            "news": "[Cancelled|Pulled|Called off] the {company} order. [Holding off for now.|Will explain later.|Didn't feel right.]",
            "post": "[Backed out of|Cancelled] my {company} trade. [Patience is a position too.|Sometimes the best move is none.]",
            "trouble": "Confirm cancellation of order {order_id} | [Please confirm in writing that|I need proof that] my {company} order will not be filled.",
        },
    ),
    Request(
        t.deposit_funds, topics=["portfolio", "research"], weight=1.2, when=lambda c: "withdraw_funds" not in c.done,
        asks="""
            [deposit|put|move|transfer] {amount} into [my brokerage account|the trading account|my trading account]
            top up my [brokerage|trading] account [with|by] {amount}
            I'd like to add {amount} to my [brokerage|trading] cash[| from the bank].
            terse: Deposit {amount}.
        """,
        why="[I just got paid|A client finally paid up|I want more cash ready to invest|I sold my old bike].",
        gaps={"amount": "[deposit|put|move] some [more |]money into my [brokerage|trading] account\ntop up my [brokerage|trading] account"},
        ifs=[If("get_account", "cash", "below", "my cash balance is [under|below|less than] {}", says="You have {} in cash, so I made no deposit.")],
        says="I've deposited {amount}, [which brings your cash to|so your balance is now] {cash}.",
        notes={"news": "[Moved|Put] {amount} into the brokerage account [today|just now]", "trouble": "Deposit [receipt needed|confirmation] | I deposited {amount} today and [need it confirmed|would like a receipt]."},
    ),
    Request(
        t.withdraw_funds, topics=["portfolio"], weight=1.5, when=lambda c: "deposit_funds" not in c.done,
        asks="""
            [withdraw|take out|pull out] {amount} from [my brokerage account|the trading account|my trading cash]
            [send|move|transfer] {amount} from the brokerage [back |]to my bank
            I need {amount} [moved|sent] from my [brokerage|trading] account to the bank.
            terse: Withdraw {amount}.
        """,
        why="[The car needs a new gearbox|I have a tax bill coming|The dentist wants paying|Our boiler just gave out|Tuition is due].",
        gaps={"amount": "[withdraw|take out] some [cash|money] from my [brokerage|trading] account\nmove [part of|some of] my brokerage cash to the bank"},
        ifs=[If("get_account", "cash", "above", "I have [more than|over] {} in cash there", says="You have only {} in cash, so I made no withdrawal.")],
        fallback=Fallback(
            "amount",
            lambda c: 5000 * (int(c.state.cash / 5000) + 1),
            "If there isn't [that much|enough for that], [just take|make it|withdraw] {amount}[| instead].",
            says="The balance wouldn't cover {amount}.",
        ),
        says="I've withdrawn {amount}, [which leaves|leaving] {cash} in cash.",
        notes={"news": "{amount} is on its way [to the bank|from the brokerage][. Should land soon.|]", "trouble": "[When will my withdrawal arrive|Withdrawal timing] | I withdrew {amount} today and need to know when it will [clear|reach my bank]."},
    ),
    Request(
        t.list_transfers, topics=["portfolio"], shows="transfers.amount",
        asks="""
            [list|show me|pull up] my deposits and withdrawals[| since {since}]
            What money has [gone|moved] in [and|or] out of the brokerage account[| since {since}]?
            a [record|history] of my [cash transfers|transfers in and out][| since {since}]
        """,
        each="a {type} of {amount} on {day}", says="[I see|The account shows] {transfers}.",
    ),
    Request(
        t.get_watchlist, topics=["research", "portfolio"], weight=1.5, answer="stocks.symbol",
        asks="""
            [what's|which stocks are] on my watchlist[| these days| at the moment]
            [read me|show me|pull up|go through] my watchlist
            Which [stocks|companies] [am I watching|have I been keeping an eye on|are on my watchlist]?
        """,
        each="{company} ({symbol}) at {price}", says="You're watching {stocks}.",
    ),
    Request(
        t.add_to_watchlist, topics=["research"], weight=2.5, reverses=["remove_from_watchlist"],
        only={"symbol": lambda c, stock: stock.symbol not in c.state.watchlist},
        asks="""
            [add|save] [{symbol}|it] to my watchlist
            [put|stick|pop] [{symbol}|it] on [my|the] watchlist
            I want to [keep an eye on|follow|keep tabs on] {symbol}, so [watchlist it|add it to my watchlist].
            terse: Watchlist {symbol}.
        """,
        again="[Add {symbol} too|Same for {symbol}|And add {symbol} as well].",
        gaps={"symbol": "add [another|a new|one more] [stock|company] to my watchlist"},
        ifs=[If("get_quote", "price", "below", "it [costs|trades for] [less than|under] {} a share", says="It's at {} a share, so I didn't add it.")],
        says="{company} is [now on|on] your watchlist.",
        notes={"news": "[Just put|I've put] {company} on my watchlist. [Thanks for the tip.|What do you make of them?]", "post": "[New on my watchlist|Keeping an eye on this one]: {company}"},
    ),
    Request(
        t.remove_from_watchlist, topics=["research", "portfolio"], reverses=["add_to_watchlist"], dismisses=True, when=lambda c: c.done,
        only={"symbol": lambda c, stock: stock.symbol in c.state.watchlist},
        asks="""
            [take|strike] [{symbol}|it] off [my|the] watchlist
            [remove|drop|delete] [{symbol}|it] from [my|the] watchlist
            I've [lost interest in|given up on|seen enough of] {symbol}. [Unwatch it|Stop watching it].
        """,
        again="[Same for|And drop|Do the same with] {symbol}.",
        gaps={"symbol": "[drop|remove] one of the stocks from my watchlist"},
        says="{company} is off your watchlist.",
        notes={"news": "[I've given up on|No longer following] {company}[. Too slow for me.|, for what it's worth]"},
    ),
    Request(
        t.set_price_alert, topics=["research"], weight=1.5, fixed={"direction": "below"},
        draw={"price": lambda c: near(c.records["symbol"].price, c, 0.78, 0.94)}, kinds={"price": TRIGGER},
        asks="""
            [alert|notify|ping|warn] me [if|when] [{symbol}|it] [drops|falls|dips|slips] [below|under] {price}
            set [an alert|a price alert] for {symbol} [dropping|falling|going] below {price}
            I want a heads-up [if|the moment] {symbol} [sinks|slides] under {price}.
        """,
        gaps={"price": "set an alert for when {symbol} [drops|falls] below my [target|buying] price"},
        says="You'll get an alert if {symbol.company} [drops|falls] below {price}.",
        notes={"news": "[I'm waiting for|Holding out for] {symbol.company} to drop under {price}"},
    ),
    Request(
        t.set_price_alert, topics=["portfolio"], weight=1.2, fixed={"direction": "above"},
        draw={"price": lambda c: near(c.records["symbol"].price, c, 1.06, 1.3)}, kinds={"price": TRIGGER},
        asks="""
            [alert|notify|ping] me [if|when|once] [{symbol}|it] [climbs|rises|gets|goes] [above|over|past] {price}
            set [an alert|a price alert] for {symbol} [breaking|rising|going] above {price}
        """,
        gaps={"price": "set an alert for when {symbol} [rises|climbs] above my [target|selling] price"},
        says="You'll get an alert if {symbol.company} [rises|climbs] above {price}.",
    ),
)  # fmt: skip
