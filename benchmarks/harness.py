"""What the benchmarks share: each side runs in a process of its own, one after the other."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

# Loads a model, and returns the function that is timed on a list of inputs.
Setup = Callable[[], Callable[[list[Any]], object]]


class Measurement(NamedTuple):
    per_second: float
    peak_mb: float


def measure(setup: Setup, inputs: list[Any]) -> Measurement:
    """The first two inputs warm the model up and are not timed."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, setup, inputs).result()


def _measure(setup: Setup, inputs: list[Any]) -> Measurement:
    run = setup()
    run(inputs[:2])
    start = time.perf_counter()
    run(inputs[2:])
    seconds = time.perf_counter() - start
    peak_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Measurement((len(inputs) - 2) / seconds, peak_kb / 1024)


def report(unit: str, rows: dict[str, Measurement]) -> None:
    """The first row is the baseline."""
    baseline = next(iter(rows.values()))
    print(f"| | {unit} per second | Times the baseline | Peak memory |\n|---|---|---|---|")
    for name, (speed, memory) in rows.items():
        print(f"| {name} | {speed:.2f} | {speed / baseline.per_second:.1f} | {memory:.0f} MB |")
