"""What opens a list item, a heading or a quote in reviews and rebuttals."""

import re

BULLET = re.compile(r"[-–—+*]{1,2}(?=\s)|[-+*](?=[A-Za-z\"“(])|[•◦▪●·‣]|‚Ä¢")

# "3.", "(b)", "2.1)", "Q4:", "[W2]", "Weakness 3:", and "W1" or "**Q2**" without punctuation.
ENUMERATOR = re.compile(
    r"""[(\[]?(?:
        (?P<kind>(?i:[qawcrp]|ans(?:wer)?|question|weakness|comment|concern|point|re(?:ply|sponse)?))?
        (?(kind)[ .#-]{0,2}) (?P<number>\d{1,2}) (?:[.-]\d{1,2}){0,2} [a-z]?
        (?(kind) \b[.:)\]]{0,2} | (?:[.:](?!\d)[)\]]?|[)\]/]) )
      | (?P<letter>[a-hA-H]|[ivx]{1,4}) (?:[)\]]|\.(?=\s|$))
    )""",
    re.VERBOSE,
)

# Markdown and mail decoration before a line's own first word or enumerator.
DECORATION = re.compile(r"(?:[\s>#*_=+~`•◦▪●·‣–—-]|&gt;|‚Ä¢)*")

_OPENER = re.compile(r">|&gt;|#{1,6}\s|\*\*|[=_-]{2}|\||```|[QA]\s?:")


def opens_item(text: str, position: int = 0) -> bool:
    """Whether a list item, heading, quote or table row starts at `position`."""
    return any(pattern.match(text, position) for pattern in (BULLET, ENUMERATOR, _OPENER))
