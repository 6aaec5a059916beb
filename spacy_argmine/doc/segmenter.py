"""Cut a review or a rebuttal into units: sentences, list items, headings, tables.

A point can start only where a unit does, so a doubtful cut is better made than missed.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .markers import opens_item
from .spans import Offsets, trim
from .wrapping import WRAP, plain_newlines, unwrap

# Never cut inside. The bounds keep an unclosed delimiter from swallowing the text.
_WHOLE = re.compile(
    r"""
      ```[^`]{1,3000}```
    | \$\$[^$]{1,1000}\$\$
    | \\\[(?:(?!\\\[|\n\s*\n).){1,1000}?\\\]
    | \\begin\{(?P<environment>\w{1,20}\*?)\}(?:(?!\\begin\{(?P=environment)).){1,3000}?
      \\end\{(?P=environment)\}
    | \$(?![\s\d])[^$\n]{1,200}(?<!\s)\$
    | ^[ \t]*\|[^\n]*(?:\n[ \t]*\|[^\n]*)*
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_CLOSERS = r"""(?:["”’')\]*_]|‚Äù){0,4}"""
_CANDIDATE = re.compile(rf"\n|(?P<stop>[.?!…:؟।]){_CLOSERS}(?:[^\S\n]+[”](?=\s))?[^\S\n]+(?=\S)")
_ABBREVIATION = re.compile(
    r"(?<![^\W\d])(?:(?i:e\.? ?g|i\.? ?e|c\.?f|vs?|viz|w\.?r\.?t|s\.t|a\.k\.a|resp|approx|incl|esp|"
    r"figs?|eqn?s?|equ|secs?|sect|tab|thm|alg|algo|lem|prop|def|refs?|app|appx|ch|vol|pp?|pg|"
    r"dr|prof|mrs?|ms|et)|[A-Z]\.[A-Z])$"
)
_BEFORE_NUMBER_ONLY = re.compile(r"\b(?:al|no|nos|etc|max|min|avg)$", re.IGNORECASE)
_INITIAL = re.compile(r"(?:[,.]|\band|^)\s[A-Z]$")
_QUOTE_END = re.compile(r"[\"”ù\]*]\s?$")


class Unit(NamedTuple):
    start: int
    end: int
    text: str  # white space folded
    breaks: int  # line breaks before it
    wrapped: bool  # it starts a line, but the line before was full
    indented: bool


def segment(text: str, given: Sequence[Offsets] = ()) -> list[Unit]:
    """The units of one side: the `given` ones with their layout, or else cut by rule."""
    text = plain_newlines(text)
    if not given:
        text = unwrap(text)
        cuts = [0, *_cuts(text), len(text)]
        given = [unit for cut in pairwise(cuts) if (unit := trim(text, *cut))[0] < unit[1]]
    units: list[Unit] = []
    for start, end in given:
        gap = text[units[-1].end : start] if units else "\n\n"
        indented = "\n" in gap and not gap.endswith("\n")
        folded = " ".join(text[start:end].split())
        units.append(Unit(start, end, folded, gap.count("\n"), WRAP in gap, indented))
    return units


def cut_further(text: str, units: list[Unit], cuts: list[int]) -> list[Unit]:
    """The units, also cut at those of the ordered `cuts` that fall inside one."""
    parts = []
    for unit in units:
        inside = cuts[bisect_right(cuts, unit.start) : bisect_left(cuts, unit.end)]
        layout = unit[3:]
        for cut in pairwise([unit.start, *inside, unit.end]):
            start, end = trim(text, *cut)
            if start < end:
                parts.append(Unit(start, end, " ".join(text[start:end].split()), *layout))
                layout = (0, False, False)
    return parts


def _cuts(text: str) -> Iterator[int]:
    masked = _WHOLE.sub(lambda whole: "X" * len(whole[0]), text)
    for candidate in _CANDIDATE.finditer(masked):
        if candidate[0] == "\n" or _ends_sentence(masked, candidate):
            yield candidate.end()


def _ends_sentence(text: str, candidate: re.Match[str]) -> bool:
    before = text[max(0, candidate.start() - 12) : candidate.start()]
    first = text[candidate.end()]
    if candidate["stop"] == ":":
        return opens_item(text, candidate.end()) or bool(_QUOTE_END.search(before))
    if candidate["stop"] != ".":
        return not (first.islower() and candidate[0][1] in ")\"”'’")
    if candidate[0][1].isspace():
        if _ABBREVIATION.search(before) or _INITIAL.search(before):
            return False
        if _BEFORE_NUMBER_ONLY.search(before):
            return first.isupper() or first in "-*>"
    if first.islower() and not opens_item(text, candidate.end()):
        # Some reviewers write without capitals; an unknown abbreviation is short.
        return before[-5:].isalpha() or before[-1:].isdigit()
    return first not in ",;"
