"""One Doc for a review and its rebuttal, and the way back from that Doc to the two sides."""

import re
from collections.abc import Sequence
from itertools import pairwise

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..errors import ArgmineError
from .spans import Mark, Offsets, read_marks, trim, write_marks

MARKER = "--- rebuttal ---"
SEPARATOR = f"\n{MARKER}\n"
BOUNDARY = "arg_boundary"
UNITS = "arg_units"
# Key in `doc.user_data` under which a corpus reader names the corpus's annotation convention.
CONVENTION = "arg_convention"
CONVENTIONS = ("v2", "v1")

_LINE = re.compile(r"[^\r\n]+")
# spaCy's tokenizer is quadratic in a run without white space, so it gets a long one in pieces.
_LONG_RUN = re.compile(r"(?<!\S)\S{300,}")
_RUN_PIECE = 60
_REBUTTAL_HEADING = re.compile(r"[\W_]*rebuttal[\W_]*", re.IGNORECASE)


def make_doc(nlp: Language, review: str | Sequence[str], rebuttal: str | Sequence[str]) -> Doc:
    """Make the Doc that `pair_extractor` reads.

    A side is a string, or a list of ready units (sentences), which are not split again.
    """
    return assemble(nlp, *join_units(review, "review"), *join_units(rebuttal, "rebuttal"))


def join_units(side: str | Sequence[str], name: str) -> tuple[str, list[Offsets]]:
    """A side's text and the offsets of its ready units, blank ones left out."""
    if isinstance(side, str):
        return side, []
    if not isinstance(side, Sequence) or not all(isinstance(unit, str) for unit in side):
        raise ArgmineError(f"The {name} must be a string or a list of strings.")
    pieces: list[str] = []
    units = []
    length = 0
    for unit in filter(None, side):
        touches = pieces and not pieces[-1][-1].isspace() and not unit[0].isspace()
        piece = f" {unit}" if touches else unit
        start, end = trim(piece, 0, len(piece))
        if start < end:
            units.append((length + start, length + end))
        pieces.append(piece)
        length += len(piece)
    return "".join(pieces), units


def check_length(nlp: Language, length: int) -> None:
    if length > nlp.max_length:
        raise ArgmineError(f"The text has {length:,} characters; the limit is {nlp.max_length:,}.")


def tokenize(nlp: Language, text: str) -> Doc:
    check_length(nlp, len(text))
    if not isinstance(nlp.tokenizer, Tokenizer):
        return nlp.make_doc(text)
    # spaCy caches only the first 10,000 chunks that it meets, which a few dozen reviews fill.
    if nlp.tokenizer.max_cache_size == 10_000:
        nlp.tokenizer.max_cache_size = 200_000
    cuts = [at for run in _LONG_RUN.finditer(text) for at in range(*run.span(), _RUN_PIECE)[1:]]
    if not cuts:
        return nlp.make_doc(text)
    pieces = [nlp.make_doc(text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
    return Doc.from_docs(pieces, ensure_whitespace=False)


def assemble(
    nlp: Language,
    review: str,
    review_units: Sequence[Offsets],
    rebuttal: str,
    rebuttal_units: Sequence[Offsets],
) -> Doc:
    doc = tokenize(nlp, review + SEPARATOR + rebuttal)
    shift = len(review) + len(SEPARATOR)
    write_marks(doc, BOUNDARY, [Mark(len(review) + 1, shift - 1)])
    units = [Mark(*unit) for unit in review_units]
    units += [Mark(start + shift, end + shift) for start, end in rebuttal_units]
    if units:
        write_marks(doc, UNITS, units)
    return doc


def rebuttal_headings(text: str) -> list[re.Match[str]]:
    """The lines that could divide the sides. The exact marker wins over other forms."""
    headings = [line for line in _LINE.finditer(text) if _REBUTTAL_HEADING.fullmatch(line[0])]
    return [line for line in headings if line[0].strip() == MARKER] or headings


def find_boundary(doc: Doc, text: str) -> Mark:
    """The line between the sides. `text` is `doc.text`, which is slow to build twice."""
    if stored := read_marks(doc, BOUNDARY):
        return stored[0]
    found = rebuttal_headings(text)
    if len(found) != 1:
        raise ArgmineError(
            f"Cannot tell where the rebuttal starts: {len(found) or 'no'} lines hold only the word "
            f"'rebuttal'. Put one line '{MARKER}' between the review and the rebuttal, "
            "or call nlp(spacy_argmine.make_doc(nlp, review, rebuttal))."
        )
    return Mark(*trim(text, *found[0].span()))
