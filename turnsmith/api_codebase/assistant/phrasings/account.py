"""Requests about the user's account and the directory."""

from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.phrasings.base import Context, add, fresh
from turnsmith.api_codebase.assistant.tools import account as t
from turnsmith.api_codebase.assistant.tools import domain
from turnsmith.kit import Kind, Request

PASSWORDS = ("change_account_password", "reset_account_password")
NEWCOMER = Kind("full name", draw=lambda c: f"{c.fake.first_name()} {c.fake.last_name()}")


def ready_to_leave(c: Context) -> bool:
    """Nobody improves an account and then deletes it."""
    return len(c.done) > 2 and fresh(c, "update_account_email", "update_account_phone", "change_account_password", "create_event", "move_event", "rename_event", "add_event_attendee", "add_alarm", "change_alarm", "add_reminder", "send_email", "reply_to_email")  # fmt: skip


domain.add(
    Request(
        t.reset_account_password, topics=["account"], weight=30, when=lambda c: c.state.codes,
        asks="""
            The code [is|I got is|in the text is] {code}. [Set|Reset|Change] my password to {new_password}.
            use [the |]code {code} to [reset my password to|set my password to] {new_password}
            [reset|set] my password to {new_password} [with|using] [the |verification ]code {code}
            terse: Code {code}. New password {new_password}.
            chatty: My phone just [buzzed|pinged] with {code}! Let's make the new password {new_password}.
        """,
        gaps={"new_password": "The code [is|I got is] {code}. [Reset my password|Set a new password] with it."},
        says="Your password [has been reset|is reset].",
        notes={"news": "[I'm back in|Got back into] my assistant account. [Had to reset the password.|No need to call IT after all.]"},
    ),
)  # fmt: skip
add(
    Request(
        t.assistant_sign_in, topics=["account", "mail", "schedule"], when=lambda c: not c.state.signed_in,
        asks="""
            [sign|log] me [in to|into] my assistant account as {username} with [the |]password {password}
            get me into my assistant account with [the |]username {username} and password {password}
            My assistant login is {username} and the password is {password}. [Sign me in|Log me on|Get me in].
            terse: Assistant login: {username} / {password}. Sign in.
        """,
        offer="""
            [If you need to sign in|In case it asks|If I'm logged out|Should the assistant account want a login], [I'm|my username is|use] {username} [with|and the] password {password}.
            My assistant [username|login] is {username}, password {password}.
        """,
        says="You're [signed|logged] in to your assistant account[| now].",
    ),
    Request(
        t.assistant_sign_out, topics=["account", "mail", "schedule", "leaving"], last=True, when=lambda c: c.state.signed_in,
        asks="[sign|log] me out of [my|the] assistant account\n[end|close] my assistant session\nI want to be [signed|logged] out of my assistant account.\nterse: Assistant account: sign out.",
        why="[I'm nearly done here|This is a borrowed tablet|The kids use this device too|I'm about to head out].",
        says="You're [signed|logged] out of your assistant account.",
    ),
    Request(
        t.assistant_session, topics=["account"], weight=0.6, when=lambda c: not c.done, shows="signed_in",
        asks="whether I'm [still |currently |][signed|logged] in to my assistant account\nIs my assistant session [still active|open|still live]?\nAm I [signed|logged] in to the assistant account [right now|on this device]?\nthe sign-in status of my assistant account",
        says=lambda result: "Yes, you're signed in." if result["signed_in"] else "No, you're signed out at the moment.",
    ),
    Request(
        t.get_assistant_account, topics=["account"], weight=1.5, answer="email", when=lambda c: fresh(c, "update_account_email"),
        asks="""
            [which|what] email address [is on|is tied to|I put on|I registered for] my assistant account
            the email address [on file for|linked to|saved on] my assistant account
            [Which|What] email [did I sign up with|do you have on file for me|is my account under]?
            terse: Email on my account?
        """,
        says="[Your account is under|The address on file is] {email}.",
        notes={"news": "[My account is under|You can find me in the directory as|Send any invites to] {email}"},
    ),
    Request(
        t.get_assistant_account, topics=["account"], weight=1.5, answer="phone", when=lambda c: fresh(c, "update_account_phone"),
        asks="""
            [which|what] phone number [is on|is attached to|I gave for] my assistant account
            the [phone|mobile|cell] number [on file for|linked to|saved on] my assistant account
            [Which|What] phone number [do you have for me|is listed in my account details|did I register with]?
            terse: Phone number on my account?
        """,
        says="[The number on file is|Your account lists] {phone}.",
        notes={"news": "[In case you need it|For your records|If chat is down], my number is {phone}"},
    ),
    Request(
        t.update_account_email, topics=["account"], weight=1.5,
        asks="""
            [change|switch|update|set] [the email on my account|my account's email address|my account email] to {email}
            [put|save] {email} on my account as [the|my] email address
            My new email address is {email}. [Update my account|Put that on my account].
            formal: amend the email address on my account to {email}
        """,
        why="[My old address is drowning in spam|I'm leaving my old mail provider|I want work and personal mail kept apart|I hardly check the old mailbox].",
        gaps={"email": "[change|update] the email address on my account\nI have a new email address that needs to go on my account."},
        says="Your account's email [is now|has been changed to] {email}.",
        notes={"news": "[My new email is|Please write to me at|From now on I'm at] {email}[| if you need me]"},
    ),
    Request(
        t.update_account_phone, topics=["account"], weight=1.5,
        asks="""
            [change|switch|update|set] [the phone number on my account|my account's phone number] to {phone}
            [put|save] {phone} on my account as my [phone|mobile|cell] number
            My [number|phone number|cell] is now {phone}. [Update my account|Put that on my account].
            terse: New phone for my account: {phone}.
        """,
        why="[I've switched carriers|I had to hand back my work phone|The robocalls finally wore me down|I picked up a new SIM].",
        gaps={"phone": "[change|update] the phone number on my account\nMy account needs my new phone number."},
        says="Your account's phone number [is now|has been changed to] {phone}.",
        notes={"news": "[New number|I've changed numbers|Update your phone]: {phone}\n[You can reach me|Call or text me] [on|at] {phone} from now on"},
    ),
    Request(
        t.change_account_password, topics=["account"], weight=1.2, when=lambda c: fresh(c, *PASSWORDS),
        asks="""
            [change|switch|update] my [assistant |account |]password from {password} to {new_password}
            replace my [current|old] password, {password}, with {new_password}
            My password is {password} [at the moment|right now]. [Make it|Change it to] {new_password}.
            expert: rotate my account password from {password} to {new_password}
        """,
        why="[I think someone saw me type my password|I've been reusing passwords|I read about another data breach|I lent my login to a roommate once].",
        gaps={"new_password": "[change|update] my password, which is currently {password}\nI want a new password. The current one is {password}."},
        says="Your password [has been changed|is updated].",
        notes={"news": "[Changed|Just updated|I've rotated] my assistant password. [Have you done yours?|You should do yours too.|Long overdue.]"},
    ),
    Request(
        t.send_verification_code, topics=["account"], weight=1.5, when=lambda c: not c.done,
        asks="""
            I've forgotten the password for {username}. [Send|Text] me a [reset|verification] code.
            [send|text] [me |]a password reset code for [the account|the username] {username}
            I [can't remember|have lost|am blanking on] my password. [Can|Could] you send a code for [username|the account] {username}?
            terse: Forgot password. Username {username}. Send a code.
        """,
        says="I've texted a code to the phone on that account. [Give me the code and a new password when you have it|Once it arrives, I can reset your password].",
    ),
    Request(
        t.look_up_user, topics=["mail", "account", "leaving"], weight=0.7, answer="matches.address", when=lambda c: fresh(c, "send_email", "forward_email", "get_directory_entry"),
        draw={"name": lambda c: c.rng.choice(c.state.people[:4]).name}, kinds={"name": Kind("user's name")},
        asks="""
            [what|which] email address {name} [uses|has|is listed under]
            [the|an] email address for {name}
            [look up|find|dig out] {name}'s email address[| in the directory]
            What's {name}'s email address?
        """,
        each="{name} is at {address}", says="{matches}.",
    ),
    Request(
        t.get_directory_entry, topics=["mail", "account", "leaving"], weight=0.8, answer="phone", only={"address": lambda c, person: person.phone},
        asks="""
            what phone number the directory [has|lists|shows] for [{address}|them]
            [the|a] [phone|contact] number for [{address}|them] from the user directory
            What number do I [dial|call] to reach [{address}|them], according to the directory?
            [look up|find] the directory's phone number for [{address}|them]
        """,
        why="[Some things are easier said out loud|I owe someone a call|A quick call might save time].",
        again="[And|What about] the number for {address}?",
        says="[You can reach {name} at|{name}'s number is] {phone}.",
        notes={"news": "[If you need|In case you're trying to reach] {name}, the number is {phone}"},
    ),
    Request(
        t.register_user, topics=["account"], kinds={"name": NEWCOMER}, draw={"email": lambda c: k.address(c, c.args["name"])},
        asks="""
            [register|sign up] {name} for an assistant account with [the email|the address] {email} and [the |]password {password}
            [open|create|set up] an assistant account for {name}, using {email} and the password {password}
            {name} [needs|wants|has asked me for] an assistant account. [Use|Register it with] {email} and the password {password}.
            terse: New assistant account: {name}, {email}, password {password}.
        """,
        why="[I promised to get a relative set up|We have a new hire starting|My neighbor isn't great with computers].",
        gaps={"email": "[open|create] an assistant account for {name} with the password {password}"},
        says="{name} [now has an account|is registered] under {address}.",
        notes={"news": "{name} [has an account now|is all set up|is in the directory now]: {address}"},
    ),
    Request(
        t.delete_assistant_account, topics=["leaving"], weight=0.8, when=ready_to_leave,
        asks="""
            I've decided to [delete|close] my own assistant account [for good|permanently]. The password is {password}, so go ahead.
            [permanently delete|erase] my own assistant account, [confirming with|using] the password {password}
            I [no longer need|am done with] my own assistant account. Delete it; my password is {password}.
            terse: Delete my own assistant account. Password {password}.
        """,
        why="[I've made up my mind|I have everything I need|There's nothing left here that I want].",
        says="Your account [has been deleted|is gone], along with its alarms, events, inbox and reminders.",
    ),
)  # fmt: skip
