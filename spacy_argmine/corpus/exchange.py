"""An annotated review and rebuttal, apart from any file format and any tokenizer."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from spacy.language import Language
from spacy.training import Example

from ..doc.exchange import CONVENTION, SEPARATOR, UNITS, assemble
from ..doc.pairs import SIDES, UNLABELLED, set_pairs
from ..doc.spans import Mark, Offsets, trim, write_marks
from .argument_text import Remark


@dataclass(frozen=True)
class Side:
    text: str
    units: list[Offsets] = field(default_factory=list)  # empty for raw text
    points: list[Offsets] = field(default_factory=list)
    unlabelled: list[Offsets] = field(default_factory=list)  # may hold points that are not listed

    def rewrite(self, change: Callable[[str, int], str]) -> "Side":
        """Replace each piece between two annotated offsets by `change(piece, its start)`.

        A point that loses its text stays in the list, empty, so that pairs keep their indices.
        """
        groups = self.units, self.points, self.unlabelled
        cuts = sorted(
            {0, len(self.text), *(at for spans in groups for span in spans for at in span)}
        )
        pieces = [change(self.text[start:end], start) for start, end in pairwise(cuts)]
        moved = dict(zip(cuts, accumulate(map(len, pieces), initial=0), strict=True))
        text = "".join(pieces)
        units, points, unlabelled = (
            [trim(text, moved[start], moved[end]) for start, end in spans] for spans in groups
        )
        return Side(text, [unit for unit in units if unit[0] < unit[1]], points, unlabelled)


@dataclass(frozen=True)
class Exchange:
    submission: str  # exchanges about one paper stay on one side of every split
    review: Side
    rebuttal: Side
    pairs: list[tuple[int, int]] = field(default_factory=list)  # indices of points
    convention: str = "v2"
    scores: dict[tuple[int, int], float] = field(default_factory=dict, compare=False)  # by pair
    remarks: list[Remark] = field(default_factory=list, compare=False, repr=False)

    @property
    def is_partial(self) -> bool:
        return bool(self.review.unlabelled or self.rebuttal.unlabelled)

    def map_sides(self, change: Callable[[Side], Side]) -> "Exchange":
        return replace(self, review=change(self.review), rebuttal=change(self.rebuttal))

    def to_example(self, nlp: Language, *, raw: bool = False) -> Example:
        """With `raw`, the predicted Doc does not get the ready units."""
        review, rebuttal = self.review, self.rebuttal
        reference = assemble(nlp, review.text, review.units, rebuttal.text, rebuttal.units)
        reference.user_data[CONVENTION] = self.convention
        predicted = reference.copy()
        if raw:
            predicted.spans.pop(UNITS, None)
        shifts = (0, len(review.text) + len(SEPARATOR))
        reviews, answers = marks = [
            [Mark(start + shift, end + shift, label) for start, end in side.points]
            for side, shift, label in zip((review, rebuttal), shifts, SIDES, strict=True)
        ]
        points = {mark for side in marks for mark in side if mark.start < mark.end}
        pairs = [
            (reviews[i][:2], answers[j][:2], self.scores.get((i, j), 1.0))
            for i, j in self.pairs
            if reviews[i] in points and answers[j] in points
        ]
        set_pairs(reference, points, pairs)
        if unlabelled := [
            Mark(start + shift, end + shift)
            for side, shift in zip((review, rebuttal), shifts, strict=True)
            for start, end in side.unlabelled
            if start < end
        ]:
            write_marks(reference, UNLABELLED, unlabelled)
        return Example(predicted, reference)
