"""brat standoff files as the Argument Annotated Essays use them (Stab and Gurevych 2017)."""

import re
from pathlib import Path

from ..doc.relations import ATTACK, SUPPORT, Link
from ..doc.spans import Mark, trim
from ..errors import ArgmineError
from .argument_text import ArgumentText
from .files import at, read_text

_SPAN = re.compile(r"(\S+) (\d+) (?:[\d; ]* )?(\d+)")
_LINK_LABELS = {
    **dict.fromkeys(("support", "supports", "for"), SUPPORT),
    **dict.fromkeys(("attack", "attacks", "against"), ATTACK),
}


def read_brat(path: Path) -> ArgumentText:
    """`path` is the `.ann` file, beside its `.txt`. Notes and other attributes are passed over."""
    text_path = path.with_suffix(".txt")
    text = read_text(text_path)
    # brat counts a byte-order mark and both characters of CRLF, but an editor may have added them
    # after the annotation. A span's quote tells which text its offsets are for.
    readings = [text, "\ufeff" + text, text.replace("\r\n", "\n")]
    rows = [
        (number, *line.split("\t", 2), "", "")[:4]
        for number, line in enumerate(read_text(path).splitlines(), 1)
        if line.strip()
    ]
    errors = []
    for reading in readings:
        try:
            return _parse(path, reading, rows)
        except ArgmineError as error:
            errors.append(error)
    raise errors[0]


def _parse(path: Path, text: str, rows: list[tuple]) -> ArgumentText:
    spans = {}
    for number, name, fields, quote in rows:
        with at(f"{path}, line {number}"):
            if not re.fullmatch(r"[TRAMNE#*]\S*", name) or not fields:
                raise ArgmineError("not a brat line: expected an id, a tab and its fields.")
            if name.startswith("T"):
                spans[name] = _span(text, fields, quote)
    index = {name: i for i, name in enumerate(sorted(spans, key=spans.__getitem__))}
    links, stances = [], []
    for number, name, fields, _ in rows:
        kind, *values = fields.split()
        with at(f"{path}, line {number}"):
            if name.startswith("R"):
                ends = [index.get(value.partition(":")[2]) for value in values]
                if len(ends) != 2 or ends[0] is None or ends[1] is None:
                    raise ArgmineError("a relation needs two spans of this file.")
                links.append(Link(ends[0], ends[1], link_label(kind)))
            elif name.startswith("A") and kind.lower() == "stance":
                if len(values) != 2 or values[0] not in index:
                    raise ArgmineError("a stance needs a span of this file and For or Against.")
                stances.append((index[values[0]], link_label(values[1])))
    return ArgumentText(path.stem, text, sorted(spans.values()), links).with_stances(stances)


def _span(text: str, fields: str, quote: str) -> Mark:
    """A span in pieces becomes one unit from its first character to its last."""
    if not (found := _SPAN.fullmatch(fields.strip())):
        raise ArgmineError("expected a label and offsets.")
    pieces = re.findall(r"(\d+) (\d+)", fields[len(found[1]) :])
    stretch = " ".join(text[int(start) : int(end)] for start, end in pieces)
    if not stretch.strip() or _skeleton(stretch) != _skeleton(quote):
        raise ArgmineError("the text at these offsets is not the text that the line quotes.")
    return Mark(*trim(text, int(found[2]), int(found[3])), found[1])


def _skeleton(text: str) -> str:
    """The essays' quotes have plainer apostrophes and dashes than their texts."""
    return re.sub(r"[^\w\s]", "?", re.sub(r"\s", " ", text.rstrip()))


def link_label(name: object) -> str:
    if str(name).strip().lower() not in _LINK_LABELS:
        raise ArgmineError(f"{name!r} is no relation; expected support or attack.")
    return _LINK_LABELS[str(name).strip().lower()]
