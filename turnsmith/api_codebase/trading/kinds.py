"""What the values in a brokerage account mean, and how people speak of them."""

from datetime import date
from typing import Annotated, Literal

from turnsmith.kit import Choice, Day, Entity, Find, Kind, Money, bare_day, grouped


def _say_shares(count: int, _today: date) -> list[str]:
    idiom = {12: "a dozen shares", 100: "a hundred shares", 10: "ten shares", 20: "twenty shares"}.get(count)
    return [f"{count} {'share' if count == 1 else 'shares'}", *([idiom] if idiom else [])]


STOCK = Entity(
    "stock",
    "A ticker symbol.",
    key="symbol",
    records=lambda state: state.stocks,
    known=0.2,
    aliases=["company"],
    recalled="[that stock|that stock|that company|the same stock|this stock]",
    found=[
        Find("find_symbol", "{company}", args={"name": "company"}),
        Find("find_symbol", "{brand}", args={"name": "brand"}),
        Find("find_symbol", "[{brand} (the {sector} one)|the {sector} company called {brand}]", args={"name": "brand"}),
        Find("get_watchlist", "the {sector} [stock|company|name] [on|from] my watchlist"),
        Find("get_watchlist", "the [cheapest|lowest-priced] stock on my watchlist", lowest="price"),
        Find("get_watchlist", "the [priciest|most expensive] stock on my watchlist", highest="price"),
        Find("get_watchlist", "the [cheapest|lowest-priced] [one|of those]", lowest="price", listed=True),
        Find("list_stocks", "the [cheapest|lowest-priced] [one|of those]", lowest="price", listed=True),
        Find("list_stocks", "the [priciest|most expensive] [one|of those]", highest="price", listed=True),
    ],
    question="Which stock do you mean?",
    called=["stock", "symbol", "ticker", "compan", "which"],
)
ORDER = Entity(
    "order",
    "The number of an order.",
    key="order_id",
    records=lambda state: state.orders,
    say="order [#|number |]{}",
    found=[
        Find("list_orders", "my {status} {company} order"),
        Find("list_orders", "my {company} {side} order"),
        Find("list_orders", "the {company} order I [placed|put in] {placed_on}"),
        Find("list_orders", "my [latest|most recent|newest] {company} order", highest="placed_on"),
        Find("list_orders", "my [oldest|earliest] {status} order", lowest="placed_on"),
        Find("list_orders", "the {company} one", listed=True),
    ],
    question="Which order do you mean?",
    called=["order", "which"],
)
SHARES = Kind(
    "number of shares",
    "A whole number of shares.",
    draw=lambda c: c.rng.choice([c.rng.randint(2, 30), 5 * c.rng.randint(2, 24)]),
    say=_say_shares,
    found=[
        Find(
            "get_holding",
            "[all my shares|every share I hold|all the shares I own]",
            field="shares",
            when=lambda c: c.args.get("side") == "sell",
        )
    ],
    question="How many shares [would you like|should it be]?",
    called=["how many", "shares", "quantit", "how much", "size"],
)
PRICE = Money(
    "share price",
    "Dollars per share.",
    recalled="[that price|that price|that same price]",
    found=[Find("get_quote", "[the current price|the price it's trading at now|the going price]", field="price")],
    question="What price per share [should I use|do you have in mind]?",
    called=["price", "limit", "per share", "how much", "level"],
)
CASH = Money(
    "sum of cash",
    "Dollars.",
    draw=lambda c: c.rng.choice([50 * c.rng.randint(2, 40), 500 * c.rng.randint(2, 16), c.rng.randint(120, 2400)]),
    question="How much [money should I move|would you like to transfer]?",
    called=["how much", "amount", "sum"],
)
BALANCE = Money("cash balance")
WORTH = Money("market value")
TOTAL = Money("order total")
PERCENT = Kind(
    "percentage move",
    "A percentage, so 2.5 for 2.5%.",
    draw=lambda c: c.rng.choice([1, 1.5, 2, 2.5, 3, 4]),
    say="{}[%| percent]",
)
SIDE = Choice("side", options={"buy": "buy", "sell": "sell"})
STATUS = Choice(
    "order status",
    options={
        "pending": "[pending|open|unfilled]",
        "filled": "[filled|completed|executed]",
        "cancelled": "[cancelled|canceled]",
    },
)
SECTOR = Choice(
    "sector",
    options={
        "technology": "[technology|tech]",
        "energy": "energy",
        "healthcare": "[healthcare|health care]",
        "finance": "[finance|financial]",
        "retail": "retail",
    },
)
DIRECTION = Choice("direction", options={"above": "above", "below": "below"})

Symbol = Annotated[str, STOCK]
OrderId = Annotated[int, ORDER]
Shares = Annotated[int, SHARES]
Price = Annotated[float, PRICE]
Cash = Annotated[float, CASH]
Balance = Annotated[float, BALANCE]
Worth = Annotated[float, WORTH]
Total = Annotated[float, TOTAL]
Percent = Annotated[float, PERCENT]
Volume = Annotated[int, Kind("volume", show=grouped)]
Side = Annotated[Literal["buy", "sell"], SIDE]
Status = Annotated[Literal["pending", "filled", "cancelled"], STATUS]
Sector = Annotated[Literal["technology", "energy", "healthcare", "finance", "retail"], SECTOR]
Direction = Annotated[Literal["above", "below"], DIRECTION]
When = Annotated[date, Day("date")]
Since = Annotated[date, Day("start date", "The first day to include.", draw=lambda c: c.day(-45, -3), say=bare_day)]
Username = Annotated[str, Kind("username", draw=lambda c: c.state.username)]
Password = Annotated[str, Kind("password", draw=lambda c: c.state.password, say='"{}"')]
