"""What customers come about, and what may be behind it, from the lowest layer up."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from turnsmith.api_codebase.telecom import corpus, phone
from turnsmith.api_codebase.telecom.carrier import domain
from turnsmith.api_codebase.telecom.state import TOP_UP_LIMIT, Carrier, Status, has_service, sends_pictures, speed
from turnsmith.kit import Fault, Intent, Scene

Setup = Callable[[Scene, Carrier], None]

SERVICE, DATA, PICTURES = EVERY = ("no service", "mobile data", "picture messages")
ONLINE = (DATA, PICTURES)


def on_line(tool: str) -> tuple[str, Callable[[Carrier], dict[str, Any]]]:
    return tool, lambda s: {"line_id": s.line.line_id}


GET_LINE, GET_USAGE, RESUME = on_line("get_line"), on_line("get_data_usage"), on_line("resume_line")
TOP_UP = ("top_up_data", lambda s: {"line_id": s.line.line_id, "gigabytes": s.wants_gb})
REQUEST_PAYMENT = ("send_payment_request", lambda s: {"bill_id": s.bills[0].bill_id})
TRANSFER = "transfer_to_carrier_staff"


def knows(c: Scene, s: Carrier) -> str:
    where = corpus.WHERE_ABROAD if s.place in corpus.ABROAD else corpus.WHERE_AT_HOME
    who = c.text(corpus.WHO, name=s.name, born=f"{s.born:%B} {s.born.day}, {s.born.year}", number=s.line.number)
    return f"{who} {c.text(where, place=s.place)} {c.text(corpus.TOP_UP, gb=s.wants_gb)} {c.text(corpus.AGREES)}"


OPENING = [("identify_subscriber", lambda s: {"phone_number": s.line.number})]
domain.intent(
    Intent(SERVICE, complaints=corpus.NO_SERVICE, knows=knows, solved=has_service, opening=OPENING),
    Intent(DATA, complaints=corpus.MOBILE_DATA, knows=knows, solved=lambda s: speed(s) == "fast", opening=OPENING),
    Intent(PICTURES, complaints=corpus.PICTURES, knows=knows, solved=sends_pictures, opening=OPENING),
)


def setting(
    group: str,
    field: str,
    variants: Mapping[str, tuple[object, Sequence[str]]],
    check: str,
    fix: str,
    guide: str,
) -> None:
    """Declare faults that are each one bad value of a field, with the intents that it breaks.

    The field is the phone's if the check is the customer's, and otherwise the line's.
    """
    on_phone = hasattr(phone, check)

    def holder(s: Carrier) -> object:
        return s.phone if on_phone else s.line

    def variant(name: str, bad: object, intents: Sequence[str]) -> Fault[Carrier]:
        return Fault(
            name,
            group=group,
            intents=intents,
            setup=lambda c, s: setattr(holder(s), field, bad),
            fixed=lambda s: getattr(holder(s), field) != bad,
            diagnosis=[check if on_phone else on_line(check)],
            fix=[fix if on_phone else on_line(fix)],
            guide=guide,
        )

    domain.fault(*(variant(name, *details) for name, details in variants.items()))


def suspended(status: Status, *, overdue: bool = False, ended: bool = False) -> Setup:
    def setup(c: Scene, s: Carrier) -> None:
        s.line.status = status
        if overdue:
            s.bills[0].status = "overdue"
        if ended:
            s.line.contract_ends = c.day(-60, -5)

    return setup


def resumed(s: Carrier) -> bool:
    return s.line.status == "active" and not s.phone.stale and not s.owes()


def go_roaming(s: Carrier) -> None:
    """Partners carry the phone in parts of the home country too, so where the customer is need not change."""
    if not s.phone.partner:
        s.phone.partner = s.phone.roaming = s.line.roaming = True


def stop_phone_roaming(c: Scene, s: Carrier) -> None:
    go_roaming(s)
    s.phone.roaming = False


def stop_line_roaming(c: Scene, s: Carrier) -> None:
    go_roaming(s)
    s.line.roaming = False


def used_up(least: int, most: int) -> Setup:
    """No data is left, after top-ups of between so many gigabytes."""

    def setup(c: Scene, s: Carrier) -> None:
        s.line.topped_up_gb = c.rng.randint(least, most)
        plan = s.plan_of(s.line)
        s.line.used_gb = float(plan.data_gb + s.line.topped_up_gb)
        s.bills[-1].amount += s.line.topped_up_gb * plan.price_per_gb

    return setup


def deny_both(c: Scene, s: Carrier) -> None:
    s.phone.sms = s.phone.photos = False


# Service
setting(
    "airplane",
    "airplane",
    {"airplane mode on": (True, EVERY)},
    "check_status_bar",
    "turn_airplane_mode_off",
    "If the status bar shows an airplane, have the customer turn airplane mode off.",
)
setting(
    "sim",
    "sim",
    {"SIM loose": ("loose", EVERY), "SIM unreadable": ("dirty", EVERY)},
    "check_sim_status",
    "reseat_sim",
    "If the SIM status is that none is detected or that it cannot be read, have the customer reseat the SIM card.",
)
setting(
    "sim",
    "sim",
    {"SIM disabled": ("off", EVERY)},
    "check_sim_status",
    "enable_sim",
    "If the SIM status is disabled, have the customer enable the SIM.",
)
domain.fault(
    Fault(
        "SIM locked",
        group="sim",
        intents=EVERY,
        setup=lambda c, s: setattr(s.phone, "sim", "locked"),
        fixed=lambda s: s.transferred or s.phone.sim != "locked",
        diagnosis=["check_sim_status"],
        fix=[TRANSFER],
        guide="If the SIM status is locked, transfer the customer to a person.",
        escalates=True,
    )
)
domain.fault(
    Fault(
        "bill overdue",
        group="suspension",
        intents=EVERY,
        setup=suspended("suspended for non-payment", overdue=True),
        fixed=resumed,
        diagnosis=[GET_LINE, "list_phone_bills"],
        fix=[REQUEST_PAYMENT, "pay_payment_request", RESUME, "restart_phone"],
        guide="If the line is suspended, its contract has not ended and a bill is overdue, send a payment request "
        "for that bill, have the customer pay the payment request, resume the line, and have them restart the"
        " phone.",
    )
)
NOTHING_OWED = (
    "If the line is suspended for any reason, its contract has not ended and no bill is overdue, resume the line "
    "and have the customer restart the phone."
)
domain.fault(
    Fault(
        "suspended though paid",
        group="suspension",
        intents=EVERY,
        setup=suspended("suspended for non-payment"),
        fixed=resumed,
        diagnosis=[GET_LINE, "list_phone_bills"],
        fix=[RESUME, "restart_phone"],
        guide=NOTHING_OWED,
    )
)
domain.fault(
    Fault(
        "suspended as lost",
        group="suspension",
        intents=EVERY,
        setup=suspended("suspended as lost"),
        fixed=resumed,
        diagnosis=[GET_LINE, "list_phone_bills"],
        fix=[RESUME, "restart_phone"],
        guide=NOTHING_OWED,
    )
)
domain.fault(
    Fault(
        "contract ended",
        group="suspension",
        intents=EVERY,
        setup=suspended("suspended for non-payment", ended=True),
        fixed=lambda s: s.transferred or s.line.contract_ends >= s.today,
        diagnosis=[GET_LINE],
        fix=[TRANSFER],
        guide="If the line is suspended and its contract has ended, change nothing and transfer the customer to a "
        "person.",
        escalates=True,
    )
)
setting(
    "registration",
    "registration",
    {"registration expired": ("expired", EVERY), "registration failed": ("failed", EVERY)},
    "get_line",
    "reregister_line",
    "If the line's registration has expired or failed, register the line again.",
)
setting(
    "operator",
    "operator",
    {"rival operator chosen": ("rival", EVERY), "unavailable operator chosen": ("gone", EVERY)},
    "check_operator_selection",
    "select_operator_automatically",
    "If the operator selection is manual, have the customer set the operator selection to automatic.",
)
setting(
    "carrier profile",
    "profile",
    {"carrier profile old": ("old", EVERY), "carrier profile damaged": ("damaged", EVERY)},
    "check_carrier_profile",
    "update_carrier_profile",
    "If the carrier profile is out of date or damaged, have the customer update the carrier profile.",
)
setting(
    "network mode",
    "mode",
    {"5G only": ("5G", EVERY), "2G only": ("2G", ONLINE), "3G only": ("3G", [DATA])},
    "check_network_mode",
    "set_network_mode_automatic",
    "If the network mode is 5G only (no signal), 2G only (slow, and no pictures) or 3G only (slow), have the "
    "customer set the network mode to automatic.",
)

# Mobile data
setting(
    "mobile data",
    "data",
    {"mobile data off": (False, ONLINE)},
    "check_network_status",
    "turn_mobile_data_on",
    "If the network status shows that mobile data is off, have the customer turn mobile data on.",
)
domain.fault(
    Fault(
        "roaming off on the phone",
        group="phone roaming",
        intents=ONLINE,
        setup=stop_phone_roaming,
        fixed=lambda s: s.phone.roaming or not s.phone.partner,
        diagnosis=["check_network_status"],
        fix=["turn_data_roaming_on"],
        guide="If the network status shows a partner network, which can happen at home as well as abroad, and data "
        "roaming is off, have the customer turn data roaming on.",
    )
)
domain.fault(
    Fault(
        "roaming off on the line",
        group="line roaming",
        intents=ONLINE,
        setup=stop_line_roaming,
        fixed=lambda s: s.line.roaming or not s.phone.partner,
        diagnosis=["check_network_status", GET_LINE],
        fix=[on_line("enable_line_roaming")],
        guide="If the network status shows a partner network and the line has roaming disabled, enable roaming on "
        "the line. On our own network, leave the line's roaming as it is.",
    )
)
setting(
    "block",
    "block",
    {"data blocked": ("data", ONLINE), "pictures blocked": ("pictures", [PICTURES])},
    "get_line",
    "lift_line_block",
    "If the line has a block on data or on pictures, lift the block.",
)
OUT_OF_DATA = (
    "If the line has no data left and the top-up limit allows it, top it up once, by exactly the amount that the "
    "customer wants."
)
domain.fault(
    Fault(
        "allowance used up",
        group="allowance",
        intents=ONLINE,
        setup=used_up(0, 0),
        fixed=lambda s: s.left_gb(s.line) > 0,
        diagnosis=[GET_USAGE],
        fix=[TOP_UP],
        guide=OUT_OF_DATA,
    )
)
domain.fault(
    Fault(
        "top-up used up",
        group="allowance",
        intents=ONLINE,
        setup=used_up(1, 4),
        fixed=lambda s: s.left_gb(s.line) > 0,
        diagnosis=[GET_USAGE],
        fix=[TOP_UP],
        guide=OUT_OF_DATA,
    )
)
domain.fault(
    Fault(
        "top-up limit reached",
        group="allowance",
        intents=ONLINE,
        setup=used_up(TOP_UP_LIMIT, TOP_UP_LIMIT),
        fixed=lambda s: s.transferred or s.line.topped_up_gb < TOP_UP_LIMIT or s.left_gb(s.line) > 0,
        diagnosis=[GET_USAGE],
        fix=[TRANSFER],
        guide="If the line has no data left and has reached the top-up limit, transfer the customer to a person.",
        escalates=True,
    )
)
setting(
    "apn",
    "apn",
    {
        "APN blank": ("blank", ONLINE),
        "APN of another carrier": ("wrong", ONLINE),
        "MMSC missing": ("no mmsc", [PICTURES]),
        "MMSC invalid": ("old mmsc", [PICTURES]),
    },
    "check_apn_settings",
    "reset_apn_settings",
    "If the APN is blank or another provider's, or the MMSC address that pictures need is empty or invalid, have "
    "the customer reset the APN settings.",
)
setting(
    "vpn",
    "vpn",
    {"VPN stuck": ("stuck", ONLINE), "VPN overloaded": ("slow", [DATA])},
    "check_vpn",
    "disconnect_vpn",
    "If the VPN is stuck (no data) or overloaded (slow), have the customer disconnect the VPN.",
)
setting(
    "wifi",
    "wifi",
    {"Wi-Fi without internet": ("dead", [DATA]), "Wi-Fi behind a login": ("portal", [DATA])},
    "check_wifi_connection",
    "leave_wifi_network",
    "If the Wi-Fi connection has no internet or wants a login, apps use it instead of mobile data: have the "
    "customer leave the Wi-Fi network.",
)
setting(
    "clock",
    "clock",
    {"clock behind": ("behind", [DATA]), "clock ahead": ("ahead", [DATA])},
    "check_phone_clock",
    "set_clock_automatically",
    "If the phone's date is wrong, pages will not load: have the customer set the date and time to automatic.",
)
setting(
    "data saver",
    "saver",
    {"data saver on": (True, [DATA])},
    "check_data_saver",
    "turn_data_saver_off",
    "If data saver is on, data is slow: have the customer turn data saver off.",
)
setting(
    "power saving",
    "power",
    {"power saving on": ("low", [DATA]), "extreme power saving on": ("extreme", [DATA])},
    "check_power_saving",
    "turn_power_saving_off",
    "If power saving is on at any level, data is slow: have the customer turn power saving off.",
)

# Picture messages
setting(
    "wifi calling",
    "wifi_calls",
    {"Wi-Fi calling on": (True, [PICTURES])},
    "check_wifi_calling",
    "turn_wifi_calling_off",
    "If Wi-Fi calling is on, pictures will not send: have the customer turn Wi-Fi calling off.",
)
DENIED = (
    "If the messaging app's permissions deny SMS or photos, pictures will not send: have the customer allow SMS "
    "access, allow photo access, or both, as needed."
)
setting("permissions", "sms", {"SMS denied": (False, [PICTURES])}, "check_app_permissions", "allow_sms_access", DENIED)
setting(
    "permissions",
    "photos",
    {"photos denied": (False, [PICTURES])},
    "check_app_permissions",
    "allow_photo_access",
    DENIED,
)
domain.fault(
    Fault(
        "SMS and photos denied",
        group="permissions",
        intents=[PICTURES],
        setup=deny_both,
        fixed=lambda s: s.phone.sms and s.phone.photos,
        diagnosis=["check_app_permissions"],
        fix=["allow_sms_access", "allow_photo_access"],
        guide=DENIED,
    )
)
setting(
    "mms options",
    "app",
    {"MMS off": ("mms off", [PICTURES]), "attachments limited": ("size cap", [PICTURES])},
    "check_mms_options",
    "reset_mms_options",
    "If the MMS options have MMS off or limit the size of attachments, have the customer reset the MMS options.",
)
setting(
    "storage",
    "full",
    {"storage full": (True, [PICTURES])},
    "check_phone_storage",
    "clear_cached_files",
    "If the storage is full, pictures will not send: have the customer clear the cached files.",
)
