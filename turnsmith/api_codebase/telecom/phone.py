"""The customer's tools, which act on the phone. Each returns what the customer would say of the result."""

from turnsmith.api_codebase.telecom.carrier import domain
from turnsmith.api_codebase.telecom.state import Carrier, has_service, sends_pictures, speed


@domain.tool("read", user="check the status bar")
def check_status_bar(state: Carrier) -> str:
    """Check the status bar."""
    if state.phone.airplane:
        return "I see a little airplane at the top of the screen, and no bars."
    return _signal(state)


@domain.tool("read", user="check the network status")
def check_network_status(state: Carrier) -> str:
    """Check the network status."""
    phone = state.phone
    if phone.stale:
        connection = "It says the phone needs a restart to reconnect"
    elif not has_service(state):
        connection = "It says I'm not connected to any network"
    else:
        connection = f"It says I'm {'roaming on a partner network' if phone.partner else 'on your own network'}"
    return f"{connection}. Mobile data is {_on(phone.data)}, and data roaming is {_on(phone.roaming)}."


@domain.tool("read", user="check the SIM status")
def check_sim_status(state: Carrier) -> str:
    """Check the SIM status."""
    return {
        "ok": "It says my SIM is ready.",
        "loose": "It says no SIM is detected.",
        "dirty": "It says there was an error reading my SIM.",
        "off": "It says my SIM is disabled in the settings.",
        "locked": "It says my SIM is locked, and it wants a PUK code that I don't have.",
    }[state.phone.sim]


@domain.tool("read", user="check the operator selection")
def check_operator_selection(state: Carrier) -> str:
    """Check the operator selection."""
    return {
        "auto": "My phone picks its operator automatically.",
        "rival": "It's set to manual, and I see another company's name selected.",
        "gone": "It's set to manual, and the operator I have selected is marked unavailable.",
    }[state.phone.operator]


@domain.tool("read", user="check the carrier profile")
def check_carrier_profile(state: Carrier) -> str:
    """Check the carrier profile."""
    return {
        "ok": "It says my carrier profile is up to date.",
        "old": "It says my carrier profile is out of date.",
        "damaged": "It says my carrier profile is damaged.",
    }[state.phone.profile]


@domain.tool("read", user="check the network mode")
def check_network_mode(state: Carrier) -> str:
    """Check the network mode."""
    mode = state.phone.mode
    return f"My network mode is set to {'automatic' if mode == 'auto' else f'{mode} only'}."


@domain.tool("read", user="run a speed test")
def run_speed_test(state: Carrier) -> str:
    """Run a speed test."""
    return {
        "none": "The test won't run. It says I have no internet connection.",
        "slow": "The test finished, but it rates my connection as slow.",
        "fast": "The test rates my connection as fast, and pages are loading right away.",
    }[speed(state)]


@domain.tool("read", user="check the APN settings")
def check_apn_settings(state: Carrier) -> str:
    """Check the APN settings."""
    return {
        "ok": "My APN and the MMSC address are both marked as the carrier's defaults.",
        "blank": "My APN is blank. There's nothing filled in at all.",
        "wrong": "My APN has the name of my old provider in it.",
        "no mmsc": "My APN is the default one, but the MMSC address is empty.",
        "old mmsc": "My APN is the default one, but the MMSC address is marked invalid.",
    }[state.phone.apn]


@domain.tool("read", user="check the VPN")
def check_vpn(state: Carrier) -> str:
    """Check the VPN."""
    return {
        "off": "I don't have a VPN running.",
        "on": "My VPN is connected, and it rates its connection as excellent.",
        "slow": "My VPN is connected, but it warns that its server is overloaded.",
        "stuck": "My VPN is stuck on connecting.",
    }[state.phone.vpn]


@domain.tool("read", user="check the Wi-Fi connection")
def check_wifi_connection(state: Carrier) -> str:
    """Check the Wi-Fi connection."""
    return {
        "none": "I'm not on any Wi-Fi network.",
        "dead": "I'm on a Wi-Fi network, but it says there's no internet.",
        "portal": "I'm on a public Wi-Fi network that wants a login I don't have.",
    }[state.phone.wifi]


@domain.tool("read", user="check the date and time")
def check_phone_clock(state: Carrier) -> str:
    """Check the date and time."""
    return {
        "auto": "My date and time are set automatically, and they're right.",
        "behind": "My date is set by hand, and it's years in the past.",
        "ahead": "My date is set by hand, and it's showing next year.",
    }[state.phone.clock]


