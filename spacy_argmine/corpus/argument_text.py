"""A text with argument units and links, apart from any file format and any tokenizer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spacy.language import Language
from spacy.training import Example

from ..doc.exchange import tokenize
from ..doc.paragraphs import outline
from ..doc.relations import ARGUMENTS, ATTACK, MAJOR_CLAIM, SUPPORT, Link, set_relations
from ..doc.spans import Mark, write_marks
from ..errors import ArgmineError

# The link from an answer to its review point, in formats that know no pairs.
ANSWER = "answer"
_LINK_LABELS = {
    **dict.fromkeys(("support", "supports", "for"), SUPPORT),
    **dict.fromkeys(("attack", "attacks", "against"), ATTACK),
    **dict.fromkeys(("answer", "answers"), ANSWER),
}


class Remark(NamedTuple):
    """What a reader could not take in: "left out" is harmless; "unsupported" and "misaligned"
    annotations stop training."""

    text: str
    kind: str
    times: int = 1


def left_out(counts: Mapping[str, int]) -> list[Remark]:
    return [Remark(what, "left out", count) for what, count in counts.items() if count]


def link_label(name: object) -> str:
    if str(name).strip().lower() not in _LINK_LABELS:
        raise ArgmineError(f"{name!r} is no relation; expected support or attack.")
    return _LINK_LABELS[str(name).strip().lower()]


@dataclass(frozen=True)
class ArgumentText:
    name: str  # a text and its translations share it, and stay on one side of every split
    text: str
    units: list[Mark]
    links: list[Link] | None  # None where only the units are annotated
    remarks: list[Remark] = field(default_factory=list, compare=False, repr=False)

    def to_example(self, nlp: Language, *, units_given: bool = False) -> Example:
        """With `units_given`, the predicted Doc gets the units, without their labels."""
        predicted = tokenize(nlp, self.text)
        reference = predicted.copy()
        write_marks(reference, ARGUMENTS, self.units)
        if self.links is not None:
            set_relations(reference, self.units, self.links)
        if units_given:
            write_marks(predicted, ARGUMENTS, (Mark(*unit[:2]) for unit in self.units))
        return Example(predicted, reference)

    def paragraphs(self, title: str = "") -> list["ArgumentText"]:
        """Each paragraph as a text of its own, after `title`."""
        return [self.excerpt(start, end, title) for start, end in outline(self.text).paragraphs]

    def excerpt(self, start: int, end: int, title: str = "") -> "ArgumentText":
        kept = [i for i, unit in enumerate(self.units) if start <= unit.start < unit.end <= end]
        shift = len(title) - start
        units = [
            Mark(a + shift, b + shift, label) for a, b, label, _ in (self.units[i] for i in kept)
        ]
        links = self.links and [
            Link(kept.index(source), kept.index(target), label)
            for source, target, label, _ in self.links
            if source in kept and target in kept
        ]
        return ArgumentText(self.name, title + self.text[start:end], units, links)

    def with_stances(self, stances: Iterable[tuple[int, str]]) -> "ArgumentText":
        """Turn claims' stances into links: to the major claims of their own paragraph, as the
        paper counts them, or else to the text's first."""
        places = outline(self.text).locate(self.units)
        majors = [i for i, unit in enumerate(self.units) if unit.label == MAJOR_CLAIM]
        links = [
            Link(claim, major, label)
            for claim, label in stances
            for major in [i for i in majors if places[i] == places[claim]] or majors[:1]
        ]
        return replace(self, links=sorted([*(self.links or []), *links]))
