import json
import re
from collections import Counter
from datetime import timedelta
from itertools import permutations
from math import prod
from random import Random

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.telecom import domain
from turnsmith.api_codebase.telecom.state import Carrier
from turnsmith.core.task import Persona
from turnsmith.kit import Scene

FAULTS = list(domain.faults.values())
RULES = {rule.name: rule for rule in domain.policy}


def scene(seed):
    return Scene(Random(seed), None, TODAY, Persona(name="Ana Ruiz", age=40, occupation="nurse", style="terse"))


@pytest.fixture
def rig():
    line = {"plan": "Go", "contract_ends": "2027-09-01", "roaming": False, "used_gb": 2.5}
    state = Carrier(
        today=TODAY,
        name="Ana Ruiz",
        born="1986-05-04",
        lines=[
            {"line_id": "L1", "number": "415-555-0142", **line},
            {"line_id": "L2", "number": "415-555-0124", **line},
        ],
        plans=[{"plan": "Go", "data_gb": 5, "price_per_gb": 4}],
        bills=[
            {"bill_id": "B1", "amount": 60, "due_on": "2027-02-20", "status": "paid"},
            {"bill_id": "B2", "amount": 55, "due_on": "2027-03-20", "status": "open"},
        ],
        own=0,
        place="Ohio",
        wants_gb=2,
        phone={},
    )
    return Rig(domain, state)


def broken(rig, *names):
    for name in names:
        domain.faults[name].setup(scene(0), rig.state)
    return rig


def act(rig, action):
    name, arguments = (action, {}) if isinstance(action, str) else (action[0], action[1](rig.state))
    assert all(rule.permits(rig.state, arguments) for rule in domain.policy if name in rule.tools)
    return rig.ok(name, **arguments)


def test_identifying(rig):
    rig.refused("identify_subscriber", "No line", phone_number="415-555-0100")
    rig.refused("identify_subscriber_by_name", "No customer", full_name="Ana Ruiz", date_of_birth="1986-04-05")
    assert rig.ok("get_subscriber")["born"] == "1986-05-04"
    assert not rig.state.identified
    assert rig.ok("identify_subscriber", phone_number="+1 (415) 555-0124")["lines"][0]["line_id"] == "L1"
    assert rig.state.identified
    rig.state.identified = False
    assert rig.ok("identify_subscriber_by_name", full_name="ana ruiz", date_of_birth="1986-05-04")["name"] == "Ana Ruiz"
    assert rig.state.identified


def test_reading_the_account(rig):
    assert [line["status"] for line in rig.ok("list_lines")["lines"]] == ["active", "active"]
    assert rig.ok("get_line", line_id="l2")["number"] == "415-555-0124"
    assert rig.ok("list_mobile_plans")["plans"] == [rig.ok("get_mobile_plan", plan="go")]
    assert [bill["amount"] for bill in rig.ok("list_phone_bills")["bills"]] == [60, 55]
    assert rig.ok("get_data_usage", line_id="L1")["left_gb"] == 2.5
    rig.refused("get_line", "no line", line_id="L3")
    rig.refused("get_data_usage", "no line", line_id="L3")
    rig.refused("get_mobile_plan", "no plan", plan="Max")


def test_paying_and_resuming(rig):
    rig.refused("send_payment_request", "paid already", bill_id="B1")
    rig.refused("send_payment_request", "no bill", bill_id="B3")
    rig.refused("resume_line", "not suspended", line_id="L1")
    broken(rig, "bill overdue")
    assert "don't have" in rig.ok("pay_payment_request")
    assert rig.ok("send_payment_request", bill_id="b1")["status"] == "requested"
    assert "$60" in rig.ok("check_payment_requests")
    assert rig.ok("pay_payment_request") == "I've paid the $60."
    assert rig.ok("resume_line", line_id="L1")["status"] == "active"
    assert "needs a restart" in rig.ok("check_network_status")
    assert "four bars" in rig.ok("restart_phone")


