"""The title and the paragraphs of a text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .spans import Mark, Offsets, trim
from .wrapping import plain_newlines

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BREAK_AFTER_END = re.compile(r"""[.?!:…。？！؟।۔]["”“’'»«)\]」]{0,3}[^\S\n]*\n""")
_SENTENCE_END = re.compile(r"[.。।۔]")
_TITLE_WORDS = 25
_TITLE_CHARACTERS = 200


class Outline(NamedTuple):
    paragraphs: list[Offsets]  # the title, if any, is the first
    has_title: bool

    def group(self, units: Sequence[Mark]) -> list[list[int]]:
        """The indices of the ordered `units`, for each paragraph in which any starts."""
        places = self.locate(units)
        return [list(group) for _, group in groupby(range(len(units)), places.__getitem__)]

    def locate(self, units: Sequence[Mark]) -> list[int]:
        ends = [end for _, end in self.paragraphs]
        return [min(bisect_right(ends, unit.start), len(ends) - 1) for unit in units]


def outline(text: str) -> Outline:
    """Blank lines part paragraphs; in a body without any, a break after end punctuation does."""
    text = plain_newlines(text)
    blocks = _split(text, (0, len(text)), _BLANK_LINE.finditer(text))
    if not blocks:
        return Outline([], False)
    title = _title(text, blocks)
    if title:
        blocks = [
            block for block in (trim(text, title[1], blocks[0][1]),) if block[0] < block[1]
        ] + blocks[1:]
    if len(blocks) == 1:
        blocks = _split(text, blocks[0], _BREAK_AFTER_END.finditer(text, *blocks[0]))
    return Outline([title, *blocks] if title else blocks, bool(title))


def _split(text: str, whole: Offsets, breaks: Iterable[re.Match[str]]) -> list[Offsets]:
    cuts = [whole[0], *(found.end() for found in breaks), whole[1]]
    return [part for cut in pairwise(cuts) if (part := trim(text, *cut))[0] < part[1]]


def _title(text: str, blocks: list[Offsets]) -> Offsets | None:
    start, end = blocks[0]
    first = " ".join(text[start:end].split())
    # A short sentence is a paragraph, unless the blank line after it is the text's only one and
    # the rest is a paragraph to a line.
    if len(blocks) > 1 and _is_short(first):
        body = text[slice(*blocks[1])]
        line_by_line = 0 < body.count("\n") == len(_BREAK_AFTER_END.findall(body))
        wrapped = "\n" in text[start:end]
        if not _SENTENCE_END.match(first[-1]) or (
            len(blocks) == 2 and line_by_line and not wrapped
        ):
            return blocks[0]
    line, _, rest = text[start:end].partition("\n")
    line, rest = line.rstrip(), rest.lstrip()
    if not rest or rest[0].islower() or not _is_short(line) or _SENTENCE_END.match(line[-1]):
        return None
    # The break was meant, not wrapped, if the next word would have fitted on the line.
    width = max(len(other.rstrip()) for other in text.split("\n"))
    return (
        (start, start + len(line)) if len(line) + len(rest.split(maxsplit=1)[0]) < width else None
    )


def _is_short(text: str) -> bool:
    return len(text) <= _TITLE_CHARACTERS and len(text.split()) <= _TITLE_WORDS
