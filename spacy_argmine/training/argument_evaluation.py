"""Score the tagger and the classifier on annotated texts."""

from collections import Counter
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..corpus.argument_text import ArgumentText
from ..corpus.bare_corpus import labelled_pairs
from ..corpus.formats import is_conll, read_argument_texts
from ..scoring.arguments import score_arguments
from ..scoring.relations import (
    Confusion,
    confusion,
    confusion_scores,
    first_unit_confusion,
    link_scores,
)
from .argument_splits import SPLIT_FILE, official_split


def read_test_texts(path: Path) -> list[ArgumentText]:
    """Of the essays only the official test essays; translations one paragraph to a text."""
    if (path / SPLIT_FILE).is_file():
        return official_split(path)[1]
    texts = read_argument_texts(path)
    return [part for text in texts for part in text.paragraphs()] if is_conll(path) else texts


def bare_confusion(nlp: Language, texts: list[ArgumentText], *, markers: bool = False) -> Confusion:
    pairs = [pair for text in texts for pair in labelled_pairs(text, markers=markers)]
    found = nlp.get_pipe("relation_classifier").classify(p[:2] for p in pairs)  # type: ignore[attr-defined]
    return Counter((gold[2], label) for gold, (label, _) in zip(pairs, found, strict=True))


def pair_confusions(nlp: Language, texts: list[ArgumentText]) -> dict[str, Confusion]:
    """On gold units without their labels: in context, as bare pairs, and by the first-unit rule."""
    examples = [t.to_example(nlp, units_given=True) for t in texts if t.links is not None]
    docs = nlp.pipe((example.predicted for example in examples), disable=["argument_tagger"])
    found = (Example(doc, eg.reference) for doc, eg in zip(docs, examples, strict=True))
    confusions = {
        "context": confusion(found),
        "rule": first_unit_confusion(example.reference for example in examples),
    }
    model = nlp.get_pipe("relation_classifier").model  # type: ignore[attr-defined]
    if not any(node.attrs.get("listens") for node in model.walk()):
        confusions["bare"] = bare_confusion(nlp, texts)
    return confusions


def flat_scores(confusions: dict[str, Confusion]) -> dict[str, float]:
    return {
        f"{way}_{key}": value
        for way, counts in confusions.items()
        for key, value in confusion_scores(counts).items()
    }


def evaluate_arguments(nlp: Language, texts: list[ArgumentText]) -> dict[str, float]:
    """Every score that the pipeline's components and the corpus's annotations allow."""
    scores: dict[str, float] = {}
    linked = nlp.has_pipe("relation_classifier") and any(text.links for text in texts)
    if nlp.has_pipe("argument_tagger") and any(u.label for text in texts for u in text.units):
        examples = [text.to_example(nlp) for text in texts]
        docs = nlp.pipe(example.predicted for example in examples)
        examples = [Example(doc, eg.reference) for doc, eg in zip(docs, examples, strict=True)]
        scores |= score_arguments(examples)
        if linked:
            scores |= link_scores(examples)
    if linked:
        scores |= flat_scores(pair_confusions(nlp, texts))
    return scores
