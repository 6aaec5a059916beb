"""One self-contained page. Users' text reaches it only through Jinja's escaping."""

import base64
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple, TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..corpus.thread import Paper, Part
from .findings import (
    ANSWERED,
    IN_GENERAL,
    INCOMPLETE,
    NO_REBUTTAL,
    UNANSWERED,
    UNCERTAIN,
    Finding,
)
from .rows import Reported

_LABELS = {
    ANSWERED: "answered",
    IN_GENERAL: "answered in general response",
    UNCERTAIN: "uncertain",
    UNANSWERED: "no answer found",
    INCOMPLETE: "export incomplete",
    NO_REBUTTAL: "no rebuttal",
}


class Piece(NamedTuple):
    text: str
    numbers: list[int]  # of the findings whose point or answer covers it
    opens: list[int]  # of the answered ones among them that begin here


def pieces(part: Part, name: str, index: int, findings: list[Finding]) -> Iterator[Piece]:
    """All of a part's text, cut wherever a point or an answer begins or ends."""
    marked = [
        (place, number, finding)
        for number, finding in enumerate(findings, 1)
        for place in (finding.point, *finding.answers)
        if place and place[:2] == (name, index)
    ]
    cuts = sorted({0, len(part.text), *(at for place, *_ in marked for at in place[2:])})
    for start, end in pairwise(cuts):
        over = [(p, number, finding) for p, number, finding in marked if p.start <= start < p.end]
        opens = [number for p, number, finding in over if p.start == start and not finding.is_open]
        yield Piece(part.text[start:end], [number for _, number, _ in over], opens)


@cache
def _macros() -> Any:
    environment = Environment(
        loader=PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"pieces": pieces, "labels": _LABELS}
    return environment.get_template("page.html").module


def page(
    title: str, overview: Iterable[str], body: Iterable[str], *, points: bool
) -> Iterator[str]:
    """The page around HTML that the macros made. Its policy allows nothing but its own script."""
    style, script = (
        (files(__package__) / "page" / name).read_text("utf-8") for name in ("page.css", "page.js")
    )
    digest = base64.b64encode(sha256(script.encode()).digest()).decode()
    yield _macros().head(title, Markup(style), digest, points)
    yield from overview
    yield from body
    yield f"</main><script>{script}</script></body></html>\n"


def render(macro: str, *arguments: Any) -> str:
    return str(getattr(_macros(), macro)(*arguments))


def write_page(file: TextIO, reported: Reported) -> None:
    """The overview stands first but is known last, so both halves wait on disk."""
    spool = partial(tempfile.TemporaryFile, "w+", encoding="utf-8", newline="")
    with spool() as overview, spool() as body:
        overview.write(render("overview_head"))
        paper: Paper
        for number, (paper, reports) in enumerate(reported, 1):
            overview.write(render("overview_rows", number, paper, reports))
            body.write(render("paper", number, paper, reports))
        overview.write("</table>")
        overview.seek(0)
        body.seek(0)
        file.writelines(page("What did the authors answer?", overview, body, points=True))
