"""Why a point without a matching answer may still have been dealt with."""

import re

from ..corpus.thread import Part
from ..doc.phrases import bare
from .findings import UNANSWERED, UNCERTAIN, Finding

_SMALL = r"typo|grammat|grammar|spelling|minor|\bnit(?:s|pick\w*)?\b|editorial|small(?:er)? [cipt]"
_SMALL_HEADING = re.compile(rf"^.{{0,40}}(?:{_SMALL}).{{0,40}}$", re.IGNORECASE | re.MULTILINE)
_SMALL_POINT = re.compile(
    rf"{_SMALL}|->|→|rightarrow|=>|should (?:be|read)\b|instead of|\b(?:un|not )defined|\bfont"
    r"|caption|notation|wording|writing|written|presentation|\bmissing (?:ref|cit)"
    r"|^\W{0,3}(?:in |on )?(?:page|p|line|l|sec|section|eq|eqn|equation|fig|figure|table)\W{0,3}\d"
)
_SMALL_FIXES = re.compile(
    rf"{_SMALL}|proof-?read|polish|(?:writing|presentation|notation|formatting)\b"
    r"|all (?:of )?(?:the|your|these|other) (?:\w+ )?(?:changes|suggestions|corrections|errors)",
    re.IGNORECASE,
)
_OVERVIEW = re.compile(
    r"\b(?:see|c\.?f|refer to|detailed|listed|details?|described|explained|as)\W{1,3}"
    r"(?:\w+\W{1,3}){0,3}(?:below|above|questions|weaknesses|follows)\b"
    r"|(?::|for (?:example|instance),?|e\.g\.,?)$"
    r"|^(?:in (?:summary|conclusion|short|general)|overall|to (?:sum|conclude)|all in all)"
    r"|^note (?:for|to)\b|\b(?:my|the) (?:score|rating)\b"
)
_VAGUE = re.compile(r"\b(?:some|several|many|various|a few|a number of|a lot of|parts of)\b")
_VAGUE_WORDS = 25


def with_doubts(
    findings: list[Finding], review: list[Part], answers: list[Part], repeats: list[bool]
) -> list[Finding]:
    """`unanswered` becomes `uncertain` where a chair would not hold it against the authors.

    `repeats` says which points resemble an answered one.
    """
    fixed = any(_SMALL_FIXES.search(part.text) for part in answers)
    headings = [_SMALL_HEADING.search(part.text) for part in review]
    answered = any(not finding.is_open for finding in findings)
    doubted = []
    for finding, repeat in zip(findings, repeats, strict=True):
        if finding.status == UNANSWERED and (place := finding.point):
            text = bare(review[place.part].text[place.start : place.end])
            listed_as_small = (heading := headings[place.part]) and heading.start() <= place.start
            note = ""
            if fixed and (listed_as_small or _SMALL_POINT.search(text)):
                note = "The authors' remark on writing and small fixes may cover it."
            elif repeat:
                note = "It resembles a point that is answered."
            elif answered and _is_overview(text):
                note = "It seems to sum up other points."
            finding = finding._replace(status=UNCERTAIN, note=note) if note else finding
        doubted.append(finding)
    return doubted


def _is_overview(text: str) -> bool:
    vague = len(text.split()) < _VAGUE_WORDS and not re.search(r"[\d?]", text)
    return bool(_OVERVIEW.search(text) or (vague and _VAGUE.search(text)))
