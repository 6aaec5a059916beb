"""Rule-labelled exchanges: where authors quote a point, what follows the quote answers it."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import dropwhile, pairwise
from random import Random

from ..doc.markers import DECORATION, ENUMERATOR
from ..doc.phrases import REFERENCE, bare, says_nothing
from ..doc.segmenter import Unit, segment
from ..doc.spans import Offsets
from .exchange import Exchange, Side
from .quotes import Quote, find_quotes
from .review_lines import review_roles
from .thread import Joined, Thread

# A line that turns to a point without quoting it.
POINT_LABEL = re.compile(r"[\W_]*(?:[wq]|weakness|question|concern|comment)[ .#]{0,2}\d", re.I)
_HEADING = re.compile(
    r"#|[-=_*]{3,}$|[-*+\s]*\*\*[^*]{1,200}\*\*:?$|>|" + POINT_LABEL.pattern, re.IGNORECASE
)
_NEXT_POINT = re.compile(
    r"[>#*\[( ]+(?:[wq]|weakness|question)[ .#]{0,2}\d[^\n]{12,200}\*\*$", re.I
)
_LABEL_WORDS = 4


def label_by_quotes(submission: str, thread: Thread, *, least: int = 2) -> Exchange | None:
    """None with fewer than `least` quoted points. What no quote explains is left unlabelled."""
    review, rebuttal = Joined.of(thread.review), Joined.of(thread.answer)
    quotes = find_quotes(review.text, rebuttal.text)
    if len(quotes) < least:
        return None
    ours, theirs = segment(review.text), segment(rebuttal.text)
    roles = review_roles(ours, [review.part_at(unit.start) for unit in ours])
    sources = _points(ours, quotes)
    stops = [quote.lines[0] for quote in quotes[1:]] + [len(rebuttal.text)]
    found, unsure = [], [(0, quotes[0].lines[0])]
    for quote, source, stop in zip(quotes, sources, stops, strict=True):
        answer, rest = answer_after(theirs, (quote.lines[1], stop), rebuttal)
        unsure.append((rest, stop))
        if answer:
            found.append((source, answer))
    points = sorted({source for source, _ in found})
    if len(points) < least or any(a[1] > b[0] for a, b in pairwise(points)):
        return None
    open_units = [
        unit[:2]
        for unit, role in zip(ours, roles, strict=True)
        if role.can_be_point and not any(a <= unit.start < b for a, b in points)
    ]
    return Exchange(
        submission,
        Side(review.text, [], points, open_units),
        Side(
            rebuttal.text, [], [answer for _, answer in found], [u for u in unsure if u[0] < u[1]]
        ),
        [(points.index(source), index) for index, (source, _) in enumerate(found)],
    )


def _points(units: list[Unit], quotes: list[Quote]) -> list[Offsets]:
    """Each quote's lines in the review, cut where another quote of the same line starts."""

    def unit_at(offset: int) -> int:
        return next(index for index, unit in enumerate(units) if offset < unit.end)

    runs = [(unit_at(start), unit_at(end - 1)) for _, (start, end) in quotes]
    firsts = {first for first, _ in runs}
    taken = {index for first, last in runs for index in range(first, last + 1)}
    points = []
    for first, last in runs:
        start = first
        while not units[start].breaks and start - 1 not in taken:
            start -= 1
        start = start if units[start].breaks else first
        # As in RR v2, a number that is a unit of its own stands before its point.
        start += start < last and not bare(units[start].text)
        while last + 1 < len(units) and not units[last + 1].breaks and last + 1 not in firsts:
            last += 1
        points.append((units[start].start, units[last].end))
    return points


def answer_after(units: list[Unit], gap: Offsets, rebuttal: Joined) -> tuple[Offsets | None, int]:
    """The answer in the gap between two quotes, and where the unlabelled rest begins."""
    units = units[slice(*(bisect_left(units, at, key=lambda unit: unit.start) for at in gap))]
    units = list(dropwhile(lambda unit: not bare(unit.text), units))
    if not units:
        return None, len(rebuttal.text)
    if _NEXT_POINT.match(units[0].text):
        return None, units[0].start
    kept = units[:1]
    for unit in units[1:]:
        turns = unit.breaks and (_HEADING.match(unit.text) or REFERENCE.match(unit.text[:600]))
        if turns or rebuttal.part_at(unit.start) != rebuttal.part_at(kept[0].start):
            break
        kept.append(unit)
    rest = units[len(kept) :]
    while kept and says_nothing(kept[-1].text):
        kept.pop()
    # A label such as "Question 2:" belongs to the next quote, and is certain to be no answer.
    labels_only = sum(len(unit.text.split()) for unit in rest) <= _LABEL_WORDS
    unsure_from = len(rebuttal.text) if labels_only else rest[0].start
    return (kept[0].start, kept[-1].end) if kept else None, unsure_from


def without_quotes(exchange: Exchange, random: Random | None = None) -> Exchange:
    """With the quoted lines deleted, so that only meaning links an answer to its point.

    With `random`, their numbers, such as "W2", or a few of their words may stay.
    """
    side = exchange.rebuttal
    lines = [quote.lines for quote in find_quotes(exchange.review.text, side.text)]
    style = random.choice(("", "", "", "label", "label", "words")) if random else ""

    def left_of(line: str) -> str:
        label = ENUMERATOR.match(DECORATION.sub("", line, count=1))
        words = bare(line).split()
        if style == "words" and random:
            start = random.randrange(max(1, len(words) - 3))
            return f"**{label[0] + ' ' if label else ''}{' '.join(words[start : start + 4])}**"
        return f"**{label[0]}**" if style and label else ""

    ends = dict(lines)
    cut = replace(side, units=lines).rewrite(
        lambda piece, at: left_of(piece) if ends.get(at) == at + len(piece) else piece
    )
    return replace(exchange, rebuttal=replace(cut, units=[]))
