"""What the papers' reproductions share: runs that are done once, and the table of their results."""

import json
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from ..corpus.files import atomic_write
from ..errors import ArgmineError


def choose(wanted: str, known: Iterable[str], what: str) -> list[str]:
    """The names in a list with commas or spaces; "all" is every one."""
    known = list(known)
    names = known if wanted.lower() == "all" else wanted.lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in known] or (not names and [""]):
        raise ArgmineError(f"{unknown[0]!r} is no {what}. Choose from: all, {', '.join(known)}.")
    return names


def run_once(folder: Path, name: str, inputs: object, run: Callable[[Path], Any]) -> Any:
    """The result of `run`, from an earlier call if it finished with the same `inputs`."""
    stem = f"{name}-{sha256(repr(inputs).encode()).hexdigest()[:10]}"
    result = folder / "runs" / f"{stem}.json"
    if not result.is_file():
        print(f"Running {name}", flush=True)
        found = run(folder / stem)
        with atomic_write(result) as file:
            json.dump(found, file)
    return json.loads(result.read_text())


def spread(values: Sequence[float], digits: int) -> str:
    """The mean, with the standard deviation where there are several runs."""
    return f"{mean(values):.{digits}f}" + (f" ± {stdev(values):.{digits}f}" if values[1:] else "")


def write_table(path: Path, method: str, header: list[str], rows: list[list[str]]) -> None:
    lines = (f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
    table = "\n".join([method, "", *lines, ""])
    with atomic_write(path) as file:
        file.write(table)
    print(f"{table}\nWrote {path}")
