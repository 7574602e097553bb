"""The support desk's tools."""

from turnsmith.api_codebase.tickets import kinds as k
from turnsmith.api_codebase.tickets.state import Comment, Desk, Ticket, recipe
from turnsmith.kit import Condition, Domain, Record, Refusal, new_number

LONGEST_TITLE = 100

domain = Domain("tickets", Desk, recipe, primary=False)
SIGNED_IN = Condition(
    "signed in to the support desk",
    lambda state: state.signed_in,
    "The user must be signed in to the support desk.",
    done="I signed you in to the support desk[ first|].",
)


class Session(Record):
    signed_in: bool


class Summary(Record):
    ticket_id: k.TicketId
    title: k.Title
    priority: k.Priority
    status: k.Status
    opened_on: k.When


class Tickets(Record):
    tickets: list[Summary]


@domain.tool("session", gives=[SIGNED_IN])
def helpdesk_sign_in(state: Desk, username: k.Username, password: k.Password) -> Session:
    """Sign in to the support desk."""
    if (username.strip().lower(), password) != (state.username, state.password):
        raise Refusal("Wrong username or password.")
    state.signed_in = True
    return Session(signed_in=True)


@domain.tool("session", needs=[SIGNED_IN])
def helpdesk_sign_out(state: Desk) -> Session:
    """Sign out of the support desk."""
    state.signed_in = False
    return Session(signed_in=False)


@domain.tool("read")
def helpdesk_session(state: Desk) -> Session:
    """Tell whether the user is signed in to the support desk."""
    return Session(signed_in=state.signed_in)


@domain.tool("write", needs=[SIGNED_IN], creates=True, outward=True)
def create_ticket(state: Desk, title: k.Title, description: k.Details, priority: k.Priority = "normal") -> Summary:
    """Open a support ticket.

    The title has at most 100 characters, and the description cannot be empty. Leave the priority at normal unless the
    user names one.
    """
    _check_title(title)
    _check_text(description, "description")
    ticket = Ticket(
        ticket_id=new_number({ticket.ticket_id for ticket in state.tickets}, title, description),
        title=title,
        description=description,
        priority=priority,
        status="open",
        opened_on=state.today,
        updated_on=state.today,
    )
    state.tickets.append(ticket)
    return _summary(ticket)


@domain.tool("read", needs=[SIGNED_IN])
def get_ticket(state: Desk, ticket_id: k.TicketId) -> Ticket:
    """Get a support ticket with its description, assignee, comments and resolution."""
    return _ticket(state, ticket_id)


@domain.tool("read", needs=[SIGNED_IN])
def list_tickets(state: Desk, status: k.Status | None = None) -> Tickets:
    """List the user's support tickets, oldest first: all of them, or those with one status."""
    return Tickets(tickets=[_summary(ticket) for ticket in state.tickets if status in (None, ticket.status)])


@domain.tool("read", needs=[SIGNED_IN])
def search_tickets(state: Desk, keyword: k.Keyword) -> Tickets:
    """Find the user's support tickets whose title or description contains a keyword."""
    _check_text(keyword, "keyword")
    word = keyword.strip().casefold()
    return Tickets(tickets=[_summary(t) for t in state.tickets if word in f"{t.title}\n{t.description}".casefold()])


@domain.tool("write", needs=[SIGNED_IN])
def edit_ticket_title(state: Desk, ticket_id: k.TicketId, title: k.Title) -> Summary:
    """Give a support ticket a new title of at most 100 characters. A closed ticket cannot be edited."""
    ticket = _editable(state, ticket_id)
    _check_title(title)
    ticket.title = title
    return _updated(state, ticket)


@domain.tool("write", needs=[SIGNED_IN])
def set_ticket_priority(state: Desk, ticket_id: k.TicketId, priority: k.Priority) -> Summary:
    """Give a support ticket a different priority. A closed ticket cannot be edited."""
    ticket = _editable(state, ticket_id)
    if ticket.priority == priority:
        raise Refusal(f"The priority is {priority} already.")
    ticket.priority = priority
    return _updated(state, ticket)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def comment_on_ticket(state: Desk, ticket_id: k.TicketId, text: k.Remark) -> Summary:
    """Add a comment to a support ticket that is not closed."""
    ticket = _editable(state, ticket_id)
    _check_text(text, "comment")
    number = new_number({comment.comment_id for comment in ticket.comments}, text, digits=4)
    ticket.comments.append(Comment(comment_id=number, author=state.username, text=text))
    return _updated(state, ticket)


@domain.tool("write", needs=[SIGNED_IN])
def resolve_ticket(state: Desk, ticket_id: k.TicketId, resolution: k.Resolution) -> Summary:
    """Mark an open support ticket as resolved, and record how. This does not close it."""
    ticket = _ticket(state, ticket_id)
    if ticket.status != "open":
        raise Refusal(f"Ticket {ticket_id} is {ticket.status}, and only an open ticket can be resolved.")
    _check_text(resolution, "resolution")
    ticket.status, ticket.resolution = "resolved", resolution
    return _updated(state, ticket)


@domain.tool("write", needs=[SIGNED_IN])
def close_ticket(state: Desk, ticket_id: k.TicketId) -> Summary:
    """Close an open or resolved support ticket. It need not be resolved first."""
    ticket = _ticket(state, ticket_id)
    if ticket.status == "closed":
        raise Refusal(f"Ticket {ticket_id} is closed already.")
    ticket.status = "closed"
    return _updated(state, ticket)


@domain.tool("write", needs=[SIGNED_IN])
def reopen_ticket(state: Desk, ticket_id: k.TicketId) -> Summary:
    """Reopen a resolved or closed support ticket, which clears its resolution."""
    ticket = _ticket(state, ticket_id)
    if ticket.status == "open":
        raise Refusal(f"Ticket {ticket_id} is open already.")
    ticket.status, ticket.resolution = "open", ""
    return _updated(state, ticket)


def _ticket(state: Desk, ticket_id: int) -> Ticket:
    for ticket in state.tickets:
        if ticket.ticket_id == ticket_id:
            return ticket
    raise Refusal(f"There is no ticket {ticket_id}.")


def _editable(state: Desk, ticket_id: int) -> Ticket:
    if (ticket := _ticket(state, ticket_id)).status == "closed":
        raise Refusal(f"Ticket {ticket_id} is closed. It must be reopened before it can be changed.")
    return ticket


def _check_text(text: str, name: str) -> None:
    if not text.strip():
        raise Refusal(f"The {name} is empty.")


def _check_title(title: str) -> None:
    _check_text(title, "title")
    if len(title) > LONGEST_TITLE:
        raise Refusal(f"The title has {len(title)} characters, and the limit is {LONGEST_TITLE}.")


def _updated(state: Desk, ticket: Ticket) -> Summary:
    ticket.updated_on = state.today
    return _summary(ticket)


def _summary(ticket: Ticket) -> Summary:
    return Summary(**{name: getattr(ticket, name) for name in Summary.model_fields})
