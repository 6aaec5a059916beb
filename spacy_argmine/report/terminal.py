"""Results for the terminal. Users' text goes in as `Text`, so that it is never read as markup."""

import re
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text
from spacy.tokens import Doc, Span

from ..doc.pairs import REVIEW

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """On one line, and without characters that would drive the terminal."""
    return _CONTROL.sub("\ufffd", " ".join(text.split()))


def pairs_table(doc: Doc) -> Table:
    """Each review point beside its answers, then the answers that belong to no point."""
    table = Table(box=box.SQUARE, show_lines=True, expand=True, caption_justify="left")
    table.add_column("#", justify="right")
    table.add_column("Review point", ratio=1, overflow="fold")
    table.add_column("Answer (score)", ratio=1, overflow="fold")
    points: list[Span] = doc._.arg_points
    pairs = doc._.arg_pairs
    reviews = [point for point in points if point.label_ == REVIEW]
    for number, point in enumerate(reviews, 1):
        answers = [
            Text.assemble(plain(pair.rebuttal.text), (f" ({pair.score:.2f})", "dim"))
            for pair in pairs
            if pair.review.start == point.start
        ]
        answer = Text("\n\n").join(answers) if answers else Text("UNANSWERED", "bold red")
        table.add_row(str(number), Text(plain(point.text)), answer)
    paired = {span.start for pair in pairs for span in pair[:2]}
    for point in points:
        if point.label_ != REVIEW and point.start not in paired:
            table.add_row("", Text("(no point found)", "dim"), Text(plain(point.text)))
    answered = sum(point.start in paired for point in reviews)
    table.caption = f"Review points: {len(reviews)}. Answered: {answered}."
    return table


def score_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(title=Text(title), box=box.SIMPLE, title_justify="left", min_width=60)
    for index, name in enumerate(header):
        table.add_column(name, justify="right" if index else "left")
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def pair_scores_table(title: str, scores: dict[str, float]) -> Table:
    names = {
        "Arguments": "arg_points",
        "  in reviews": "arg_review",
        "  in rebuttals": "arg_rebuttal",
        "Pairs": "arg_pairs",
        "  one-to-one": "arg_pairs_one_to_one",
        "  one-to-many": "arg_pairs_one_to_many",
    }
    return prf_table(title, names, scores)


def prf_table(title: str, names: dict[str, str], scores: dict[str, float]) -> Table:
    """A row of percentages for each name, from the scores `<prefix>_p`, `_r` and `_f`."""
    rows = [
        [
            name,
            *(f"{100 * scores[k]:.1f}" if (k := f"{prefix}_{m}") in scores else "" for m in "prf"),
        ]
        for name, prefix in names.items()
    ]
    return score_table(title, ["", "P", "R", "F1"], rows)
