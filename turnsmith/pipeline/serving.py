"""Offering one task to any agent as an MCP server."""

from typing import Any

import anyio
from mcp import types
from mcp.server import NotificationOptions, Server
from mcp.server.stdio import stdio_server

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import tool_name
from turnsmith.pipeline.playing import Game, verdict

READ, REPLY = "read_conversation", "reply_to_user"
_OWN = [
    types.Tool(
        name=READ,
        description="Get your instructions and the conversation so far. Call this first.",
        input_schema={"type": "object", "properties": {}},
    ),
    types.Tool(
        name=REPLY,
        description="Reply to the user's last message. Returns their next one or, at the end, your score.",
        input_schema={"type": "object", "properties": {"message": {"type": "string"}}, "required": ["message"]},
    ),
]


def mcp_server(game: Game) -> Server[Any]:
    """A server with the task's tools, and two more by which the agent talks with the user."""
    episode = game.episode
    if clash := {READ, REPLY}.intersection(episode.env.tools):
        raise TurnsmithError(f"The task has a tool named {min(clash)}, which the server needs for the conversation.")

    async def list_tools(_context: Any, _parameters: Any) -> types.ListToolsResult:
        functions = (tool["function"] for tool in episode.tools)
        offered = [
            types.Tool(name=f["name"], description=f.get("description"), input_schema=f["parameters"])
            for f in functions
        ]
        return types.ListToolsResult(tools=[*_OWN, *offered])

    async def call_tool(context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        arguments, before = call.arguments or {}, list(map(tool_name, episode.tools))
        if call.name == READ:
            said = [message for message in episode.messages if message["role"] != "tool" and message["content"]]
            return _result(game, "\n\n".join(f"{message['role'].title()}: {message['content']}" for message in said))
        if episode.done or (call.name == REPLY and not isinstance(arguments.get("message"), str)):
            return _result(game, "The conversation is over." if episode.done else "Give `message` as text.", True)
        if call.name != REPLY:
            result, refused = game.use(call.name, arguments)
            return _result(game, result, refused)
        game.reply(arguments["message"])
        if episode.done:
            return _result(game, "The conversation is over.")
        added = [name for name in map(tool_name, episode.tools) if name not in before]
        if added:
            await context.session.send_tool_list_changed()
        return _result(
            game, f"User: {episode.messages[-1]['content']}" + f"\n\nNew tools: {', '.join(added)}" * bool(added)
        )

    instructions = f"You are an assistant in a conversation. Call {READ} to see it, and answer the user with {REPLY}."
    return Server("turnsmith", instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool)


def serve(game: Game) -> None:
    """Serve on standard input and output until the client leaves."""
    server = mcp_server(game)

    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(
                incoming, outgoing, server.create_initialization_options(NotificationOptions(tools_changed=True))
            )

    anyio.run(run)


def _result(game: Game, text: str, refused: bool = False) -> types.CallToolResult:
    """Once the episode has ended, every result carries the score."""
    if not game.episode.done:
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=refused)
    score = game.score()
    turns = [turn.model_dump(include={"passed", "failure", "reasons"}) for turn in score.turns]
    return types.CallToolResult(
        content=[types.TextContent(type="text", text="\n".join([text, *verdict(score)]))],
        structured_content={"passed": score.passed, "turns": turns},
        is_error=refused,
    )
