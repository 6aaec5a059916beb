"""A Doc as the tagger and the classifier read it: paragraphs of words, whatever its white space."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ..doc.paragraphs import Outline, outline
from ..doc.spans import Offsets
from ..errors import ArgmineError
from ..nn.text_batch import Stretches
from .passage import Passage

MAX_PARAGRAPH_WORDS = 20_000
PLACE_WIDTH = 15
_STOPS = frozenset(Sentencizer.default_punct_chars)
_CLOSERS = frozenset(")]”’»」")
_NO_SPACE_BEFORE = frozenset(".,;:!?)")


@dataclass(frozen=True)
class Reading:
    """Words are the Doc's tokens without white space. Paragraphs and sentences are word ranges."""

    doc: Doc
    outline: Outline
    words: list[str]
    offsets: list[Offsets]
    paragraphs: list[range]
    sentence_starts: list[int]  # with the number of words at the end
    passages: list[Passage]

    def words_in(self, span: Offsets) -> range:
        return range(
            bisect_right(self.offsets, span[0], key=lambda word: word[1]),
            bisect_left(self.offsets, span[1], key=lambda word: word[0]),
        )

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentence_starts, word) - 1

    def sentences(self, paragraph: int) -> list[range]:
        words = self.paragraphs[paragraph]
        starts = self.sentence_starts[
            self.sentence_of(words.start) : self.sentence_of(words.stop) + 1
        ]
        return [range(*cut) for cut in pairwise(starts)]


def read_doc(doc: Doc) -> Reading:
    tokens = [(token.idx, token.text, token.whitespace_) for token in doc]
    shape = outline("".join(text + space for _, text, space in tokens))
    tokens = [token for token in tokens if token[1].strip().strip("\ufeff")]
    words = [text.strip("\ufeff") for _, text, _ in tokens]
    offsets = [(start, start + len(text)) for start, text, _ in tokens]
    cuts = [bisect_right(offsets, start, key=lambda word: word[1]) for start, _ in shape.paragraphs]
    paragraphs = [range(*cut) for cut in pairwise([*cuts, len(words)])]
    if (longest := max(map(len, paragraphs), default=0)) > MAX_PARAGRAPH_WORDS:
        raise ArgmineError(
            f"A paragraph has {longest:,} tokens; the limit is {MAX_PARAGRAPH_WORDS:,}. "
            "Separate paragraphs with blank lines."
        )
    stops = [
        index + 1
        for index, word in enumerate(words[:-1])
        if (word[0] in _STOPS or (word in _CLOSERS and words[index - 1][0] in _STOPS))
        and words[index + 1][0] not in _STOPS
        and words[index + 1] not in _CLOSERS
    ]
    passages = [
        as_passage(words[part], offsets[part])._replace(origin=(doc, offsets[part]))
        for part in (slice(p.start, p.stop) for p in paragraphs)
    ]
    return Reading(
        doc, shape, words, offsets, paragraphs, sorted({*cuts, *stops, len(words)}), passages
    )


def as_passage(words: Sequence[str], offsets: Sequence[Offsets]) -> Passage:
    """The words with single spaces, and none before closing punctuation as in tokenized corpora."""
    pieces, items = [], []
    length = 0
    for index, word in enumerate(words):
        spaced = index > 0 and offsets[index - 1][1] < offsets[index][0]
        pieces.append(f" {word}" if spaced and word not in _NO_SPACE_BEFORE else word)
        length += len(pieces[-1])
        items.append((length - len(word), length))
    return Passage("".join(pieces), tuple(items))


class StretchCollector:
    """Gathers the stretches of paragraphs, which may come from many Docs, into one batch.

    It decides which paragraphs the encoder reads: those added, and their Docs' landmarks.
    """

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._first_rows: dict[tuple[int, int], int] = {}
        self._rows = 0
        self._ranges: list[Offsets] = []
        self._features: list[list[float]] = []
        self._counts: list[int] = []
        self._landmarks: list[list[Offsets]] = []

    def rows(self, reading: Reading, paragraph: int, words: range | None = None) -> Offsets:
        """The encoder's rows for a paragraph, or for the part of `words` that lies in it."""
        whole = reading.paragraphs[paragraph]
        if (key := (id(reading), paragraph)) not in self._first_rows:
            self._first_rows[key] = self._rows
            self._rows += len(whole)
            self.passages.append(reading.passages[paragraph])
        words = whole if words is None else words
        start, stop = (min(max(at, whole.start), whole.stop) for at in (words.start, words.stop))
        shift = self._first_rows[key] - whole.start
        return start + shift, max(start, stop) + shift

    def add(
        self,
        reading: Reading,
        paragraph: int,
        stretches: Sequence[range],
        features: Iterable[list[float]],
    ) -> None:
        self._ranges += [self.rows(reading, paragraph, words) for words in stretches]
        self._counts.append(len(stretches))
        first, last = int(reading.outline.has_title), len(reading.paragraphs) - 1
        alone = first >= last
        landmarks = [
            (paragraph, None, True),
            (0, None, first and paragraph),
            (first, None, not alone and paragraph != first),
            (last, None, not alone and paragraph != last),
            (paragraph - 1, None, paragraph > first),
            (paragraph + 1, None, first <= paragraph < last),
            (first, -1, not alone),
            (last, 0, not alone),
        ]
        self._landmarks.append(
            [
                self.rows(reading, p, None if sentence is None else reading.sentences(p)[sentence])
                if exists and reading.paragraphs[p]
                else (0, 0)
                for p, sentence, exists in landmarks
            ]
        )
        place = [
            paragraph < first,
            alone,
            not alone and paragraph == first,
            not alone and paragraph == last,
            not alone and paragraph == last - 1,
            first < paragraph < last,
            0 if alone else (paragraph - first) / (last - first),
            bool(first),
        ]
        count = len(stretches)
        for index, (words, more) in enumerate(zip(stretches, features, strict=True)):
            self._features.append(
                [
                    *place,
                    index == 0,
                    index == 1,
                    index == count - 2,
                    index == count - 1,
                    index / count,
                    math.log(min(count, 12)) - 1.3,
                    math.log1p(min(len(words), 60)) - 2.8,
                    *more,
                ]
            )

    def stretches(self) -> Stretches:
        return Stretches(
            torch.tensor(self._ranges),
            torch.tensor(self._features, dtype=torch.float32),
            torch.tensor(self._counts),
            torch.tensor(self._landmarks),
        )
