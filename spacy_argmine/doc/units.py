"""The one path from a Doc to the units that training, evaluation and prediction all read."""

from dataclasses import dataclass

from spacy.tokens import Doc

from ..errors import ArgmineError
from .exchange import CONVENTION, UNITS, find_boundary
from .pairs import SIDES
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
    given = read_marks(doc, UNITS)
    sides = []
    for name, (start, end) in zip(
        SIDES, [(0, boundary.start), (boundary.end, len(text))], strict=True
    ):
        ready = [(u.start - start, u.end - start) for u in given if start <= u.start < end]
        units = segment(text[start:end], ready)
        if len(units) > MAX_UNITS:
            raise ArgmineError(
                f"The {name.lower()} has {len(units):,} sentences; the limit is {MAX_UNITS:,}."
            )
        sides.append([Unit(u.start + start, u.end + start, *u[2:]) for u in units])
    return SegmentedExchange(
        doc, boundary, (sides[0], sides[1]), doc.user_data.get(CONVENTION, convention)
    )
