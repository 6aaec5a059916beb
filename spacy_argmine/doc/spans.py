"""Span groups read and written by character offsets, which outlive retokenizing."""

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import srsly
from spacy.tokens import Doc, Span

Offsets = tuple[int, int]

# A serialized span: id, kb_id, label, first token, end token, first character, end character.
_PACKED_SPAN = struct.Struct(">QQQllll")


class Mark(NamedTuple):
    """A span without its Doc. A score travels in `kb_id`, which every kind of save keeps."""

    start: int
    end: int
    label: str = ""
    kb_id: str = ""


def trim(text: str, start: int, end: int) -> Offsets:
    """The range without white space at its ends; empty if there is nothing else."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def read_marks(doc: Doc, key: str) -> list[Mark]:
    if key not in doc.spans:
        return []
    group = doc.spans[key]
    try:
        return [Mark(span.start_char, span.end_char, span.label_, span.kb_id_) for span in group]
    except IndexError:
        # Tokens were merged and the group now points past the last. Its offsets are still right.
        packed = map(_PACKED_SPAN.unpack, srsly.msgpack_loads(group.to_bytes())["spans"])
        strings = doc.vocab.strings
        return [
            Mark(start, end, strings[label], strings[kb_id])
            for _, kb_id, label, _, _, start, end in packed
        ]


def to_span(doc: Doc, mark: Mark) -> Span:
    span = doc.char_span(mark.start, mark.end, mark.label, mark.kb_id, alignment_mode="expand")
    assert span is not None, "expanding always finds tokens for a range inside the text"
    return span


def read_spans(doc: Doc, key: str) -> list[Span]:
    return [to_span(doc, mark) for mark in read_marks(doc, key)]


def write_marks(doc: Doc, key: str, marks: Iterable[Mark]) -> None:
    doc.spans[key] = [to_span(doc, mark) for mark in marks]


def store_score(score: float) -> str:
    return f"{score:.6f}"


def covered_units(units: Sequence[Offsets], span: Offsets) -> tuple[int, int] | None:
    """The first and last of the ordered `units` that `span` covers at least half of."""
    start, end = span
    first = bisect_right(units, start, key=lambda unit: unit[1])
    stop = bisect_left(units, end, key=lambda unit: unit[0])
    inside = [
        index
        for index, (left, right) in enumerate(units[first:stop], first)
        if 2 * (min(end, right) - max(start, left)) >= right - left
    ]
    return (inside[0], inside[-1]) if inside else None
