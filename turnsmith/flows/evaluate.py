"""The flow that evaluates a model."""

from collections.abc import Callable
from functools import partial

from turnsmith.evaluator.metrics import Summary
from turnsmith.flows.running import run_flow
from turnsmith.pipeline.evaluation import Evaluation
from turnsmith.pipeline.tooleval import ToolEvaluation


def evaluate_flow(evaluation: Evaluation | ToolEvaluation, progress: Callable[[int], None] = lambda _: None) -> Summary:
    """Run a planned evaluation under Prefect. Episodes are not Prefect tasks: the run folder is what resumes them."""
    return run_flow("turnsmith-evaluate", evaluation.runner.setup, partial(evaluation.run, progress))
