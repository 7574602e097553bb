import json
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

import turnsmith
from turnsmith.api_codebase import Catalog
from turnsmith.pipeline.playing import Game
from turnsmith.pipeline.serving import mcp_server


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_real_client_completes_a_task_and_gets_its_score(dataset, tasks, tmp_path, mode):
    task = next(task for task in tasks if task.category == "missing_functions")
    words = "-m", "turnsmith", "serve", "--mcp", dataset, "--task", task.id, "--session", tmp_path / "game.json"

    async def play():
        async with Client(
            StdioServerParameters(command=sys.executable, args=list(map(str, words))), mode=mode
        ) as client:
            heard = await client.call_tool("read_conversation", {})
            assert task.system in heard.content[0].text
            for number, turn in enumerate(task.turns):
                assert turn.user in heard.content[0].text and heard.structured_content is None
                listed = [tool.name for tool in (await client.list_tools()).tools]
                assert listed[2:] == [tool["function"]["name"] for tool in task.offered(number)]
                for call in turn.calls:
                    result = await client.call_tool(call.name, call.arguments)
                    assert (json.loads(result.content[0].text), result.is_error) == (call.result, call.refused)
                heard = await client.call_tool("reply_to_user", {"message": turn.reply})
            return heard

    last = anyio.run(play)
    assert last.structured_content["passed"] is True and "PASSED" in last.content[0].text
    assert turnsmith.score(task, json.loads((tmp_path / "game.json").read_text("utf-8"))).passed


def test_an_agent_that_only_talks_fails_and_cannot_go_on_afterwards(tasks):
    task = next(task for task in tasks if task.category == "base")

    async def play():
        async with Client(mcp_server(Game(task, Catalog()))) as client:
            assert (await client.call_tool("reply_to_user", {})).is_error
            return [await client.call_tool("reply_to_user", {"message": "Done!"}) for _ in range(len(task.turns) + 1)]

    *_, last, late = anyio.run(play)
    assert last.structured_content["passed"] is False and "FAILED" in last.content[0].text and late.is_error