def test_changing_a_line(rig):
    assert rig.ok("suspend_line", line_id="L2")["status"] == "suspended on request"
    rig.refused("suspend_line", "already", line_id="L2")
    rig.ok("resume_line", line_id="L2")
    assert "four bars" in rig.ok("check_status_bar")
    rig.refused("disable_line_roaming", "disabled", line_id="L1")
    assert rig.ok("enable_line_roaming", line_id="L1")["roaming"]
    rig.refused("enable_line_roaming", "enabled", line_id="L1")
    assert not rig.ok("disable_line_roaming", line_id="L1")["roaming"]
    broken(rig, "registration failed", "data blocked")
    assert rig.ok("reregister_line", line_id="L1")["registration"] == "ok"
    rig.refused("reregister_line", "already", line_id="L1")
    assert rig.ok("lift_line_block", line_id="L1")["block"] == "none"
    rig.refused("lift_line_block", "no block", line_id="L1")


def test_topping_up_and_transferring(rig):
    rig.refused("top_up_data", "1 to 100", line_id="L1", gigabytes=0)
    assert rig.ok("top_up_data", line_id="L1", gigabytes=2) == {
        "line_id": "L1",
        "added_gb": 2,
        "charged": 8,
        "left_gb": 4.5,
    }
    assert rig.state.bills[1].amount == 63
    assert rig.ok("transfer_to_carrier_staff") == {"transferred": True}


def test_rules_on_both_sides(rig):
    state, line = rig.state, {"line_id": "L1"}
    assert RULES["bills paid"].permits(state, line)
    for status in ("requested", "overdue"):
        state.bills[0].status = status
        assert not RULES["bills paid"].permits(state, line)
    assert RULES["overdue bills only"].permits(state, {"bill_id": "B1"})
    assert not RULES["overdue bills only"].permits(state, {"bill_id": "B2"})
    state.line.contract_ends = TODAY
    assert RULES["contract running"].permits(state, line)
    state.line.contract_ends -= timedelta(1)
    assert not RULES["contract running"].permits(state, line)
    state.line.topped_up_gb = 7
    assert RULES["top-up limit"].permits(state, line | {"gigabytes": 3})
    assert not RULES["top-up limit"].permits(state, line | {"gigabytes": 4})


def test_switches_that_break_things(rig):
    assert "on now" in rig.ok("turn_wifi_calling_on")
    assert "wouldn't send" in rig.ok("try_sending_picture")
    assert "off now" in rig.ok("turn_data_roaming_off")
    assert "fast" in rig.ok("run_speed_test")
    rig.ok("turn_data_saver_on")
    assert "slow" in rig.ok("run_speed_test")
    rig.ok("turn_mobile_data_off")
    assert "no internet" in rig.ok("run_speed_test")
    rig.ok("turn_airplane_mode_on")
    assert "airplane" in rig.ok("check_status_bar")


def test_a_locked_sim_stays_locked(rig):
    broken(rig, "SIM locked")
    assert "no signal" in rig.ok("reseat_sim")
    assert "no signal" in rig.ok("enable_sim")


