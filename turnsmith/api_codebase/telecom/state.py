"""One customer's account and phone, and what works as a result of both."""

from datetime import date, timedelta
from typing import Annotated, Literal

from turnsmith.api_codebase.telecom import corpus
from turnsmith.kit import Entity, Record, Scene, Session, State

LINE = Entity("line", "The id of a line, such as L482.", key="line_id", records=lambda state: state.lines)
PLAN = Entity("plan", "The name of a plan.", key="plan", records=lambda state: state.plans)
BILL = Entity("bill", "The id of a bill, such as B4821.", key="bill_id", records=lambda state: state.bills)

LineId = Annotated[str, LINE]
PlanName = Annotated[str, PLAN]
BillId = Annotated[str, BILL]
Status = Literal["active", "suspended for non-payment", "suspended as lost", "suspended on request"]

TOP_UP_LIMIT = 10


class Plan(Record):
    plan: PlanName
    data_gb: int
    price_per_gb: int


class Line(Record):
    line_id: LineId
    number: str
    plan: PlanName
    status: Status = "active"
    contract_ends: date
    registration: Literal["ok", "expired", "failed"] = "ok"
    roaming: bool
    block: Literal["none", "data", "pictures"] = "none"
    used_gb: float
    topped_up_gb: int = 0


class Bill(Record):
    bill_id: BillId
    amount: int
    due_on: date
    status: Literal["open", "paid", "overdue", "requested"]


class Phone(Record):
    """The defaults are those of a phone with nothing wrong."""

    airplane: bool = False
    sim: Literal["ok", "loose", "dirty", "off", "locked"] = "ok"
    stale: bool = False
    """It has not yet learned that its line was resumed."""
    operator: Literal["auto", "rival", "gone"] = "auto"
    profile: Literal["ok", "old", "damaged"] = "ok"
    mode: Literal["auto", "2G", "3G", "5G"] = "auto"
    data: bool = True
    partner: bool = False
    """It is where only a partner's network reaches."""
    roaming: bool = True
    apn: Literal["ok", "blank", "wrong", "no mmsc", "old mmsc"] = "ok"
    vpn: Literal["off", "on", "slow", "stuck"] = "off"
    wifi: Literal["none", "dead", "portal"] = "none"
    clock: Literal["auto", "behind", "ahead"] = "auto"
    saver: bool = False
    power: Literal["normal", "low", "extreme"] = "normal"
    wifi_calls: bool = False
    sms: bool = True
    photos: bool = True
    app: Literal["ok", "mms off", "size cap"] = "ok"
    full: bool = False


class Carrier(State):
    name: str
    born: date
    lines: list[Line]
    plans: list[Plan]
    bills: list[Bill]
    """Last month's, then the open one."""
    own: int
    """The position of the line whose SIM is in the phone."""
    place: str
    wants_gb: int
    """The one size of top-up that the customer would accept."""
    phone: Annotated[Phone, Session]
    identified: Annotated[bool, Session] = False
    transferred: bool = False

    @property
    def line(self) -> Line:
        return self.lines[self.own]

    def plan_of(self, line: Line) -> Plan:
        return next(plan for plan in self.plans if plan.plan == line.plan)

    def left_gb(self, line: Line) -> float:
        return round(self.plan_of(line).data_gb + line.topped_up_gb - line.used_gb, 1)

    def owes(self) -> bool:
        return any(bill.status in ("overdue", "requested") for bill in self.bills)


def has_service(s: Carrier) -> bool:
    phone, line = s.phone, s.line
    return (
        not (phone.airplane or phone.stale)
        and phone.sim == phone.profile == line.registration == "ok"
        and phone.operator == "auto"
        and phone.mode != "5G"
        and line.status == "active"
    )


def has_data(s: Carrier) -> bool:
    """Whether anything at all gets through the mobile network."""
    phone, line = s.phone, s.line
    return (
        has_service(s)
        and phone.data
        and (not phone.partner or (phone.roaming and line.roaming))
        and phone.apn not in ("blank", "wrong")
        and phone.vpn != "stuck"
        and line.block != "data"
        and s.left_gb(line) > 0
    )


def speed(s: Carrier) -> Literal["none", "slow", "fast"]:
    phone = s.phone
    if not has_data(s) or phone.wifi != "none" or phone.clock != "auto":
        return "none"
    held_back = phone.mode != "auto" or phone.saver or phone.power != "normal" or phone.vpn == "slow"
    return "slow" if held_back else "fast"


def sends_pictures(s: Carrier) -> bool:
    phone = s.phone
    return (
        has_data(s)
        and phone.mode != "2G"
        and phone.apn == phone.app == "ok"
        and phone.sms
        and phone.photos
        and not (phone.wifi_calls or phone.full)
        and s.line.block == "none"
    )


def recipe(c: Scene) -> Carrier:
    """Nothing is wrong with the customer's own line. The others have numbers like it, and may look at fault."""
    rng = c.rng
    random = rng.random
    small, large = rng.sample(corpus.PLANS, 2)
    size, price = rng.choice((5, 6, 8, 10, 12)), rng.randint(3, 8)
    plans = [
        Plan(plan=small, data_gb=size, price_per_gb=price + 2),
        Plan(plan=large, data_gb=3 * size, price_per_gb=price),
    ]
    count, abroad = 2 + (random() < 0.5), random() < 0.3
    own, area, first = int(random() * count), rng.choice(corpus.AREA_CODES), rng.randint(100, 990)
    lines = []
    for position, ending in enumerate(rng.sample(range(100, 200), count)):
        plan, other = plans[random() < 0.5], position != own
        line = Line(
            line_id=f"L{first + position}",
            number=f"{area}-555-0{ending}",
            plan=plan.plan,
            status="suspended on request" if other and random() < 0.2 else "active",
            contract_ends=c.day(-200 if other else 30, 700),
            roaming=(abroad and not other) or random() < 0.4,
            used_gb=plan.data_gb if other and random() < 0.25 else round(plan.data_gb * (0.1 + 0.7 * random()), 1),
        )
        lines.append(line)
    due, amount, number = c.day(6, 22), count * rng.randint(22, 48), rng.randint(1000, 9000)
    return Carrier(
        today=c.today,
        name=c.user.name,
        born=c.today - timedelta(int(365.25 * c.user.age) + 5 + int(350 * random())),
        lines=lines,
        plans=plans,
        bills=[
            Bill(bill_id=f"B{number}", amount=amount + int(15 * random()), due_on=due - timedelta(30), status="paid"),
            Bill(bill_id=f"B{number + 1 + int(900 * random())}", amount=amount, due_on=due, status="open"),
        ],
        own=own,
        place=rng.choice(corpus.ABROAD if abroad else corpus.AT_HOME),
        wants_gb=rng.randint(1, 5),
        phone=Phone(partner=abroad, roaming=abroad or random() < 0.5, vpn="on" if random() < 0.15 else "off"),
    )
