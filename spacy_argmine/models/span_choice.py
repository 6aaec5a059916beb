"""Choosing spans that do not overlap from candidates with probabilities."""

from collections.abc import Iterable

from ..nn.crf import TagSpan


def fits(span: TagSpan, taken: Iterable[TagSpan]) -> bool:
    return all(span == t or span.last < t.first or t.last < span.first for t in taken)


def add_likeliest(
    chosen: dict[TagSpan, float], candidates: dict[TagSpan, float], threshold: float
) -> dict[TagSpan, float]:
    for span, p in sorted(candidates.items(), key=lambda item: -item[1]):
        if p >= threshold and fits(span, chosen):
            chosen[span] = p
    return chosen
