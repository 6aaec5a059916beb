"""Each sentence's layout: line breaks, list markers, punctuation, its first and last words."""

import math
import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from spacy.lang.lex_attrs import word_shape

from ..doc.markers import BULLET, DECORATION, ENUMERATOR
from ..doc.segmenter import Unit
from ..nn.pair_member import LAYOUT_BUCKETS

LAYOUT_WIDTH = 37
LAYOUT_SLOTS = 7
_LONGEST_USUAL_SIDE = 100  # training has too few longer ones to learn what their length means
_WORD = re.compile(r"[a-z]+|\d+")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
# "Weaknesses:", "**Response to Q2**", "[W1]".
_NAMED_ITEM = re.compile(
    r"[\W_]{0,9}(?:(?:re|response|reply|answer|regarding|for|about|on|to|the)s?\W{1,3}){0,3}"
    r"(?:(?P<weakness>weakness(?:es)?|w(?=\W{0,2}\d))|questions?|q(?=\W{0,2}\d))"
    r"(?:\W{0,2}(?P<number>[1-9]\d?)\b|[\W_]*$)",
    re.IGNORECASE,
)
_OPENING_QUOTES = ('"', "“", "‘", "'", "``", "‚Äú")
_CLOSING_QUOTES = ('"', "”", "’", "'", "Äù")


class _Opening(NamedTuple):
    decoration: str
    bullet: bool
    kind: str  # of the enumerator: "question", "answer", "number", "letter" or none
    number: int
    body: str


@lru_cache(maxsize=8192)
def _opening(text: str) -> _Opening:
    undecorated = DECORATION.sub("", text, count=1)
    decoration = text.removesuffix(undecorated)
    bullet = bool(BULLET.match(text)) and not text.startswith("**")
    if not (found := ENUMERATOR.match(undecorated)):
        return _Opening(decoration, bullet, "", 0, undecorated)
    body = DECORATION.sub("", undecorated[found.end() :], count=1)
    if letter := (found["letter"] or "").lower():
        number = _ROMAN.index(letter) + 1 if letter in _ROMAN else ord(letter[0]) - ord("a") + 1
        return _Opening(decoration, bullet, "letter", number, body)
    kind = "number" if not found["kind"] else "answer" if found["kind"][0] in "aArR" else "question"
    return _Opening(decoration, bullet, kind, int(found["number"]), body)


def item_numbers(units: list[Unit]) -> list[tuple[int, int, int, int]]:
    """For each unit: the number of the item that it stands in, whether that number is written,
    whether it was given on the unit's own line, and the item's list.

    Where no number is written, bullets are counted, or else the lines under a list's heading.
    The list is 1 for weaknesses, 2 for questions, and 0 if it is not known.
    """
    number = written = own_line = counted = bullets = section = listing = 0
    numbers = []
    for unit in units:
        opening = _opening(unit.text)
        named = _NAMED_ITEM.match(unit.text) if unit.breaks else None
        if named and not named["number"]:
            section = listing = 1 if named["weakness"] else 2
            number = written = own_line = counted = bullets = 0
        elif named:
            number, written, own_line = int(named["number"]), 1, 1
            listing = 1 if named["weakness"] else 2
        elif opening.number:
            number, written, own_line = opening.number, 1, 1
            listing = listing if opening.kind == "answer" else section
        elif opening.bullet and not written:
            bullets += not (unit.indented and bullets)
            number, own_line = bullets, 1
        elif unit.breaks:
            own_line = 0
            if len(unit.text) < 30 and not unit.text.endswith((".", "?")):
                bullets = 0  # a heading starts a new list
            elif section and not written and not bullets:
                counted += 1
                number, own_line = counted, 1
        numbers.append((number, written, own_line, listing))
    return numbers


def layout_features(
    units: list[Unit], *, side: int, v1: bool
) -> tuple[list[list[float]], list[list[int]]]:
    """`LAYOUT_WIDTH` numbers and `LAYOUT_SLOTS` hashed ids for each unit."""
    if not units:
        return [], []
    breaks = [unit.breaks for unit in units] + [2]
    line_share = sum(map(bool, breaks)) / len(breaks)
    blank_share = sum(count > 1 for count in breaks) / len(breaks)
    wrapped = any(unit.wrapped for unit in units)
    values, ids = [], []
    previous_number = 0
    in_quote = False
    for index, unit in enumerate(units):
        decoration, bullet, kind, number, body = _opening(unit.text)
        ending = unit.text.rstrip("*_ ")
        words = _WORD.findall(body.lower()) or [""]
        in_quote = in_quote and not unit.breaks
        row = [
            *(breaks[index] > count for count in range(3)),
            *(breaks[index + 1] > count for count in range(2)),
            unit.wrapped,
            unit.indented,
            wrapped,
            line_share,
            blank_share,
            bullet,
            bool(number),
            kind == "question",
            kind == "answer",
            number == 1,
            number == previous_number + 1,
            bool(number) and number == previous_number,
            not body,
            ">" in decoration or "&gt;" in decoration,
            decoration.startswith(("#", "**", "==", "__")),
            body.startswith(_OPENING_QUOTES),
            ending.rstrip(".:").endswith(_CLOSING_QUOTES),
            in_quote,
            ending.endswith("."),
            ending.endswith("?"),
            ending.endswith(":"),
            ending[-1:].isalnum(),
            body[:1].islower(),
            body.isupper(),
            math.log(len(words)) / 2 - 1,
            len(words) < 4,
            index / len(units),
            index == 0,
            index == len(units) - 1,
            math.log(min(len(units), _LONGEST_USUAL_SIDE)) - 3,
            side,
            v1,
        ]
        values.append(row)
        names = (
            words[0],
            " ".join(words[:2]),
            words[-1],
            word_shape(unit.text.split(maxsplit=1)[0][:8]) if unit.text else "",
            decoration[:3] + kind,
            word_shape(ending[-2:]),
            word_shape(body[:3]),
        )
        ids.append([crc32(name.encode(), slot) % LAYOUT_BUCKETS for slot, name in enumerate(names)])
        previous_number = number or previous_number
        in_quote = in_quote or ">" in decoration or "&gt;" in decoration
    return values, ids
