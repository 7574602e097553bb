"""Requests about email."""

from turnsmith.api_codebase.assistant import corpus
from turnsmith.api_codebase.assistant.phrasings.base import Context, add, fresh
from turnsmith.api_codebase.assistant.state import Email
from turnsmith.api_codebase.assistant.tools import email as t
from turnsmith.kit import Kind, Request

USES = ("read_email", "reply_to_email", "forward_email")


def matter(subject: str) -> str:
    return next(words for words in corpus.MATTERS if words in subject)


def unanswered(c: Context, email: Email) -> bool:
    return not any(sent.subject.endswith(f": {email.subject}") for sent in c.state.sent)


def reply(c: Context) -> str:
    email = c.records["email_id"]
    return c.text(corpus.REPLIES, name=email.sender.split()[0], matter=matter(email.subject))


add(
    Request(
        t.list_emails, topics=["mail", "leaving"], weight=1.5, shows="emails.subject", when=lambda c: fresh(c, *USES, "search_emails"),
        asks="""
            [what|which] emails [I've received|have come in|are waiting for me]
            [list|show me|run through|pull up] [my emails|the emails I've received|everything in my email inbox]
            [a rundown|an overview|a list] of my [incoming email|email inbox]
            What's [sitting|waiting|landed] in my email[| inbox]?
        """,
        each='- {sender}: "{subject}", {received_on}', says="[Here's your email|These are in your inbox]: {emails}",
    ),
    Request(
        t.search_emails, topics=["mail", "leaving"], weight=1.5, shows="emails.subject", when=lambda c: fresh(c, *USES, "list_emails"),
        draw={"text": lambda c: matter(c.rng.choice(c.state.inbox).subject)}, kinds={"text": Kind("matter")},
        asks="""
            [which|what] emails [mention|talk about|I have about] the {text}
            [search|check|look through] my email for [anything about|mentions of] the {text}
            Has anyone emailed me [about|regarding] the {text}?
            any emails [about|concerning|that mention] the {text}
            terse: Search email: {text}.
        """,
        again="[And|What about|Anything on] the {text}?",
        each='"{subject}" from {sender} ({received_on})', says="I found {emails}.",
        notes={"news": "[I'm going through|Catching up on|Just dug up] my email about the {text}. [Anything new on your side?|Are you still involved?|Got time to talk?]"},
    ),
    Request(
        t.read_email, topics=["mail", "leaving"], weight=3, shows="body", only={"email_id": unanswered},
        asks="""
            [read me|open|read out|show me] {email_id}
            what [{email_id}|it] [says|actually says]
            What does [{email_id}|it] say[| exactly]?
            the [full text|contents|wording] of {email_id}
            chatty: I've been [putting off|dreading|avoiding] {email_id}. What's in it?
        """,
        again="[And|What about|How about] {email_id}?",
        says='{sender} [wrote|writes|says]: "{body}"',
        notes={"news": "{sender} [emailed me|wrote to me], subject '{subject}'. [Do you know the background?|Did you get it too?|Got a minute to discuss?]"},
    ),
    Request(
        t.send_email, topics=["mail"], weight=2.5,
        draw={"body": lambda c: c.text(corpus.OUTGOING, matter=matter(c.args["subject"]))},
        asks="""
            [email|send an email to|write a new email to] [{address}|them] with the subject {subject} and the [text|body|message] {body}
            send [{address}|them] [an|a new|a fresh] email [titled|headed] {subject} that [says|reads] {body}
            I [need|want] a new email sent to {address}. The subject is {subject} and it should say {body}.
            terse: New email to {address}, subject {subject}, body {body}.
            formal: send an email to {address} under the subject {subject}, reading {body}
        """,
        gaps={
            "body": "[email|send an email to] {address} with the subject {subject}, using my own wording for the body",
            "address": "send an email with the subject {subject} and the text {body}",
        },
        says='[I sent|I emailed] "{subject}" to {recipient}.',
        notes={"news": "[I've emailed|Just wrote to] {recipient}, subject '{subject}'. [Will tell you what I hear.|Waiting to hear back.|No need to chase.]"},
    ),
    Request(
        t.reply_to_email, topics=["mail"], weight=3, draw={"body": reply}, only={"email_id": unanswered},
        asks="""
            [reply to|answer|respond to] [{email_id}|it] with {body}
            [send|write] a reply to [{email_id}|it] [saying|that says|that reads] {body}
            send {body} [as my reply|in reply|as a response] to {email_id}
            I owe an answer to {email_id}. [Reply with|Write back] {body}.
        """,
        why="[I don't want to leave anyone hanging|I'd better answer before I forget|I hate being the bottleneck].",
        gaps={"body": "[reply to|answer] {email_id} with some words I'll dictate\nI want to dictate a reply to {email_id}."},
        says="[Your reply has gone|I've sent your reply] to {recipient}.",
        notes={"news": "[I've answered|Just replied to|I got back to] {recipient}[, so you don't have to| by email|, finally]"},
    ),
    Request(
        t.forward_email, topics=["mail", "leaving"], weight=2,
        only={"address": lambda c, person: person.name != c.records["email_id"].sender},
        asks="""
            forward [{email_id}|it] to {address}
            [pass|send] {email_id} [along|on] to {address}
            I [want|need] {address} to see {email_id}, so forward it.
            [get|have] {email_id} forwarded to {address}
        """,
        why="[I could use a second opinion|I'm trying to delegate more|Someone else should be in the loop].",
        again="[Forward|Send] it to {address} [too|as well].",
        gaps={"address": "forward {email_id} to [a colleague|someone] for me", "email_id": "forward one of my emails to {address}"},
        says='I forwarded "{email_id.subject}" to {recipient}.',
        notes={"news": "[I forwarded|I've passed] {email_id.sender}'s email to {recipient}[, FYI| for a second look]"},
    ),
)  # fmt: skip
