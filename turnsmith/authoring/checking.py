"""Checking a domain: read its declarations, make tasks from it while watching its tools, and try odd arguments."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from turnsmith.api_codebase import BUILT_IN, Catalog
from turnsmith.authoring.declarations import declaration_faults, sourceless
from turnsmith.authoring.findings import Checked, Finding
from turnsmith.authoring.watching import Watch
from turnsmith.core.config import Config
from turnsmith.core.domain import Domain
from turnsmith.core.environment import Environment
from turnsmith.core.errors import Refusal, TurnsmithError, last_place, source_of
from turnsmith.core.task import Task
from turnsmith.generators.categories import CATEGORIES, DEFAULT_MIX
from turnsmith.generators.graph import build_graph
from turnsmith.generators.plan import Unfit
from turnsmith.generators.sampler import Sampler
from turnsmith.inference.recipes import example_scene
from turnsmith.reports.profile import Profile
from turnsmith.validators import check_task

ODD = [0, -1, 1e308, 10**30, 0.1, "", " ", "..", "/", "é\n", "x" * 300, [], [0], [1e308, 1e308], [""], None, True, {}]
"""Values that an agent might send."""
ODD_ROUNDS = 2
"""Calls of each tool in which every parameter is given each of those values."""
PER_CATEGORY = 12
MOST_PER_TOOL = 15


def check_domains(domains: Iterable[str] = (), *, seed: int = 0) -> Iterator[Checked]:
    """Check domains, given by name or as files. The default is every built-in one.

    >>> assert all(checked.ok for checked in check_domains(["library.py"]))  # doctest: +SKIP
    """
    named = tuple(domains) or BUILT_IN
    catalog = Catalog(named)
    for name in catalog.chosen:
        if name in named or name not in BUILT_IN:  # not one that merely comes along
            yield _check(catalog[name], seed)


def _check(domain: Domain[Any], seed: int) -> Checked:
    checked, watch, profile = Checked(domain.name, tools=len(domain.tools)), Watch(domain), Profile()
    rejected: Counter[tuple[str, str]] = Counter()
    tried: Counter[str] = Counter()
    try:
        checked.findings += declaration_faults(domain)
        if domain.recipe(example_scene(seed)) != domain.recipe(example_scene(seed)):
            checked.findings.append(Finding.at(domain.recipe, "determinism", "one seed gives the recipe two states"))
        with watch.watching():
            for task in _candidates(domain, seed, profile):
                problems = check_task(task, {domain.name: domain}).problems
                rejected.update((problem.check, problem.message) for problem in problems[:1])
                if not problems:
                    profile.add(task)
                    checked.samples += [] if checked.valid[task.category] else [task]
                    checked.valid[task.category] += 1
                    _try_odd_arguments(task, domain, watch, tried)
    except Exception as error:
        cause = (error.__cause__ or error) if isinstance(error, TurnsmithError) else error
        if not (place := last_place(cause, domain.files)) and not isinstance(error, TurnsmithError):
            raise
        checked.findings.append(Finding(*(place or source_of(domain.recipe)), "crash", f"{cause!r:.300}"))
    else:
        checked.findings += [*_unreached(domain, profile, watch), *_rejections(domain, rejected, profile.tasks)]
    checked.findings = sorted([*checked.findings, *watch.findings.values()], key=lambda f: (f.warning, f.file, f.line))
    edges = set(build_graph([domain]).edges())
    checked.tools_used, checked.edges, checked.edges_walked = (
        len(profile.calls),
        len(edges),
        len(edges & profile.ordered),
    )
    kin = [name for name in DEFAULT_MIX if CATEGORIES[name].alone == bool(domain.governed or domain.faults)]
    checked.lacking = {
        name: CATEGORIES[name].needs for name in kin if not (checked.valid[name] or CATEGORIES[name].alone)
    }
    return checked


def _candidates(domain: Domain[Any], seed: int, profile: Profile) -> Iterator[Task]:
    """A few of each category, and then more of the first for as long as some tool has not been used."""
    if not domain.tools:
        raise TurnsmithError(f"Domain {domain.name!r} has no tools.")
    names = [name for name in DEFAULT_MIX if CATEGORIES[name].takes(domain)]
    for name in names:
        sampler = Sampler(Config(seed=seed, categories=(name,), context_tokens=4000), {domain.name: domain})
        for index in range(PER_CATEGORY + MOST_PER_TOOL * len(domain.tools) * (name == names[0])):
            enough = PER_CATEGORY + 3 * len(domain.tools) * (name == names[0])
            if index >= enough and (domain.faults or len(profile.calls) == len(domain.tools)):
                break
            with suppress(Unfit):
                yield sampler.sample(index)


def _try_odd_arguments(task: Task, domain: Domain[Any], watch: Watch, tried: Counter[str]) -> None:
    if all(tried[call.name] >= ODD_ROUNDS for call in task.calls()):
        return
    env = Environment.start(task, {domain.name: domain})
    for call in task.calls():
        tried[call.name] += 1
        tool = domain.tools[call.name]
        for name in list(tool.parameters)[:20] if tried[call.name] <= ODD_ROUNDS else ():
            for value in ODD:
                with suppress(Refusal):
                    tool.parse(arguments := call.arguments | {name: value})
                    watch.run(tool, domain.copy(env.states[domain.name]), arguments, odd=True)
        env.call(call.name, call.arguments)


def _unreached(domain: Domain[Any], profile: Profile, watch: Watch) -> Iterator[Finding]:
    for tool in domain.tools.values():
        # In troubleshooting, some tools are there to distract.
        if (
            tool.name in profile.calls
            or domain.faults
            or sourceless(domain, tool)
            or (tool.name, "crash") in watch.findings
        ):
            continue
        refusal = next(iter((+watch.refusals[tool.name]).most_common(1)), ("", 0))[0]
        if refusal:
            why = f"{refusal} Say what fits with `Field` limits or examples, a recipe, or a Request's `draw`"
        elif not domain.requests[tool.name]:
            why = "no request can be worded for it, since none of its values can be made up"
        elif tool.effect == "read":
            why = "its result is empty or very long, or the recipe makes no record that it needs"
        else:
            why = "it changes nothing, no value fits one of its parameters, or the recipe makes no record that it needs"
        yield Finding.at(tool.function, "unreached", f"no task uses {tool.name}: {why}")


def _rejections(domain: Domain[Any], rejected: Counter[tuple[str, str]], valid: int) -> Iterator[Finding]:
    """A few rejects are usual. Many have a cause in the domain."""
    if rejected.total() > valid / 4:
        check = Counter(check for check, _ in rejected.elements()).most_common(1)[0][0]
        message = next(message for name, message in rejected if name == check)
        text = f"{rejected.total()} of {rejected.total() + valid} tasks are rejected, most by `{check}`: {message:.300}"
        first = domain.recipe if "config" in check else next(iter(domain.tools.values())).function
        culprit = next((tool.function for tool in domain.tools.values() if message.startswith(tool.name)), first)
        yield Finding.at(culprit, "rejects", text, warning=rejected.total() <= valid)
