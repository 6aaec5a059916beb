"""`doc._.arg_points` and `doc._.arg_pairs`.

Spans inside extension values cannot be serialized, so pairs are two parallel span groups.
"""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .spans import Mark, Offsets, read_marks, read_spans, store_score, to_span, write_marks

REVIEW, REBUTTAL = SIDES = ("REVIEW", "REBUTTAL")
POINTS = "arg_points"
# With Viterbi decoding: the points of the first tagger alone, which are what the paper scores.
TAGGED_POINTS = "arg_tagged_points"
# In a reference: stretches that nobody annotated, and that may hold further points.
UNLABELLED = "arg_unlabelled"
PAIR_REVIEWS = "arg_pair_reviews"
PAIR_REBUTTALS = "arg_pair_rebuttals"


class ArgPair(NamedTuple):
    review: Span
    rebuttal: Span
    score: float


def get_points(doc: Doc) -> list[Span]:
    return read_spans(doc, POINTS)


def get_pairs(doc: Doc) -> list[ArgPair]:
    return [
        ArgPair(
            to_span(doc, review._replace(kb_id="")),
            to_span(doc, rebuttal),
            float(review.kb_id or 1),
        )
        for review, rebuttal in zip(
            read_marks(doc, PAIR_REVIEWS), read_marks(doc, PAIR_REBUTTALS), strict=True
        )
    ]


def set_pairs(
    doc: Doc, points: Iterable[Mark], pairs: Iterable[tuple[Offsets, Offsets, float]]
) -> None:
    ordered = sorted(pairs)
    write_marks(doc, POINTS, sorted(points))
    write_marks(
        doc, PAIR_REVIEWS, (Mark(*review, REVIEW, store_score(p)) for review, _, p in ordered)
    )
    write_marks(doc, PAIR_REBUTTALS, (Mark(*answer, REBUTTAL) for _, answer, _ in ordered))


Doc.set_extension("arg_points", getter=get_points, force=True)
Doc.set_extension("arg_pairs", getter=get_pairs, force=True)
