"""Fine-tune a small chat model with LoRA on a dataset's train split, and evaluate it on test before and after.

    turnsmith generate --out outputs/chat --count 1500 --seed 1 --domains messaging --categories base --hold-out shapes
    python examples/finetune_lora.py outputs/chat outputs/lora

It needs the `train` extra. Run it again to resume: a saved adapter and finished episodes are kept.
"""

import argparse
import time
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel
from peft.helpers import disable_input_dtype_casting
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache, set_seed
from trl import SFTConfig, SFTTrainer

import turnsmith
from turnsmith.training.loading import load_export
from turnsmith.training.templates import add_tool_template, read_reply, render

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
PROJECTIONS = [f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")]
LONGEST_MESSAGE, GUESS = 160, 7


class LeanTrainer(SFTTrainer):
    """Computes logits for the assistant's tokens alone. On a CPU, TRL does so for all, which nearly doubles a step."""

    def compute_loss(self, model: Any, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        labels = inputs["labels"][0, 1:]
        (learnt,) = torch.where(labels != -100)
        logits = model(input_ids=inputs["input_ids"], logits_to_keep=learnt, use_cache=False).logits[0]
        return torch.nn.functional.cross_entropy(logits.float(), labels[learnt])


def load(name: str) -> Any:
    return AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16).to(DEVICE)


def train(options: argparse.Namespace, tokenizer: Any) -> None:
    rows = options.out / "train.jsonl"
    turnsmith.export(options.data, rows, format="trl")
    set_seed(0)
    model = load(options.model)
    # Leaving the lower layers alone spares them the backward pass.
    layers = list(range(model.config.num_hidden_layers))[-options.layers :]
    trainer = LeanTrainer(
        model,
        SFTConfig(
            str(options.out / "trainer"),
            max_steps=options.steps,
            per_device_train_batch_size=1,
            learning_rate=1e-3,
            warmup_steps=8,
            assistant_only_loss=True,
            max_length=options.max_length,
            gradient_checkpointing=False,
            use_cpu=DEVICE == "cpu",
            save_strategy="no",
            report_to="none",
        ),
        train_dataset=load_export(rows),
        processing_class=tokenizer,
        peft_config=LoraConfig(r=16, lora_alpha=32, target_modules=PROJECTIONS, layers_to_transform=layers),
    )
    began = time.process_time()
    with disable_input_dtype_casting(trainer.model):  # autocast would only cast them back
        trainer.train()
    print(f"Trained on {options.steps} conversations in {(time.process_time() - began) / 60:.1f} CPU-minutes.")
    trainer.save_model(str(options.out / "adapter"))


class Agent:
    """Greedy decoding. Each prompt mostly repeats the last, so only its new tokens are computed."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.tokenizer = model.eval(), tokenizer
        self.cache, self.cached = DynamicCache(), []

    @torch.inference_mode()
    def __call__(self, messages: list[dict[str, Any]], tools: list[dict[str, Any]]) -> dict[str, Any]:
        prompt = self.tokenizer.encode(render(self.tokenizer, messages, tools), add_special_tokens=False)
        ids = list(prompt)
        while len(ids) < len(prompt) + LONGEST_MESSAGE and ids[-1] != self.tokenizer.eos_token_id:
            ids += self.next_tokens(ids)
        return read_reply(self.tokenizer, ids[len(prompt) :], prompt, tools)

    def next_tokens(self, ids: list[int]) -> list[int]:
        """Much of a message is copied, so guess that the last tokens go on as before, and check in one pass."""
        repeats = (n + k for k in (4, 2) for n in range(len(ids) - k - 1, -1, -1) if ids[n : n + k] == ids[-k:])
        guess = ids[next(repeats, len(ids)) :][:GUESS]
        kept = shared(self.cached, ids[:-1])
        if kept < len(self.cached):
            self.cache.crop(kept - len(self.cached))
        self.cached = ids + guess
        new = torch.tensor([self.cached[kept:]], device=DEVICE)
        best = self.model(new, cache=self.cache, logits_to_keep=len(guess) + 1).logits[0].argmax(-1).tolist()
        best = best[: shared(guess, best) + 1]
        return best[: best.index(eos) + 1] if (eos := self.tokenizer.eos_token_id) in best else best


def shared(first: list[int], second: list[int]) -> int:
    """How many tokens two lists begin with in common."""
    return sum(takewhile(bool, map(eq, first, second)))


def evaluate(options: argparse.Namespace, name: str, model: Any, tokenizer: Any) -> None:
    agent = Agent(model, tokenizer)
    agent.__qualname__ = name
    summary = turnsmith.evaluate(options.data, options.out / name, agent=agent, limit=options.limit, max_steps=8)
    for what, rate in (("turns", summary.turns), ("tasks", summary.tasks)):
        interval = f"{rate.low:.1%} to {rate.high:.1%}"
        print(f"{name}: {rate.passed} of {rate.total} {what} pass, {rate.rate:.1%} (95% interval {interval})")
    if summary.errors:
        print(f"{summary.errors} episodes ended in an error, the first with: {summary.first_error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", help="a dataset")
    parser.add_argument("out", type=Path, help="a folder for the adapter, the two runs and their report")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a ChatML model")
    parser.add_argument("--steps", type=int, default=220, help="conversations to train on")
    parser.add_argument("--layers", type=int, default=18, help="how many of the top layers to adapt")
    parser.add_argument("--max-length", type=int, default=1536, help="tokens of each conversation to train on")
    parser.add_argument("--limit", type=int, default=100, help="test tasks to evaluate on")
    options = parser.parse_args()
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    add_tool_template(tokenizer)
    evaluate(options, "before", load(options.model), tokenizer)
    adapter = options.out / "adapter"
    if not adapter.exists():
        train(options, tokenizer)
    evaluate(options, "after", PeftModel.from_pretrained(load(options.model), adapter).merge_and_unload(), tokenizer)
    turnsmith.report(options.out / "before", options.out / "after", out=options.out / "report.html")


if __name__ == "__main__":
    main()
