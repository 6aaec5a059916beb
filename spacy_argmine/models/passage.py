"""What every encoder slot takes: passages in, one row for each of their items out."""

from typing import NamedTuple

from thinc.api import Model
from thinc.types import Floats2d

from ..doc.spans import Offsets


class Passage(NamedTuple):
    """Text that is read as a whole, and the ordered stretches of it that each need a vector."""

    text: str
    items: tuple[Offsets, ...]

    @classmethod
    def whole(cls, text: str) -> "Passage":
        return cls(text, ((0, len(text)),))


Encoder = Model[list[Passage], Floats2d]
