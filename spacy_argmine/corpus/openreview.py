"""OpenReview notes, from API v1 or v2, wherever a crawler or `openreview-py` has put them."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from ..errors import ArgmineError
from .json_files import json_texts, parse_json

_EARLIER_VERSIONS = ("revisions", "original", "edits")
_ATTRIBUTES = ("id", "forum", "replyto", "invitation", "invitations", "signatures", "content")
_ATTRIBUTES += ("cdate", "tcdate", "mdate", "tmdate", "ddate", "details")  # type: ignore[assignment]


@dataclass(frozen=True)
class Note:
    id: str
    forum: str
    parent: str
    kinds: tuple[str, ...]  # the last part of each invitation, in lower case
    signature: str  # its last part, such as Reviewer_x7Qp
    created: float
    changed: float
    content: dict[str, Any]
    deleted: bool

    @property
    def title(self) -> str:
        return self.text("title")

    def text(self, name: str) -> str:
        value = self.content.get(name)
        return value if isinstance(value, str) else ""


@dataclass
class Forum:
    id: str
    title: str = ""
    notes: dict[str, Note] = field(default_factory=dict)  # the replies, without the submission
    details: set[str] = field(default_factory=set)  # which of "replies" and "directReplies"


def forums_in(value: Any) -> list[Forum]:
    """The forums in parsed JSON, or in `openreview-py` notes, at any depth."""
    forums: dict[str, Forum] = {}
    for raw, title, inside in _raw_notes(value, "", ""):
        note = _note(raw, inside)
        forum = forums.setdefault(note.forum, Forum(note.forum))
        if note.id == note.forum:
            forum.title = note.title or forum.title
            details = raw["details"] if isinstance(raw.get("details"), dict) else {}
            forum.details |= {"replies", "directReplies"} & {*details, *set(raw) - {"replies"}}
        elif note.changed >= forum.notes.get(note.id, note).changed:
            forum.notes[note.id] = note
        forum.title = forum.title or title
    return list(forums.values())


def read_forums(path: Path, on_error: Callable[[str, Exception], None]) -> Iterator[Forum]:
    """A file's forums, one at a time. `on_error` gets each broken line's place, or the file's."""
    found = False
    # Lines of single notes may come in any order, so they wait on disk until the file ends.
    with closing(sqlite3.connect("")) as waiting:
        waiting.execute("CREATE TABLE notes (forum, note)")
        try:
            for number, data in json_texts(path):
                try:
                    value = parse_json(data)
                    forums = forums_in(value)
                    if not forums:
                        raise ArgmineError(
                            "no OpenReview notes here (objects with id and content)."
                        )
                except ArgmineError as error:
                    on_error(f"{path}, line {number}" if number else str(path), error)
                    forums = []
                found = True
                if number and forums and _is_lone_note(value, forums):
                    row = forums[0].id, json.dumps(value)
                    waiting.execute("INSERT INTO notes VALUES (?, ?)", row)
                else:
                    yield from forums
            if not found:
                raise ArgmineError("the file is empty.")
        except (ArgmineError, OSError) as error:
            on_error(str(path), error)
        rows = waiting.execute("SELECT forum, note FROM notes ORDER BY forum, rowid")
        for _, notes in groupby(rows, lambda row: row[0]):
            yield from forums_in([json.loads(note) for _, note in notes])


def _is_lone_note(value: Any, forums: list[Forum]) -> bool:
    return isinstance(value, dict) and len(forums) == 1 and set(forums[0].notes) <= {_id(value)}


def _raw_notes(value: Any, title: str, forum: str) -> Iterator[tuple[dict[str, Any], str, str]]:
    """Each note, with the paper's title if a crawler put one beside it, and the note around it."""
    if hasattr(value, "to_json"):  # its to_json() leaves out the details
        value = {name: getattr(value, name, None) for name in _ATTRIBUTES}
    if isinstance(value, dict):
        if _id(value) and isinstance(value.get("content"), dict):
            yield value, title, forum
            forum = well_formed(value.get("forum")) or forum or _id(value)
        title = well_formed(value.get("title")) or title
        for key, inner in value.items():
            if key != "content" and key not in _EARLIER_VERSIONS:
                yield from _raw_notes(inner, title, forum)
    elif isinstance(value, Iterable) and not isinstance(value, str | bytes):
        for item in value:
            if isinstance(item, dict) and list(item) == ["title"]:
                title = well_formed(item["title"])
            yield from _raw_notes(item, title, forum)


def _note(raw: dict[str, Any], around: str) -> Note:
    content = {
        well_formed(name).lower(): value.get("value") if isinstance(value, dict) else value
        for name, value in raw["content"].items()
    }
    parent = well_formed(raw.get("replyto"))
    return Note(
        id=_id(raw),
        forum=well_formed(raw.get("forum")) or (around or parent if parent else _id(raw)),
        parent=parent,
        kinds=tuple(map(str.lower, _last_parts(raw.get("invitations") or raw.get("invitation")))),
        signature=next(iter(_last_parts(raw.get("signatures"))), ""),
        created=_time(raw, "cdate", "tcdate"),
        changed=_time(raw, "tmdate", "mdate"),
        content={name: well_formed(v) if isinstance(v, str) else v for name, v in content.items()},
        deleted=bool(raw.get("ddate")),
    )


def _id(raw: dict[str, Any]) -> str:
    return well_formed(raw.get("id"))


def well_formed(value: Any) -> str:
    """OpenReview lets through half of a surrogate pair, which no file could hold."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def _last_parts(names: Any) -> list[str]:
    names = names if isinstance(names, list) else [names]
    return [name.rpartition("/")[2] for name in map(well_formed, names) if name]


def _time(raw: dict[str, Any], *keys: str) -> float:
    return next((raw[key] for key in keys if isinstance(raw.get(key), int | float)), 0)
