"""The argumentative microtexts (Peldszus and Stede 2016): an XML graph for each text."""

from pathlib import Path
from xml.etree import ElementTree

from ..doc.relations import ATTACK, SUPPORT, Link
from ..doc.spans import Mark
from ..errors import ArgmineError
from .argument_text import ArgumentText

_LABELS = {"sup": SUPPORT, "exa": SUPPORT, "reb": ATTACK, "und": ATTACK}


def read_microtext(path: Path) -> ArgumentText:
    """An undercut attacks the source of the link that it undercuts. A linked premise (`add`)
    shares the link that it joins. Units have no labels."""
    try:
        graph = ElementTree.parse(path).getroot()
        text = ""
        spans = {}
        for edu in graph.iter("edu"):
            if not (words := (edu.text or "").strip()):
                raise ValueError("an edu is empty")
            start = len(text) + bool(text)
            text += " " * bool(text) + words
            spans[edu.attrib["id"]] = Mark(start, len(text))
        edges = {
            e.attrib["id"]: (e.attrib["src"], e.attrib["trg"], e.attrib["type"])
            for e in graph.iter("edge")
        }
        units = list(spans.values())
        index = {adu: units.index(spans[edu]) for edu, adu, kind in edges.values() if kind == "seg"}
        links = []
        for source, target, kind in edges.values():
            if kind == "add":
                _, target, kind = edges[target]
            if kind != "seg":
                target = edges[target][0] if target in edges else target
                links.append(Link(index[source], index[target], _LABELS[kind]))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise ArgmineError(f"{path}: not a microtext graph ({error}).") from error
    if not units:
        raise ArgmineError(f"{path}: not a microtext graph (it has no edu).")
    return ArgumentText(path.stem, text, units, sorted(links))
