"""Argument texts as JSON lines: what `argmine analyze --json` writes, and what training reads."""

from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from ..doc.relations import Link, read_links, read_units
from ..doc.spans import Mark
from ..errors import ArgmineError
from .argument_text import ArgumentText, left_out, link_label
from .records import Record, locate, objects, other_keys, require, score_of, write_records


def analysis_record(name: str, doc: Doc) -> Record:
    units = read_units(doc)
    return _record(ArgumentText(name, doc.text, units, read_links(doc, units)))


def write_argument_jsonl(path: Path, texts: Iterable[ArgumentText]) -> None:
    write_records(path, map(_record, texts))


def _record(text: ArgumentText) -> Record:
    arguments = [
        {"start": start, "end": end, "label": label, "text": text.text[start:end]}
        for start, end, label, _ in text.units
    ]
    record = {"id": text.name, "text": text.text, "arguments": arguments}
    if text.links is None:
        return record
    return record | {"relations": [link._asdict() for link in text.links]}


def argument_text_of(record: Record, default_name: str) -> ArgumentText:
    require(record, ("text", "arguments"))
    name, text = str(record.get("id", default_name)), record["text"]
    if not isinstance(text, str):
        raise ArgmineError('"text" must be a string.')
    listed = [
        Mark(*locate(unit, text, "text"), str(unit.get("label", "")))
        for unit in objects(record, "arguments")
    ]
    units = sorted(listed)
    if "relations" not in record:
        return ArgumentText(name, text, units, None, left_out(other_keys(record)))
    links = []
    for link in objects(record, "relations"):
        source, target = link.get("source"), link.get("target")
        if source == target or not all(
            isinstance(end, int) and 0 <= end < len(listed) for end in (source, target)
        ):
            raise ArgmineError('"source" and "target" must be two indices into "arguments".')
        ends = [units.index(listed[link[key]]) for key in ("source", "target")]
        links.append(Link(ends[0], ends[1], link_label(link.get("label")), score_of(link)))
    return ArgumentText(name, text, units, sorted(links), left_out(other_keys(record)))
