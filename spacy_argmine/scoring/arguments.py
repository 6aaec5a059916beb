"""Exact-match scores for the tagger's units."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.pairs import POINTS
from ..doc.relations import ARGUMENTS
from ..doc.spans import Mark, read_marks


def gold_arguments(reference: Doc) -> list[Mark]:
    """A reference's units; in an annotated exchange, its points."""
    return read_marks(reference, ARGUMENTS if ARGUMENTS in reference.spans else POINTS)


def make_argument_scorer() -> Callable[..., dict[str, Any]]:
    return score_arguments


def score_arguments(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Micro-averaged P, R and F over characters and label, and over characters alone."""
    scores = {"arguments": PRFScore(), "argument_spans": PRFScore()}
    for example in examples:
        sides = read_marks(example.predicted, ARGUMENTS), gold_arguments(example.reference)
        scores["arguments"].score_set(*({mark[:3] for mark in marks} for marks in sides))
        scores["argument_spans"].score_set(*({mark[:2] for mark in marks} for marks in sides))
    return {f"{name}_{k}": v for name, prf in scores.items() for k, v in prf.to_dict().items()}
