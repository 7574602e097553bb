"""What people ask of a chat, and what the assistant says back."""

from turnsmith.api_codebase.messaging import tools as t
from turnsmith.api_codebase.messaging.state import CHATTER, SUBJECTS, Chat
from turnsmith.api_codebase.messaging.tools import domain
from turnsmith.kit import REFERENCE, Draw, Request


def subject(c: Draw[Chat]) -> str:
    """Something that the user's messages are about."""
    return c.rng.choice([word for word in SUBJECTS if any(word in m.text for m in c.state.messages)] or SUBJECTS)


SEND = """
    [message|tell|text|ping] {contact_id} {text}
    send {contact_id} [a message|a note|a quick message|a chat message] [saying|that says|reading] {text}
    [send|write] {text} to {contact_id}[| on chat]
    [let {contact_id} know|drop {contact_id} a line|write to {contact_id}|get word to {contact_id}]: {text}
    [I want|I'd like] {contact_id} to [get|have] this [message|on chat]: {text}.
    formal: [convey|forward|pass] the following to {contact_id}: {text}
    chatty: shoot {contact_id} a little note that says {text}
"""
SEND_GAPS = {
    "text": "send [a message|a note|a quick message] to {contact_id}[| for me]\nI [need|want] to [message|write to] {contact_id}.",
    "contact_id": "send {text} to [a colleague|one of my contacts|someone at work]\nmessage [a coworker|one of my colleagues] with {text}",
}
SEND_AGAIN = "Send [the same|that|the same thing] to {contact_id}[| too| as well].\n[Also copy it|Pass the same message on] to {contact_id}."
SENT = "[I've sent that to|Sent to|Your message has gone to] {contact_name}."
ROW = '- {sent_on}, {direction}, {contact_name}: "{text}"'

domain.topic(
    "catching up",
    """
    I've been [away|in meetings|off sick|on the road] [all morning|for a few days|since yesterday] and I'm behind on chat.
    I'm [catching up on|trying to get on top of|clearing out] my [work chat|messages] [before I log off|over lunch|before the day starts].
    My chat has [got out of hand|been piling up|turned into a mess] [this week|lately].
""",
)
domain.topic(
    "colleagues",
    """
    I'm [pulling together|organizing|coordinating] [a project kickoff|the team offsite|next week's review] and need to reach a few people.
    [We've had some new starters|There's been a reshuffle at work|I've just changed teams], so I'm [sorting out|updating] who I talk to on chat.
""",
)

