"""A row for each review point, as JSON lines or as CSV."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ..corpus.thread import Paper
from .findings import Place, ThreadReport, parts_of

COLUMNS = (
    *("forum_id", "title", "review_id", "reviewer", "rating", "field", "point", "status"),
    *("answer", "score", "nearest", "answer_id", "round", "note", "start", "end"),
)
# Excel's limit is 32,767 UTF-16 units; a longer cell would spill into the next row.
_LONGEST_CELL = 16_000
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
Row = dict[str, Any]
Reported = Iterable[tuple[Paper, list[ThreadReport]]]


def rows_of(reported: Reported) -> Iterator[Row]:
    for paper, reports in reported:
        for thread, (findings, warning) in zip(paper.threads, reports, strict=True):
            for finding in findings:
                point = finding.point or Place("review", 0, 0, 0)
                part = thread.review[point.part] if finding.point else None
                sources = [(parts_of(paper, thread, p.round)[p.part], p) for p in finding.answers]
                answer = "\n\n".join(source.text[p.start : p.end] for source, p in sources)
                yield {
                    "forum_id": paper.id,
                    "title": paper.title,
                    "review_id": thread.review_id,
                    "reviewer": thread.reviewer,
                    "rating": thread.rating,
                    "field": part.field if part else "",
                    "point": part.text[point.start : point.end] if part else "",
                    "status": finding.status,
                    "answer": "" if finding.is_open else answer,
                    "score": round(finding.score, 2),
                    "nearest": answer if finding.is_open else "",
                    "answer_id": sources[0][0].note_id if sources else "",
                    "round": sources[0][1].round if sources else "",
                    "note": " ".join(filter(None, [finding.note, warning, *paper.warnings])),
                    "start": point.start,
                    "end": point.end,
                }


def write_json_lines(file: TextIO, reported: Reported) -> None:
    file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows_of(reported))


def write_csv(file: TextIO, reported: Reported) -> None:
    file.write("\ufeff")  # or Excel takes it for a legacy encoding
    # All text is quoted, so that a spreadsheet that splits at semicolons starts no cell inside it.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(file).writerow(COLUMNS)
    writer.writerows([_cell(row[column]) for column in COLUMNS] for row in rows_of(reported))


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if (more := len(value) - _LONGEST_CELL) > 0:
        value = f"{value[:_LONGEST_CELL]} [{more} more characters: see the JSONL or HTML report]"
    value = value.replace("\0", "\ufffd")
    is_formula = value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    return f"'{value}" if is_formula else value
