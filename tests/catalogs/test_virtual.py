import json

import jsonschema
import pytest

import turnsmith
from tests.catalogs.rig import ROWS, write_lines
from turnsmith import Endpoint, VirtualApis
from turnsmith.catalogs.virtual import Reply
from turnsmith.core.client import ServerFault


def test_a_recording_beats_a_model_which_beats_the_schema(apis, server, tmp_path):
    api = turnsmith.load_catalog(apis).apis[0]
    kept = {"tool_name": "Sky Watch", "api_name": "getForecast", "arguments": {"City": "5"}, "response": {"c": 3}}
    recordings = write_lines(tmp_path / "kept.jsonl", [kept])
    assert VirtualApis().call(api, {"city": 5}).origin == "seeded"

    def virtual():
        return VirtualApis(recordings=recordings, simulator=Endpoint("m", server.url, retries=0))

    server.respond = lambda body: {"content": "Sorry." if "Rome" in str(body) else '```json\n{"c": 9}\n```'}
    replies = [virtual().call(api, {"city": city}) for city in (5, "Oslo", "Rome")]
    assert replies[:2] == [Reply({"c": 3}, "recorded"), Reply({"c": 9}, "model")] and replies[2].origin == "seeded"
    assert '{"c":3}' in server.requests[0][0]["content"]
    server.respond = lambda _: (500, {}, "down")
    assert [virtual().call(api, {"city": city}) for city in (5, "Oslo", "Rome")] == replies
    with pytest.raises(ServerFault):
        virtual().call(api, {"city": "Paris"})


def test_seeded_replies_fit_the_template_and_bad_calls_are_refused(tmp_path):
    template = {"city": "str", "days": [{"date": "str", "high": "float", "_list_length": 7}], "tags": "empty list"}
    (api,) = turnsmith.load_catalog(write_lines(tmp_path / "a.jsonl", [ROWS[0] | {"template_response": template}])).apis
    one, same, other = (
        VirtualApis(seed=seed, cache=tmp_path / str(n)).call(api, {"city": "Oslo"}) for n, seed in enumerate((1, 1, 2))
    )
    jsonschema.validate(one.result, api.result)
    assert one == same != other and one.result["city"] == "Oslo" and set(one.result["days"][0]) == {"date", "high"}
    for arguments, cause in (({}, "Missing required parameters: city"), ({"city": "x", "y": 1}, "y"), ("{", "JSON")):
        reply = VirtualApis().call(api, arguments)
        assert reply.origin == "refused" and cause in reply.result["error"]


def test_stabletoolbench_cache_folder(apis, tmp_path):
    folder = tmp_path / "cache" / "Weather" / "tides_for_Weather"
    folder.mkdir(parents=True)
    kept = {"{'harbour': 'Bergen'}": {"error": "", "response": "6 pm"}, "__import__('sys').exit()": {}}
    (folder / "high_tide.json").write_text(json.dumps(kept))
    api = turnsmith.load_catalog(apis).apis[2]
    assert VirtualApis(recordings=folder.parents[1]).call(api, {"harbour": "Bergen"}) == Reply("6 pm", "recorded")


def test_code_runs_only_when_allowed_and_never_leaks_a_key(tmp_path, monkeypatch):
    folder = tmp_path / "tools" / "Music" / "songs"
    folder.mkdir(parents=True)
    listed = [{"name": "Top 10", "required_parameters": [{"name": "ID"}]}, {"name": "Buy", "method": "POST"}]
    folder.with_suffix(".json").write_text(json.dumps({"tool_name": "Songs", "api_list": listed}))
    (folder / "api.py").write_text(
        "open(__file__ + '.ran', 'w').close()\n"
        "def top_10(is_id, toolbench_rapidapi_key='their key'):\n"
        "    return [1 / len(is_id), is_id, toolbench_rapidapi_key]\n"
    )
    top, buy = turnsmith.load_catalog(tmp_path / "tools").apis
    monkeypatch.delenv("RAPIDAPI_KEY", raising=False)
    assert VirtualApis().call(top, {"ID": "a"}).origin == "seeded" and not (folder / "api.py.ran").exists()
    running = VirtualApis(run_code=True)
    assert running.call(top, {"ID": '")+1'}) == Reply([0.25, '")+1', ""], "code")
    monkeypatch.setenv("RAPIDAPI_KEY", "my-own-key")
    assert running.call(top, {"ID": "b"}).result == [1, "b", "[key]"]
    assert "ZeroDivisionError" in running.call(top, {"ID": ""}).result["error"]
    assert running.call(buy, {}).origin == "seeded"
