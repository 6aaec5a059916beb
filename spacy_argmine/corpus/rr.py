"""The Review-Rebuttal corpus (Cheng et al. 2020, 2021).

A line is: unit, side tag, pair tag, `Review` or `Reply`, submission id. A blank line ends an
exchange. Spans with the same pair number are paired.
"""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..doc.exchange import join_units
from ..doc.spans import Offsets, trim
from ..errors import ArgmineError
from .exchange import Exchange, Side
from .files import blocks

_PAIR_TAG = re.compile(r"O|[BI]-\d+")
_LINE_BREAK = re.compile(r"<sep> ?|\[line_break_token\]")
_TAB = re.compile(r"<tab>|\[tab_token\]")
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
