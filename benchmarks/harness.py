"""Runs a command in a process of its own, for its time and its peak memory."""

import os
import subprocess
import sys
from typing import NamedTuple

# A process inherits its parent's peak memory, so a small parent stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Measurement(NamedTuple):
    seconds: float  # for each input
    peak_mb: float


def _launch(command: list[object], **environment: str) -> list[str]:
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launcher, capture_output=True, text=True, env=os.environ | environment)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout.split()


def whole_process(
    *command: object, inputs: int = 1, repeats: int = 1, **environment: str
) -> Measurement:
    """The fastest of `repeats`."""
    runs = (_launch(list(command), **environment)[-2:] for _ in range(repeats))
    return min(Measurement(float(seconds) / inputs, int(kb) / 1024) for seconds, kb in runs)


def self_timed(*command: object, **environment: str) -> Measurement:
    """For a command that prints its own time last."""
    *_, seconds, _, kb = _launch(list(command), **environment)
    return Measurement(float(seconds), int(kb) / 1024)