def test_checks_and_repairs_on_the_phone(rig):
    assert "airplane" in broken(rig, "airplane mode on").ok("check_status_bar")
    assert "four bars" in rig.ok("turn_airplane_mode_off")
    assert "no SIM" in broken(rig, "SIM loose").ok("check_sim_status")
    assert "four bars" in rig.ok("reseat_sim")
    assert "disabled" in broken(rig, "SIM disabled").ok("check_sim_status")
    assert "four bars" in rig.ok("enable_sim")
    assert "manual" in broken(rig, "rival operator chosen").ok("check_operator_selection")
    assert "four bars" in rig.ok("select_operator_automatically")
    assert "out of date" in broken(rig, "carrier profile old").ok("check_carrier_profile")
    assert "four bars" in rig.ok("update_carrier_profile")
    assert "2G only" in broken(rig, "2G only").ok("check_network_mode")
    assert "4G" in rig.ok("set_network_mode_automatic")
    assert "Mobile data is off" in broken(rig, "mobile data off").ok("check_network_status")
    assert "on now" in rig.ok("turn_mobile_data_on")
    assert "partner" in broken(rig, "roaming off on the phone").ok("check_network_status")
    assert "on now" in rig.ok("turn_data_roaming_on")
    assert "blank" in broken(rig, "APN blank").ok("check_apn_settings")
    assert "defaults" in rig.ok("reset_apn_settings")
    assert "stuck" in broken(rig, "VPN stuck").ok("check_vpn")
    assert "disconnected" in rig.ok("disconnect_vpn")
    assert "login" in broken(rig, "Wi-Fi behind a login").ok("check_wifi_connection")
    assert "off Wi-Fi" in rig.ok("leave_wifi_network")
    assert "next year" in broken(rig, "clock ahead").ok("check_phone_clock")
    assert "right" in rig.ok("set_clock_automatically")
    assert "saver on" in broken(rig, "data saver on").ok("check_data_saver")
    assert "off now" in rig.ok("turn_data_saver_off")
    assert "standard" in broken(rig, "power saving on").ok("check_power_saving")
    assert "off now" in rig.ok("turn_power_saving_off")
    assert "calling on" in broken(rig, "Wi-Fi calling on").ok("check_wifi_calling")
    assert "off now" in rig.ok("turn_wifi_calling_off")
    assert "SMS access is denied" in broken(rig, "SMS denied").ok("check_app_permissions")
    assert "SMS" in rig.ok("allow_sms_access")
    assert "photo access is denied" in broken(rig, "photos denied").ok("check_app_permissions")
    assert "photos" in rig.ok("allow_photo_access")
    assert "switched off" in broken(rig, "MMS off").ok("check_mms_options")
    assert "MMS is on" in rig.ok("reset_mms_options")
    assert "full" in broken(rig, "storage full").ok("check_phone_storage")
    assert "plenty" in rig.ok("clear_cached_files")
    assert "fast" in rig.ok("run_speed_test")
    assert "went through" in rig.ok("try_sending_picture")


def test_an_unexpected_argument_is_refused(rig):
    rig.refused("get_subscriber", "Invalid", on=True)
    rig.refused("list_lines", "Invalid", on=True)
    rig.refused("list_mobile_plans", "Invalid", on=True)
    rig.refused("list_phone_bills", "Invalid", on=True)
    rig.refused("transfer_to_carrier_staff", "Invalid", on=True)
    rig.refused("check_status_bar", "Invalid", on=True)
    rig.refused("check_network_status", "Invalid", on=True)
    rig.refused("check_sim_status", "Invalid", on=True)
    rig.refused("check_operator_selection", "Invalid", on=True)
    rig.refused("check_carrier_profile", "Invalid", on=True)
    rig.refused("check_network_mode", "Invalid", on=True)
    rig.refused("run_speed_test", "Invalid", on=True)
    rig.refused("check_apn_settings", "Invalid", on=True)
    rig.refused("check_vpn", "Invalid", on=True)
    rig.refused("check_wifi_connection", "Invalid", on=True)
    rig.refused("check_phone_clock", "Invalid", on=True)
    rig.refused("check_data_saver", "Invalid", on=True)
    rig.refused("check_power_saving", "Invalid", on=True)
    rig.refused("check_wifi_calling", "Invalid", on=True)
    rig.refused("check_app_permissions", "Invalid", on=True)
    rig.refused("check_mms_options", "Invalid", on=True)
    rig.refused("check_phone_storage", "Invalid", on=True)
    rig.refused("try_sending_picture", "Invalid", on=True)
    rig.refused("check_payment_requests", "Invalid", on=True)
    rig.refused("pay_payment_request", "Invalid", on=True)
    rig.refused("turn_airplane_mode_off", "Invalid", on=True)
    rig.refused("turn_airplane_mode_on", "Invalid", on=True)
    rig.refused("reseat_sim", "Invalid", on=True)
    rig.refused("enable_sim", "Invalid", on=True)
    rig.refused("restart_phone", "Invalid", on=True)
    rig.refused("select_operator_automatically", "Invalid", on=True)
    rig.refused("update_carrier_profile", "Invalid", on=True)
    rig.refused("set_network_mode_automatic", "Invalid", on=True)
    rig.refused("turn_mobile_data_on", "Invalid", on=True)
    rig.refused("turn_mobile_data_off", "Invalid", on=True)
    rig.refused("turn_data_roaming_on", "Invalid", on=True)
    rig.refused("turn_data_roaming_off", "Invalid", on=True)
    rig.refused("reset_apn_settings", "Invalid", on=True)
    rig.refused("disconnect_vpn", "Invalid", on=True)
    rig.refused("leave_wifi_network", "Invalid", on=True)
    rig.refused("set_clock_automatically", "Invalid", on=True)
    rig.refused("turn_data_saver_off", "Invalid", on=True)
    rig.refused("turn_data_saver_on", "Invalid", on=True)
    rig.refused("turn_power_saving_off", "Invalid", on=True)
    rig.refused("turn_wifi_calling_off", "Invalid", on=True)
    rig.refused("turn_wifi_calling_on", "Invalid", on=True)
    rig.refused("allow_sms_access", "Invalid", on=True)
    rig.refused("allow_photo_access", "Invalid", on=True)
    rig.refused("reset_mms_options", "Invalid", on=True)
    rig.refused("clear_cached_files", "Invalid", on=True)


