"""The corpus reader that `spacy train` uses for exchanges.

`spacy.Corpus.v1` would give the predicted Doc only its text, and so lose ready units.
"""

import random
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from .files import corpus_path
from .formats import read_exchanges
from .variants import vary


def create_pair_corpus(
    path: Path | None, augment: bool = False, partial_ratio: float = 1.0
) -> Callable[[Language], Iterator[Example]]:
    """With `augment`, each pass is shuffled and draws new variants, so set `max_epochs = -1`.

    A pass then has at most `partial_ratio` partly labelled exchanges for each fully labelled one.
    """
    load = cache(read_exchanges)

    def read(nlp: Language) -> Iterator[Example]:
        exchanges = load(corpus_path(path))
        if not augment:
            yield from (exchange.to_example(nlp) for exchange in exchanges)
            return
        draws = random.Random(random.random())  # follows the config's seed
        whole, partial = kinds = [
            [e for e in exchanges if e.is_partial == k] for k in (False, True)
        ]
        if whole:
            partial = draws.sample(partial, min(len(partial), round(partial_ratio * len(whole))))
        for exchange in draws.sample(whole + partial, len(whole) + len(partial)):
            variant, raw = vary(exchange, kinds[exchange.is_partial], draws)
            yield variant.to_example(nlp, raw=raw)

    return read
