"""Score a pipeline on annotated exchanges, given as users would bring them."""

from dataclasses import replace

from spacy.language import Language
from spacy.training import Example

from ..corpus.exchange import Exchange
from ..corpus.variants import hard_wrap
from ..doc.pairs import REVIEW
from ..errors import ArgmineError
from ..scoring.arguments import score_arguments
from ..scoring.pairs import score_pairs


def evaluate_pairs(
    nlp: Language, exchanges: list[Exchange], *, raw: bool = False, wrap: int | None = None
) -> dict[str, float]:
    """With `raw` the segmenter finds the units; `wrap` also hard-wraps the text at that width."""
    if wrap:
        exchanges = [e.map_sides(lambda side: hard_wrap(side, wrap)) for e in exchanges]
    examples = [exchange.to_example(nlp, raw=raw or bool(wrap)) for exchange in exchanges]
    docs = nlp.pipe(example.predicted for example in examples)
    score = score_pairs if nlp.pipe_names != ["argument_tagger"] else score_arguments
    return score(Example(doc, eg.reference) for doc, eg in zip(docs, examples, strict=True))


def mismatched_share(nlp: Language, exchanges: list[Exchange]) -> float:
    """The share of review points that get an answer from the next submission's rebuttal."""
    first = {exchange.submission: exchange for exchange in reversed(exchanges)}
    if len(first) < 2:
        raise ArgmineError("Mismatched rebuttals need exchanges of at least two submissions.")
    ids = list(first)
    stranger = {name: first[ids[index - 1]].rebuttal for index, name in enumerate(ids)}
    swapped = (replace(e, rebuttal=stranger[e.submission], pairs=[]) for e in exchanges)
    paired = points = 0
    for doc in nlp.pipe(exchange.to_example(nlp, raw=True).predicted for exchange in swapped):
        paired += len({pair.review.start for pair in doc._.arg_pairs})
        points += sum(point.label_ == REVIEW for point in doc._.arg_points)
    return paired / max(points, 1)
