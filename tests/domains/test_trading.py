from datetime import date

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.trading import domain
from turnsmith.api_codebase.trading.state import Brokerage


@pytest.fixture
def rig():
    def stock(symbol, company, sector, price, change):
        return dict(symbol=symbol, company=company, sector=sector, price=price, change_percent=change, volume=900)  # noqa: C408

    def order(number, status):
        placed = {"side": "buy", "shares": 10, "limit": 38, "status": status, "placed_on": date(2027, 3, 1)}
        return {"order_id": number, "symbol": "HLVR", "company": "Halvex Robotics", **placed}

    state = Brokerage(
        today=TODAY,
        username="ana",
        password="pw",
        signed_in=True,
        time="10:30",
        cash=1000,
        stocks=[
            stock("HLVR", "Halvex Robotics", "technology", 40, 1.5),
            stock("HLVS", "Halvex Solar", "energy", 12.5, -3),
        ],
        holdings=[{"symbol": "HLVR", "shares": 20}],
        orders=[order(11, "pending"), order(12, "filled")],
        watchlist=["HLVR"],
        alerts=[],
        transfers=[{"day": date(2027, 2, 1), "type": "deposit", "amount": 300}],
    )
    return Rig(domain, state)


def symbols(rows):
    return [row["symbol"] for row in rows]


def test_session(rig):
    rig.ok("trading_sign_out")
    assert rig.ok("trading_session") == {"signed_in": False}
    rig.refused("trading_sign_out", "signed in")
    rig.refused("get_account", "signed in")
    rig.refused("list_holdings", "signed in")
    rig.refused("list_orders", "signed in")
    rig.refused("get_watchlist", "signed in")
    rig.refused("trading_sign_in", "Wrong", username="ana", password="PW")
    rig.ok("trading_sign_in", username="ana", password="pw")
    assert rig.state.signed_in
    rig.refused("trading_session", "Invalid", user="ana")


def test_market(rig):
    assert rig.ok("get_market_time")["time"] == "10:30"
    rig.refused("get_market_time", "Invalid", zone="UTC")
    assert symbols(rig.ok("find_symbol", name="halvex")["matches"]) == ["HLVR", "HLVS"]
    rig.refused("find_symbol", "No listed company", name="Corvane")
    assert rig.ok("get_quote", symbol="hlvs")["price"] == 12.5
    rig.refused("get_quote", "No stock", symbol="NOPE")
    assert symbols(rig.ok("list_stocks", sector="energy")["stocks"]) == ["HLVS"]
    rig.refused("list_stocks", "sector", sector="mining")
    assert symbols(rig.ok("screen_stocks", lowest=40, highest=50)["stocks"]) == ["HLVR"]
    rig.refused("screen_stocks", "above the highest", lowest=50, highest=40)
    assert symbols(rig.ok("list_movers", percent=3)["movers"]) == ["HLVS"]
    rig.refused("list_movers", "above zero", percent=0)


def test_holdings(rig):
    assert rig.ok("get_account") == {"cash": 1000, "holdings_value": 800}
    assert symbols(rig.ok("list_holdings")["holdings"]) == ["HLVR"]
    assert rig.ok("get_holding", symbol="HLVR")["value"] == 800
    rig.refused("get_holding", "owns no shares", symbol="HLVS")


def test_orders(rig):
    placed = rig.ok("place_order", symbol="HLVS", side="buy", shares=80, limit=12.5)
    assert (placed["total"], placed["status"]) == (1000, "pending")
    rig.refused("place_order", "Insufficient funds", symbol="HLVS", side="buy", shares=81, limit=12.5)
    rig.refused("place_order", "only 20", symbol="HLVR", side="sell", shares=21, limit=40)
    rig.refused("place_order", "above zero", symbol="HLVR", side="buy", shares=0, limit=40)
    assert [row["order_id"] for row in rig.ok("list_orders")["orders"]] == [11, 12, placed["order_id"]]
    assert rig.ok("change_order_limit", order_id=11, limit=39)["total"] == 390
    rig.refused("change_order_limit", "Insufficient funds", order_id=11, limit=101)
    rig.ok("cancel_order", order_id=11)
    assert rig.ok("get_order", order_id=11)["status"] == "cancelled"
    rig.refused("cancel_order", "filled", order_id=12)
    rig.refused("get_order", "no order", order_id=13)


def test_cash(rig):
    assert rig.ok("deposit_funds", amount=0.1) == {"cash": 1000.1}
    rig.refused("deposit_funds", "above zero", amount=-5)
    rig.refused("withdraw_funds", "Insufficient funds", amount=1000.11)
    assert rig.ok("withdraw_funds", amount=1000.1) == {"cash": 0}
    assert [row["type"] for row in rig.ok("list_transfers", since="2027-03-09")["transfers"]] == [
        "deposit",
        "withdrawal",
    ]
    rig.refused("list_transfers", "since", since="last week")


def test_watching(rig):
    rig.ok("add_to_watchlist", symbol="HLVS")
    rig.refused("add_to_watchlist", "already", symbol="HLVS")
    rig.ok("remove_from_watchlist", symbol="HLVR")
    rig.refused("remove_from_watchlist", "not on", symbol="HLVR")
    assert symbols(rig.ok("get_watchlist")["stocks"]) == ["HLVS"]
    rig.ok("set_price_alert", symbol="HLVR", direction="below", price=35)
    assert [alert.price for alert in rig.state.alerts] == [35]
    rig.refused("set_price_alert", "at once", symbol="HLVR", direction="above", price=35)
