"""Between the network's analyses, in sentences, and a Doc's annotations, in characters."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from ..doc.pairs import PAIR_REBUTTALS, PAIR_REVIEWS, POINTS, SIDES, UNLABELLED, set_pairs
from ..doc.spans import Mark, covered_units, read_marks
from ..doc.units import SegmentedExchange
from ..nn.crf import TagSpan
from ..nn.pair_types import Analysis
from .span_choice import add_likeliest, fits


def choose(candidates: Analysis, *, pair_threshold: float, point_threshold: float) -> Analysis:
    """Keep the likeliest pairs whose spans do not cross, then the likeliest points that fit."""
    chosen = Analysis(({}, {}), {})
    for pair, p in sorted(candidates.pairs.items(), key=lambda item: -item[1]):
        if p >= pair_threshold and all(map(fits, pair, chosen.points)):
            chosen.pairs[pair] = p
            for span, points in zip(pair, chosen.points, strict=True):
                points[span] = p
    for found, points in zip(candidates.points, chosen.points, strict=True):
        add_likeliest(points, found, point_threshold)
    return chosen


def point_marks(exchange: SegmentedExchange, spans: Sequence[Iterable[TagSpan]]) -> list[Mark]:
    return sorted(
        Mark(*exchange.offsets(side, span.first, span.last), label)
        for side, label in enumerate(SIDES)
        for span in spans[side]
    )


def write_analysis(exchange: SegmentedExchange, analysis: Analysis) -> None:
    spans = [{*analysis.points[side], *(p[side] for p in analysis.pairs)} for side in range(2)]
    points = point_marks(exchange, spans)
    pairs = [
        (exchange.offsets(0, *review[:2]), exchange.offsets(1, *answer[:2]), p)
        for (review, answer), p in analysis.pairs.items()
    ]
    set_pairs(exchange.doc, points, pairs)


def read_analysis(exchange: SegmentedExchange, reference: Doc) -> Analysis:
    """The reference's annotations in the exchange's own units.

    A span that covers half of no unit, or only of units that an earlier span took, is left out.
    """
    gold = Analysis(({}, {}), {})
    units = [[unit[:2] for unit in side] for side in exchange.sides]
    spans = {}
    for mark in read_marks(reference, POINTS):
        side = int(mark.start >= exchange.boundary.end)
        covered = covered_units(units[side], mark[:2])
        if covered and fits(span := TagSpan(*covered), gold.points[side]):
            spans[mark.start, mark.end] = span
            gold.points[side][span] = 1.0
    for review, answer in zip(
        read_marks(reference, PAIR_REVIEWS), read_marks(reference, PAIR_REBUTTALS), strict=True
    ):
        if review[:2] in spans and answer[:2] in spans:
            gold.pairs[spans[review[:2]], spans[answer[:2]]] = 1.0
    unlabelled: tuple[list[int], list[int]] = ([], [])
    for mark in read_marks(reference, UNLABELLED):
        side = int(mark.start >= exchange.boundary.end)
        if covered := covered_units(units[side], mark[:2]):
            unlabelled[side].extend(range(covered[0], covered[1] + 1))
    return gold._replace(unlabelled=unlabelled)
