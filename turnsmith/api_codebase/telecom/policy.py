"""What the carrier lets an agent do."""

from turnsmith.api_codebase.telecom.carrier import domain, find_bill, find_line
from turnsmith.api_codebase.telecom.state import TOP_UP_LIMIT
from turnsmith.kit import Rule

domain.rule(
    Rule(
        "overdue bills only",
        "Send a payment request only for a bill that is overdue.",
        ["send_payment_request"],
        allows=lambda s, a: find_bill(s, a["bill_id"]).status == "overdue",
        evidence=["list_phone_bills.bills.status"],
    ),
    Rule(
        "bills paid",
        "Resume a line only when no bill is overdue or requested. An open bill does not matter.",
        ["resume_line"],
        allows=lambda s, a: not s.owes(),
        evidence=["list_phone_bills.bills.status"],
    ),
    Rule(
        "contract running",
        "Resume a line only if its contract ends today or later.",
        ["resume_line"],
        allows=lambda s, a: find_line(s, a["line_id"]).contract_ends >= s.today,
        evidence=["get_line.contract_ends"],
    ),
    Rule(
        "top-up limit",
        f"A line's top-ups in a month, the new one included, may come to {TOP_UP_LIMIT} GB and no more.",
        ["top_up_data"],
        allows=lambda s, a: find_line(s, a["line_id"]).topped_up_gb + a["gigabytes"] <= TOP_UP_LIMIT,
        evidence=["get_data_usage.topped_up_gb"],
    ),
)
