"""The agent's tools, which act on the account."""

from datetime import date
from typing import Annotated

from turnsmith.api_codebase.telecom.state import Bill, BillId, Carrier, Line, LineId, Plan, PlanName, Status, recipe
from turnsmith.kit import Condition, Domain, Kind, Record, Refusal

RULES = """You are a support agent for a mobile carrier. You act on the account; only the customer can act on their \
phone, so ask them to do one thing at a time. Several things may be wrong at once. A problem with service also stops \
mobile data, and one that stops mobile data may also stop picture messages. Work only on the line whose number the \
customer gives, and change nothing on the account that the troubleshooting guide does not call for. The problem is \
solved when the status bar shows a signal (service), a speed test is fast (mobile data) or a test picture is sent \
(picture messages). Transfer the customer to a person only where the guide says so."""

domain = Domain("telecom", Carrier, recipe, rules=RULES)
IDENTIFIED = Condition(
    "subscriber identified",
    lambda state: state.identified,
    "Identify the customer, by phone number or by full name and date of birth, before you read or change the account.",
    enforced=False,
)

Number = Annotated[str, Kind("phone number", "A ten-digit phone number, such as 415-555-0142.")]
FullName = Annotated[str, Kind("full name", "The account holder's first and last name.")]
Born = Annotated[date, Kind("date of birth", "The account holder's date of birth.")]
Gigabytes = Annotated[int, Kind("gigabytes", "A whole number of gigabytes.", say="{} GB")]


class LineRow(Record):
    line_id: LineId
    number: str


class Subscriber(Record):
    name: str
    born: date
    lines: list[LineRow]


class LineStatus(LineRow):
    status: Status


class Lines(Record):
    lines: list[LineStatus]


class LineDetails(LineStatus):
    plan: PlanName
    contract_ends: date
    registration: str
    roaming: bool
    block: str


class Plans(Record):
    plans: list[Plan]


class Bills(Record):
    bills: list[Bill]


class Usage(Record):
    line_id: LineId
    plan_gb: int
    topped_up_gb: int
    used_gb: float
    left_gb: float
    price_per_gb: int


class TopUp(Record):
    line_id: LineId
    added_gb: int
    charged: int
    left_gb: float


class Transferred(Record):
    transferred: bool


@domain.tool("session", gives=[IDENTIFIED])
def identify_subscriber(state: Carrier, phone_number: Number) -> Subscriber:
    """Identify the customer by the phone number of any of their lines."""
    digits = "".join(filter(str.isdigit, phone_number)).removeprefix("1")
    if all(line.number.replace("-", "") != digits for line in state.lines):
        raise Refusal(f"No line has the number {phone_number!r}.")
    state.identified = True
    return get_subscriber(state)


@domain.tool("session", gives=[IDENTIFIED])
def identify_subscriber_by_name(state: Carrier, full_name: FullName, date_of_birth: Born) -> Subscriber:
    """Identify the customer by their full name and date of birth."""
    if full_name.casefold().split() != state.name.casefold().split() or date_of_birth != state.born:
        raise Refusal("No customer has that name and date of birth.")
    state.identified = True
    return get_subscriber(state)


@domain.tool("read", needs=[IDENTIFIED])
def get_subscriber(state: Carrier) -> Subscriber:
    """Get the customer's name, date of birth and phone numbers."""
    rows = [LineRow(line_id=line.line_id, number=line.number) for line in state.lines]
    return Subscriber(name=state.name, born=state.born, lines=rows)


@domain.tool("read", needs=[IDENTIFIED])
def list_lines(state: Carrier) -> Lines:
    """List the customer's lines, and whether each is active or suspended."""
    return Lines(lines=[LineStatus(line_id=x.line_id, number=x.number, status=x.status) for x in state.lines])


@domain.tool("read", needs=[IDENTIFIED])
def get_line(state: Carrier, line_id: LineId) -> LineDetails:
    """Get a line's status, plan, contract end, network registration, roaming setting and any block on it."""
    return _details(find_line(state, line_id))


@domain.tool("read")
def list_mobile_plans(state: Carrier) -> Plans:
    """List the plans, with their monthly data and the price in dollars of each extra gigabyte."""
    return Plans(plans=state.plans)


@domain.tool("read")
def get_mobile_plan(state: Carrier, plan: PlanName) -> Plan:
    """Get a plan's monthly data and the price in dollars of each extra gigabyte."""
    for found in state.plans:
        if found.plan.casefold() == plan.strip().casefold():
            return found
    raise Refusal(f"There is no plan named {plan!r}.")


