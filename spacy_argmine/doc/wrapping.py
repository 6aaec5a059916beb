"""Tell the line breaks that an author meant from those that only wrap a line."""

import re
from itertools import pairwise
from statistics import median

from .markers import opens_item

# Stands for a break after a full line: wrapping explains it, but it may have been meant too.
WRAP = "\v"

_NARROWEST, _WIDEST = 30, 160
_OTHER_BREAKS = re.compile("[\r\v\f\x85\u2028\u2029]")
_ENDS_SENTENCE = re.compile(r"[.?!:;。？！][\"”’')\]*]*$")
_AWAITS_NUMBER = re.compile(
    r"\b(?:fig(?:ure)?|tab(?:le)?|sec(?:tion)?|eqn?|equation|theorem|lemma|page|line|"
    r"algorithm|appendix|in|of|to|and|the|by|from|with)s?\.?$",
    re.IGNORECASE,
)


def plain_newlines(text: str) -> str:
    """The text with every line end as LF, at unchanged offsets."""
    return _OTHER_BREAKS.sub("\n", text.replace("\r\n", " \n")).replace("\ufeff", " ")


def unwrap(text: str) -> str:
    """Replace each LF that only wraps a line by `WRAP`. Offsets do not change."""
    raw_lines = text.split("\n")
    lines = [line.rstrip() for line in raw_lines]
    width = _wrap_width(lines)
    ends = [WRAP if _continues(line, after, width) else "\n" for line, after in pairwise(lines)]
    return "".join(line + end for line, end in zip(raw_lines, [*ends, ""], strict=True))


def _breaks_sentence(line: str, after: str) -> bool:
    after = after.lstrip("> \t" if line.startswith(">") else " \t")
    return (
        len(line) >= _NARROWEST
        and after[:1].islower()
        and not _ENDS_SENTENCE.search(line[-8:])
        and not opens_item(after)
    )


def _wrap_width(lines: list[str]) -> int | None:
    broken = [len(line) for line, after in pairwise(lines) if _breaks_sentence(line, after)]
    if not broken or (usual := median(broken)) > _WIDEST:
        return None
    lengths = [len(line) for line in lines]
    fitting = [length for length in lengths if length <= usual + 20]
    # An odd long table row or address is allowed; more long lines mean that nothing was wrapped.
    too_long = len(lengths) - len(fitting)
    return max(fitting) if too_long * 3 < len(broken) else None


def _continues(line: str, after: str, width: int | None) -> bool:
    if not line or not after:
        return False
    if _breaks_sentence(line, after):
        return True
    if width is None or len(line) + 1 + len(after.split(maxsplit=1)[0]) <= width:
        return False
    after = after.lstrip()
    if opens_item(after):
        return after[0] in "(0123456789" and bool(_AWAITS_NUMBER.search(line[-12:]))
    return True
