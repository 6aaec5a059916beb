"""An annotated corpus from whichever format it is in."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from ..errors import ArgmineError
from .aif import read_aif
from .argument_jsonl import argument_text_of
from .argument_text import ArgumentText
from .brat import read_brat
from .conll import read_conll
from .doc_bin import from_doc, read_docs
from .exchange import Exchange
from .exchange_text import as_exchange
from .files import at
from .json_files import inner_suffix, numbered_lines
from .jsonl import SIDE_KEYS, exchange_of
from .microtexts import read_microtext
from .records import parse_record
from .rr import read_rr

Item = Exchange | ArgumentText
OnError = Callable[[ArgmineError], None]
_ONE_TEXT_A_FILE = {".ann": read_brat, ".json": read_aif, ".xml": read_microtext}


def _refuse(error: ArgmineError) -> None:
    raise error


def is_annotated(path: Path) -> bool:
    """Whether it is a corpus, and not plain text. RR and CoNLL lines end in tab-separated tags."""
    if path.is_dir() or inner_suffix(path) in (*_ONE_TEXT_A_FILE, ".jsonl", ".spacy"):
        return True
    lines = [line for _, line in islice(numbered_lines(path), 3)]
    tagged = any(re.search(rb"\t(?:O|[BI]-\S+)(?:\t|\s*$)", line) for line in lines)
    return tagged or (path.suffix.lower() == ".txt" and path.with_suffix(".ann").is_file())


def is_conll(path: Path) -> bool:
    """Any other file is RR if its first line has five fields."""
    if path.is_dir() or inner_suffix(path) in (*_ONE_TEXT_A_FILE, ".jsonl", ".spacy"):
        return False
    with at(path):
        return next(numbered_lines(path), (0, b""))[1].strip().count(b"\t") < 4


def read_corpus(
    path: Path, *, tolerate: tuple[str, ...] = (), on_error: OnError = _refuse
) -> list[Item]:
    """A remark of a kind that is not tolerated is an error, as is a broken file or line."""
    items = []
    for read in _readers(path):
        try:
            for item in read():
                for remark in item.remarks:
                    if remark.kind not in ("left out", *tolerate):
                        raise ArgmineError(remark.text)
                items.append(as_exchange(item) or item if isinstance(item, ArgumentText) else item)
        except ArgmineError as error:
            on_error(error)
    return items


def read_exchanges(path: Path) -> list[Exchange]:
    items = read_corpus(path)
    exchanges = [item for item in items if isinstance(item, Exchange)]
    if len(exchanges) < len(items):
        raise ArgmineError(
            f"{path}: expected reviews with their rebuttals, but it has other texts."
        )
    if not exchanges:
        raise ArgmineError(f"{path}: no exchanges in this file.")
    return exchanges


def read_argument_texts(path: Path) -> list[ArgumentText]:
    items = read_corpus(path)
    texts = [item for item in items if isinstance(item, ArgumentText)]
    if len(texts) < len(items):
        raise ArgmineError(
            f"{path}: expected argumentative texts, but it has reviews and rebuttals."
        )
    if not texts:
        raise ArgmineError(f"{path}: no annotated texts here.")
    return texts


def _readers(path: Path) -> Iterator[Callable[[], list]]:
    """One for each part of the corpus that can be broken on its own."""
    path.stat()  # names a missing path
    suffix = inner_suffix(path)
    if path.is_dir() or suffix in _ONE_TEXT_A_FILE:
        for file in sorted(path.rglob("[!.]*")) if path.is_dir() else [path]:
            if read := _ONE_TEXT_A_FILE.get(file.suffix.lower()):
                yield lambda file=file, read=read: [read(file)]  # type: ignore[misc]
    elif suffix == ".jsonl":
        for number, line in numbered_lines(path):
            yield lambda number=number, line=line: [_from_line(path, number, line)]  # type: ignore[misc]
    elif suffix == ".spacy":
        yield lambda: [from_doc(d, f"{path.name}:{n}") for n, d in enumerate(read_docs(path), 1)]
    elif suffix == ".txt" and path.with_suffix(".ann").is_file():
        yield lambda: [read_brat(path.with_suffix(".ann"))]
    else:
        yield lambda: read_conll(path) if is_conll(path) else read_rr(path)


def _from_line(path: Path, number: int, line: bytes) -> Item:
    name = f"{path.name}:{number}"
    with at(f"{path}, line {number}"):
        record = parse_record(line, ())
        if any(key in record for key in (*SIDE_KEYS, "pairs")):
            return exchange_of(record, name)
        return argument_text_of(record, name)
