"""Argument mining for spaCy. Every spaCy user imports this by its entry points: keep it cheap."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .doc.exchange import make_doc
from .doc.pairs import ArgPair
from .doc.relations import ArgRelation
from .errors import ArgmineError

if TYPE_CHECKING:
    from .report.run import report_rows, write_report
    from .report.view import view

__version__ = "0.2.0"
__all__ = [
    "ArgPair",
    "ArgRelation",
    "ArgmineError",
    "make_doc",
    "report_rows",
    "view",
    "write_report",
]
_LATE = {"report_rows": ".report.run", "write_report": ".report.run", "view": ".report.view"}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LATE[name], __name__), name)
