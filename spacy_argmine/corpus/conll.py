"""The translated essays: a token and its tag on each line, and a paragraph in each block.

`essays-xling` has tags such as `B-Claim`. `essays-pt` numbers its tokens and adds links:
`B-Premise:5:Support` points at the unit that starts with token 5, and `B-Claim:For` is a stance.
We write a target in another paragraph as `2.5`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..doc.exchange import MARKER
from ..doc.paragraphs import outline
from ..doc.relations import Link
from ..doc.spans import Mark
from ..errors import ArgmineError
from .argument_text import ArgumentText, link_label
from .files import at, blocks, write_text

_TAG = re.compile(r"O|([BI])-([^:\s]+)(?::([\d.]+))?(?::(\w+))?", re.IGNORECASE)
_QUOTES = {"``": '"', "''": '"'}
_NEW_TEXT = re.compile(r"# ?newdoc(?: id ?= ?(.*))?")
_WORD = re.compile(rf"{MARKER}|\w+|[^\w\s]")
_NO_LABEL = "Statement"
_TITLE_TOKENS = 22


class _Token(NamedTuple):
    word: str
    opens: bool
    label: str | None
    target: str | None
    relation: str | None


def read_conll(path: Path) -> list[ArgumentText]:
    """`# newdoc id = NAME` opens a text. In a file without such lines, a title does: a short
    block without units."""
    names: dict[int, str] = {}
    paragraphs: list[list[_Token]] = []
    for block in blocks(path):
        if found := _NEW_TEXT.fullmatch(block[0][1].strip()):
            names[len(paragraphs)] = found[1] or ""
        lines = block[bool(found) :]
        paragraphs.append([_token(line, place) for place, line in lines])
    if not names and all(token.word.endswith("_de") for tokens in paragraphs for token in tokens):
        paragraphs = [[t._replace(word=t.word[:-3]) for t in tokens] for tokens in paragraphs]
    has_links = any(token.relation for tokens in paragraphs for token in tokens)
    essays: list[tuple[str, list[list[_Token]]]] = []
    for index, tokens in enumerate(paragraphs):
        if not essays or (index in names if names else _is_title(tokens) and essays[-1][1][1:]):
            essays.append((names.get(index) or f"{path.name}:{len(essays) + 1}", []))
        essays[-1][1].append(tokens)
    with at(path):
        return [_essay(name, essay, has_links) for name, essay in essays]


def write_conll(path: Path, texts: Iterable[ArgumentText]) -> None:
    write_text(path, "".join(line + "\n" for text in texts for line in _lines(text)))


def _lines(text: ArgumentText) -> Iterator[str]:
    """Of units that overlap the first is kept, and of a unit's links the first."""
    owners: dict[int, int] = {}
    for index, unit in enumerate(text.units):
        if unit.start not in owners:
            owners |= dict.fromkeys(range(unit.start, unit.end), index)
    breaks = {at for at, _ in outline(text.text).paragraphs if owners.get(at - 1) is None}
    marker = re.search(f"(?m)^({MARKER})$\\s*", text.text)
    breaks |= set(marker.span()) if marker else set()  # the dividing line stays a line
    cuts = sorted({0, len(text.text), *(at for unit in text.units for at in unit[:2])})
    words = [word for cut in pairwise(cuts) for word in _WORD.finditer(text.text, *cut)]
    places: dict[
        int, tuple[int, int]
    ] = {}  # the paragraph and the number of each word, by its offset
    paragraph = number = 0
    for word in words:
        opens = word.start() in breaks or not places
        paragraph, number = paragraph + opens, 1 if opens else number + 1
        places[word.start()] = paragraph, number
    links = {link.source: link for link in reversed(text.links or ())}
    yield f"# newdoc id = {' '.join(text.name.split())}"
    for word in words:
        paragraph, number = places[word.start()]
        tag = "O"
        if (owner := owners.get(word.start())) is not None:
            unit = text.units[owner]
            label = re.sub(r"[:\s]", "_", unit.label) or _NO_LABEL
            tag = f"{'B' if word.start() == unit.start else 'I'}-{label}"
            if (link := links.get(owner)) and owners[text.units[link.target].start] == link.target:
                there, first = places[text.units[link.target].start]
                tag += f":{f'{there}.' * (there != paragraph)}{first}:{link.label.capitalize()}"
        yield "\n" * (number == 1 < paragraph) + f"{number}\t{word[0]}\t{tag}"
    yield ""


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
    opened = {}
    for paragraph, tokens in enumerate(paragraphs, 1):
        for number, token in enumerate(tokens, 1):
            text += " " if number > 1 else "\n\n" if text else ""
            start = len(text)
            text += _QUOTES.get(token.word, token.word)
            if token.label and (
                token.opens or number == 1 or tokens[number - 2].label != token.label
            ):
                opened[f"{paragraph}.{number}"] = len(units), token
                units.append(Mark(start, len(text), token.label * (token.label != _NO_LABEL)))
            elif token.label:
                units[-1] = units[-1]._replace(end=len(text))
    for first, (index, token) in opened.items():
        if token.relation and token.target is None:
            stances.append((index, token.relation))
        elif token.relation and token.target:
            target = (
                token.target if "." in token.target else f"{first.split('.')[0]}.{token.target}"
            )
            if target not in opened:
                raise ArgmineError(f"in text {name}, no unit starts at token {token.target}.")
            if target != first:
                links.append(Link(index, opened[target][0], token.relation))
    essay = ArgumentText(name, text, units, None)
    return replace(essay, links=links).with_stances(stances) if has_links else essay
