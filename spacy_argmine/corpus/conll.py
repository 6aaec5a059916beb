"""The translated essays: a token and its tag on each line, and a paragraph in each block.

`essays-xling` has tags such as `B-Claim`. `essays-pt` numbers its tokens and adds links:
`B-Premise:5:Support` points at the unit that starts with token 5, and `B-Claim:For` is a stance.
"""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..doc.relations import Link
from ..doc.spans import Mark
from ..errors import ArgmineError
from .argument_text import ArgumentText
from .brat import link_label
from .files import at, blocks

_TAG = re.compile(r"O|([BI])-([^:\s]+)(?::(\d+))?(?::(\w+))?", re.IGNORECASE)
_QUOTES = {"``": '"', "''": '"'}
_TITLE_TOKENS = 22


class _Token(NamedTuple):
    word: str
    opens: bool
    label: str | None
    target: str | None
    relation: str | None


def read_conll(path: Path) -> list[ArgumentText]:
    """The files mark no essays: a short block without units is taken for a title and opens one."""
    paragraphs = [[_token(line, place) for place, line in block] for block in blocks(path)]
    if all(token.word.endswith("_de") for tokens in paragraphs for token in tokens):
        paragraphs = [[t._replace(word=t.word[:-3]) for t in tokens] for tokens in paragraphs]
    has_links = any(token.relation for tokens in paragraphs for token in tokens)
    essays: list[list[list[_Token]]] = []
    for tokens in paragraphs:
        if not essays or (_is_title(tokens) and len(essays[-1]) > 1):
            essays.append([])
        essays[-1].append(tokens)
    with at(path):
        return [_essay(f"{path.name}:{n}", essay, has_links) for n, essay in enumerate(essays, 1)]


def _token(line: str, place: str) -> _Token:
    fields = line.strip().split("\t")
    with at(place):
        if len(fields) not in (2, 3) or not (tag := _TAG.fullmatch(fields[-1])):
            raise ArgmineError("expected a token, a tab, and a tag such as O, B-Claim or I-Claim.")
        relation = tag[4] and link_label(tag[4])
    return _Token(fields[-2], tag[1] in ("B", "b"), tag[2], tag[3], relation)


def _is_title(tokens: list[_Token]) -> bool:
    return not any(token.label for token in tokens) and (
        len(tokens) < _TITLE_TOKENS or tokens[-1].word != "."
    )


def _essay(name: str, paragraphs: list[list[_Token]], has_links: bool) -> ArgumentText:
    text = ""
    units: list[Mark] = []
    links, stances = [], []
    for tokens in paragraphs:
        opened = {}
        for number, token in enumerate(tokens, 1):
            text += " " if number > 1 else "\n\n" if text else ""
            start = len(text)
            text += _QUOTES.get(token.word, token.word)
            if token.label and (
                token.opens or number == 1 or tokens[number - 2].label != token.label
            ):
                opened[str(number)] = len(units), token
                units.append(Mark(start, len(text), token.label))
            elif token.label:
                units[-1] = units[-1]._replace(end=len(text))
        for first, (index, token) in opened.items():
            if token.relation and token.target is None:
                stances.append((index, token.relation))
            elif token.relation and token.target and token.target != first:
                if token.target not in opened:
                    raise ArgmineError(f"in text {name}, no unit starts at token {token.target}.")
                links.append(Link(index, opened[token.target][0], token.relation))
    essay = ArgumentText(name, text, units, None)
    return replace(essay, links=links).with_stances(stances) if has_links else essay
