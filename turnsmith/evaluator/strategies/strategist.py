"""The agent that plays an episode by a strategy. The episode loop calls it as it would any other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from turnsmith.core.client import Completion, Message, ServerFault
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task, tool_name
from turnsmith.evaluator.agents import Agent
from turnsmith.evaluator.episode import Episode, calls_in
from turnsmith.evaluator.model_agent import MOST_TOOLS
from turnsmith.evaluator.runs import Event, Search
from turnsmith.evaluator.strategies.driver import Driver, OutOfBudget, Schema, calls_to, function
from turnsmith.evaluator.strategies.fitting import within
from turnsmith.evaluator.strategies.pool import Library, Pool
from turnsmith.evaluator.strategies.scouts import Scouts
from turnsmith.evaluator.strategies.tree import GIVE_UP, depth_first

Name = Literal["react", "dfsdt", "anytool"]
FOUND_PER_SEARCH = 8
SEARCH = function(
    "search_for_tools",
    "Search a catalog of thousands of tools for one that you need and do not have. What it finds can then be called.",
    query={"type": "string", "description": "What the tool should do, in a few words."},
)


@dataclass(frozen=True)
class Strategy:
    """How a model is driven."""

    name: Name = "react"
    budget: int = 200
    """Requests in one turn, those that look for tools included."""
    width: int = 2
    """Steps that DFSDT tries from one point."""
    pool: int = 64
    """Tools from a catalog that are on offer at once."""
    reflections: int = 3
    """How often in a turn AnyTool searches again after a failure."""
    context_tokens: int = 128_000
    """The model's context. An eighth is kept for its reply."""

    def __post_init__(self) -> None:
        if self.name not in get_args(Name):
            raise TurnsmithError(f"--strategy must be one of {', '.join(get_args(Name))}.")
        for name, least in {"budget": 1, "width": 1, "pool": 1, "reflections": 0, "context_tokens": 1024}.items():
            if getattr(self, name) < least:
                raise TurnsmithError(f"--{name.replace('_', '-')} must be at least {least}.")
        if self.pool > MOST_TOOLS - 2:
            raise TurnsmithError(f"--pool must be at most {MOST_TOOLS - 2}: a request holds {MOST_TOOLS} tools.")


