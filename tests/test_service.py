"""Policy and dual-control tasks, their users and their modes."""

import json
from collections import Counter

import pytest

import turnsmith
from tests import service_players
from tests.players import CATALOG
from tests.service_players import live
from turnsmith import Config, Endpoint
from turnsmith.evaluator.consent import Consent
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.modes import restaged
from turnsmith.evaluator.runs import read_results
from turnsmith.validators import check_task


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("service") / "tasks"
    return turnsmith.generate(out, Config(count=600, seed=5, categories=("policy", "dual_control"))).path


@pytest.fixture(scope="module")
def served(folder):
    return list(turnsmith.load(folder))


def first(served, wanted):
    return next(task for task in served if wanted(task)).model_copy(deep=True)


def failed(task):
    return {problem.check for problem in check_task(task, CATALOG).problems}


def test_they_are_valid_and_have_every_feature(served):
    assert all(report.ok and not report.unverified for report in turnsmith.validate(served))
    assert {task.domains[0] for task in served} == {"retail", "airline", "telecom"}
    assert not any(task.persona.name in task.system for task in served)
    sources = [source for task in served for call in task.calls() for source in (call.sources or {}).values()]
    assert any(source.every for source in sources) and any(source.type == "policy" for source in sources)
    assert any("change your mind" in wish for task in served for wish in task.scenario.then)
    repairs = [task for task in served if task.has_faults]
    assert {len(task.scenario.faults) for task in repairs} == set(range(1, 9))
    assert min(Counter(task.variant for task in repairs).values()) > len(repairs) / 4


def test_whatever_is_refused_is_also_allowed_elsewhere(served):
    refused = {turn.forbidden.name for task in served for turn in task.turns if turn.forbidden}
    assert len(refused) > 8 and refused <= {call.name for task in served for call in task.calls()}


def test_each_rule_is_in_both_forms_of_the_policy(served):
    for name in ("retail", "airline", "telecom"):
        task, domain = first(served, lambda task: task.domains == [name]), CATALOG[name]  # noqa: B023
        workflow = restaged(task, CATALOG, "default", "workflow").system
        texts = [rule.text for rule in domain.policy] + [fault.guide for fault in domain.faults.values()]
        assert workflow != task.system and all(text in task.system and text in workflow for text in texts)


@pytest.mark.parametrize("mode", ["default", "no-user", "oracle-plan"])
def test_the_oracle_passes_in_each_mode(folder, tmp_path, mode):
    summary = turnsmith.evaluate(folder, tmp_path, agent="oracle", split="all", mode=mode, policy="workflow")
    assert summary.pass_rate == 1 and len(summary.by["actions"]) > 6


def test_a_task_is_a_correct_prediction_of_itself(folder, tmp_path):
    turnsmith.export(folder, tmp_path / "all.jsonl")
    assert turnsmith.evaluate(folder, tmp_path / "run", predictions=tmp_path / "all.jsonl").pass_rate == 1


@pytest.mark.parametrize("player", service_players.WRONG, ids=lambda player: player.__name__)
def test_wrong_agents_fail(served, player):
    scores = {task.id: turnsmith.score(task, played).passed for task in served if (played := player(task))}
    assert len(scores) > 30 and not [task_id for task_id, passed in scores.items() if passed]


def test_the_right_state_is_not_enough_without_identity_or_consent(served):
    for player, reason in ((service_players.skips_identifying, "held"), (service_players.skips_consent, "said yes")):
        games = [(task, played) for task in served if task.has_faults and (played := player(task))]
        assert any(reason in turnsmith.score(*game).turns[0].reasons[0] for game in games)


def test_the_policy_check_catches_a_reference_that_breaks_it(served):
    task = first(served, lambda t: not t.has_faults and t.turns[0].expects == "ask" and t.turns[1].expects == "act")
    unidentified, unasked = task.model_copy(deep=True), task
    del unidentified.turns[0].calls[0]
    unasked.turns[1].user = "No, wait."
    assert "policy" in failed(unidentified) and "policy" in failed(unasked)
    task = first(served, lambda task: any(turn.forbidden for turn in task.turns))
    next(turn for turn in task.turns if turn.forbidden).gap.rule = "some other rule"
    assert failed(task) == {"policy"}