@domain.tool("read", needs=[IDENTIFIED])
def list_phone_bills(state: Carrier) -> Bills:
    """List the customer's bills, in dollars. One is open (not yet due), paid, overdue, or requested (still unpaid)."""
    return Bills(bills=state.bills)


@domain.tool("read", needs=[IDENTIFIED])
def get_data_usage(state: Carrier, line_id: LineId) -> Usage:
    """Get a line's data allowance, top-ups and use this month, and the price in dollars of each extra gigabyte."""
    line = find_line(state, line_id)
    plan = state.plan_of(line)
    return Usage(
        line_id=line.line_id,
        plan_gb=plan.data_gb,
        topped_up_gb=line.topped_up_gb,
        used_gb=line.used_gb,
        left_gb=state.left_gb(line),
        price_per_gb=plan.price_per_gb,
    )


@domain.tool("write", needs=[IDENTIFIED], consent=True, outward=True)
def send_payment_request(state: Carrier, bill_id: BillId) -> Bill:
    """Send a payment request for the bill. The customer then pays it. It must not be paid or requested already."""
    bill = find_bill(state, bill_id)
    if bill.status in ("paid", "requested"):
        raise Refusal(f"Bill {bill.bill_id} is {bill.status} already.")
    bill.status = "requested"
    return bill


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def resume_line(state: Carrier, line_id: LineId) -> LineDetails:
    """Resume the suspended line. Its phone must then be restarted."""
    line = find_line(state, line_id)
    if line.status == "active":
        raise Refusal(f"Line {line.line_id} is not suspended.")
    line.status = "active"
    state.phone.stale |= line is state.line
    return _details(line)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def suspend_line(state: Carrier, line_id: LineId) -> LineDetails:
    """Suspend the active line, at the customer's request."""
    line = find_line(state, line_id)
    if line.status != "active":
        raise Refusal(f"Line {line.line_id} is suspended already.")
    line.status = "suspended on request"
    return _details(line)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def reregister_line(state: Carrier, line_id: LineId) -> LineDetails:
    """Register the line on the network again. Its registration must have expired or failed."""
    line = find_line(state, line_id)
    if line.registration == "ok":
        raise Refusal(f"Line {line.line_id} is registered already.")
    line.registration = "ok"
    return _details(line)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def enable_line_roaming(state: Carrier, line_id: LineId) -> LineDetails:
    """Enable roaming on the line. It is free, and must be disabled at present."""
    return _set_roaming(find_line(state, line_id), True)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def disable_line_roaming(state: Carrier, line_id: LineId) -> LineDetails:
    """Disable roaming on the line. It must be enabled at present."""
    return _set_roaming(find_line(state, line_id), False)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def lift_line_block(state: Carrier, line_id: LineId) -> LineDetails:
    """Lift the block on the line. It must have one, on data or on pictures."""
    line = find_line(state, line_id)
    if line.block == "none":
        raise Refusal(f"Line {line.line_id} has no block.")
    line.block = "none"
    return _details(line)


@domain.tool("write", needs=[IDENTIFIED], consent=True)
def top_up_data(state: Carrier, line_id: LineId, gigabytes: Gigabytes) -> TopUp:
    """Add data to the line for a charge. It takes 1 to 100 GB, and adds the plan's price to the latest bill."""
    line = find_line(state, line_id)
    if not 1 <= gigabytes <= 100:
        raise Refusal("A top-up is 1 to 100 GB.")
    charged = gigabytes * state.plan_of(line).price_per_gb
    line.topped_up_gb += gigabytes
    state.bills[-1].amount += charged
    return TopUp(line_id=line.line_id, added_gb=gigabytes, charged=charged, left_gb=state.left_gb(line))


@domain.tool("write", ends=True)
def transfer_to_carrier_staff(state: Carrier) -> Transferred:
    """Transfer the customer to a person. This ends the conversation."""
    state.transferred = True
    return Transferred(transferred=True)


def find_line(state: Carrier, line_id: str) -> Line:
    for line in state.lines:
        if line.line_id == line_id.strip().upper():
            return line
    raise Refusal(f"There is no line {line_id!r}.")


def find_bill(state: Carrier, bill_id: str) -> Bill:
    for bill in state.bills:
        if bill.bill_id == bill_id.strip().upper():
            return bill
    raise Refusal(f"There is no bill {bill_id!r}.")


def _details(line: Line) -> LineDetails:
    return LineDetails(**{name: value for name, value in vars(line).items() if not name.endswith("_gb")})


def _set_roaming(line: Line, enabled: bool) -> LineDetails:
    if line.roaming == enabled:
        raise Refusal(f"Roaming is {'enabled' if enabled else 'disabled'} on line {line.line_id} already.")
    line.roaming = enabled
    return _details(line)
