"""The one path from a Doc to the units that training, evaluation and prediction all read."""

from dataclasses import dataclass, replace
from itertools import pairwise

from spacy.tokens import Doc

from ..errors import ArgmineError
from .exchange import BOUNDARY, CONVENTION, UNITS, find_boundary, rebuttal_headings
from .segmenter import Unit, cut_further, segment
from .spans import Mark, Offsets, covered_units, read_marks, trim
from .wrapping import plain_newlines

MAX_UNITS = 2000


@dataclass(frozen=True)
class SegmentedExchange:
    doc: Doc
    boundary: Mark
    sides: tuple[list[Unit], list[Unit]]
    convention: str
    # By side, the first and last unit of each point that the caller supplied.
    given: tuple[list[tuple[int, int]], ...] = ([], [])

    @property
    def units(self) -> list[Unit]:
        return self.sides[0] + self.sides[1]

    def offsets(self, side: int, first: int, last: int) -> Offsets:
        return self.sides[side][first].start, self.sides[side][last].end


def segment_exchange(doc: Doc, convention: str) -> SegmentedExchange:
    text = doc.text
    boundary = find_boundary(doc, text)
    review = _segment(doc, text, 0, boundary.start, "review")
    rebuttal = _segment(doc, text, boundary.end, len(text), "rebuttal")
    convention = doc.user_data.get(CONVENTION, convention)
    return SegmentedExchange(doc, boundary, (review, rebuttal), convention)


def with_points(exchange: SegmentedExchange, key: str) -> SegmentedExchange:
    """With `doc.spans[key]` as given points. Units are cut where these begin or end."""
    doc, boundary = exchange.doc, exchange.boundary
    if key not in doc.spans:
        raise ArgmineError(
            f'The points are to come from doc.spans["{key}"], which this Doc lacks. Set it, or '
            "put the component that sets it earlier in the pipeline."
        )
    text = plain_newlines(doc.text)
    points = sorted({trim(text, *mark[:2]) for mark in read_marks(doc, key)})
    for start, end in points:
        if start == end or (start < boundary.end and end > boundary.start):
            raise ArgmineError(f"The point at character {start} is blank or not within one side.")
    for before, after in pairwise(points):
        if after[0] < before[1]:
            raise ArgmineError(f"Two points overlap: characters {before} and {after}.")
    cuts = [at for point in points for at in point]
    review, rebuttal = (cut_further(text, side, cuts) for side in exchange.sides)
    given = tuple(
        [run for point in points if (run := covered_units(offsets, point))]
        for offsets in ([unit[:2] for unit in side] for side in (review, rebuttal))
    )
    return replace(exchange, sides=(review, rebuttal), given=given)


def segment_sides(doc: Doc) -> list[list[Unit]]:
    """Both sides of an exchange, or any other text as one side."""
    text = doc.text
    if BOUNDARY in doc.spans or len(rebuttal_headings(text)) == 1:
        return list(segment_exchange(doc, "").sides)
    return [_segment(doc, text, 0, len(text), "text")]


def _segment(doc: Doc, text: str, start: int, end: int, name: str) -> list[Unit]:
    ready = [(a - start, b - start) for a, b, *_ in read_marks(doc, UNITS) if start <= a < end]
    units = segment(text[start:end], ready)
    if len(units) > MAX_UNITS:
        raise ArgmineError(f"The {name} has {len(units):,} sentences; the limit is {MAX_UNITS:,}.")
    return [Unit(unit.start + start, unit.end + start, *unit[2:]) for unit in units]
