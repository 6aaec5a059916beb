"""Scores for relations: over the pairs of Rocha et al. 2018, and as exact links from raw text."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import permutations
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.paragraphs import outline
from ..doc.relations import ATTACK, MAJOR_CLAIM, NONE, SOURCES, SUPPORT, read_links, read_units
from ..doc.spans import Mark

# Counts of (gold label, predicted label).
Confusion = Counter[tuple[str, str]]


def pair_labels(doc: Doc, units: list[Mark]) -> dict[tuple[int, int], str]:
    """The Doc's label for every ordered pair of `units` within a paragraph."""
    linked = {link[:2]: link.label for link in read_links(doc, units)}
    groups = outline(doc.text).group(units)
    return {(i, j): linked.get((i, j), NONE) for group in groups for i, j in permutations(group, 2)}


def confusion(examples: Iterable[Example]) -> Confusion:
    counts: Confusion = Counter()
    for example in examples:
        if SOURCES in example.reference.spans:
            units = read_units(example.reference)
            gold, found = (
                pair_labels(doc, units) for doc in (example.reference, example.predicted)
            )
            counts.update(zip(gold.values(), found.values(), strict=True))
    return counts


def first_unit_confusion(references: Iterable[Doc]) -> Confusion:
    """For the rule that every unit supports the first of its paragraph."""
    counts: Confusion = Counter()
    for doc in references:
        units = read_units(doc)
        firsts = {group[0] for group in outline(doc.text).group(units)}
        for (_, target), label in pair_labels(doc, units).items():
            counts[label, SUPPORT if target in firsts else NONE] += 1
    return counts


def confusion_scores(counts: Confusion) -> dict[str, float]:
    """As in the paper, support and none are scored without the gold attacks. A predicted attack
    there counts as no support."""
    binary: Confusion = Counter()
    for (gold, found), count in counts.items():
        if gold != ATTACK:
            binary[gold, SUPPORT if found == SUPPORT else NONE] += count
    support, none = _f1(binary, SUPPORT), _f1(binary, NONE)
    return {
        "accuracy": (binary[SUPPORT, SUPPORT] + binary[NONE, NONE]) / max(1, binary.total()),
        "macro_f": (support + none) / 2,
        "support_f": support,
        "none_f": none,
        "attack_f": _f1(counts, ATTACK),
    }


def _f1(counts: Confusion, label: str) -> float:
    return (
        2 * counts[label, label] / max(1, sum(n * cell.count(label) for cell, n in counts.items()))
    )


def link_scores(examples: Iterable[Example]) -> dict[str, float]:
    """Both spans and the label must match. A text's major claims count as one target."""

    def links(doc: Doc, majors: set[Any]) -> set[Any]:
        units = read_units(doc)
        nodes = [MAJOR_CLAIM if unit[:2] in majors else unit[:2] for unit in units]
        found = {(nodes[k.source], nodes[k.target], k.label) for k in read_links(doc, units)}
        return {link for link in found if link[0] != link[1]}

    score = PRFScore()
    for example in examples:
        majors = {unit[:2] for unit in read_units(example.reference) if unit.label == MAJOR_CLAIM}
        score.score_set(links(example.predicted, majors), links(example.reference, majors))
    return {f"links_{key}": value for key, value in score.to_dict().items()}


def make_relation_scorer() -> Callable[..., dict[str, Any]]:
    return score_relations


def score_relations(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    examples = [example for example in examples if SOURCES in example.reference.spans]
    scores = confusion_scores(confusion(examples))
    return {f"relations_{key}": value for key, value in scores.items()} | link_scores(examples)
