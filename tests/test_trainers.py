"""The real TRL and Inspect. Opt in with TURNSMITH_SLOW=1, after installing the `train` and `inspect` extras.

The models here are tiny and random, or scripted. They show that the plumbing works, and nothing about quality.
"""

import json
import os
import re

import pytest

import turnsmith
from tests.server import reciting
from turnsmith import Config, TurnsmithError
from turnsmith.generators.categories import CATEGORIES
from turnsmith.training.rollouts import roll_out
from turnsmith.training.templates import add_tool_template, read_reply, render

pytestmark = pytest.mark.skipif(not os.environ.get("TURNSMITH_SLOW"), reason="set TURNSMITH_SLOW=1")
QUIET = {"use_cpu": True, "save_strategy": "no", "report_to": "none", "logging_steps": 1, "max_steps": 1}
TICKETS = Config(seed=4, domains=("tickets",), categories=("base",), difficulty=("easy",))


@pytest.fixture(params=["ours", "qwen3"])
def tokenizer(request):
    """With our template, and with a real model's, which changes its spelling of a message once a later one follows."""
    from transformers import AutoTokenizer
    from trl.chat_template_utils import add_response_schema, qwen3_chat_template

    loaded = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    if request.param == "ours":
        add_tool_template(loaded)
        return loaded
    loaded.chat_template = qwen3_chat_template
    return add_response_schema(loaded)


@pytest.fixture
def model():
    from transformers import LlamaConfig, LlamaForCausalLM, set_seed

    set_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    return LlamaForCausalLM(LlamaConfig(vocab_size=49152, max_position_embeddings=16384, **sizes))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    config = Config(count=60, seed=4, domains=("math", "tickets"), categories=("base", "missing_functions"))
    return turnsmith.generate(tmp_path_factory.mktemp("small") / "tasks", config).path


def changes_weights(trainer):
    before = [weight.detach().clone() for weight in trainer.model.parameters()]
    trainer.train()
    return any(not old.equal(new) for old, new in zip(before, trainer.model.parameters(), strict=True))


@pytest.mark.parametrize("format", ["trl", "trl-completion"])
def test_sft_learns_each_call_once_with_its_exact_arguments(small, model, tokenizer, format, tmp_path):
    from trl import SFTConfig, SFTTrainer

    from turnsmith.training.loading import load_export

    turnsmith.export(small, tmp_path / "rows.jsonl", format=format)
    args = SFTConfig(str(tmp_path), per_device_train_batch_size=1, max_length=None, assistant_only_loss=True, **QUIET)
    trainer = SFTTrainer(model, args, train_dataset=load_export(tmp_path / "rows.jsonl"), processing_class=tokenizer)
    learnt = {}
    for row in trainer.train_dataset:
        text = tokenizer.decode([label for label in row["labels"] if label != -100])
        calls = re.findall(r"<tool_call>(.*?)</tool_call>", text, re.S)
        learnt.setdefault(row["id"], []).extend(call.strip() for call in calls)
    for task in turnsmith.load(small).tasks("train"):
        turns = [turn for turn in task.turns if format != "trl" or turn.withheld == task.turns[0].withheld]
        calls = [{"name": call.name, "arguments": call.arguments} for turn in turns for call in turn.calls]
        assert learnt[task.id] == [json.dumps(call, ensure_ascii=False) for call in calls]
    assert re.search(r"\d\.\d", str(learnt)) and changes_weights(trainer)


@pytest.mark.parametrize("tokenizer", ["ours"], indirect=True)
@pytest.mark.parametrize(("format", "kind"), [("trl", "SFT"), ("preference", "DPO")])
def test_the_plain_json_loader_feeds_a_trainer_too(small, model, tokenizer, format, kind, tmp_path):
    import datasets
    import trl
    from peft import LoraConfig

    turnsmith.export(small, tmp_path / "rows.jsonl", format=format, split="test")
    rows = datasets.load_dataset("json", data_files=str(tmp_path / "rows.jsonl"), split="train", cache_dir=tmp_path)
    args = getattr(trl, f"{kind}Config")(str(tmp_path), per_device_train_batch_size=1, max_length=None, **QUIET)
    options = {"train_dataset": rows, "processing_class": tokenizer, "peft_config": LoraConfig()}
    assert changes_weights(getattr(trl, f"{kind}Trainer")(model, args=args, **options))


def scripted(env, tokenizer, lazy=()):
    """A sampler that recites whichever of the first tasks it is shown, or says "Done!" at some places in a batch."""
    tasks = [env.tasks(index) for index in range(4)]

    def generate(prompts):
        written = []
        for place, prompt in enumerate(map(tokenizer.decode, prompts)):
            task = next(task for task in tasks if task.turns[0].user in prompt)
            moves = []
            for turn in task.turns:
                calls = (json.dumps({"name": call.name, "arguments": call.arguments}) for call in turn.calls)
                moves += [*(f"<tool_call>{call}</tool_call>" for call in calls), turn.reply]
            move = "Done!" if place in lazy else moves[prompt.count("<|im_start|>assistant\n") - 1]
            written.append(tokenizer.encode(f"{move}<|im_end|>"))
        return written, None

    return generate


