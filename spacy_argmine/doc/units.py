"""The one path from a Doc to the units that training, evaluation and prediction all read."""

from dataclasses import dataclass

from spacy.tokens import Doc

from ..errors import ArgmineError
from .exchange import BOUNDARY, CONVENTION, UNITS, find_boundary, rebuttal_headings
from .segmenter import Unit, segment
from .spans import Mark, Offsets, read_marks

MAX_UNITS = 2000


@dataclass(frozen=True)
class SegmentedExchange:
    doc: Doc
    boundary: Mark
    sides: tuple[list[Unit], list[Unit]]
    convention: str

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
