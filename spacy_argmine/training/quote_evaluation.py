"""Whether an answer goes to the point that it quotes, with the quote and without it."""

from spacy.language import Language

from ..corpus.exchange import Exchange
from ..corpus.quote_labels import without_quotes
from ..doc.exchange import SEPARATOR, make_doc
from ..errors import ArgmineError

LEAST_QUOTED = 3


def evaluate_quotes(nlp: Language, exchanges: list[Exchange]) -> dict[str, float]:
    """On rule-labelled exchanges with three or more quoted points."""
    exchanges = [e for e in exchanges if len(e.review.points) >= LEAST_QUOTED]
    if not exchanges:
        raise ArgmineError(f"No answer here quotes {LEAST_QUOTED} or more points of its review.")
    return {
        "quoted": _share_right(nlp, exchanges),
        "quotes_deleted": _share_right(nlp, list(map(without_quotes, exchanges))),
        "threads": len(exchanges),
    }


def _share_right(nlp: Language, exchanges: list[Exchange]) -> float:
    """The best pair on the line after a quote must overlap that point and no other quoted one."""
    right = total = 0
    docs = nlp.pipe(make_doc(nlp, e.review.text, e.rebuttal.text) for e in exchanges)
    for exchange, doc in zip(exchanges, docs, strict=True):
        pairs = sorted(doc._.arg_pairs, key=lambda pair: -pair.score)
        shift = len(exchange.review.text) + len(SEPARATOR)
        for point, answer in exchange.pairs:
            start, end = exchange.rebuttal.points[answer]
            start, end = (
                shift + start,
                shift + start + len(exchange.rebuttal.text[start:end].partition("\n")[0]),
            )
            on_line = (r for r, a, _ in pairs if a.start_char < end and start < a.end_char)
            if (review := next(on_line, None)) is not None:
                right += [point] == [
                    index
                    for index, (a, b) in enumerate(exchange.review.points)
                    if review.start_char < b and a < review.end_char
                ]
            total += 1
    return right / total