def test_a_rollout_masks_all_but_the_models_tokens(tokenizer):
    from turnsmith.training.chats import reference_messages

    env = turnsmith.environment(TICKETS)
    played = roll_out(env, ["0/0", "1/0"], tokenizer, scripted(env, tokenizer), 4096)
    assert played["turns_passed"] == [1, 1]
    for index, (ids, mask) in enumerate(zip(played["completion_ids"], played["env_mask"], strict=True)):
        task = env.tasks(index)
        own, heard = (tokenizer.decode([i for i, m in zip(ids, mask, strict=True) if m == bit]) for bit in (1, 0))
        messages = reference_messages(task, {})
        assert all(turn.reply in own and turn.reply not in heard for turn in task.turns)
        assert all(m["content"] in heard for m in messages[2:] if m["role"] != "assistant")
        assert "<|im_start|>" not in own and "<tool_call>" not in heard and "<|im_end|><|im" not in heard
        if "<think>" not in tokenizer.chat_template:
            whole = render(tokenizer, messages, task.tools, prompt=False)
            assert tokenizer.decode(played["prompt_ids"][index] + ids) == whole.rstrip()
    short = roll_out(env, ["0/0"], tokenizer, scripted(env, tokenizer), 40)
    assert short["turns_passed"] == [0] and len(short["completion_ids"][0]) == len(short["env_mask"][0]) <= 40


def test_a_rollout_ends_where_the_tools_change(tokenizer):
    env = turnsmith.environment(TICKETS.model_copy(update={"categories": ("missing_functions",)}))
    task = env.tasks(0)
    turn = next(n for n, turn in enumerate(task.turns) if not turn.withheld)
    played = roll_out(env, ["0/0", f"0/{turn}"], tokenizer, scripted(env, tokenizer), 4096)
    offered = [task.turns[0].withheld[0] in tokenizer.decode(ids) for ids in played["prompt_ids"]]
    assert played["turns_passed"] == [1, 1] and offered == [False, True]
    assert tokenizer.decode(played["completion_ids"][0]).endswith(f"{task.turns[turn - 1].reply}<|im_end|>")


@pytest.mark.parametrize("body", ['{"name": "a", "arguments": {', "[1]", '{"arguments": {}}'])
def test_a_broken_call_is_not_read_as_a_reply(tokenizer, body):
    prompt = tokenizer.encode(render(tokenizer, [{"role": "user", "content": "Hi"}], []))
    ids = tokenizer.encode(f"Which one?<tool_call>{body}</tool_call><|im_end|>")
    env = turnsmith.environment(TICKETS)
    env.reset()
    assert env.step(read_reply(tokenizer, ids, prompt, [])).observation.messages[-1]["content"].startswith('{"error"')


@pytest.mark.parametrize("tokenizer", ["ours"], indirect=True)
@pytest.mark.parametrize("sampler", ["real", "scripted"])
def test_grpo_takes_a_step(model, tokenizer, sampler, tmp_path, monkeypatch):
    from trl import GRPOConfig

    from turnsmith.training.grpo import EpisodeGRPOTrainer

    env = turnsmith.environment(TICKETS)
    args = GRPOConfig(str(tmp_path), num_generations=2, per_device_train_batch_size=2, max_completion_length=8, **QUIET)
    trainer = EpisodeGRPOTrainer(model, env, args, processing_class=tokenizer)
    if sampler == "scripted":  # a random model earns nothing, and so learns nothing
        generate = scripted(env, tokenizer, lazy=[1])
        monkeypatch.setattr(trainer, "_generate_single_turn", lambda ids, *_: (*generate(ids), None))
    assert changes_weights(trainer) == (sampler == "scripted") and trainer.state.global_step == 1
    assert trainer.state.log_history[0]["rewards/task_reward/mean"] == (0.5 if sampler == "scripted" else 0)


def test_a_template_that_drops_the_tools_is_refused():
    from transformers import AutoTokenizer

    stock = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    with pytest.raises(TurnsmithError, match="drops the tools"):
        roll_out(turnsmith.environment(TICKETS), ["0/0"], stock, None, 100)


@pytest.fixture
def inspect(tmp_path):
    import inspect_ai

    def run(data, **options):
        arguments = {"data": str(data), "split": "all"}
        (log,) = inspect_ai.eval(
            "turnsmith/tasks", task_args=arguments, log_dir=str(tmp_path), display="none", **options
        )
        assert log.status == "success", log.error
        return {name: metric.value for name, metric in log.results.scores[0].metrics.items()}, log

    return run


def test_inspect_gives_the_oracle_every_task(inspect, tmp_path):
    from turnsmith.training.inspect_task import oracle

    config = Config(count=80, seed=4, categories=tuple(CATEGORIES), context_tokens=4000)
    metrics, log = inspect(turnsmith.generate(tmp_path / "set", config).path, solver=oracle(), model="mockllm/model")
    assert (metrics["accuracy"], metrics["turn_pass_rate"], log.results.completed_samples) == (1, 1, 80)


def test_inspect_shows_a_model_the_same_and_scores_it_the_same(inspect, small, server, tmp_path, monkeypatch):
    tasks = list(turnsmith.load(small))[:12]
    answer, shown = reciting(tasks, silent={task.id for task in tasks[::4]}), []

    def respond(body):
        said = [(message["role"], message.get("content") or "") for message in body["messages"]]
        shown.append((said, [tool["function"]["name"] for tool in body["tools"]]))
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **answer(body)}}
        return 200, {}, json.dumps({"model": "scripted", "choices": [choice]})

    server.respond, path = respond, tmp_path / "tasks.jsonl"
    path.write_text("\n".join(task.to_json() for task in tasks), encoding="utf-8")
    summary = turnsmith.evaluate(path, tmp_path / "run", endpoint=turnsmith.Endpoint("scripted", server.url))
    ours, shown[:] = sorted(shown), []
    monkeypatch.setenv("LOCAL_API_KEY", "none")
    model = {"model": "openai-api/local/scripted", "model_base_url": server.url}
    metrics, _ = inspect(path, **model)
    assert sorted(shown) == ours
    assert (metrics["accuracy"], metrics["turn_pass_rate"]) == (summary.pass_rate, summary.turns.rate)
    assert summary.pass_rate == 0.75 and inspect(path, message_limit=3, **model)[0]["accuracy"] == 0
