"""The commands that set one task to someone outside: `play` and `serve`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from turnsmith.cli import options

if TYPE_CHECKING:
    from turnsmith.pipeline.playing import Game

HELP = 'Type /tool_name {"parameter": "value"} to call a tool, /tools to list them, /quit to stop, or else your reply.'
TaskId = Annotated[str | None, Option(help="A task's id. Default: the session's, or the first test task.")]


def play(
    data: options.Data,
    task: TaskId = None,
    session: Annotated[Path | None, Option(help="Keep the game in this file, and play one move a command.")] = None,
    call: Annotated[list[str] | None, Option(help='A call: tool_name {"parameter": "value"}. Repeatable.')] = None,
    reply: Annotated[str | None, Option(help="Your reply to the user, after any calls.")] = None,
    domains: options.DomainFiles = "",
) -> None:
    """Work through a task, seeing only what a model would see, and get the score."""
    from turnsmith.core.errors import TurnsmithError
    from turnsmith.pipeline.playing import open_game

    moves = call or reply is not None
    if moves and not session:
        raise TurnsmithError("--call and --reply need --session, a file in which the game is kept between commands.")
    resumed = bool(session and session.exists())
    game = open_game(data, task, session, options.listed(domains))
    screen = _Screen(game, caught_up=bool(moves and resumed))
    if call:
        game.call(call)
    if reply is not None:
        game.reply(reply)
    screen.update()
    if not session:
        _converse(game, screen)


def serve(
    data: options.Data,
    mcp: Annotated[bool, Option("--mcp", help="Speak MCP on standard input and output.")] = False,
    task: TaskId = None,
    session: Annotated[Path | None, Option(help="Keep the game in this file, which is also a prediction.")] = None,
    domains: options.DomainFiles = "",
) -> None:
    """Offer a task's tools to any agent, and score what it does."""
    from turnsmith.core.errors import TurnsmithError
    from turnsmith.core.extras import needs_extra
    from turnsmith.pipeline.playing import open_game

    if not mcp:
        raise TurnsmithError("Say which protocol to serve: --mcp.")
    with needs_extra("mcp"):
        from turnsmith.pipeline import serving

    with redirect_stdout(sys.stderr):  # a domain may print as it loads
        game = open_game(data, task, session, options.listed(domains))
    serving.serve(game)


def _converse(game: "Game", screen: "_Screen") -> None:
    from turnsmith.cli.display import say
    from turnsmith.core.errors import TurnsmithError

    say(HELP, style="dim")
    while not game.episode.done:
        try:
            line = input("> ").strip()
        except EOFError:
            line = "/quit"
        if line == "/quit":
            return screen.score()
        try:
            if line == "/tools":
                _list_tools(game.episode.tools, "Tools:")
            elif line.startswith("/"):
                game.call([line[1:]])
            elif line:
                game.reply(line)
        except TurnsmithError as error:
            say(str(error), style="red")
        screen.update()


class _Screen:
    """Prints what the player has not seen yet."""

    def __init__(self, game: "Game", caught_up: bool) -> None:
        self._game, self._replay = game, not caught_up
        self._seen = len(game.episode.messages) if caught_up else 0
        self._tools = game.episode.tools if caught_up else []

    def update(self) -> None:
        from turnsmith.cli.display import say

        episode = self._game.episode
        for place, message in enumerate(episode.messages[self._seen :], self._seen):
            role = message["role"]
            if role == "user":
                offered = self._game.offers[place]
                added = [tool for tool in offered if tool not in self._tools]
                _list_tools(added, "Tools now on offer too:" if self._tools else "Tools:")
                self._tools = offered
            if role != "assistant":
                say(message["content"], {"system": "System: ", "user": "User: ", "tool": "Result: "}[role], "cyan")
            elif self._replay:
                calls = (" ".join(call["function"].values()) for call in message.get("tool_calls", ()))
                say(message["content"] or "; ".join(calls), "You: ", "green")
        self._seen, self._replay = len(episode.messages), False
        if episode.done:
            self.score()

    def score(self) -> None:
        from turnsmith.cli.display import say
        from turnsmith.pipeline.playing import verdict

        say("\n".join(verdict(self._game.score())))


def _list_tools(tools: list[dict[str, Any]], heading: str) -> None:
    from turnsmith.cli.display import say

    if tools:
        say(label=heading)
    for function in (tool["function"] for tool in tools):
        schema = function.get("parameters", {})
        say(f": {function.get('description', '')}", f"  {function['name']}")
        for name, details in schema.get("properties", {}).items():
            mark = "" if name in schema.get("required", ()) else f", optional, default {details.get('default')!r}"
            say(f"      {name} ({_type(details)}{mark}) {details.get('description', '')}".rstrip())


def _type(schema: dict[str, Any]) -> str:
    """A JSON Schema in a few words, with nothing left out that a caller needs."""
    if "enum" in schema:
        return " | ".join(map(repr, schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    rest = {key: value for key, value in schema.items() if key not in ("type", "description", "default", "items")}
    inner = f" of {_type(schema['items'])}" if "items" in schema else ""
    return f"{schema.get('type', 'any')}{inner}{f' {rest}' if rest else ''}"
