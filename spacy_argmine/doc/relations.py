"""`doc._.arguments` and `doc._.arg_relations`; relations are two parallel span groups."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .spans import Mark, read_marks, read_spans, store_score, to_span, write_marks

ARGUMENTS = "arguments"
SOURCES = "arg_relation_sources"
TARGETS = "arg_relation_targets"
# Key in `doc.user_data` of a training example that is one (source, target, label), without context.
BARE_PAIR = "arg_bare_pair"
MAJOR_CLAIM, CLAIM, PREMISE = ROLES = ("MajorClaim", "Claim", "Premise")
NONE, SUPPORT, ATTACK = RELATIONS = ("none", "support", "attack")


class ArgRelation(NamedTuple):
    source: Span
    target: Span
    label: str
    score: float


class Link(NamedTuple):
    """A relation between the units at two indices."""

    source: int
    target: int
    label: str
    score: float = 1.0


def get_arguments(doc: Doc) -> list[Span]:
    return read_spans(doc, ARGUMENTS)


def get_relations(doc: Doc) -> list[ArgRelation]:
    units = {(span.start_char, span.end_char): span for span in reversed(get_arguments(doc))}

    def unit(mark: Mark) -> Span:
        span = to_span(doc, Mark(mark.start, mark.end))
        return units.get((span.start_char, span.end_char), span)

    return [
        ArgRelation(unit(source), unit(target), source.label, float(source.kb_id or 1))
        for source, target in zip(read_marks(doc, SOURCES), read_marks(doc, TARGETS), strict=True)
    ]


def set_relations(doc: Doc, units: list[Mark], links: Iterable[Link]) -> None:
    links = sorted(links)
    sources = (Mark(*units[k.source][:2], k.label, store_score(k.score)) for k in links)
    write_marks(doc, SOURCES, sources)
    write_marks(doc, TARGETS, (Mark(*units[link.target][:2]) for link in links))


def read_units(doc: Doc) -> list[Mark]:
    """The Doc's arguments in text order, each range once."""
    return sorted({mark[:2]: mark for mark in reversed(read_marks(doc, ARGUMENTS))}.values())


def read_links(doc: Doc, units: list[Mark]) -> list[Link]:
    """The Doc's relations among `units`."""
    index = {unit[:2]: i for i, unit in enumerate(units)}
    return [
        Link(index[source[:2]], index[target[:2]], source.label, float(source.kb_id or 1))
        for source, target in zip(read_marks(doc, SOURCES), read_marks(doc, TARGETS), strict=True)
        if source[:2] in index and target[:2] in index
    ]


Doc.set_extension("arguments", getter=get_arguments, force=True)
Doc.set_extension("arg_relations", getter=get_relations, force=True)
