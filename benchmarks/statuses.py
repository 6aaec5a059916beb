"""How far the report's statuses can be trusted.

Usage: python benchmarks/statuses.py assets [MODEL]

A MODEL must have been trained with `--vars.tune true`; it is scored on dev data.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from spacy.language import Language

from spacy_argmine import report_rows
from spacy_argmine.corpus.exchange import Exchange
from spacy_argmine.corpus.formats import read_exchanges
from spacy_argmine.corpus.forum_threads import read_papers
from spacy_argmine.corpus.quote_labels import without_quotes
from spacy_argmine.corpus.variants import with_point_as
from spacy_argmine.pipeline.loading import load_pipeline
from spacy_argmine.training.forum_splits import part_of, quoted_exchanges
from spacy_argmine.training.pair_splits import RR_TESTS, collect


def rows_by_exchange(nlp: Language, exchanges: list[Exchange]) -> list[list[dict]]:
    notes = []
    for number, exchange in enumerate(exchanges):
        review = {"id": "r", "invitation": "-/Official_Review", "replyto": str(number)}
        answer = {"id": "a", "signatures": ["Authors"], "replyto": "r", "forum": str(number)}
        notes.append(review | {"content": {"review": exchange.review.text}})
        notes.append(answer | {"content": {"comment": exchange.rebuttal.text}})
    rows = [[] for _ in exchanges]
    for row in report_rows(notes, nlp=nlp):
        rows[int(row["forum_id"])].append(row)
    return rows


def overlaps(row: dict, span: tuple[int, int]) -> bool:
    return row["start"] < span[1] and span[0] < row["end"]


def against_gold(nlp: Language, exchanges: list[Exchange]) -> None:
    seen, paired, covered = Counter(), Counter(), []
    for exchange, rows in zip(exchanges, rows_by_exchange(nlp, exchanges), strict=True):
        answered = {exchange.review.points[point] for point, _ in exchange.pairs}
        for row in rows:
            seen[row["status"]] += 1
            paired[row["status"]] += any(overlaps(row, span) for span in answered)
        flags = [row for row in rows if row["status"] == "unanswered"]
        for span in set(exchange.review.points) - answered:
            covered.append(any(overlaps(row, span) for row in flags))
    for status, count in seen.most_common():
        print(f"RR, {status}: {count} rows, {1 - paired[status] / count:.1%} overlap no gold pair")
    print(f"RR, any row: {1 - paired.total() / seen.total():.1%} overlap no gold pair")
    print(f"RR: {sum(covered) / len(covered):.1%} of {len(covered)} gold unanswered are flagged")


def sole_answers(exchange: Exchange) -> list[tuple[int, int]]:
    """The pairs without whose answer nothing is left: the point is quoted once, and no
    unlabelled text, such as a further subsection, follows the answer."""
    side, points = exchange.rebuttal, [point for point, _ in exchange.pairs]
    stops = [start for start, _ in side.points[1:]] + [len(side.text)]
    return [
        (point, answer)
        for point, answer in exchange.pairs
        if points.count(point) == 1
        and not any(side.points[answer][1] <= a < stops[answer] for a, _ in side.unlabelled)
    ]


def without_an_answer(nlp: Language, exchanges: list[Exchange], name: str) -> None:
    """Of the points that are `answered` as written, the share that no longer is."""
    draws = random.Random(0)
    exchanges = list(filter(sole_answers, exchanges))
    pairs = [draws.choice(sole_answers(exchange)) for exchange in exchanges]

    def answered(text: str | None) -> list[bool]:
        changed = [
            e if text is None else replace(e, rebuttal=with_point_as(e.rebuttal, answer, text))
            for e, (_, answer) in zip(exchanges, pairs, strict=True)
        ]
        return [
            any(r["status"] == "answered" and overlaps(r, e.review.points[point]) for r in rows)
            for e, (point, _), rows in zip(
                exchanges, pairs, rows_by_exchange(nlp, changed), strict=True
            )
        ]

    before = answered(None)
    for change, text in (("deleted", ""), ("only thanks", "Many thanks for this remark.")):
        left = sum(old and not new for old, new in zip(before, answered(text), strict=True))
        print(f"{name}, {change}: {left / sum(before):.1%} of {sum(before)} leave answered")


if __name__ == "__main__":
    assets, model = Path(sys.argv[1]), next(iter(sys.argv[2:]), None)
    nlp = load_pipeline(model, ["pair_extractor"])
    gold = collect(assets, tune=True).dev if model else read_exchanges(assets / "rr" / RR_TESTS[0])
    against_gold(nlp, gold)
    part = "dev" if model else "test"
    quoted = quoted_exchanges([p for p in read_papers([assets / "iclr2024"]) if part_of(p) == part])
    without_an_answer(nlp, quoted, "ICLR, quotes kept")
    without_an_answer(nlp, list(map(without_quotes, quoted)), "ICLR, quotes deleted")
