"""Exact-match scores for arguments and argument pairs, as in Bao et al. 2021."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.exchange import UNITS
from ..doc.pairs import PAIR_REBUTTALS, PAIR_REVIEWS, POINTS, SIDES, TAGGED_POINTS
from ..doc.spans import Mark, Offsets, covered_units, read_marks


def make_pair_scorer() -> Callable[..., dict[str, Any]]:
    return score_pairs


def score_pairs(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Micro-averaged P, R and F.

    Where the reference has ready units, spans are compared as runs of those units, and a unit is
    inside a span that covers half of it. Otherwise their characters must be the same.
    """
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        units = [mark[:2] for mark in read_marks(example.reference, UNITS)]
        points, pairs = _annotations(example.predicted, units)
        gold_points, gold_pairs = _annotations(example.reference, units)
        scores["arg_points"].score_set(points, gold_points)
        scores["arg_pairs"].score_set(pairs, gold_pairs)
        for side in SIDES:
            scores[f"arg_{side.lower()}"].score_set(
                *({p for p in found if p[0] == side} for found in (points, gold_points))
            )
        partners = Counter(span for pair in gold_pairs for span in pair)
        single = {pair for pair in gold_pairs if all(partners[span] == 1 for span in pair)}
        scores["one_to_one"].score_set(pairs, single)
        scores["one_to_many"].score_set(pairs, gold_pairs - single)
    result = {f"arg_pairs_{kind}_r": scores[kind].recall for kind in ("one_to_one", "one_to_many")}
    for name in ("arg_points", "arg_review", "arg_rebuttal", "arg_pairs"):
        result |= {f"{name}_{key}": value for key, value in scores[name].to_dict().items()}
    return result


def _annotations(doc: Doc, units: list[Offsets]) -> tuple[set[Any], set[Any]]:
    def key(mark: Mark) -> tuple[Any, ...]:
        # A span that covers no unit keeps its characters, and so counts as a wrong prediction.
        covered = covered_units(units, mark[:2])
        return (mark.label, "units", covered) if covered else (mark.label, "text", mark[:2])

    reviews, answers = (map(key, read_marks(doc, name)) for name in (PAIR_REVIEWS, PAIR_REBUTTALS))
    points = read_marks(doc, TAGGED_POINTS if TAGGED_POINTS in doc.spans else POINTS)
    return set(map(key, points)), set(zip(reviews, answers, strict=True))
