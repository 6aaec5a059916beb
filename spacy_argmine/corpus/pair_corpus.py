"""The corpus reader that `spacy train` uses for exchanges.

`spacy.Corpus.v1` would give the predicted Doc only its text, and so lose ready units.
"""

import random
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..errors import ArgmineError
from .exchange import Exchange
from .files import corpus_path
from .jsonl import read_jsonl
from .records import numbered_lines
from .rr import read_rr
from .variants import vary


def holds_exchanges(path: Path) -> bool:
    """By its first line: an RR line has five fields, and a JSON exchange has a review."""
    if path.is_dir():
        return False
    _, line = next(numbered_lines(path), (0, b""))
    if path.suffix.lower() == ".jsonl":
        return b'"review":' in line.lower().replace(b" ", b"")
    return path.suffix.lower() not in (".ann", ".json", ".xml") and line.strip().count(b"\t") >= 4


def read_exchanges(path: Path) -> list[Exchange]:
    """Annotated exchanges from a `.jsonl` file or, under any other name, an RR file."""
    exchanges = read_jsonl(path) if path.suffix.lower() == ".jsonl" else read_rr(path)
    if not exchanges:
        raise ArgmineError(f"{path}: no exchanges in this file.")
    return exchanges


def create_pair_corpus(
    path: Path | None, augment: bool = False
) -> Callable[[Language], Iterator[Example]]:
    """With `augment`, each pass is shuffled and draws new variants, so set `max_epochs = -1`."""
    load = cache(read_exchanges)

    def read(nlp: Language) -> Iterator[Example]:
        exchanges = load(corpus_path(path))
        if not augment:
            yield from (exchange.to_example(nlp) for exchange in exchanges)
            return
        draws = random.Random(random.random())  # follows the config's seed
        for exchange in draws.sample(exchanges, len(exchanges)):
            variant, raw = vary(exchange, exchanges, draws)
            yield variant.to_example(nlp, raw=raw)

    return read
