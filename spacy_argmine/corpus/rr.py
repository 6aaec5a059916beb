"""The Review-Rebuttal corpus (Cheng et al. 2020, 2021).

A line is: unit, side tag, pair tag, `Review` or `Reply`, submission id. A blank line ends an
exchange. Spans with the same pair number are paired.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..doc.exchange import join_units
from ..doc.segmenter import cut_further, segment
from ..doc.spans import Offsets, trim
from ..errors import ArgmineError
from .exchange import Exchange, Side
from .files import blocks, write_text

_PAIR_TAG = re.compile(r"O|[BI]-\d+")
_LINE_BREAK = re.compile(r"<sep> ?|\[line_break_token\]")
_TAB = re.compile(r"<tab>|\[tab_token\]")
_TOKENS = {"v1": ("[line_break_token]", "[tab_token]"), "v2": ("<sep> ", "<tab>")}
_END_PUNCTUATION = re.compile(r"""[.?!…](?:[\s"'”’)(\[\]]|‚Ä.|‚)*$""")


class _Row(NamedTuple):
    unit: str
    tag: str
    side: str
    submission: str


def read_rr(path: Path) -> list[Exchange]:
    convention = "v1" if b"[line_break_token]" in path.read_bytes() else "v2"
    exchanges = []
    for block in blocks(path):
        rows = [_row(line, place) for place, line in block]
        if len({row.side for row in rows}) < 2:
            raise ArgmineError(
                f"{block[0][0]}: this exchange has only {rows[0].side} lines. "
                "A blank line ends an exchange: remove any that stands inside one."
            )
        exchanges.append(_exchange(rows, convention))
    return exchanges


def _row(line: str, place: str) -> _Row:
    unit, *fields = line.rstrip().rsplit("\t", 4)
    if (
        len(fields) != 4
        or not _PAIR_TAG.fullmatch(fields[1].upper())
        or fields[2].lower() not in ("review", "reply")
    ):
        raise ArgmineError(
            f"{place}: expected five tab-separated fields: unit, side tag, pair tag (O, B-1, I-1), "
            "Review or Reply, submission id."
        )
    unit = _TAB.sub("\t", _LINE_BREAK.sub("\n", unit))
    return _Row(unit, fields[1].upper(), fields[2].lower(), fields[3])


def _exchange(rows: list[_Row], convention: str) -> Exchange:
    (review, ours), (rebuttal, theirs) = (
        _side([row for row in rows if row.side == name], convention) for name in ("review", "reply")
    )
    pairs = [(i, j) for i, a in enumerate(ours) for j, b in enumerate(theirs) if a == b]
    return Exchange(rows[0].submission, review, rebuttal, pairs, convention)


def _side(rows: list[_Row], convention: str) -> tuple[Side, list[str]]:
    """The side, and each of its points' pair number."""
    texts = [row.unit for row in rows]
    if convention == "v2":
        # v2 leaves some line breaks unmarked: there, a unit without end punctuation ended a line.
        texts[1:] = [
            unit if unit.startswith("\n") or _END_PUNCTUATION.search(before) else f"\n{unit}"
            for before, unit in pairwise(texts)
        ]
    text, units = join_units(texts, "side")
    offsets = iter(units)
    points: list[Offsets] = []
    numbers = []
    is_open = False
    end = 0
    for row in rows:
        # A blank unit stands as one blank character: a few gold points hold nothing else.
        start, end = next(offsets) if row.unit.strip() else (end, end + 1)
        if row.tag[0] == "B" or (row.tag[0] == "I" and not is_open):
            points.append((start, end))
            numbers.append(row.tag[2:])
        elif row.tag[0] == "I":
            points[-1] = trim(text, points[-1][0], end)
        is_open = row.tag != "O"
    return Side(text, units, points), numbers


def write_rr(path: Path, exchanges: Iterable[Exchange]) -> None:
    write_text(path, "".join("".join(_lines(exchange)) + "\n" for exchange in exchanges))


def _lines(exchange: Exchange) -> Iterator[str]:
    sides = exchange.review, exchange.rebuttal
    if not all(side.text.strip() for side in sides):
        raise ArgmineError(f"{exchange.submission}: RR cannot hold an exchange with an empty side.")
    # Points that pairs connect share a number.
    count = len(exchange.review.points)
    numbers = list(range(1, 1 + count + len(exchange.rebuttal.points)))
    for point, answer in exchange.pairs:
        kept, dropped = sorted((numbers[point], numbers[count + answer]))
        numbers = [kept if number == dropped else number for number in numbers]
    line_break, tab = _TOKENS[exchange.convention]
    submission = " ".join(exchange.submission.split()) or "-"
    for side, name, shift in zip(sides, ("Review", "Reply"), (0, count), strict=True):
        cuts = sorted(at for point in side.points for at in point)
        done = 0
        for start, end, *_ in cut_further(side.text, segment(side.text, side.units), cuts):
            unit = re.sub(r"\r\n|\r|\n", line_break, side.text[done:end].lstrip(" "))
            tags, done = "O\tO", end
            for index, (first, last) in enumerate(side.points):
                if first <= start < last:
                    role = "B" if start == first else "I"
                    tags = f"{role}-{name}\t{role}-{numbers[shift + index]}"
            yield unit.replace("\t", tab) + f"\t{tags}\t{name}\t{submission}\n"
