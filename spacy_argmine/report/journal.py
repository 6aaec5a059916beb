"""The findings of a run so far, on disk, so that an interrupted one resumes."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from spacy.language import Language

from .. import __version__
from ..corpus.thread import Paper
from ..errors import ArgmineError
from .findings import ThreadReport


class Journal:
    """A paper is known by all of its text and the model's weights, so nothing stale is reused.

    It holds offsets and statuses, and none of the reviews' text.
    """

    def __init__(self, path: Path, nlp: Language) -> None:
        self.path = path
        weights = nlp.get_pipe("pair_extractor").to_bytes()  # type: ignore[attr-defined]
        self.salt = sha256(weights + (nlp.config.to_str() + __version__).encode()).digest()

    def get(self, papers: list[Paper]) -> list[list[ThreadReport] | None]:
        with self._open() as database:
            query = "SELECT reports FROM done WHERE paper = ?"
            rows = [database.execute(query, [self._key(paper)]).fetchone() for paper in papers]
        return [row and list(map(ThreadReport.from_json, json.loads(row[0]))) for row in rows]

    def put(self, papers: list[Paper], reports: list[list[ThreadReport]]) -> None:
        rows = zip(map(self._key, papers), map(json.dumps, reports), strict=True)
        with self._open() as database:
            database.executemany("INSERT OR REPLACE INTO done VALUES (?, ?)", rows)

    def __len__(self) -> int:
        with self._open() as database:
            return database.execute("SELECT count(*) FROM done").fetchone()[0]

    def _key(self, paper: Paper) -> bytes:
        return sha256(self.salt + ascii(paper).encode()).digest()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS done (paper PRIMARY KEY, reports)")
                yield database
        except sqlite3.Error as error:
            raise ArgmineError(f"{self.path}: {error}. Delete this file to start over.") from error
