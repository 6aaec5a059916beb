"""Where a rebuttal quotes its review."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..doc.spans import Offsets, trim

_WORD = re.compile(r"[^\W_]+")
_LINE = re.compile(r"[^\r\n]+")
_BLANK = re.compile(r"\n[^\S\n]*\n")
_RUN = 4  # words in a row that must be the same
_COMMON = 3  # a run that the review repeats more often says nothing about the place
_LEAST_WORDS = 6


class Quote(NamedTuple):
    lines: Offsets  # in the rebuttal
    source: Offsets  # in the review


def lines_of(text: str) -> list[Offsets]:
    return [
        line for found in _LINE.finditer(text) if (line := trim(text, *found.span()))[0] < line[1]
    ]


def quoting_lines(review: str, rebuttal: str, stretches: list[Offsets]) -> Iterator[Quote]:
    """Those `stretches` of the rebuttal that are mostly the review's own words."""
    words = list(_WORD.finditer(review))
    lowered = [word[0].lower() for word in words]
    places = defaultdict(list)
    for index, run in enumerate(_runs(lowered)):
        places[run].append(index)
    for start, end in stretches:
        own = _WORD.findall(rebuttal[start:end].lower())
        matches = [
            (i, j)
            for i, run in enumerate(_runs(own))
            if len(found := places.get(run, ())) <= _COMMON
            for j in found
        ]
        if not matches:
            continue
        # Most matches agree on one place; a quote may skip words, but stays near it.
        shift = Counter(j - i for i, j in matches).most_common(1)[0][0]
        matches = [(i, j) for i, j in matches if abs(j - i - shift) < 80]
        copied = len({i + step for i, _ in matches for step in range(_RUN)})
        marked = rebuttal.startswith(">", start)
        if copied >= min(_LEAST_WORDS, len(own)) and copied >= (0.5 if marked else 0.7) * len(own):
            first, last = min(j for _, j in matches), max(j for _, j in matches) + _RUN - 1
            yield Quote((start, end), (words[first].start(), words[last].end()))


def find_quotes(review: str, rebuttal: str, *, paragraphs: bool = False) -> list[Quote]:
    """Quoted lines, with those that follow each other in both texts as one quote.

    With `paragraphs`, a blank line ends a quote.
    """
    quotes: list[Quote] = []
    for quote in quoting_lines(review, rebuttal, lines_of(rebuttal)):
        before = quotes[-1] if quotes else None
        if (
            before
            and not _WORD.search(rebuttal, before.lines[1], quote.lines[0])
            and not (paragraphs and _BLANK.search(rebuttal, before.lines[1], quote.lines[0]))
            and 0 <= quote.source[0] - before.source[1] < 200
        ):
            quotes[-1] = Quote(
                (before.lines[0], quote.lines[1]), (before.source[0], quote.source[1])
            )
        else:
            quotes.append(quote)
    return quotes


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[step:] for step in range(_RUN)), strict=False)
