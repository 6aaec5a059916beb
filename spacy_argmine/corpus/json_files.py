"""JSON as other tools write it: one value or one a line, plain or compressed."""

import gzip
import json
import lzma
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from ..errors import ArgmineError
from .files import decode

MAX_NESTING = 200
MAX_JSON_BYTES = 512 << 20
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".xz": lzma.open}
_LINE_SUFFIXES = (".jsonl", ".ndjson")


def inner_suffix(path: Path) -> str:
    """The extension, less that of the compression."""
    compressed = path.suffix.lower() in _OPENERS
    return (path.with_suffix("") if compressed else path).suffix.lower()


def is_json(path: Path) -> bool:
    return inner_suffix(path) in (".json", *_LINE_SUFFIXES)


def json_files(paths: Iterable[Path]) -> list[Path]:
    """The named files, and the JSON files at any depth of the named folders, each once."""
    found = (
        file
        for path in paths
        for file in (sorted(filter(is_json, path.rglob("[!.]*"))) if path.is_dir() else [path])
    )
    return list({file.resolve(): file for file in found if not file.is_dir()}.values())


def parse_json(data: bytes) -> Any:
    """Raw control characters inside strings are let through: crawlers write them."""
    try:
        value = json.loads(decode(data), strict=False)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        raise ArgmineError(f"not JSON: {error.msg} at {line}column {error.colno}.") from error
    except RecursionError:
        raise _too_deep() from None
    except ArgmineError:
        raise
    except ValueError as error:  # a number of thousands of digits
        raise ArgmineError(f"not JSON that can be read: {error}") from error
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        )
        if not (level := [item for container in containers for item in container]):
            return value
    raise _too_deep()


def refuse_half_pairs(value: Any) -> None:
    """JSON can spell what no text file and no Doc can hold."""
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise ArgmineError("a \\u escape holds half of a surrogate pair.") from error


def _too_deep() -> ArgmineError:
    return ArgmineError(f"the JSON is nested too deeply; the limit is {MAX_NESTING} levels.")


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, undecoded, so that a broken one spoils only itself."""
    with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
        for number, line in enumerate(iter(lambda: _read(file, line=True), b""), 1):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                yield number, line


def json_texts(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each line of a JSON lines file with its number, or a whole JSON file with 0."""
    if inner_suffix(path) in _LINE_SUFFIXES:
        yield from numbered_lines(path)
        return
    with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
        yield 0, _read(file, line=False)


def _read(file: IO[bytes], *, line: bool) -> bytes:
    try:
        data = (file.readline if line else file.read)(MAX_JSON_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
        raise ArgmineError(f"the compressed file is damaged ({error}).") from error
    if len(data) > MAX_JSON_BYTES:
        raise ArgmineError(
            f"one JSON value has over {MAX_JSON_BYTES >> 20} MB. Save one forum or record a line."
        )
    return data
