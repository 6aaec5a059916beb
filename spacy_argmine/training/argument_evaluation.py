"""Score the tagger and the classifier on annotated texts."""

from collections import Counter
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..corpus.argument_corpus import is_conll, read_argument_texts
from ..corpus.argument_text import ArgumentText
from ..doc.relations import RELATIONS
from ..models.relation_features import gold_pairs, gold_paragraphs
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


def pair_confusions(nlp: Language, texts: list[ArgumentText]) -> dict[str, Confusion]:
    """On gold units without their labels: in context, as bare pairs, and by the first-unit rule."""
    classifier = nlp.get_pipe("relation_classifier")
    examples = [t.to_example(nlp, units_given=True) for t in texts if t.links is not None]
    docs = classifier.pipe(example.predicted for example in examples)  # type: ignore[attr-defined]
    pairs = [p for eg in examples for p in gold_pairs(gold_paragraphs(eg.predicted, eg.reference))]
    found = classifier.classify(pair for pair, _ in pairs)  # type: ignore[attr-defined]
    return {
        "context": confusion(
            Example(d, eg.reference) for d, eg in zip(docs, examples, strict=True)
        ),
        "bare": Counter((RELATIONS[g], f.label) for (_, g), f in zip(pairs, found, strict=True)),
        "rule": first_unit_confusion(example.reference for example in examples),
    }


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
