"""A corpus's counts, and the spans that a model could not learn as they are."""

from collections import Counter
from collections.abc import Iterator

from spacy.language import Language

from ..doc.exchange import tokenize
from ..doc.segmenter import segment
from .exchange import Exchange
from .exchange_text import as_text
from .formats import Item


def count(items: list[Item]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in items:
        if isinstance(item, Exchange):
            counts["exchanges"] += 1
            counts["spans"] += len(item.review.points + item.rebuttal.points)
            counts["spans: REVIEW"] += len(item.review.points)
            counts["spans: REBUTTAL"] += len(item.rebuttal.points)
            counts["pairs"] += len(item.pairs)
        else:
            counts.update(texts=1, spans=len(item.units), relations=len(item.links or ()))
            counts.update(f"spans: {unit.label or 'no label'}" for unit in item.units)
            counts.update(f"relations: {link.label}" for link in item.links or ())
    return counts


def problems(item: Item, nlp: Language) -> Iterator[tuple[str, str]]:
    """Each one's kind and description. A point must fit units, and any other span tokens."""
    yield from ((r.kind, r.text) for r in item.remarks if r.kind != "left out")
    text = as_text(item) if isinstance(item, Exchange) else item
    if isinstance(item, Exchange):
        sides = (item.review, 0), (item.rebuttal, len(text.text) - len(item.rebuttal.text))
        pieces = [(u.start + at, u.end + at) for s, at in sides for u in segment(s.text, s.units)]
    else:
        pieces = [(token.idx, token.idx + len(token)) for token in tokenize(nlp, text.text)]
    starts, ends = {piece[0] for piece in pieces}, {piece[1] for piece in pieces}
    reach = 0
    for start, end, *_ in text.units:
        where = f"{text.name}: characters {start}-{end}, {text.text[start:end][:40]!r},"
        if start not in starts or end not in ends:
            inside = "a sentence" if isinstance(item, Exchange) else "a token"
            yield "misaligned", f"{where} start or end inside {inside}."
        if start < reach:
            yield "overlapping", f"{where} overlap an earlier span."
        reach = max(reach, end)
