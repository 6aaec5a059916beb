"""From each paragraph's scores to one graph without cycles, in which a unit has one target."""

from collections.abc import Iterator
from typing import NamedTuple

from ..doc.relations import ATTACK, CLAIM, MAJOR_CLAIM, PREMISE, ROLES, SUPPORT, Link
from ..doc.spans import Mark
from ..nn.relation_network import ParagraphScores


class _Root(NamedTuple):
    """A unit with no target in its paragraph."""

    major: float  # the probability that it is a major claim
    unit: int
    free: float  # the probability that it has no target there
    attack: float


def scores_from_pairs(size: int, pairs: dict[tuple[int, int], list[float]]) -> ParagraphScores:
    """A paragraph's scores from P(link) and P(attack | link) of each ordered pair on its own."""
    link, attack = (
        [[pairs[i, j][kind] if i != j else 0.0 for j in range(size)] for i in range(size)]
        for kind in range(2)
    )
    for index, row in enumerate(link):
        row[index] = 1 - max(row)
    return ParagraphScores(link, attack, [[1 / len(ROLES)] * len(ROLES)] * size)


def decode_links(
    paragraphs: list[tuple[list[Mark], ParagraphScores]], threshold: float
) -> list[Link]:
    """Links between the units of a text, numbered through its paragraphs.

    Units labelled MajorClaim, Claim or Premise behave as such; other labels are ignored.
    """
    links: list[Link] = []
    roots = []
    shift = 0
    for units, scores in paragraphs:
        if len(paragraphs) == 1 and all(unit.label != MAJOR_CLAIM for unit in units):
            # With no major claim anywhere, one claim may well be there to support another.
            units = [unit._replace(label="") if unit.label == CLAIM else unit for unit in units]
        targets: dict[int, int] = {}
        for p, source, target in sorted(_candidates(units, scores, threshold), reverse=True):
            if source not in targets and not _reaches(targets, target, source):
                targets[source] = target
                links.append(
                    _link(shift + source, shift + target, p, scores.attack[source][target])
                )
        for index, unit in enumerate(units):
            if index not in targets:
                major = scores.roles[index][0]
                if unit.label in ROLES:
                    # The predicted role only ranks units that have the same label.
                    major = (unit.label == MAJOR_CLAIM) * 0.99 + major / 100
                free = 1.0 if unit.label in (MAJOR_CLAIM, CLAIM) else scores.link[index][index]
                roots.append(_Root(major, shift + index, free, scores.attack[index][index]))
        shift += len(units)
    return links + list(_to_major_claim(roots)) if len(paragraphs) > 1 else links


def _candidates(
    units: list[Mark], scores: ParagraphScores, threshold: float
) -> Iterator[tuple[float, int, int]]:
    for source, unit in enumerate(units):
        allowed = [
            target
            for target, other in enumerate(units)
            if (other.end <= unit.start or unit.end <= other.start)
            and unit.label != MAJOR_CLAIM
            and (unit.label != CLAIM or other.label == MAJOR_CLAIM)
        ]
        chances = scores.link[source]
        if unit.label in (CLAIM, PREMISE):  # it must have a target, if one is allowed
            total = sum(chances[target] for target in allowed) + 1e-12
            yield from ((chances[target] / total, source, target) for target in allowed)
        else:
            yield from ((chances[t], source, t) for t in allowed if chances[t] >= threshold)


def _reaches(targets: dict[int, int], start: int, goal: int) -> bool:
    while start != goal and start in targets:
        start = targets[start]
    return start == goal


def _to_major_claim(roots: list[_Root]) -> Iterator[Link]:
    """Join the units that have no target yet to the likeliest major claim among them."""
    certainty, main, *_ = max(roots)
    for major, source, free, attack in roots:
        if source != main:
            restates = major > 0.5
            yield _link(
                source, main, free * max(certainty, 1 / len(roots)), 0 if restates else attack
            )


def _link(source: int, target: int, p: float, attack: float) -> Link:
    return Link(source, target, *label_link(p, attack))


def label_link(p: float, attack: float, *, attack_above: float = 0.5) -> tuple[str, float]:
    """A link's label, and the probability of a link with that label."""
    return (ATTACK, p * attack) if attack > attack_above else (SUPPORT, p * (1 - attack))