@domain.tool("read", user="check data saver")
def check_data_saver(state: Carrier) -> str:
    """Check data saver."""
    return "I have data saver on." if state.phone.saver else "I have data saver off."


@domain.tool("read", user="check power saving")
def check_power_saving(state: Carrier) -> str:
    """Check power saving."""
    return {
        "normal": "I have power saving off.",
        "low": "I have power saving on, at the standard level.",
        "extreme": "I have power saving on, at the extreme level.",
    }[state.phone.power]


@domain.tool("read", user="check Wi-Fi calling")
def check_wifi_calling(state: Carrier) -> str:
    """Check Wi-Fi calling."""
    return "I have Wi-Fi calling on." if state.phone.wifi_calls else "I have Wi-Fi calling off."


@domain.tool("read", user="check the messaging app's permissions")
def check_app_permissions(state: Carrier) -> str:
    """Check the messaging app's permissions."""
    sms, photos = ("allowed" if granted else "denied" for granted in (state.phone.sms, state.phone.photos))
    return f"For my messaging app, SMS access is {sms} and photo access is {photos}."


@domain.tool("read", user="check the MMS options")
def check_mms_options(state: Carrier) -> str:
    """Check the MMS options."""
    return {
        "ok": "I have MMS on, with no limit on attachment size.",
        "mms off": "I have MMS switched off in the messaging app.",
        "size cap": "I have MMS on, but attachments are limited to 10 KB.",
    }[state.phone.app]


@domain.tool("read", user="check the storage space")
def check_phone_storage(state: Carrier) -> str:
    """Check the storage space."""
    return (
        "It says my storage is full, mostly with cached files."
        if state.phone.full
        else "I have plenty of storage space left."
    )


@domain.tool("read", user="try sending a picture")
def try_sending_picture(state: Carrier) -> str:
    """Try sending a picture."""
    return "My picture went through!" if sends_pictures(state) else "I tried, but the picture wouldn't send."


@domain.tool("read", user="look for a payment request")
def check_payment_requests(state: Carrier) -> str:
    """Look for a payment request."""
    amount = sum(bill.amount for bill in state.bills if bill.status == "requested")
    return f"I have a payment request for ${amount}." if amount else "I don't see any payment request."


@domain.tool("write", user="pay the payment request")
def pay_payment_request(state: Carrier) -> str:
    """Pay the payment request."""
    requested = [bill for bill in state.bills if bill.status == "requested"]
    for bill in requested:
        bill.status = "paid"
    amount = sum(bill.amount for bill in requested)
    return f"I've paid the ${amount}." if requested else "I don't have a payment request to pay."


@domain.tool("write", user="turn airplane mode off")
def turn_airplane_mode_off(state: Carrier) -> str:
    """Turn airplane mode off."""
    state.phone.airplane = False
    return f"Airplane mode is off now. {_signal(state)}"


@domain.tool("write", user="turn airplane mode on")
def turn_airplane_mode_on(state: Carrier) -> str:
    """Turn airplane mode on."""
    state.phone.airplane = True
    return "Airplane mode is on now, so I have no signal."


@domain.tool("write", user="reseat the SIM card")
def reseat_sim(state: Carrier) -> str:
    """Reseat the SIM card."""
    if state.phone.sim in ("loose", "dirty"):
        state.phone.sim = "ok"
    return f"I took the SIM out, wiped it and put it back. {_signal(state)}"


@domain.tool("write", user="enable the SIM")
def enable_sim(state: Carrier) -> str:
    """Enable the SIM."""
    if state.phone.sim == "off":
        state.phone.sim = "ok"
    return f"I have the SIM switched on in the settings. {_signal(state)}"


@domain.tool("write", user="restart the phone")
def restart_phone(state: Carrier) -> str:
    """Restart the phone."""
    state.phone.stale = False
    return f"I've restarted it. {_signal(state)}"


@domain.tool("write", user="set the operator selection to automatic")
def select_operator_automatically(state: Carrier) -> str:
    """Set the operator selection to automatic."""
    state.phone.operator = "auto"
    return f"It picks the operator automatically now. {_signal(state)}"