def test_the_customers_tools_are_idempotent_and_distinctly_named(rig):
    tools = [tool for tool in domain.tools.values() if tool.label]
    for tool in tools:
        rig.ok(tool.name)
        once = domain.copy(rig.state)
        rig.ok(tool.name)
        assert rig.state == once
    words = [set(re.findall(r"\w+", tool.label.lower())) for tool in tools]
    assert not any(one <= other for one, other in permutations(words, 2))


def test_each_fault_looks_different_and_breaks_exactly_its_intents(rig):
    seen = set()
    for fault in FAULTS:
        trial = Rig(domain, domain.copy(rig.state))
        assert all(other.fixed(trial.state) for other in FAULTS)
        broken(trial, fault.name)
        assert not fault.fixed(trial.state)
        assert {name for name, intent in domain.intents.items() if not intent.solved(trial.state)} == set(fault.intents)
        seen.add(json.dumps([act(trial, action) for action in fault.diagnosis]))
        for action in fault.fix:
            act(trial, action)
        assert fault.fixed(trial.state)
    assert len(seen) == len(FAULTS)


@pytest.mark.parametrize("name", domain.intents)
def test_faults_combine_and_every_step_is_needed(name):
    intent = domain.intents[name]
    possible = [fault for fault in FAULTS if name in fault.intents and not fault.escalates]
    assert prod(n + 1 for n in Counter(fault.group for fault in possible).values()) > (
        1000 if name == "no service" else 10**6
    )
    for seed in range(100):
        c = scene(seed)
        rig = Rig(domain, domain.recipe(c))
        assert intent.solved(rig.state)
        assert len(rig.state.model_dump_json()) < 1500
        chosen = {fault.group: fault for fault in c.rng.sample(possible, 1 + seed % 12)}.values()
        faults = [fault for fault in possible if fault in chosen]
        known = intent.knows(scene(seed), rig.state)
        for fault in faults:
            fault.setup(c, rig.state)
        assert intent.knows(scene(seed), rig.state) == known
        for fault in faults:
            for action in fault.fix:
                assert not fault.fixed(rig.state)
                assert not intent.solved(rig.state)
                act(rig, action)
        assert intent.solved(rig.state)
        assert all(fault.fixed(rig.state) for fault in FAULTS)
