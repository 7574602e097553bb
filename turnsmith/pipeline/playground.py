"""A page on which to type a request, and watch tools being found and called. It needs the `playground` extra."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import Any, get_args

from turnsmith.catalogs.queries import LONGEST_QUERY, Instruction
from turnsmith.catalogs.ranking import best
from turnsmith.catalogs.virtual import VirtualApis
from turnsmith.core.client import Endpoint
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.extras import needs_extra
from turnsmith.evaluator.agents import Agent, AgentFunction
from turnsmith.evaluator.episode import Rules
from turnsmith.evaluator.queries import answer
from turnsmith.evaluator.runs import Event
from turnsmith.evaluator.strategies import Strategist, Strategy
from turnsmith.evaluator.strategies.pool import Library
from turnsmith.evaluator.strategies.strategist import Name
from turnsmith.pipeline.episodes import agent_for
from turnsmith.pipeline.retrieval import Method, Sources, build_retriever, load_catalog

SHOWN = 10


@dataclass(frozen=True)
class Playground:
    """A running server."""

    url: str
    _page: Any

    def wait(self) -> None:
        """Serve until interrupted."""
        self._page.block_thread()

    def close(self) -> None:
        """Stop the server."""
        self._page.close(verbose=False)


def playground(
    catalog: Sources,
    *,
    agent: str | AgentFunction | None = None,
    endpoint: Endpoint | None = None,
    prompted: bool = False,
    strategy: Strategy | None = None,
    retriever: Method = "lexical",
    encoder: str | None = None,
    apis: VirtualApis | None = None,
    port: int | None = None,
) -> Playground:
    """Serve the page on loopback. With no model or agent, it only retrieves."""
    if agent is not None and endpoint is not None:
        raise TurnsmithError("Give either --model or --agent.")
    os.environ.setdefault("GRADIO_ANALYTICS_ENABLED", "False")
    with needs_extra("playground"):
        import gradio as gr
    catalog, usual = load_catalog(catalog), strategy or Strategy()
    library = Library(catalog, build_retriever(catalog, retriever, encoder), apis or VirtualApis())
    player = agent_for(agent, endpoint, None, prompted, 1, None)[1] if agent or endpoint else None

    def serve(request: str, name: Name) -> Iterator[tuple[str, str, str]]:
        yield from _serve(request or "", library, player, replace(usual, name=name))

    # Only text boxes are used, so that nothing from a catalog or a model is ever read as markup.
    with gr.Blocks(title="turnsmith playground") as page:
        gr.Markdown(f"# turnsmith playground\n{len(catalog.apis):,} APIs. Each reply is marked with its origin.")
        request = gr.Textbox(label="Request", placeholder="What do you need?", max_length=LONGEST_QUERY, autofocus=True)
        chosen = gr.Radio(list(get_args(Name)), value=usual.name, label="Strategy", visible=player is not None)
        button = gr.Button("Run", variant="primary")
        with gr.Row():
            boxes = [gr.Textbox(label=label, lines=12, max_lines=30) for label in ("Best matches", "Steps")]
        boxes.append(gr.Textbox(label="Answer", lines=3))
        gr.on([request.submit, button.click], serve, [request, chosen], boxes, show_progress="minimal")
    try:
        url = page.launch(
            server_name="127.0.0.1",
            server_port=port,
            share=False,
            quiet=True,
            prevent_thread_lock=True,
            ssr_mode=False,
            footer_links=[],
            max_file_size=1,
            theme=gr.themes.Base(font=["system-ui", "sans-serif"], font_mono=["monospace"]),
        )[1]
    except OSError:
        raise TurnsmithError(f"Cannot listen on port {port or 7860}. Choose another with --port.") from None
    return Playground(url, page)


def _serve(request: str, library: Library, agent: Agent | None, strategy: Strategy) -> Iterator[tuple[str, str, str]]:
    """The best matches, the steps so far and the answer, each time that one of them changes."""
    if not request.strip() or len(request) > LONGEST_QUERY:
        yield "", "", f"Type a request of at most {LONGEST_QUERY:,} characters."
        return
    scores = library.retriever.scores(request)
    found = (library.catalog.apis[at] for at in best(scores, SHOWN) if scores[at] > 0)
    matches = "\n".join(f"{api.category} > {api.tool.strip()} > {api.name}" for api in found) or "None."
    yield matches, "", "" if agent else "To have tools called, start the playground with --model or --agent."
    if agent is None:
        return
    events: SimpleQueue[Event | None] = SimpleQueue()
    strategist, steps = Strategist(agent, strategy, library, watch=events.put), []
    with ThreadPoolExecutor(1) as pool:
        episode = pool.submit(answer, Instruction(query_id=0, query=request), 0, strategist, library, Rules())
        episode.add_done_callback(lambda _: events.put(None))
        while event := events.get():
            text = f"{event.text:.200}..." if event.kind == "found" and len(event.text) > 200 else event.text
            steps.append(f"{event.kind.replace('_', ' ').capitalize()}: {text}")
            yield matches, "\n\n".join(steps), ""
    try:
        result = episode.result()
        said = result.turns[0].reply or f"No answer: {result.error or result.turns[0].reasons[0]}"
    except TurnsmithError as error:
        said = f"No answer: {error}"
    yield matches, "\n\n".join(steps), said