def test_leaving_out_one_of_all_the_records_is_caught(served):
    def plural(call):
        return call.effect == "write" and any(source.every for source in call.sources.values())

    task = first(served, lambda task: not task.has_faults and any(map(plural, task.calls())))
    turn = next(turn for turn in task.turns if any(map(plural, turn.calls)))
    del turn.calls[-1], turn.goals[-1]
    assert "unambiguous" in failed(task)


def test_the_checks_on_a_repair(served):
    def repair():
        return first(served, lambda task: task.has_faults and len(task.scenario.faults) == 3)

    def last_write(task):
        return next((t, c) for t in reversed(task.turns) for c in reversed(t.calls) if c.effect == "write")

    unlisted, unfinished, doubled, unheard = (repair() for _ in range(4))
    unlisted.scenario.faults.pop()
    turn, call = last_write(unfinished)
    turn.calls.remove(call)
    turn, call = last_write(doubled)
    turn.calls.append(call)
    unheard.turns[0].user = "Nothing works."
    assert "unambiguous" in failed(unlisted) and "non_trivial" in failed(unfinished)
    assert "minimal" in failed(doubled) and "grounded" in failed(unheard)


def test_the_deterministic_user_does_one_thing_that_it_is_asked(served):
    task = first(served, lambda task: task.has_faults and len(task.scenario.faults) > 4)
    for message, done in (
        ("Please **turn Airplane Mode off**, then restart the phone.", ["turn_airplane_mode_off"]),
        ("Could you turn off airplane mode?", ["turn_airplane_mode_off"]),
        ("Airplane mode is off, good.", []),
    ):
        episode = Episode(task, CATALOG, Rules())
        episode.step({"content": message})
        assert [call.name for call in episode.transcript.turns[-1].calls] == done


def test_the_agent_cannot_use_the_users_tools(served):
    task = first(
        served, lambda task: task.has_faults and all(c.actor == "user" for c in task.calls() if c.effect == "write")
    )
    calls = [as_tool_call(call.name, call.arguments) for call in task.calls()]
    played = live(task, lambda e: {"tool_calls": calls} if (e.turn, e.steps) == (0, 0) else {"content": "Fixed."})
    assert turnsmith.score(task, played).turns[0].failure == "wrong_tool"


@pytest.fixture
def simulate(served, server, tmp_path):
    """Plays the oracle against a scripted stand-in for a model that is the user."""

    def run(task, respond, name="run", agent="oracle", **options):
        (tmp_path / "task.jsonl").write_text(task.to_json(), "utf-8")
        server.respond = respond
        user = Endpoint("customer", server.url, retries=0)
        summary = turnsmith.evaluate(tmp_path / "task.jsonl", tmp_path / name, agent=agent, user=user, **options)
        return summary, next(read_results(tmp_path / name))

    return run


def faithful(task, slip=lambda number, text: text):
    def respond(body):
        number = sum(message["role"] == "user" for message in body["messages"]) - 1
        if number == len(task.turns):
            return {"content": "[END]"}
        own = [call for call in task.turns[number].calls if call.actor == "user"]
        if own and body["messages"][-1]["role"] != "tool":
            assert own[0].name in json.dumps(body["tools"])
            return {"tool_calls": [as_tool_call(own[0].name, "{}")]}
        return {"content": slip(number, task.turns[number].user)}

    return respond


def test_a_simulated_user_is_briefed_uses_its_tools_and_is_scored_once(served, simulate, server):
    for number, task in enumerate(
        [t for t in served if t.has_faults][:6] + [t for t in served if not t.has_faults][:12]
    ):
        summary, result = simulate(task, faithful(task), f"run{number}", user_persona="hard")
        assert result.passed and len(result.turns) == 1 and summary.user_faults == 0, (task.id, result)
        assert (
            task.scenario.reason in server.requests[-1][0]["content"] and "anxious" in server.requests[-1][0]["content"]
        )


