"""The instances of Rocha et al. 2018: an example for each ordered pair of a paragraph's units.

As in their published code, a statement has the words before it, where a discourse marker stands.
"""

import random
from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.paragraphs import outline
from ..doc.relations import ARGUMENTS, ATTACK, BARE_PAIR, NONE
from ..errors import ArgmineError
from .argument_corpus import widen
from .argument_text import ArgumentText
from .files import corpus_path
from .formats import read_argument_texts


def labelled_pairs(text: ArgumentText, *, markers: bool = False) -> list[tuple[str, str, str]]:
    """Source, target and label. With `markers`, a statement starts where its sentence does, or
    after the unit before, and so takes in words such as "therefore"."""
    if text.links is None:
        return []
    labels = {link[:2]: link.label for link in text.links}
    starts = widen(text).units if markers else text.units
    statements = [text.text[a.start : b.end] for a, b in zip(starts, text.units, strict=True)]
    return [
        (statements[i], statements[j], labels.get((i, j), NONE))
        for group in outline(text.text).group(text.units)
        for i, j in permutations(group, 2)
    ]


def create_bare_pair_corpus(
    path: Path | None, balancing: str = "none", seed: int = 0
) -> Callable[[Language], Iterator[Example]]:
    """Attacks are left out. With "undersample", as many unlinked pairs are kept as linked."""

    def read(nlp: Language) -> Iterator[Example]:
        texts = read_argument_texts(corpus_path(path))
        pairs = [pair for text in texts for pair in labelled_pairs(text, markers=True)]
        pairs = [pair for pair in pairs if pair[2] != ATTACK]
        if not pairs:
            raise ArgmineError(f"{path}: no paragraph has two units and annotated relations.")
        if balancing == "undersample":
            unlinked = [pair for pair in pairs if pair[2] == NONE]
            pairs = [pair for pair in pairs if pair[2] != NONE]
            pairs += random.Random(seed).sample(unlinked, min(len(pairs), len(unlinked)))
        for pair in pairs:
            # The words are there for the batcher, which goes by length.
            doc = Doc(nlp.vocab, f"{pair[0]} {pair[1]}".split(), user_data={BARE_PAIR: pair})
            doc.spans[ARGUMENTS] = []
            yield Example(doc, doc)

    return read
