"""The checks. Each sees a task and its domains, and trusts nothing that the task says about itself."""

from collections.abc import Callable, Iterator

from turnsmith.core.environment import BadConfig, Domains
from turnsmith.core.task import Task
from turnsmith.validators import (
    complete_config,
    executable,
    grounded,
    minimal,
    non_trivial,
    policy,
    really_missing,
    repairs,
    schema,
    unambiguous,
    unique_config,
)
from turnsmith.validators.replay import Finding, Replay, Unverifiable
from turnsmith.validators.report import Problem, Report

CHECKS: dict[str, Callable[[Replay], Iterator[Finding]]] = {
    "executable": executable.check,
    "schema": schema.check,
    "grounded": grounded.check,
    "unambiguous": unambiguous.check,
    "complete_config": complete_config.check,
    "unique_config": unique_config.check,
    "minimal": minimal.check,
    "really_missing": really_missing.check,
    "non_trivial": non_trivial.check,
    "policy": policy.check,
}


def check_task(task: Task, domains: Domains) -> Report:
    """Run every check on one task. `fresh` needs the whole dataset, and is run by the caller."""
    report = Report(id=task.id)
    try:
        replay = Replay(task, domains)
    except BadConfig as error:
        report.problems.append(Problem(check="complete_config", turn=None, message=str(error)))
        report.unverified += [name for name in CHECKS if name != "complete_config"]
        return report
    for name, check in (CHECKS | repairs.CHECKS if task.has_faults else CHECKS).items():
        try:
            for turn, message in check(replay):
                report.problems.append(Problem(check=name, turn=turn, message=message))
        except Unverifiable:
            report.unverified.append(name)
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RuntimeError, BadConfig) as error:
            # A task is data: an argument may be an object where a key belongs, or a date that is none.
            report.problems.append(Problem(check=name, turn=None, message=f"the task is malformed: {error!r}"))
    return report
