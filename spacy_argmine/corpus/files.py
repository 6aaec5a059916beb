"""Reading and writing users' text files, with errors that name the place."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import TextIO

from ..errors import ArgmineError


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place` in front of the message of an `ArgmineError`."""
    try:
        yield
    except ArgmineError as error:
        raise ArgmineError(f"{place}: {error}") from error


def decode(data: bytes) -> str:
    """UTF-8, with or without a byte-order mark. Line ends stay as they are."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ArgmineError(
            f"not UTF-8 text (byte {error.start}). Save it as plain text in UTF-8."
        ) from error
    if "\0" in text:
        raise ArgmineError("not UTF-8 text (it has NUL bytes). Save it as plain text in UTF-8.")
    return text


def read_text(path: Path) -> str:
    with at(path):
        return decode(path.read_bytes())


def write_text(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text)


def refuse_overwriting(output: Path, inputs: list[Path]) -> None:
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise ArgmineError(f"{output}: the output would replace an input. Name another file.")


def corpus_path(path: Path | None) -> Path:
    if path is None:
        raise ArgmineError("No corpus is named. Set --paths.train and --paths.dev.")
    return Path(path)


def blocks(path: Path) -> Iterator[list[tuple[str, str]]]:
    """The runs of lines between blank ones, each line after its place."""
    lines = enumerate(re.split(r"\r\n|\n|\r", read_text(path)), 1)
    for filled, block in groupby(lines, key=lambda line: bool(line[1].strip())):
        if filled:
            yield [(f"{path}, line {number}", line) for number, line in block]


@contextmanager
def atomic_write(path: Path) -> Iterator[TextIO]:
    """Write beside `path` and replace it only on success, so that an earlier result survives."""
    if path.exists() and not path.is_file():  # a pipe or a device; a folder raises here
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    # The long wait is spent in a file without a name, of which not even a kill leaves anything.
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=path.parent) as spool:
        yield spool
        spool.seek(0)
        try:
            with partial.open("w", encoding="utf-8", newline="") as file:
                if path.exists():
                    shutil.copymode(path, partial)
                shutil.copyfileobj(spool, file)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
