"""From a Doc's units, or from bare statements, to the relation networks' batches."""

from dataclasses import dataclass, field
from itertools import permutations

import torch
from spacy.tokens import Doc

from ..doc.relations import ATTACK, MAJOR_CLAIM, RELATIONS, ROLES, read_links, read_units
from ..doc.spans import Mark, Offsets
from ..errors import ArgmineError
from ..nn.relation_network import UNKNOWN, RelationBatch, RelationGold
from .passage import Passage
from .reading import PLACE_WIDTH, Reading, StretchCollector, as_passage, read_doc

MAX_PARAGRAPH_UNITS = 1500
UNIT_WIDTH = PLACE_WIDTH + 5
_AROUND = 6


@dataclass
class ParagraphUnits:
    reading: Reading
    paragraph: int
    units: list[Mark]
    # Gold, by index within the paragraph:
    links: dict[tuple[int, int], int] = field(default_factory=dict)
    stances: dict[int, bool] = field(default_factory=dict)

    @property
    def words(self) -> list[range]:
        return [self.reading.words_in(unit[:2]) for unit in self.units]

    def bare_pairs(self, *, markers: bool) -> dict[tuple[int, int], tuple[str, str]]:
        """The texts of every ordered pair of units, by their indices. With `markers`, a text
        starts where its sentence does, or after the unit before."""
        reading, texts, free = self.reading, [], 0
        for unit in self.words:
            opens = max(free, reading.sentence_starts[reading.sentence_of(unit.start)])
            start = min(opens, unit.start) if markers else unit.start
            start += start < unit.start and not reading.words[start][0].isalnum()
            part, free = slice(start, unit.stop), unit.stop
            texts.append(as_passage(reading.words[part], reading.offsets[part]).text)
        return {(i, j): (texts[i], texts[j]) for i, j in permutations(range(len(texts)), 2)}


def paragraph_units(doc: Doc, units: list[Mark]) -> list[ParagraphUnits]:
    """A unit belongs to the paragraph in which it starts."""
    if not units:
        return []
    reading = read_doc(doc)
    if blank := [unit for unit in units if not reading.words_in(unit[:2])]:
        raise ArgmineError(f"The argument at character {blank[0].start} holds no text.")
    places = reading.outline.locate(units)
    groups = reading.outline.group(units)
    if (most := max(map(len, groups))) > MAX_PARAGRAPH_UNITS:
        raise ArgmineError(
            f"A paragraph has {most:,} arguments; the limit is {MAX_PARAGRAPH_UNITS:,}. "
            "Separate paragraphs with blank lines."
        )
    return [ParagraphUnits(reading, places[g[0]], [units[i] for i in g]) for g in groups]


def gold_paragraphs(predicted: Doc, reference: Doc) -> list[ParagraphUnits]:
    units = read_units(reference)
    paragraphs = paragraph_units(predicted, units)
    places = [(paragraph, i) for paragraph in paragraphs for i in range(len(paragraph.units))]
    for source, target, label, _ in read_links(reference, units):
        (paragraph, i), (other, j) = places[source], places[target]
        if paragraph is other:
            paragraph.links[i, j] = RELATIONS.index(label)
        if paragraph is not other or units[target].label == MAJOR_CLAIM:
            paragraph.stances[i] = label == ATTACK
    return paragraphs


def context_batch(
    paragraphs: list[ParagraphUnits], balancing: str | None
) -> tuple[list[Passage], RelationBatch]:
    """With `balancing` the batch holds gold. The units' labels are gold only, never features."""
    collector = StretchCollector()
    surroundings: list[list[Offsets]] = []
    sentence_ids = []
    for paragraph in paragraphs:
        reading, units = paragraph.reading, paragraph.words
        whole = reading.paragraphs[paragraph.paragraph]
        features: list[list[float]] = []
        for index, unit in enumerate(units):
            first, last = reading.sentence_of(unit.start), reading.sentence_of(unit.stop - 1)
            previous = units[index - 1].stop if index else whole.start
            following = units[index + 1].start if index + 1 < len(units) else whole.stop
            opens, closes = reading.sentence_starts[first], reading.sentence_starts[last + 1]
            start = min(unit.start, max(opens, previous, unit.start - _AROUND))
            while start < unit.stop - 1 and not reading.words[start][0].isalnum():
                start += 1
            around = (
                range(start, max(unit.start, start + 3)),
                range(start, start + 1),
                range(unit.stop, min(closes, following, unit.stop + _AROUND)),
            )
            surroundings.append([collector.rows(reading, paragraph.paragraph, w) for w in around])
            sentence_ids.append(first)
            features.append(
                [
                    previous > opens,
                    following < closes,
                    unit.start > start,
                    opens == whole.start,
                    closes == whole.stop,
                ]
            )
        collector.add(reading, paragraph.paragraph, units, features)
    gold = _gold(paragraphs, balancing) if balancing else None
    return collector.passages, RelationBatch(
        collector.stretches(), torch.tensor(surroundings), torch.tensor(sentence_ids), gold
    )


def _gold(paragraphs: list[ParagraphUnits], balancing: str) -> RelationGold:
    most = max(len(paragraph.units) for paragraph in paragraphs)
    links = torch.zeros(len(paragraphs), most, most, dtype=torch.long)
    for index, paragraph in enumerate(paragraphs):
        for (source, target), label in paragraph.links.items():
            links[index, source, target] = label
    roles = [
        ROLES.index(u.label) if u.label in ROLES else UNKNOWN for p in paragraphs for u in p.units
    ]
    stances = [int(p.stances.get(i, UNKNOWN)) for p in paragraphs for i in range(len(p.units))]
    return RelationGold(links, torch.tensor(roles), torch.tensor(stances), balancing)


def gold_pairs(
    paragraphs: list[ParagraphUnits], *, markers: bool = False
) -> list[tuple[tuple[str, str], int]]:
    """Every ordered pair within a paragraph, as bare text."""
    return [
        (pair, paragraph.links.get(cell, 0))
        for paragraph in paragraphs
        for cell, pair in paragraph.bare_pairs(markers=markers).items()
    ]
