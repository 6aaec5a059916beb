"""Exchanges as JSON lines: what `argmine pairs` reads and writes, and what training reads."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from spacy.tokens import Doc, Span

from ..doc.exchange import CONVENTIONS, SEPARATOR, join_units
from ..doc.spans import Offsets
from ..errors import ArgmineError
from .argument_text import left_out
from .exchange import Exchange, Side
from .records import Record, locate, objects, other_keys, require, score_of, write_records

SIDE_KEYS = ("review", "rebuttal")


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


def write_jsonl(path: Path, exchanges: Iterable[Exchange]) -> None:
    write_records(path, map(_record, exchanges))


def _record(exchange: Exchange) -> Record:
    record: Record = {"submission": exchange.submission, "convention": exchange.convention}
    spans = {}
    for name, side in zip(SIDE_KEYS, (exchange.review, exchange.rebuttal), strict=True):
        cuts = [0, *(end for _, end in side.units[:-1]), len(side.text)]
        record[name] = [side.text[a:b] for a, b in pairwise(cuts)] if side.units else side.text
        spans[name] = {
            index: {"start": start, "end": end}
            for index, (start, end) in enumerate(side.points)
            if side.text[start:end].strip()
        }
    record["points"] = [
        {"side": name, **span} for name in SIDE_KEYS for span in spans[name].values()
    ]
    record["pairs"] = [
        {"review": spans["review"][i], "rebuttal": spans["rebuttal"][j]}
        | ({"score": score} if (score := exchange.scores.get((i, j), 1)) < 1 else {})
        for i, j in exchange.pairs
        if i in spans["review"] and j in spans["rebuttal"]
    ]
    if exchange.is_partial:
        record["unlabelled"] = [
            {"side": name, "start": start, "end": end}
            for name, side in zip(SIDE_KEYS, (exchange.review, exchange.rebuttal), strict=True)
            for start, end in side.unlabelled
            if side.text[start:end].strip()
        ]
    return record


def exchange_of(record: Record, default_submission: str) -> Exchange:
    require(record, SIDE_KEYS)
    if "pairs" not in record:
        raise ArgmineError('"pairs" is missing. Write "pairs": [] if nothing is answered.')
    if (convention := record.get("convention", "v2")) not in CONVENTIONS:
        raise ArgmineError(f'"convention" must be one of {", ".join(CONVENTIONS)}.')
    listed_pairs = objects(record, "pairs")
    sides, indices = [], []
    for name in SIDE_KEYS:
        text, units = join_units(record[name], name)
        paired = [locate(pair.get(name), text, name) for pair in listed_pairs]
        points = sorted({*paired, *_spans_of(record, "points", text, name)})
        for before, after in pairwise(points):
            if after[0] < before[1]:
                raise ArgmineError(f"two {name} points overlap: characters {before} and {after}.")
        sides.append(Side(text, units, points, _spans_of(record, "unlabelled", text, name)))
        indices.append([points.index(span) for span in paired])
    submission = str(record.get("submission", record.get("id", default_submission)))
    pairs = zip(indices[0], indices[1], strict=True)
    scores = dict(zip(pairs, map(score_of, listed_pairs), strict=True))
    unread = other_keys(record) | {'ids beside a "submission"': {"id", "submission"} <= set(record)}
    return Exchange(
        submission, sides[0], sides[1], sorted(scores), convention, scores, left_out(unread)
    )


def _spans_of(record: Record, key: str, text: str, side: str) -> list[Offsets]:
    spans = objects(record, key)
    if any(str(span.get("side")).lower() not in SIDE_KEYS for span in spans):
        raise ArgmineError(f'each of "{key}" needs a "side": "review" or "rebuttal".')
    return [locate(span, text, side) for span in spans if span["side"].lower() == side]
