"""Which parts of a review can hold a point: no summary, praise, "See weaknesses" or later edit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..doc.markers import BULLET, DECORATION, ENUMERATOR
from ..doc.phrases import EDIT, NOTHING, POINTER, bare, is_citation
from ..doc.segmenter import Unit

_CONTEXT = re.compile(
    r"(?:(?:paper|brief|short|main|key|major|overall|the|some|list of) )*"
    r"(?:summary(?: of(?: the)? (?:paper|contributions?|work|submission|strengths))?"
    r"(?: and contributions)?"
    r"|strengths?|pros|strong (?:points|aspects)|positives?(?: points| aspects)?"
    r"|contributions?|overview|reasons to accept|advantages|paper topic and main contributions"
    r"|what is this paper about.*)"
)
_CRITICAL = re.compile(
    r"(?:\w+ ){0,3}(?:weak\w*|cons|questions?|concerns?|comments?|limitations?"
    r"|negatives?|issues?|typos?|suggestions?|minor|major|remarks?|changes|clarity|evaluation"
    r"|assessment|review|details|feedback|reject|quality|originality|significance|improvements?"
    r"|nits|nitpicks|recommendation)(?: \w+){0,4}"
)
_RULE = re.compile(r"[-=_#*~ ]+")


class Role(NamedTuple):
    """Of one unit of a review."""

    can_be_point: bool
    opens_item: bool  # a list item under a heading such as "Weaknesses"
    critical: bool  # under such a heading


def is_context(name: str) -> bool:
    """Whether a field or a heading with this name describes or praises the paper."""
    return bool(_CONTEXT.fullmatch(" ".join(re.findall(r"[a-z]+", name.lower()))))


def review_roles(units: list[Unit], fields: list[int]) -> list[Role]:
    """`fields` has the number of each unit's field: a heading's or an edit's reach ends there."""
    roles = []
    section, first_line = "", 0
    for index, line in enumerate(units_by_line(units)):
        text = " ".join(units[i].text for i in line)
        if not index or fields[line[0]] != fields[line[0] - 1]:
            section, first_line = "", index
        words = bare(text)
        label = " ".join(re.findall(r"[a-z]+", words.partition(":")[0]))
        heading = len(words) < 60 and not words.partition(":")[2].strip(" =#_-")
        listed = _is_listed(text)
        if EDIT.match(words):
            # An edit above the review is one paragraph; below it, it runs to the field's end.
            section = "edit above" if index <= first_line + 1 else "edit"
        elif section == "edit above" and units[line[0]].breaks > 1:
            section = ""
        if not section.startswith("edit") and (heading or (":" in words[:40] and not listed)):
            if is_context(label) and not (section == "critical" and not heading):
                section = "context"
            elif _CRITICAL.fullmatch(label):
                section = (
                    "mixed" if re.search("strength|pros|review|summary", label) else "critical"
                )
        title = heading and (words.endswith(":") or _CRITICAL.fullmatch(label)) and len(label) < 45
        empty = (
            not words
            or (title and "?" not in words and not (listed and len(label.split()) > 3))
            or _RULE.fullmatch(text)
            or is_citation(text)
            or (len(words) < 200 and all(_is_filler(units[i].text) for i in line))
        )
        praise = section != "critical" and text.startswith(("+ ", "(+)", "[+]"))
        possible = not empty and not praise and section in ("", "mixed", "critical")
        critical = possible and section == "critical"
        roles += [Role(possible, critical and listed and i == line[0], critical) for i in line]
    return roles


def _is_filler(sentence: str) -> bool:
    words = bare(sentence)
    return not words or bool(POINTER.fullmatch(words) or NOTHING.fullmatch(words))


def _is_listed(line: str) -> bool:
    bullet = BULLET.match(line) and not line.startswith("**")
    return bool(bullet or ENUMERATOR.match(DECORATION.sub("", line, count=1)))


def units_by_line(units: list[Unit]) -> Iterator[range]:
    """The indices of each line's units."""
    starts = [index for index, unit in enumerate(units) if unit.breaks or not index]
    return map(range, starts, [*starts[1:], len(units)])
