"""brat standoff files as the Argument Annotated Essays use them (Stab and Gurevych 2017)."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from ..doc.relations import ROLES, Link
from ..doc.spans import Mark, trim
from ..errors import ArgmineError
from .argument_text import ArgumentText, Remark, left_out, link_label
from .files import at, read_text, write_text

_SPAN = re.compile(r"(\S+) (\d{1,9} \d{1,9}(?:; ?\d{1,9} \d{1,9})*)")
# What may stand on one line of a .ann file.
_FRAGMENT = re.compile(r"\S+(?: +\S+)*")
_NO_LABEL = "Statement"
_KINDS = {"E": "events", "N": "normalizations", "#": "notes", "*": "equivalences"}

Row = tuple[str, str, str, str]  # place, id, fields, quote


def read_brat(path: Path) -> ArgumentText:
    """`path` is the `.ann` file, beside its `.txt`."""
    text = read_text(path.with_suffix(".txt"))
    rows: list[Row] = []
    for number, line in enumerate(re.split(r"\r\n|\n|\r", read_text(path)), 1):
        if line.strip():
            name, fields, quote = (*line.split("\t", 2), "", "")[:3]
            rows.append((f"{path}, line {number}", name, fields, quote))
            if not re.fullmatch(r"[TRAMNE#*]\S*", name) or not fields.strip():
                raise ArgmineError(
                    f"{rows[-1][0]}: not a brat line: expected an id, a tab and its fields."
                )
    spans = _best_spans(text, [row for row in rows if row[1].startswith("T")])
    found = {name: span for name, span in spans.items() if span}
    index = {name: i for i, name in enumerate(sorted(found, key=found.__getitem__))}
    links, stances, remarks = [], [], []
    others: Counter[str] = Counter()
    for place, name, fields, quote in rows:
        kind, *values = fields.split()
        ends = [value.rpartition(":")[2] for value in values]
        if name.startswith("T"):
            if name not in found:
                problem = "the text at these offsets is not the text that the line quotes."
                remarks.append(Remark(f"{place}: {problem}", "misaligned"))
            elif text[slice(*found[name][:2])].split() != quote.split() and ";" in fields:
                others["gaps in discontinuous spans, now part of the span"] += 1
        elif name.startswith("R") or (name[0] in "AM" and kind.lower() == "stance"):
            is_link = name.startswith("R")
            try:
                if len(ends) != 2 or not set(ends[: 1 + is_link]) <= index.keys():
                    needs = "two spans" if is_link else "For or Against, and a span"
                    raise ArgmineError(f"{kind} needs {needs} of this file.")
                if is_link:
                    links.append(Link(index[ends[0]], index[ends[1]], link_label(kind)))
                else:
                    stances.append((index[ends[0]], link_label(ends[1])))
            except ArgmineError as error:
                remarks.append(Remark(f"{place}: {error}", "unsupported"))
        else:
            others[_KINDS.get(name[0], "attributes")] += 1
    read = ArgumentText(path.stem, text, sorted(found.values()), links).with_stances(stances)
    if stances and read.links == sorted(links):
        others["stances, for want of a major claim"] = len(stances)
    return replace(read, remarks=remarks + left_out(others))


def _best_spans(text: str, rows: list[Row]) -> dict[str, Mark | None]:
    """Tools differ on whether a byte-order mark, a CR and the second half of an emoji count, and
    an editor may have changed the file since. The spans' quotes tell how the offsets are meant."""
    best: dict[str, Mark | None] = {}
    for halves, returns, mark in product((1, 2), (1, 0), (0, 1)):
        positions: Sequence[int] = range(len(text) + 1)
        if (halves, returns, mark) != (1, 1, 0):
            widths = (returns if c == "\r" else halves if c > "\uffff" else 1 for c in text)
            places = (i for i, width in enumerate(widths) for _ in range(width))
            positions = [*[0] * mark, *places, len(text)]
        spans = {row[1]: _span(text, positions, row) for row in rows}
        if not best or sum(map(bool, spans.values())) > sum(map(bool, best.values())):
            best = spans
        if all(best.values()):
            break
    return best


def _span(text: str, positions: Sequence[int], row: Row) -> Mark | None:
    """A span in pieces becomes one unit from its first character to its last."""
    with at(row[0]):
        if not (found := _SPAN.fullmatch(row[2].strip())):
            raise ArgmineError("expected a label and offsets.")
    offsets = [int(number) for number in re.findall(r"\d+", found[2])]
    if max(offsets) >= len(positions):
        return None
    cuts = [positions[offset] for offset in offsets]
    stretch = " ".join(text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    if not stretch.strip() or _skeleton(stretch) != _skeleton(row[3]):
        return None
    return Mark(*trim(text, min(cuts), max(cuts)), "" if found[1] == _NO_LABEL else found[1])


def _skeleton(text: str) -> str:
    """The essays' quotes have plainer apostrophes and dashes than their texts."""
    return re.sub(r"[^\w\s]", "?", re.sub(r"\s", " ", text.rstrip()))


def write_brat(path: Path, text: ArgumentText) -> None:
    lines = []
    for number, unit in enumerate(text.units, 1):
        pieces = list(_FRAGMENT.finditer(text.text, unit.start, unit.end))
        offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
        lines.append(
            f"T{number}\t{_name(unit.label)} {offsets}\t{' '.join(p[0] for p in pieces)}\n"
        )
    for number, link in enumerate(text.links or (), 1):
        lines.append(
            f"R{number}\t{link.label}s Arg1:T{link.source + 1} Arg2:T{link.target + 1}\t\n"
        )
    write_text(path, "".join(lines))
    write_text(path.with_suffix(".txt"), text.text)


def write_brat_config(folder: Path, texts: list[ArgumentText]) -> None:
    """Without it, brat offers its own sample types."""
    labels = sorted({_name(unit.label) for text in texts for unit in text.units}) or ROLES
    relations = ["answers"] if "REVIEW" in labels else ["supports", "attacks"]
    arcs = [f"{name}\tArg1:<ENTITY>, Arg2:<ENTITY>" for name in relations]
    lines = ["[entities]", *labels, "[relations]", *arcs, "[events]", "[attributes]", ""]
    write_text(folder / "annotation.conf", "\n".join(lines))


def _name(label: str) -> str:
    return "_".join(label.split()) or _NO_LABEL
