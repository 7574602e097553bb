"""Reinforcement learning with TRL's GRPO on tasks that are made as they are needed.

    python examples/grpo.py outputs/lora/adapter outputs/grpo

It needs the `train` extra, and goes on from the adapter that `finetune_lora.py` saved: GRPO learns only from tasks
that the model sometimes passes.
"""

import argparse

import torch
from peft import AutoPeftModelForCausalLM
from transformers import AutoTokenizer
from trl import GRPOConfig

import turnsmith
from turnsmith.training.grpo import EpisodeGRPOTrainer
from turnsmith.training.templates import add_tool_template

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("adapter", help="the LoRA adapter to start from")
parser.add_argument("out", help="a folder for the new adapter")
parser.add_argument("--steps", type=int, default=100)
parser.add_argument("--generations", type=int, default=4, help="episodes of each task")
options = parser.parse_args()

tokenizer = AutoTokenizer.from_pretrained(options.adapter)
add_tool_template(tokenizer)
trainer = EpisodeGRPOTrainer(
    AutoPeftModelForCausalLM.from_pretrained(options.adapter, is_trainable=True, dtype=torch.bfloat16),
    turnsmith.environment(turnsmith.Config(seed=2, domains=("messaging",), categories=("base",)), max_steps=8),
    GRPOConfig(
        options.out,
        max_steps=options.steps,
        num_generations=options.generations,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=options.generations,
        max_completion_length=160,
        learning_rate=2e-5,
        logging_steps=1,
        use_cpu=not torch.cuda.is_available(),
        report_to="none",
    ),
    processing_class=tokenizer,
)
trainer.train()
trainer.save_model()
