"""A Doc's pairs side by side, or its units with their graph: for a file or a notebook."""

import html
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..corpus.argument_text import ArgumentText
from ..corpus.doc_bin import argument_text_from, exchange_from
from ..corpus.exchange import Exchange
from ..corpus.files import write_text
from ..corpus.thread import Paper, Part, Thread
from ..doc.pairs import POINTS
from ..doc.relations import ARGUMENTS
from ..errors import ArgmineError
from .findings import ANSWERED, FIRST, UNANSWERED, Finding, Place, ThreadReport
from .html import page, render

_LINE_HEIGHT, _LINE_CHARACTERS, _ARC_ROOM = 18, 62, 150


@dataclass(frozen=True)
class View:
    html: str

    def save(self, path: str | Path) -> None:
        write_text(Path(path), self.html)

    def _repr_html_(self) -> str:
        """In a frame, so that the page and the notebook leave each other alone."""
        style = "width:100%;height:640px;border:0"
        source = html.escape(self.html)
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{source}"></iframe>'


def view(docs: Doc | Iterable[Doc]) -> View:
    """A notebook shows the result; `.html` is the page and `.save(path)` writes it."""
    items: list[Exchange | ArgumentText] = []
    for number, doc in enumerate([docs] if isinstance(docs, Doc) else docs, 1):
        if POINTS not in doc.spans and ARGUMENTS not in doc.spans:
            raise ArgmineError("This Doc has neither pairs nor arguments. Run the pipeline on it.")
        if POINTS in doc.spans:
            items.append(exchange_from(doc, f"Exchange {number}"))
        if ARGUMENTS in doc.spans:
            items.append(argument_text_from(doc, f"Text {number}"))
    return view_items(items)


def view_items(items: list[Exchange | ArgumentText]) -> View:
    body = [
        _exchange(number, item) if isinstance(item, Exchange) else _arguments(number, item)
        for number, item in enumerate(items, 1)
    ]
    points = any(isinstance(item, Exchange) for item in items)
    return View("".join(page("Pairs" if points else "Arguments", [], body, points=points)))


def _exchange(number: int, exchange: Exchange) -> str:
    review, rebuttal = exchange.review, exchange.rebuttal
    findings = []
    for index, point in enumerate(review.points):
        pairs = [pair for pair in exchange.pairs if pair[0] == index]
        answers = [Place(FIRST, 0, *rebuttal.points[answer]) for _, answer in pairs]
        score = max((exchange.scores.get(pair, 1.0) for pair in pairs), default=0.0)
        status = ANSWERED if pairs else UNANSWERED
        findings.append(Finding(Place("review", 0, *point), status, score, answers))
    thread = Thread("", "", [Part("", "", review.text)], answer=[Part("", "", rebuttal.text)])
    return render(
        "paper", number, Paper("", exchange.submission, [thread]), [ThreadReport(findings)]
    )


class _Box(NamedTuple):
    top: int
    height: int
    lines: list[str]
    label: str


def _arguments(number: int, text: ArgumentText) -> str:
    """Units stand in text order, with arcs beside them, which draws any graph."""
    cuts = sorted({0, len(text.text), *(at for unit in text.units for at in unit[:2])})
    starting = {unit.start: index for index, unit in reversed(list(enumerate(text.units)))}
    pieces, owner = [], None
    for start, end in pairwise(cuts):
        owner = starting.get(start, owner)
        owner = owner if owner is not None and start < text.units[owner].end else None
        pieces.append((text.text[start:end], owner, start in starting))
    boxes, top = [], 4
    for unit in text.units:
        lines = textwrap.wrap(text.text[unit.start : unit.end], _LINE_CHARACTERS)
        boxes.append(_Box(top, _LINE_HEIGHT * (len(lines) + 1) + 10, lines, unit.label))
        top += boxes[-1].height + 10
    arcs = []
    for link in text.links or ():
        source, target = boxes[link.source], boxes[link.target]
        start, end = source.top + source.height - 10, target.top + 14
        bend = _ARC_ROOM - min(190, 30 + 16 * abs(link.source - link.target))
        arcs.append(
            (f"M{_ARC_ROOM} {start} C{bend} {start} {bend} {end} {_ARC_ROOM - 2} {end}", link)
        )
    return render("arguments", number, text.name, pieces, boxes, arcs, top, _ARC_ROOM, _LINE_HEIGHT)