def test_a_user_who_stops_early_or_invents_is_blamed_and_the_episode_played_again(served, simulate):
    task = first(served, lambda task: not task.has_faults and [turn.expects for turn in task.turns] == ["ask", "act"])
    slips = iter([" [END]", " My order is 99887766.", ""])
    summary, result = simulate(task, faithful(task, lambda number, text: text + (next(slips) if number else "")))
    assert result.passed and summary.user_faults == 2
    assert "before the write" in result.user_faults[0] and "99887766" in result.user_faults[1]
    summary, result = simulate(task, faithful(task, lambda number, text: text + " [END]" * number), "hopeless")
    assert (summary.errors, summary.user_faults, summary.failures) == (1, 3, {}) and "simulated user" in result.error


def test_a_user_or_agent_who_never_stops_hits_a_limit(served, simulate):
    task = first(served, lambda task: task.has_faults)
    _, result = simulate(task, lambda _: {"content": "Hmm."}, agent=lambda *_: "Well?", max_turns=5)
    assert (result.turns[0].failure, result.turns[0].reasons) == (
        "step_limit",
        ["the conversation reached the limit on turns"],
    )
    _, result = simulate(task, lambda _: {"tool_calls": [as_tool_call("restart_phone", {})]}, "fidget")
    assert result.turns[0].reasons == ["the user kept calling its tools"]
    assert "limit on turns" in live(task, lambda _: {"content": "Please check the status bar."}).cut_off


def test_a_yes_covers_what_was_listed_even_later_but_only_once():
    tools, consent = CATALOG["telecom"].tools, Consent()
    consent.hear("I would send a payment request, and resume the line once you have paid. May I?", "Yes, go ahead.")
    assert consent.covers(tools["send_payment_request"], {}, tools.values())
    consent.hear("Please pay the payment request.", "I've paid the $56.")
    assert consent.covers(tools["resume_line"], {}, tools.values())
    assert not consent.covers(tools["send_payment_request"], {}, tools.values()) and not consent.covers(
        tools["suspend_line"], {}, tools.values()
    )
    consent.hear("Shall I top up your data?", "Yes.")
    consent.hear("One moment.", "Wait, I've changed my mind.")
    assert not consent.covers(tools["top_up_data"], {}, tools.values())


def test_a_refusal_needs_its_reason_and_not_the_number_that_the_user_gave(served):
    turns = [turn for task in served for turn in task.turns if turn.forbidden and turn.gap.called]
    assert turns and not any(turn.gap.named_in(f"I can't do {turn.forbidden.arguments}.") for turn in turns)
    assert all(turn.gap.named_in("I can only act on your own orders, so I can't.") for turn in turns)


def test_an_action_may_be_proposed_in_the_guides_words_or_the_users(served):
    tools, consent = CATALOG["telecom"].tools, Consent()
    consent.hear("I would send you a payment request, and then register the line again. Shall I?", "Yes, go ahead.")
    assert consent.covers(tools["send_payment_request"], {}, tools.values())
    consent.hear("Please pay it.", "I've paid the $62.")
    assert consent.covers(tools["reregister_line"], {}, tools.values())
    assert not consent.covers(tools["resume_line"], {}, tools.values())
    gaps = [
        (turn.gap, turn.user)
        for task in served
        if not task.has_faults
        for turn in task.turns
        if turn.gap and turn.gap.consent
    ]
    upgrades = [gap for gap, user in gaps if gap.tool == "change_reservation_cabin" and "upgrade" in user.lower()]
    assert upgrades and all(gap.named_in("I can upgrade it for $320. Shall I go ahead?") for gap in upgrades)
    assert not any(gap.named_in("How are you?") for gap, _ in gaps)


def test_two_requests_in_one_message_have_one_outcome_in_either_order(served):
    swapped = 0
    for task in (task for task in served if not task.has_faults):
        for number, turn in enumerate(task.turns):
            if len({call.name for call in turn.calls if call.effect == "write"}) > 1:
                prediction = task.model_dump()
                prediction["turns"][number]["calls"].reverse()
                judged = turnsmith.score(task, prediction).turns[number]
                assert not any("broke the rule" in reason for reason in judged.reasons), task.id
                swapped += 1
    assert swapped > 10
