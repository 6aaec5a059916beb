"""The corpus reader that `spacy train` uses for exchanges.

`spacy.Corpus.v1` would give the predicted Doc only its text, and so lose ready units.
"""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..errors import ArgmineError
from .exchange import Exchange
from .jsonl import read_jsonl
from .rr import read_rr
from .variants import vary


def read_exchanges(path: Path) -> list[Exchange]:
    """Annotated exchanges from a `.jsonl` file or, under any other name, an RR file."""
    exchanges = read_jsonl(path) if path.suffix.lower() == ".jsonl" else read_rr(path)
    if not exchanges:
        raise ArgmineError(f"{path}: no exchanges in this file.")
    return exchanges


def create_pair_corpus(
    path: Path | None, augment: bool = False, v2_repeats: int = 1
) -> Callable[[Language], Iterator[Example]]:
    """With `augment`, each pass is shuffled and draws new variants, so set `max_epochs = -1`."""
    exchanges: list[Exchange] = []

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise ArgmineError("No corpus is named. Set --paths.train and --paths.dev.")
        if not exchanges:
            for exchange in read_exchanges(Path(path)):
                exchanges.extend([exchange] * (v2_repeats if exchange.convention == "v2" else 1))
        if not augment:
            yield from (exchange.to_example(nlp) for exchange in exchanges)
            return
        draws = random.Random(random.random())  # follows the config's seed
        for exchange in draws.sample(exchanges, len(exchanges)):
            variant, raw = vary(exchange, exchanges, draws)
            yield variant.to_example(nlp, raw=raw)

    return read
