"""Exchanges as JSON lines: what `argmine pairs` reads and writes, and what training reads."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, Span

from ..doc.exchange import CONVENTIONS, SEPARATOR, join_units
from ..doc.spans import Offsets, trim
from ..errors import ArgmineError
from .exchange import Exchange, Side
from .files import at, decode

Record = dict[str, Any]
_SIDES = ("review", "rebuttal")


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, undecoded, so that a broken one spoils only itself."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                yield number, line


def parse_record(line: bytes) -> Record:
    """One line, checked to have both sides. Its keys may come in any letter case."""
    try:
        record = json.loads(decode(line))
        json.dumps(record, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise ArgmineError(f"not JSON: {error.msg} at column {error.pos + 1}.") from error
    except UnicodeEncodeError as error:
        raise ArgmineError("a \\u escape holds half of a surrogate pair.") from error
    except RecursionError as error:
        raise ArgmineError("the JSON is nested too deeply.") from error
    if not isinstance(record, dict):
        raise ArgmineError('expected an object with "review" and "rebuttal".')
    known = (*_SIDES, "id", "submission", "points", "pairs", "convention")
    record = {key.lower() if key.lower() in known else key: value for key, value in record.items()}
    for side in _SIDES:
        if side not in record:
            raise ArgmineError(f'"{side}" is missing.')
    return record


def result_record(doc: Doc, record: Record) -> Record:
    """`record`, which `doc` was made from, with the Doc's points and pairs.

    Offsets count characters of the side's own text.
    """
    shift = len(join_units(record["review"], "review")[0]) + len(SEPARATOR)

    def describe(span: Span) -> Record:
        start = span.start_char - shift * (span.label_ == "REBUTTAL")
        return {"start": start, "end": start + len(span.text), "text": span.text}

    pairs = doc._.arg_pairs
    paired = {span.start for pair in pairs for span in pair[:2]}
    return record | {
        "points": [
            {"side": span.label_.lower(), **describe(span), "paired": span.start in paired}
            for span in doc._.arg_points
        ],
        "pairs": [
            {"review": describe(review), "rebuttal": describe(answer), "score": score}
            for review, answer, score in pairs
        ],
    }


def read_jsonl(path: Path) -> list[Exchange]:
    exchanges = []
    for number, line in numbered_lines(path):
        with at(f"{path}, line {number}"):
            exchanges.append(_exchange(parse_record(line), f"{path.name}:{number}"))
    return exchanges


def write_jsonl(path: Path, exchanges: Iterable[Exchange]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(_record(e), ensure_ascii=False) + "\n" for e in exchanges)


def _record(exchange: Exchange) -> Record:
    record: Record = {"submission": exchange.submission, "convention": exchange.convention}
    spans = {}
    for name, side in zip(_SIDES, (exchange.review, exchange.rebuttal), strict=True):
        cuts = [0, *(end for _, end in side.units[:-1]), len(side.text)]
        record[name] = [side.text[a:b] for a, b in pairwise(cuts)] if side.units else side.text
        spans[name] = {
            index: {"start": start, "end": end}
            for index, (start, end) in enumerate(side.points)
            if side.text[start:end].strip()
        }
    record["points"] = [{"side": name, **span} for name in _SIDES for span in spans[name].values()]
    record["pairs"] = [
        {"review": spans["review"][i], "rebuttal": spans["rebuttal"][j]}
        for i, j in exchange.pairs
        if i in spans["review"] and j in spans["rebuttal"]
    ]
    return record


def _exchange(record: Record, default_submission: str) -> Exchange:
    if "pairs" not in record:
        raise ArgmineError('"pairs" is missing. Write "pairs": [] if nothing is answered.')
    if (convention := record.get("convention", "v2")) not in CONVENTIONS:
        raise ArgmineError(f'"convention" must be one of {", ".join(CONVENTIONS)}.')
    listed_pairs, listed_points = _objects(record, "pairs"), _objects(record, "points")
    if any(str(point.get("side")).lower() not in _SIDES for point in listed_points):
        raise ArgmineError('each of "points" needs a "side": "review" or "rebuttal".')
    sides, indices = [], []
    for name in _SIDES:
        text, units = join_units(record[name], name)
        paired = [_locate(pair.get(name), text, name) for pair in listed_pairs]
        listed = [_locate(p, text, name) for p in listed_points if p["side"].lower() == name]
        points = sorted({*paired, *listed})
        for before, after in pairwise(points):
            if after[0] < before[1]:
                raise ArgmineError(f"two {name} points overlap: characters {before} and {after}.")
        sides.append(Side(text, units, points))
        indices.append([points.index(span) for span in paired])
    submission = str(record.get("submission", default_submission))
    pairs = sorted(set(zip(indices[0], indices[1], strict=True)))
    return Exchange(submission, sides[0], sides[1], pairs, convention)


def _objects(record: Record, key: str) -> list[Record]:
    items = record.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ArgmineError(f'"{key}" must be a list of objects.')
    return items


def _locate(span: Any, text: str, side: str) -> Offsets:
    """A span is a quote, or an object with offsets, a quote in "text", or both."""
    span = span if isinstance(span, dict) else {"text": span}
    start, end, quote = span.get("start"), span.get("end"), span.get("text")
    if isinstance(start, int) and isinstance(end, int):
        if not 0 <= start < end <= len(text) or not text[start:end].strip():
            raise ArgmineError(f"characters {start}-{end} hold no text of the {side}.")
        if quote is not None and quote != text[start:end]:
            raise ArgmineError(
                f'characters {start}-{end} of the {side} are not the span\'s "text".'
            )
        return trim(text, start, end)
    if not isinstance(quote, str) or not quote.strip():
        raise ArgmineError(f'a {side} span needs a quote, or "start" and "end".')
    if (count := text.count(quote)) != 1:
        raise ArgmineError(
            f"{quote[:40]!r} stands {count} times in the {side}. Quote it exactly, "
            'or give "start" and "end".'
        )
    return trim(text, text.index(quote), text.index(quote) + len(quote))
