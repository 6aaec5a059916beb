"""spaCy's `.spacy` files, with annotations where the components put them."""

import zlib
from itertools import pairwise
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..doc.exchange import BOUNDARY, CONVENTION, SEPARATOR, UNITS, find_boundary, tokenize
from ..doc.pairs import PAIR_REBUTTALS, PAIR_REVIEWS, POINTS, UNLABELLED
from ..doc.relations import ARGUMENTS, SOURCES, TARGETS, read_links, read_units
from ..doc.spans import read_marks
from ..errors import ArgmineError
from .argument_text import ArgumentText, left_out
from .exchange import Exchange, Side

NAME = "arg_id"
_PAIR_GROUPS = {BOUNDARY, UNITS, POINTS, PAIR_REVIEWS, PAIR_REBUTTALS, UNLABELLED}
_ARGUMENT_GROUPS = {ARGUMENTS, SOURCES, TARGETS}


def read_docs(path: Path) -> list[Doc]:
    try:
        docs = DocBin(store_user_data=True).from_bytes(path.read_bytes())
        return list(docs.get_docs(spacy.blank("xx").vocab))
    except (ValueError, KeyError, TypeError, zlib.error) as error:
        raise ArgmineError(f"{path}: not a spaCy DocBin.") from error


def from_doc(doc: Doc, default_name: str) -> Exchange | ArgumentText:
    is_exchange = POINTS in doc.spans
    others = set(doc.spans) - (_PAIR_GROUPS if is_exchange else _ARGUMENT_GROUPS)
    lost = {f"spans of the group {key}": len(doc.spans[key]) for key in sorted(others)}
    lost["sets of token annotations"] = any(map(doc.has_annotation, ("TAG", "DEP", "ENT_IOB")))
    item = (exchange_from if is_exchange else argument_text_from)(doc, default_name)
    item.remarks.extend(left_out(lost))
    return item


def argument_text_from(doc: Doc, default_name: str) -> ArgumentText:
    units = read_units(doc)
    links = read_links(doc, units) if SOURCES in doc.spans else None
    return ArgumentText(str(doc.user_data.get(NAME, default_name)), doc.text, units, links)


def exchange_from(doc: Doc, default_name: str) -> Exchange:
    name, text = str(doc.user_data.get(NAME, default_name)), doc.text
    boundary = find_boundary(doc, text)
    ranges = (0, max(0, boundary.start - 1)), (boundary.end + 1, len(text))

    def within(key: str, side: int) -> list[tuple[int, int]]:
        start, end = ranges[side]
        return [(a - start, b - start) for a, b, *_ in read_marks(doc, key) if start <= a < end]

    review, rebuttal = (
        Side(text[slice(*ranges[i])], within(UNITS, i), within(POINTS, i), within(UNLABELLED, i))
        for i in range(2)
    )
    ends = zip(within(PAIR_REVIEWS, 0), within(PAIR_REBUTTALS, 1), strict=True)
    try:
        pairs = [(review.points.index(a), rebuttal.points.index(b)) for a, b in ends]
    except ValueError as error:
        raise ArgmineError(f"{name}: a pair's span is not among {POINTS}.") from error
    scores = [float(mark.kb_id or 1) for mark in read_marks(doc, PAIR_REVIEWS)]
    convention = doc.user_data.get(CONVENTION, "v2")
    return Exchange(
        name, review, rebuttal, pairs, convention, dict(zip(pairs, scores, strict=True))
    )


def to_doc(nlp: Language, item: Exchange | ArgumentText) -> Doc:
    """With `nlp`'s tokens, cut further wherever a span begins or ends inside one."""
    if isinstance(item, Exchange):
        shifts = ((item.review, 0), (item.rebuttal, len(item.review.text) + len(SEPARATOR)))
        cuts = {at + shift for s, shift in shifts for span in s.units + s.points for at in span}
        whole = item.review.text + SEPARATOR + item.rebuttal.text
    else:
        cuts, whole = {at for unit in item.units for at in unit[:2]}, item.text
    tokenizer, tokens = nlp.tokenizer, tokenize(nlp, whole)

    def cut_tokens(text: str) -> Doc:
        spaces = {token.idx + len(token) for token in tokens if token.whitespace_}
        edges = {0, len(text), *cuts, *spaces, *(token.idx for token in tokens)}
        words = [(a, b) for a, b in pairwise(sorted(edges)) if a not in spaces]
        return Doc(nlp.vocab, [text[a:b] for a, b in words], [b in spaces for _, b in words])

    nlp.tokenizer = cut_tokens
    try:
        doc = item.to_example(nlp).reference
    finally:
        nlp.tokenizer = tokenizer
    doc.user_data[NAME] = item.submission if isinstance(item, Exchange) else item.name
    return doc


def write_doc_bin(path: Path, items: list[Exchange] | list[ArgumentText], nlp: Language) -> None:
    DocBin(store_user_data=True, docs=(to_doc(nlp, item) for item in items)).to_disk(path)
