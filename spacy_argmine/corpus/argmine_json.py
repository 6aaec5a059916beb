"""The ArgMine corpus (Rocha and Lopes Cardoso 2017): an AIF-like graph beside its `.txt`."""

import json
from pathlib import Path

from ..doc.relations import ATTACK, SUPPORT, Link
from ..doc.spans import Mark
from ..errors import ArgmineError
from .argument_text import ArgumentText
from .files import at, read_text
from .records import locate

_SCHEMES = {"RA": SUPPORT, "CA": ATTACK}


def read_argmine(path: Path) -> ArgumentText:
    source, text = read_text(path), read_text(path.with_suffix(".txt"))
    with at(path):
        try:
            graph = json.loads(source, strict=False)  # its strings hold raw tabs
            nodes = {node["nodeID"]: (node["type"], node["text"]) for node in graph["nodes"]}
            edges = [(edge["fromID"], edge["toID"]) for edge in graph["edges"]]
        except (ValueError, KeyError, TypeError) as error:
            raise ArgmineError(f"not an ArgMine graph with nodes and edges ({error}).") from error
        spans = {
            name: Mark(*locate(quote.strip(), text, "text"))
            for name, (kind, quote) in nodes.items()
            if kind == "I"
        }
    units = sorted(set(spans.values()))
    links = {
        Link(units.index(spans[source]), units.index(spans[target]), _SCHEMES[nodes[scheme][0]])
        for source, scheme in edges
        for start, target in edges
        if start == scheme and source in spans and target in spans
        if nodes.get(scheme, ("",))[0] in _SCHEMES
    }
    return ArgumentText(path.stem, text, units, sorted(links))
