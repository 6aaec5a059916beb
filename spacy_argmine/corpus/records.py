"""What our JSON line formats share: records, and spans by offsets or by quote."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..doc.spans import Offsets, trim
from ..errors import ArgmineError
from .files import atomic_write
from .json_files import parse_json, refuse_half_pairs

Record = dict[str, Any]
_KEYS = {"id", "submission", "convention", "review", "rebuttal", "points", "pairs"}
_KEYS |= {"text", "arguments", "relations", "unlabelled"}


def parse_record(line: bytes, required: tuple[str, ...]) -> Record:
    """One line, checked to have the `required` keys. Our keys may come in any letter case."""
    record = parse_json(line.rstrip(b"\r\n"))
    if not isinstance(record, dict):
        raise ArgmineError("expected a JSON object.")
    refuse_half_pairs(record)
    record = {key.lower() if key.lower() in _KEYS else key: value for key, value in record.items()}
    require(record, required)
    return record


def require(record: Record, keys: tuple[str, ...]) -> None:
    for key in keys:
        if key not in record:
            raise ArgmineError(f'"{key}" is missing.')


def other_keys(record: Record) -> dict[str, int]:
    return {f'values of the key "{key}"': 1 for key in record if key not in _KEYS}


def score_of(item: Record) -> float:
    score = item.get("score", 1.0)
    if not isinstance(score, int | float) or not 0 <= score <= 1:
        raise ArgmineError('"score" must be a number from 0 to 1.')
    return score


def write_records(path: Path, records: Iterable[Record]) -> None:
    with atomic_write(path) as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def objects(record: Record, key: str) -> list[Record]:
    items = record.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ArgmineError(f'"{key}" must be a list of objects.')
    return items


def locate(span: Any, text: str, side: str) -> Offsets:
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
