"""Results for the terminal. Users' text goes in as `Text`, so that it is never read as markup."""

import re

from rich import box
from rich.table import Table
from rich.text import Text
from rich.tree import Tree
from spacy.tokens import Doc, Span

from ..doc.pairs import REVIEW
from ..doc.relations import ATTACK, read_links, read_units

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


def argument_tree(name: str, doc: Doc) -> Tree:
    """Each unit under the one that it supports or attacks."""
    units = read_units(doc)
    links = {link.source: link for link in read_links(doc, units)}
    text = doc.text
    root = Tree(Text(plain(name), "bold"))
    nodes = []
    for index, unit in enumerate(units):
        line = Text.assemble((f"{unit.label}: ", "bold"), plain(text[unit.start : unit.end]))
        if link := links.get(index):
            colour = "red" if link.label == ATTACK else "green"
            line = Text.assemble((f"{link.label}s ({link.score:.2f}) ", colour), line)
        nodes.append(Tree(line))
    for index, node in enumerate(nodes):
        (nodes[links[index].target] if index in links else root).children.append(node)
    if not nodes:
        root.add(Text("No arguments found."))
    return root
