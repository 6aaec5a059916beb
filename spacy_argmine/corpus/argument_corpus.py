"""Argument texts from any of their formats, and the corpus reader that `spacy train` uses."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..doc.paragraphs import outline
from ..doc.relations import PREMISE
from ..doc.segmenter import segment
from ..doc.spans import Mark, trim
from .argument_text import ArgumentText
from .files import corpus_path
from .formats import read_argument_texts


def create_argument_corpus(
    path: Path | None,
    units_given: bool = False,
    lone_paragraphs: float = 0,
    lone_sentences: bool = False,
    wide_units: float = 0,
) -> Callable[[Language], Iterator[Example]]:
    """Each pass is shuffled. It gives the share `lone_paragraphs` of the texts one paragraph to a
    Doc, and in the share `wide_units` the units take in the markers and punctuation around them,
    as other corpora draw them. `lone_sentences` adds one sentence of each text as a Doc. With
    any of these, set `max_epochs = -1`."""
    load = cache(read_argument_texts)

    def read(nlp: Language) -> Iterator[Example]:
        texts = []
        for text in load(corpus_path(path)):
            if random.random() < wide_units:
                text = widen(text)
            texts += _apart(text) if random.random() < lone_paragraphs else [text]
            if lone_sentences:
                texts += _lone_sentence(text)
        for text in random.sample(texts, len(texts)):
            yield text.to_example(nlp, units_given=units_given)

    return read


def _apart(text: ArgumentText) -> list[ArgumentText]:
    shape = outline(text.text)
    if shape.has_title and random.random() < 0.3:
        return text.paragraphs(text.text[slice(*shape.paragraphs[0])] + "\n\n")[1:]
    return text.paragraphs()


def _lone_sentence(text: ArgumentText) -> list[ArgumentText]:
    """A sentence that argues. Without these, any text of one sentence would pass for a title."""
    sentences = (text.excerpt(unit.start, unit.end) for unit in segment(text.text))
    arguing = [s for s in sentences if any(unit.label != PREMISE for unit in s.units)]
    return random.sample(arguing, min(1, len(arguing)))


def widen(text: ArgumentText) -> ArgumentText:
    """Each unit from the start of its sentence or the unit before, through its punctuation."""
    units: list[Mark] = []
    for unit in text.units:
        before = min(units[-1].end, unit.start) if units else 0
        start = max(before, *(text.text.rfind(c, before, unit.start) + 1 for c in ".?!\n"))
        after = text.text[unit.end : unit.end + 2]
        end = unit.end + next((i + 1 for i, c in enumerate(after) if c in ".,;!?"), 0)
        units.append(Mark(*trim(text.text, start, end), unit.label))
    return replace(text, units=units)