@dataclass
class Strategist:
    """Serves one episode at a time. With a library, tools must be found there, unless their positions are `given`."""

    agent: Agent
    strategy: Strategy
    library: Library | None = None
    given: list[int] | None = None
    watch: Callable[[Event], None] = lambda _: None
    _episode: Episode | None = None

    def __call__(self, task: Task, episode: Episode) -> Completion:
        if episode is not self._episode:
            self._begin(task, episode)
        try:
            message = next(self._moves)
        except OutOfBudget:
            episode.cut_off(f"the agent used up its budget of {self.strategy.budget} requests")
            message = {}
        costs, self._driver.costs = self._driver.costs, []
        read, written = sum(cost.input_tokens for cost in costs), sum(cost.output_tokens for cost in costs)
        return Completion(message, read, written, sum(cost.queued for cost in costs), len(costs))

    def search(self) -> Search:
        """The record of an episode that has ended."""
        if self._episode is None:
            return Search(events=[])
        task, messages = self._driver.task, self._episode.messages
        called = (call["function"]["name"] for message in messages for call in calls_in(message))
        names = sorted({*called, *map(tool_name, self._offered)})  # in the order of use, they would be given away
        needed = [{call.name for call in turn.calls if call.actor == "assistant"} for turn in task.turns]
        offers = [set(offer) for offer in self._offers]
        if self._episode.transcript.turns[0].heard is not None:  # its turns were not the task's
            needed, offers = [set().union(*needed)], [set().union(*offers)]
        pairs = list(zip(needed, offers, strict=False)) if self._pool and self.given is None else []
        known = {name: tool for offer in self._offers for name, tool in offer.items()}
        return Search(
            events=self._driver.events,
            tools=[known[name] for name in names if name in known],
            needed=sum(len(wanted) for wanted, _ in pairs),
            found=sum(len(wanted & offer) for wanted, offer in pairs),
        )

    def _begin(self, task: Task, episode: Episode) -> None:
        self._episode, self._moves = episode, self._play(episode)
        self._driver = Driver(self.agent, task, episode, self.strategy.context_tokens * 7 // 8, self.watch)
        self._pool = Pool(self.library, self._driver, self.strategy.pool) if self.library else None
        self._searches = self._pool is not None and self.given is None and self.strategy.name != "anytool"
        self._offered: list[Schema] = []
        self._offers: list[dict[str, Schema]] = []
        self._scouts: Scouts | None = None
        episode.catalog = self._pool.call if self._pool else None

    def _play(self, episode: Episode) -> Iterator[Message]:
        while True:
            if len(self._offers) <= episode.turn:  # a go-ahead carries on with the same turn, and the same budget
                self._offers.append({})
                self._driver.left = self.strategy.budget
                if self._pool:
                    self._find(self._pool, episode)
            if self.strategy.name == "react":
                yield self._think("")
            else:
                yield from self._with_backtracking()

    def _find(self, pool: Pool, episode: Episode) -> None:
        pool.begin_turn()
        said = [message["content"] for message in episode.messages if message["role"] == "user"]
        used = pool.named(call["function"]["name"] for message in episode.messages for call in calls_in(message))
        if self.given is not None:
            pool.size = MOST_TOOLS - 1
            pool.add(self.given)
        elif self.strategy.name == "anytool":
            # A turn may only answer a question, so the one before it is part of the request.
            self._scouts = Scouts(self._driver, pool, "\n".join(said[-2:]))
            self._scouts.search()
        else:
            if len(said) > 1:  # what it asked for may have had to wait for this turn
                pool.retrieve(said[-2], -(-pool.size // 4))
            pool.retrieve(said[-1], -(-pool.size // 2) if len(said) > 1 else pool.size)
        pool.keep(used[: pool.size // 4])

    def _with_backtracking(self) -> Iterator[Message]:
        reflections = self.strategy.reflections
        while failure := (yield from depth_first(self._driver, self._think, self.strategy.width)):
            if self._scouts and self._pool and reflections:
                reflections -= 1
                blamed = self._pool.named(failure.blamed)
                self._pool.held = [at for at in self._pool.held if at not in blamed]
                self._driver.note("reflected", f"dropped {len(blamed)} tools: {failure.reason}")
                if self._scouts.search(failure.reason or "No answer was reached.") or blamed:
                    continue
            self._driver.note("gave_up", failure.reason)
            yield {"content": failure.reason}
            return

    def _think(self, reminder: str) -> Message:
        """The model's next message for the episode, once any searches for tools have been answered."""
        episode = self._driver.episode
        while True:
            tools = self._offer(episode)
            message = self._driver.ask(_reminded(episode.messages, reminder), tools)
            if not (self._pool and self._searches and (searches := calls_to(tool_name(SEARCH), message))):
                return message
            # Other calls in the same message were chosen before these tools were known, and are left out.
            for entry, arguments in searches[:4]:
                found = self._pool.retrieve(str(arguments.get("query", "")), min(FOUND_PER_SEARCH, self._pool.size))
                episode.aside(message, entry, {"now_available": list(map(self._pool.name, found))})

    def _offer(self, episode: Episode) -> list[Schema]:
        extra = [SEARCH] * self._searches + [GIVE_UP] * (self.strategy.name != "react")
        if clash := set(map(tool_name, extra)) & set(map(tool_name, episode.own_tools)):
            raise ServerFault(f"The task has a tool named {min(clash)}, as the strategy does.")
        if self._pool:
            episode.tools = within(list(map(self._pool.schema, self._pool.held)), self._driver.room // 2)
            if len(episode.tools) < len(self._pool.held):
                self._driver.note("trimmed", f"{len(episode.tools)} of {len(self._pool.held)} tools fit the context")
        self._offered = episode.tools
        self._offers[-1].update((tool_name(tool), tool) for tool in [*episode.tools, *extra])
        return [*episode.tools, *extra]


def _reminded(messages: list[Message], reminder: str) -> list[Message]:
    """Some chat templates refuse a user's message after another, or after a result, so it joins the last one."""
    if not reminder:
        return messages
    last = messages[-1]
    text = f"{reminder}\n\n{last['content']}" if last["role"] == "tool" else f"{last['content']}\n\n{reminder}"
    return [*messages[:-1], last | {"content": text}]
