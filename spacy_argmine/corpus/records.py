"""What our JSON line formats share: records, and spans by offsets or by quote."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from ..doc.spans import Offsets, trim
from ..errors import ArgmineError
from .files import at, atomic_write, decode

Record = dict[str, Any]
Item = TypeVar("Item")
_KEYS = {"id", "submission", "convention", "review", "rebuttal", "points", "pairs"}
_KEYS |= {"text", "arguments", "relations"}


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, undecoded, so that a broken one spoils only itself."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                yield number, line


def parse_record(line: bytes, required: tuple[str, ...]) -> Record:
    """One line, checked to have the `required` keys. Our keys may come in any letter case."""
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
        raise ArgmineError(f"expected an object with the keys {' and '.join(required)}.")
    record = {key.lower() if key.lower() in _KEYS else key: value for key, value in record.items()}
    for key in required:
        if key not in record:
            raise ArgmineError(f'"{key}" is missing.')
    return record


def read_records(
    path: Path, required: tuple[str, ...], convert: Callable[[Record, str], Item]
) -> list[Item]:
    """`convert` gets each record and a name for one that has none."""
    items = []
    for number, line in numbered_lines(path):
        with at(f"{path}, line {number}"):
            items.append(convert(parse_record(line, required), f"{path.name}:{number}"))
    return items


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