domain.add(
    Request(
        t.chat_sign_in, topics=["catching up", "colleagues"], when=lambda c: not c.state.signed_in, weight=3,
        asks="[sign|log] me in to [chat|the work chat] [as|with the handle] {handle}\nget me onto [chat|the work chat], under the handle {handle}",
        offer="My chat handle is {handle}[| if you need it|, in case I'm signed out].\n[On chat I go by|If chat wants a login, I'm] {handle}.",
        says="You're signed in to chat.",
    ),
    Request(
        t.chat_session, topics=["catching up", "colleagues"], when=lambda c: not c.done, weight=0.6, shows="signed_in",
        asks="whether I'm [still |currently |][signed|logged] in to [chat|the work chat]\nAm I [connected to|logged in on] chat [right now|at the moment]?",
        says=lambda result: "Yes, you're signed in to chat." if result["signed_in"] else "No, you're signed out of chat.",
    ),
    Request(
        t.list_contacts, topics=["colleagues"], answer="contacts.name",
        asks="""
            who [I have|is|I've got] in my [chat |]contacts[| from {team}]
            [list|show me|read out] my chat contacts[| in {team}]
            Who do I know in {team}, [going by|according to] my contacts?
        """,
        each="{name} ({team})", says="You have {contacts}.",
    ),
    Request(
        t.find_contact, topics=["colleagues"], answer="contacts.team", draw={"name": lambda c: c.rng.choice(c.state.contacts).name},
        asks="[which|what] team {name} [is in|works in|belongs to]\n[Which|What] [team|department] is {name} [in|with][| these days| again]?",
        again="[And|What about] {name}?",
        each="{name} is in {team}", says="{contacts}.",
    ),
    Request(
        t.add_contact, topics=["colleagues"], weight=2, draw={"name": lambda c: f"{c.fake.first_name()} {c.fake.last_name()}"},
        asks="""
            add {name} [from|in] {team} to my [chat |]contacts
            [save|set up] {name} as a [new |chat |]contact, under {team}
            {name} [has just joined|just started in|is new in] {team}. Add them to my contacts.
        """,
        gaps={"team": "add {name} to my [chat |]contacts"},
        says="{name} from {team} is now in your contacts.",
    ),
    Request(t.send_message, uses="news", weight=4, draw={"text": lambda c: c.note}, asks=SEND, gaps=SEND_GAPS, again=SEND_AGAIN, says=SENT),
    Request(
        t.send_message, topics=["catching up", "colleagues"], weight=2, when=lambda c: "send_message" not in c.done,
        draw={"text": lambda c: c.text(CHATTER, subject=subject(c))}, asks=SEND, gaps=SEND_GAPS, again=SEND_AGAIN, says=SENT,
    ),
    Request(
        t.send_message, kinds={"text": REFERENCE}, weight=1.5,
        asks="""
            [message|send|text] {contact_id} {text}, [with nothing else in the message|just that and no other words|on its own with no other text]
            send {contact_id} a message [containing only|with nothing in it but|that is just] {text}
        """,
        says='I sent "{text}" to {contact_name}.',
    ),
    Request(
        t.delete_message, topics=["catching up"], reverses=["send_message"], weight=0.4, only={"message_id": lambda c, message: message.direction == "sent"},
        asks="[delete|unsend|take back|retract|get rid of] {message_id}\nI [regret|wish I hadn't sent] {message_id}. [Delete it|Take it down].",
        gaps={"message_id": "[delete|unsend] one of the messages I sent"},
        says="I've deleted that message to {contact_name}.",
    ),
    Request(
        t.mark_as_read, topics=["catching up"], weight=1.5, only={"message_id": lambda c, message: message.unread},
        asks="mark {message_id} as [read|seen]\nclear the unread [flag|marker] on {message_id}\nI've [already seen|dealt with] {message_id}, so mark it read.",
        says="The message from {contact_name} is marked as read.",
    ),
    Request(
        t.get_inbox, topics=["catching up"], weight=2, shows="messages.text",
        asks="[read me|show me|pull up|go through] [my chat inbox|the messages I've received]\nWhat have people [sent me|written to me|been messaging me] [lately|recently]?\nwhat's in my chat inbox",
        each='- {contact_name}, {sent_on}: "{text}"', says="[Here's your inbox|You've received these]: {messages}",
    ),
    Request(
        t.list_sent_messages, topics=["catching up"], shows="messages.text",
        asks="[show me|list|pull up] [my sent messages|the messages I've sent|everything I've sent on chat]\nWhat have I [sent|written to] people [lately|recently]?",
        each='- To {contact_name}, {sent_on}: "{text}"', says="[You've sent these|Here's what you've sent]: {messages}",
    ),
    Request(
        t.get_conversation, topics=["catching up", "colleagues"], weight=0.6, shows="messages.text",
        only={"contact_id": lambda c, contact: any(m.contact_id == contact.contact_id and m.sent_on < c.today for m in c.state.messages)},
        asks="""
            [show me|pull up|bring up|read back] my [whole |full |][conversation|chat history|thread] with {contact_id}
            What have I [been talking about|discussed|been discussing] with {contact_id} [lately|so far|on chat]?
            my [earlier messages|back-and-forth] with {contact_id}
        """,
        each='- {sent_on}, {direction}: "{text}"', says="Here's your conversation with {contact_id.name}: {messages}",
    ),
    Request(
        t.search_messages, topics=["catching up"], weight=1.5, shows="messages.text", draw={"keyword": subject},
        asks="""
            [search|look through|comb] my [messages|chats] for {keyword}
            [find|dig up] [any|the] messages that mention {keyword}
            Where does {keyword} come up in my [chats|messages]?
        """,
        again="[And|What about|Now try] {keyword}?",
        each=ROW, says='[Here is what mentions|This is what I found for] "{keyword}": {messages}',
    ),
    Request(
        t.get_message_counts, topics=["catching up"], answer="unread", when=lambda c: "get_inbox" not in c.done and any(m.unread for m in c.state.messages),
        asks="how many unread [messages|chats] I [have|have waiting|still have]\nHow many messages [haven't I read yet|are still unread]?\nterse: Unread count?",
        says="You have {unread:unread message}.",
    ),
)  # fmt: skip
