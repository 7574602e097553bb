"""Evaluates against a scripted loopback server with a fixed latency: throughput, and scores when requests fail.

Run from the repository's root: python -m benchmarks.throughput
"""

import gc
import multiprocessing
import time
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import turnsmith
from tests.server import CUT, Server, reciting
from turnsmith.evaluator.metrics import Summary

LATENCY, IN_FLIGHT, TASKS = 0.2, 64, 1500


def serve(data: Path, failing: float, pipe: Connection) -> None:
    tasks, rng = list(turnsmith.load(data)), Random(0)
    answer = reciting(tasks, silent={task.id for task in tasks[::4]})

    gc.freeze()  # or collections would add to the latency

    def respond(body: dict) -> object:
        server.requests.clear()
        time.sleep(LATENCY)
        faults = [(429, {"Retry-After": "1"}, "{}"), (500, {}, "{}"), CUT]
        return rng.choice(faults) if rng.random() < failing else answer(body)

    with Server(respond) as server:
        pipe.send(server.url)
        pipe.recv()


def run(data: Path, failing: float) -> tuple[Summary, float]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=serve, args=(data, failing, theirs), daemon=True)
    process.start()
    endpoint = turnsmith.Endpoint("scripted", ours.recv())
    began = time.perf_counter()
    summary = turnsmith.evaluate(data, f"{data}-{failing}", endpoint=endpoint, split="all", concurrency=IN_FLIGHT)
    seconds = time.perf_counter() - began
    ours.send(None)
    return summary, seconds


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        config = turnsmith.Config(count=TASKS, seed=77, categories=("base",))
        made = turnsmith.generate(Path(folder, "tasks"), config, workers=2)
        clean, seconds = run(made.path, 0)
        ideal = clean.requests * LATENCY / IN_FLIGHT
        print(f"{clean.requests:,} requests in {seconds:.1f} s: {ideal / seconds:.1%} of the ideal throughput")
        flaky, _ = run(made.path, 0.2)
        timing = {"seconds_per_request", "seconds_per_episode"}
        same = flaky.model_dump(exclude=timing) == clean.model_dump(exclude=timing)
        print(f"With 20% failing: {flaky.pass_rate:.1%} against {clean.pass_rate:.1%}; every metric equal: {same}")
