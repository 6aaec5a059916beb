"""`argmine convert`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..corpus.conversion import FORMATS, format_of, write_corpus
from ..corpus.files import refuse_overwriting
from ..corpus.formats import read_corpus
from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from .console import Corpus, Language, warn


def convert(
    corpus: Corpus,
    target: Annotated[Path | None, typer.Argument(help="A file, or a folder.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The same.")] = None,
    to: Annotated[
        str | None, typer.Option(help=f"{', '.join(FORMATS)}. Default: by the extension.")
    ] = None,
    lang: Language = "xx",
) -> None:
    """Write annotations in another format, and list what that format cannot hold."""
    if not (output := output or target):
        raise ArgmineError("Name the file or folder to write.")
    name = format_of(output, to)
    refuse_overwriting(output, [corpus])
    if not (items := read_corpus(corpus, tolerate=("unsupported",))):
        raise ArgmineError(f"{corpus}: no annotated texts here.")
    lost = write_corpus(items, output, name, load_pipeline(None, [], lang=lang))
    unread: Counter[str] = Counter()
    for remark in (remark for item in items for remark in item.remarks):
        if remark.kind == "left out":
            unread[remark.text] += remark.times
        else:
            warn(f"left out: {remark.text}")
    for what, count in unread.items():
        warn(f"left out: {count} {what}.")
    for what, count in lost.items():
        warn(f"{name} cannot hold {count} {what}.")
    print(f"Wrote {len(items)} to {output}")
