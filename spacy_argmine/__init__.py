"""Argument mining for spaCy. Every spaCy user imports this by its entry points: keep it cheap."""

from .doc.exchange import make_doc
from .doc.pairs import ArgPair
from .doc.relations import ArgRelation
from .errors import ArgmineError

__version__ = "0.1.0"
__all__ = ["ArgPair", "ArgRelation", "ArgmineError", "make_doc"]
