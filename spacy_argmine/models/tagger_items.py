"""What the tagger tags: a paragraph's tokens, or the sentences of a text or of one side of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from spacy.tokens import Doc

from ..doc.exchange import CONVENTION
from ..doc.segmenter import Unit
from ..doc.spans import Offsets
from ..doc.units import segment_sides
from ..nn.tagger_network import TaggerBatch
from .layout import LAYOUT_WIDTH, layout_features
from .passage import Passage, sentence_passages
from .reading import PLACE_WIDTH, Reading, StretchCollector, read_doc

_TOKEN_WIDTH = 8


@dataclass(frozen=True)
class TokenSequence:
    reading: Reading
    paragraph: int

    item_width = _TOKEN_WIDTH
    sentence_width = PLACE_WIDTH

    @property
    def offsets(self) -> list[Offsets]:
        words = self.reading.paragraphs[self.paragraph]
        return self.reading.offsets[words.start : words.stop]

    @staticmethod
    def of(doc: Doc) -> list["TokenSequence"]:
        reading = read_doc(doc)
        return [TokenSequence(reading, i) for i, words in enumerate(reading.paragraphs) if words]

    @staticmethod
    def batch(
        sequences: Sequence["TokenSequence"], layout: bool
    ) -> tuple[list[Passage], TaggerBatch]:
        collector = StretchCollector()
        # The tagged paragraphs' rows come first, before those of any landmark.
        rows = [collector.rows(s.reading, s.paragraph) for s in sequences]
        features = []
        for sequence in sequences:
            sentences = sequence.reading.sentences(sequence.paragraph)
            collector.add(sequence.reading, sequence.paragraph, sentences, [[]] * len(sentences))
            features += [
                (
                    index == words.start,
                    index == words.stop - 1,
                    *_shape(sequence.reading.words[index]),
                )
                for words in sentences
                for index in words
            ]
        lengths = torch.tensor([stop - start for start, stop in rows])
        items = torch.tensor(features, dtype=torch.float32)
        return collector.passages, TaggerBatch(lengths, items, collector.stretches())


@lru_cache(maxsize=1 << 16)
def _shape(word: str) -> tuple[bool, ...]:
    return (
        word in (",", "，", "、", "،"),
        word in (".", "!", "。", "！", "।"),
        word in ("?", "？", "؟"),
        word in (";", ":", "；", "："),
        not word[0].isalnum(),
        word[0].isdigit(),
    )


@dataclass(frozen=True)
class SentenceSequence:
    """With the units and the layout features of the pair extractor."""

    doc: Doc
    units: list[Unit]
    side: int
    convention: str

    item_width = LAYOUT_WIDTH
    sentence_width = 0

    @property
    def offsets(self) -> list[Offsets]:
        return [unit[:2] for unit in self.units]

    @staticmethod
    def of(doc: Doc) -> list["SentenceSequence"]:
        convention = doc.user_data.get(CONVENTION, "v2")
        sides = enumerate(segment_sides(doc))
        return [SentenceSequence(doc, units, side, convention) for side, units in sides if units]

    @staticmethod
    def batch(
        sequences: Sequence["SentenceSequence"], layout: bool
    ) -> tuple[list[Passage], TaggerBatch]:
        """Without `layout`, the encoder reads the line breaks in place of the features."""
        passages, features = [], []
        for s in sequences:
            passages += sentence_passages(s.doc, s.units, None if layout else s.convention)
            if layout:
                features += layout_features(s.units, side=s.side, v1=s.convention == "v1")[0]
        lengths = torch.tensor([len(sequence.units) for sequence in sequences])
        items = torch.tensor(features if layout else [[]] * len(passages), dtype=torch.float32)
        return passages, TaggerBatch(lengths, items, None)