@domain.tool("write", user="update the carrier profile")
def update_carrier_profile(state: Carrier) -> str:
    """Update the carrier profile."""
    state.phone.profile = "ok"
    return f"I have the latest carrier profile now. {_signal(state)}"


@domain.tool("write", user="set the network mode to automatic")
def set_network_mode_automatic(state: Carrier) -> str:
    """Set the network mode to automatic."""
    state.phone.mode = "auto"
    return f"The network mode is automatic now. {_signal(state)}"


@domain.tool("write", user="turn mobile data on")
def turn_mobile_data_on(state: Carrier) -> str:
    """Turn mobile data on."""
    state.phone.data = True
    return "I have mobile data on now."


@domain.tool("write", user="turn mobile data off")
def turn_mobile_data_off(state: Carrier) -> str:
    """Turn mobile data off."""
    state.phone.data = False
    return "I have mobile data off now."


@domain.tool("write", user="turn data roaming on")
def turn_data_roaming_on(state: Carrier) -> str:
    """Turn data roaming on."""
    state.phone.roaming = True
    return "I have data roaming on now."


@domain.tool("write", user="turn data roaming off")
def turn_data_roaming_off(state: Carrier) -> str:
    """Turn data roaming off."""
    state.phone.roaming = False
    return "I have data roaming off now."


@domain.tool("write", user="reset the APN settings")
def reset_apn_settings(state: Carrier) -> str:
    """Reset the APN settings."""
    state.phone.apn = "ok"
    return "I've reset them, and they're back to the defaults."


@domain.tool("write", user="disconnect the VPN")
def disconnect_vpn(state: Carrier) -> str:
    """Disconnect the VPN."""
    state.phone.vpn = "off"
    return "My VPN is disconnected now."


@domain.tool("write", user="leave the Wi-Fi network")
def leave_wifi_network(state: Carrier) -> str:
    """Leave the Wi-Fi network."""
    state.phone.wifi = "none"
    return "I'm off Wi-Fi now."


@domain.tool("write", user="set the date and time to automatic")
def set_clock_automatically(state: Carrier) -> str:
    """Set the date and time to automatic."""
    state.phone.clock = "auto"
    return "I've done that, and now the date is right."


@domain.tool("write", user="turn data saver off")
def turn_data_saver_off(state: Carrier) -> str:
    """Turn data saver off."""
    state.phone.saver = False
    return "I have data saver off now."


@domain.tool("write", user="turn data saver on")
def turn_data_saver_on(state: Carrier) -> str:
    """Turn data saver on."""
    state.phone.saver = True
    return "I have data saver on now."


@domain.tool("write", user="turn power saving off")
def turn_power_saving_off(state: Carrier) -> str:
    """Turn power saving off."""
    state.phone.power = "normal"
    return "I have power saving off now."


@domain.tool("write", user="turn Wi-Fi calling off")
def turn_wifi_calling_off(state: Carrier) -> str:
    """Turn Wi-Fi calling off."""
    state.phone.wifi_calls = False
    return "I have Wi-Fi calling off now."


@domain.tool("write", user="turn Wi-Fi calling on")
def turn_wifi_calling_on(state: Carrier) -> str:
    """Turn Wi-Fi calling on."""
    state.phone.wifi_calls = True
    return "I have Wi-Fi calling on now."


@domain.tool("write", user="allow SMS access")
def allow_sms_access(state: Carrier) -> str:
    """Allow SMS access."""
    state.phone.sms = True
    return "My messaging app has SMS access now."


@domain.tool("write", user="allow photo access")
def allow_photo_access(state: Carrier) -> str:
    """Allow photo access."""
    state.phone.photos = True
    return "My messaging app can get to my photos now."


@domain.tool("write", user="reset the MMS options")
def reset_mms_options(state: Carrier) -> str:
    """Reset the MMS options."""
    state.phone.app = "ok"
    return "I've reset them. MMS is on, with no size limit."


@domain.tool("write", user="clear the cached files")
def clear_cached_files(state: Carrier) -> str:
    """Clear the cached files."""
    state.phone.full = False
    return "I've cleared them, and I have plenty of space now."


def _signal(state: Carrier) -> str:
    if not has_service(state):
        return "I have no signal."
    mode = state.phone.mode
    return f"I have four bars of {'4G' if mode == 'auto' else mode}."


def _on(setting: bool) -> str:
    return "on" if setting else "off"
