"""What every encoder slot takes: passages in, one row for each of their items out."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..doc.segmenter import Unit
from ..doc.spans import Offsets

WORD = re.compile(r"\w+|[^\w\s]")
# How the two versions of the RR corpus write a line break.
_BREAK_TOKENS = {"v1": "[line_break_token] ", "v2": "<sep> "}


class Passage(NamedTuple):
    """Text that is read as a whole, and the ordered stretches of it that each need a vector."""

    text: str
    items: tuple[Offsets, ...]
    # Where the items stand in a Doc, for an encoder that listens to a pass over that Doc.
    origin: tuple[Doc, Sequence[Offsets]] | None = None

    @classmethod
    def whole(cls, text: str) -> "Passage":
        return cls(text, ((0, len(text)),))


Encoder = Model[list[Passage], Floats2d]


def sentence_passages(doc: Doc, units: Iterable[Unit], breaks_as: str | None) -> list[Passage]:
    """A passage for each unit. With a convention, its line breaks are spelled as that corpus's."""
    token = _BREAK_TOKENS[breaks_as] if breaks_as else ""
    texts = ((token * min(unit.breaks, 2) + unit.text, unit[:2]) for unit in units)
    return [Passage(text, ((0, len(text)),), (doc, (span,))) for text, span in texts]
