"""What the commands share: their options, their output and their errors."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from ..corpus.files import atomic_write, refuse_overwriting
from ..errors import ArgmineError
from ..pipeline.device import choose_gpu
from ..report.terminal import plain

Corpus = Annotated[
    Path,
    typer.Argument(help="RR, CoNLL, JSONL or .spacy; or brat, AIF or microtexts, also a folder."),
]
Model = Annotated[
    str | None, typer.Option(help="A trained pipeline's name or folder. Default: shipped weights.")
]
Language = Annotated[
    str, typer.Option(help="A spaCy language code, for the tokenizer; xx fits most languages.")
]
Encoder = Annotated[
    str | None, typer.Option(help="A folder with the multilingual encoder, in place of the hub.")
]
GpuId = Annotated[
    int, typer.Option(help="The GPU to use; -1 is the CPU.", callback=lambda gpu: choose_gpu(gpu))
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write JSON lines to this file.")
]


def complain(error: Exception, place: str = "") -> None:
    """One line on standard error."""
    message = str(error)
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}."
    print(plain(f"error: {place and place + ': '}{message}"), file=sys.stderr)


def warn(message: str) -> None:
    print(plain(f"warning: {message}"), file=sys.stderr)


def run(app: typer.Typer) -> None:
    try:
        app()
    except (ArgmineError, OSError) as error:
        complain(error)
        sys.exit(1)


@contextmanager
def json_lines(output: Path | None, inputs: list[Path]) -> Iterator[Callable[[Any], None]]:
    """A function that writes one record, to `output` or else to standard output."""
    if output is None:
        yield lambda record: print(json.dumps(record))
        return
    refuse_overwriting(output, inputs)
    with atomic_write(output) as file:
        yield lambda record: print(json.dumps(record, ensure_ascii=False), file=file)
