"""Argument mining for spaCy. Every spaCy user imports this through the entry points: keep it cheap."""

from .doc.exchange import make_doc
from .doc.pairs import ArgPair
from .errors import ArgmineError

__version__ = "0.1.0"
__all__ = ["ArgPair", "ArgmineError", "make_doc"]
