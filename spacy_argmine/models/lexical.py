"""What the sentences of two sides share: words, phrases and item numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS

from ..doc.segmenter import Unit
from .layout import item_numbers

STEM_BUCKETS = 1 << 16
_WORD = re.compile(r"[^\W_]+")
# Quotation marks and entities in misdecoded text, which would otherwise count as words.
_DEBRIS = re.compile(r"‚Ä.|&[a-z]{2,4};")

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]


@lru_cache(maxsize=1 << 17)
def _word_code(word: str) -> int:
    """From the high bits down: the word's hash, its stem's bucket, whether it is a stop word."""
    stem = crc32(word.removesuffix("s")[:6].encode()) % STEM_BUCKETS
    return (crc32(word.encode()) * STEM_BUCKETS + stem) * 2 + (word in STOP_WORDS)


def _codes(unit: Unit) -> list[int]:
    return list(map(_word_code, _WORD.findall(_DEBRIS.sub(" ", unit.text).lower())))


def inverse_frequency(sentences: Sequence[Sequence[int]], size: int) -> Floats:
    """The idf of each of `size` ids, scaled so that an unseen one has 1."""
    ids = np.fromiter(chain.from_iterable(map(set, sentences)), np.int64)
    idf = np.log((2 + len(sentences)) / (1 + np.bincount(ids, minlength=size)))
    return (idf / np.log(2 + len(sentences))).astype(np.float32)


def stem_idf(units: Sequence[Unit]) -> Floats:
    stems = [[code // 2 % STEM_BUCKETS for code in _codes(unit)] for unit in units]
    return inverse_frequency(stems, STEM_BUCKETS)


class SideWords:
    """The words of an exchange. Its features are `[review, rebuttal, ...]`."""

    def __init__(self, review: list[Unit], rebuttal: list[Unit]) -> None:
        self.review, self.rebuttal, self.units = review, rebuttal, review + rebuttal
        per_unit = [_codes(unit) for unit in self.units]
        self.codes = np.fromiter(chain.from_iterable(per_unit), np.int64)
        self.stems = self.codes // 2 % STEM_BUCKETS
        self.rows = np.repeat(np.arange(len(per_unit)), [len(words) for words in per_unit])

    def shared_content_words(self) -> NDArray[np.float64]:
        content = self.codes % 2 == 0
        return self._overlap(self.codes[content], self.rows[content], np.ones(content.sum())).shared

    def cosine(self, idf: NDArray[np.floating]) -> NDArray[np.float64]:
        return self._overlap(self.stems, self.rows, idf[self.stems].astype(float) ** 2).cosine()

    def edge_features(self, idf: NDArray[np.floating]) -> Floats:
        rows, stems, split = self.rows, self.stems, len(self.review)
        weights = idf[stems].astype(float) ** 2

        def ngrams(size: int) -> _Overlap:
            count = max(0, len(stems) - size + 1)
            whole = rows[:count] == rows[size - 1 :]
            keys = np.asarray(sum(stems[i : i + count] * STEM_BUCKETS**i for i in range(size)))
            mean_weight = np.asarray(sum(weights[i : i + count] for i in range(size))) / size
            return self._overlap(keys[whole], rows[:count][whole], mean_weight[whole])

        # A paragraph is known by its first unit.
        opens = np.array([index * bool(unit.breaks) for index, unit in enumerate(self.units)])
        paragraph = np.maximum.accumulate(opens)
        paragraphs = self._overlap(stems, paragraph[rows], weights).cosine()
        words, trigrams = self._overlap(stems, rows, weights), ngrams(3)
        features = [
            words.cosine(),
            paragraphs[np.ix_(paragraph[:split], paragraph[split:] - split)],
            *words.containments(),
            *trigrams.containments(),
            np.tanh(ngrams(2).shared),
            *_equal_numbers(self.review, self.rebuttal),
        ]
        return np.stack(features, -1, dtype=np.float32)

    def _overlap(self, keys: Ints, owners: Ints, weights: NDArray[np.float64]) -> "_Overlap":
        return _Overlap(keys, owners, weights, len(self.review), len(self.units))


class _Overlap:
    """The weight of the distinct keys that each review unit shares with each rebuttal unit."""

    def __init__(
        self, keys: Ints, owners: Ints, weights: NDArray[np.float64], split: int, units: int
    ) -> None:
        from scipy.sparse import csr_array  # late, to keep the entry points cheap

        distinct, columns = np.unique(keys, return_inverse=True)
        width = max(1, len(distinct))
        cells, first = np.unique(owners * width + columns, return_index=True)
        owners, columns, weights = cells // width, cells % width, weights[first]
        starts = np.searchsorted(owners, np.arange(units + 1))
        cut = starts[split]
        review = csr_array((weights[:cut], columns[:cut], starts[: split + 1]), (split, width))
        rebuttal = csr_array(
            (np.ones(len(cells) - cut), columns[cut:], starts[split:] - cut), (units - split, width)
        )
        self.shared = (review @ rebuttal.T).toarray()
        # The constant keeps a lone common word from looking like a full match.
        totals = np.bincount(owners, weights, units) + 0.3
        self.totals = totals[:split, None], totals[split:]

    def cosine(self) -> NDArray[np.float64]:
        return self.shared / np.sqrt(self.totals[0] * self.totals[1])

    def containments(self) -> list[NDArray[np.float64]]:
        return [self.shared / total for total in self.totals]


def _equal_numbers(review: list[Unit], rebuttal: list[Unit]) -> list[NDArray[np.float64]]:
    ours, theirs = (np.array(item_numbers(side)) for side in (review, rebuttal))
    equal = (ours[:, None, 0] == theirs[:, 0]) & (theirs[:, 0] > 0)
    # Authors also number all that they answer Q1, Q2 and so on, unless they use W beside it.
    lists = ours[:, None, 3] * theirs[:, 3] * (theirs[:, 3] == 1).any()
    equal &= lists != 2
    written = (ours[:, None, 1] & theirs[:, 1] | (lists > 0)) * equal
    on_own_line = (ours[:, None, 2] & theirs[:, 2]) * written
    return [equal / 2, written / 2, on_own_line / 2]
