"""Argument graphs: AIF beside a `.txt`, as AIFdb and ArgMine have it, and xAIF with its text."""

import html
import json
from collections import Counter, defaultdict
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from ..doc.relations import ATTACK, SUPPORT, Link
from ..doc.spans import Mark, Offsets, trim
from ..errors import ArgmineError
from .argument_text import ANSWER, ArgumentText, Remark, left_out
from .files import at, read_text, write_text
from .json_files import parse_json, refuse_half_pairs

_SCHEMES = {
    SUPPORT: ("RA", "Default Inference"),
    ATTACK: ("CA", "Default Conflict"),
    ANSWER: ("MA", "Answer"),
}
Node = dict[str, Any]


class _Highlights(HTMLParser):
    """The plain text of xAIF's HTML, and the range of each `<span id="nodeID">`."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.text = ""
        self.spans: dict[str, Offsets] = {}
        self._open: list[tuple[str, int]] = []
        self.feed(source)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "span":
            self._open.append(((dict(attrs).get("id") or "").removeprefix("node"), len(self.text)))
        elif tag == "br" or (tag in ("p", "div") and self.text):
            self.text += "\n"

    def handle_endtag(self, tag: str) -> None:
        if tag == "span" and self._open:
            name, start = self._open.pop()
            self.spans[name] = trim(self.text, start, len(self.text))

    def handle_data(self, data: str) -> None:
        self.text += data


def read_aif(path: Path) -> ArgumentText:
    """An attack on an inference becomes an attack on its premises."""
    with at(path):
        whole = parse_json(path.read_bytes())
        refuse_half_pairs(whole)
        try:
            graph = whole.get("AIF") or whole.get("aif") or whole
            nodes = {
                str(node["nodeID"]): {**node, "type": str(node["type"])} for node in graph["nodes"]
            }
            edges = [(str(edge["fromID"]), str(edge["toID"])) for edge in graph.get("edges") or []]
            source = whole.get("text")
            source = source.get("txt") if isinstance(source, dict) else source
            marked = _Highlights(source) if isinstance(source, str) and source.strip() else None
        except (AttributeError, KeyError, TypeError, AssertionError) as error:
            raise ArgmineError(f"not an AIF graph with nodes and edges ({error!r}).") from error
        if not marked and not path.with_suffix(".txt").is_file():
            raise ArgmineError(
                f"{'the graph has no nodes and' if not nodes else 'it has'} no source text to find "
                f"statements in. Put the text beside it as {path.with_suffix('.txt').name}."
            )
    text = marked.text if marked else read_text(path.with_suffix(".txt"))
    into = defaultdict(list)
    for start, end in edges:
        if start in nodes and end in nodes:
            into[end].append(start)
    spans: dict[str, Mark] = {}
    remarks = []
    for name, node in nodes.items():
        if node["type"] == "I":
            # A highlight belongs to the locution that asserts the statement.
            assertions = [ya for ya in into[name] if nodes[ya]["type"] == "YA"]
            spoken = [name, *(locution for ya in assertions for locution in into[ya])]
            shown = [marked.spans[n] for n in spoken if marked and n in marked.spans]
            if place := _locate(node, text, shown, {span[:2] for span in spans.values()}):
                spans[name] = Mark(*place, str(node.get("label") or ""))
            else:
                problem = f"{path}: the statement of node {name} is not in the source text."
                remarks.append(Remark(problem, "unsupported"))
    units = sorted(set(spans.values()))
    index = {name: units.index(span) for name, span in spans.items()}
    links, unused = set(), Counter(n["type"] + " nodes" for n in nodes.values() if n["type"] != "I")
    for scheme, target in edges:
        if label := _label(nodes.get(scheme, {})):
            targets = [target] if target in index else into[target] * (label == ATTACK)
            ends = {
                (index[s], index[t])
                for s in into[scheme]
                for t in targets
                if {s, t} <= index.keys()
            }
            links |= {Link(source, end, label) for source, end in ends if source != end}
            unused[nodes[scheme]["type"] + " nodes"] -= bool(ends)
            unused["undercuts, now attacks on the premise"] += bool(ends) and target not in index
            unused["groupings of linked premises"] += len(ends) > 1 and target in index
    return ArgumentText(path.stem, text, units, sorted(links), remarks + left_out(+unused))


def _label(node: Node) -> str | None:
    for label, (kind, name) in _SCHEMES.items():
        if node.get("type") == kind and (label != ANSWER or node.get("text") == name):
            return label
    return None


def _locate(node: Node, text: str, shown: list[Offsets], taken: set[Any]) -> Offsets | None:
    """By its highlight, by the offsets that we write, or by the first free copy of its text."""
    if shown and shown[0][0] < shown[0][1]:
        return shown[0]
    if not (quote := str(node.get("text") or "").strip()):
        return None
    start = node.get("start")
    if not isinstance(start, int) or start < 0 or not text.startswith(quote, start):
        start = first = text.find(quote)
        while (start, start + len(quote)) in taken:
            start = text.find(quote, start + 1)
        start = max(start, first)
    return (start, start + len(quote)) if start >= 0 else None


def write_aif(path: Path, text: ArgumentText) -> None:
    write_text(path, json.dumps(_graph(text), ensure_ascii=False, indent=1))
    write_text(path.with_suffix(".txt"), text.text)


def write_xaif(path: Path, text: ArgumentText) -> None:
    graph: dict[str, Any] = _graph(text) | {
        "schemefulfillments": [],
        "descriptorfulfillments": [],
        "participants": [],
    }
    source, done = "", 0
    for index, (start, end, *_) in enumerate(text.units):
        if start >= done:  # of two that overlap, the second is known by its offsets
            source += html.escape(text.text[done:start])
            source += f'<span id="node{index}" class="highlighted">'
            source += html.escape(text.text[start:end]) + "</span>"
            done = end
    source = (source + html.escape(text.text[done:])).replace("\n", "<br>")
    write_text(path, json.dumps({"AIF": graph, "text": source}, ensure_ascii=False, indent=1))


def _graph(text: ArgumentText) -> dict[str, Any]:
    """`start` and `label` are our own keys, which other tools pass over."""
    nodes: list[Node] = [
        {"nodeID": str(i), "text": text.text[a:b], "type": "I", "start": a, "label": label}
        for i, (a, b, label, _) in enumerate(text.units)
    ]
    ends = []
    for link in text.links or ():
        kind, name = _SCHEMES[link.label]
        ends += [(link.source, len(nodes)), (len(nodes), link.target)]
        nodes.append({"nodeID": str(len(nodes)), "text": name, "type": kind})
    edges = [{"edgeID": str(i), "fromID": str(a), "toID": str(b)} for i, (a, b) in enumerate(ends)]
    return {"nodes": nodes, "edges": edges, "locutions": []}
