"""Exchanges as users really bring them, and cases that the RR corpus never shows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from .exchange import Exchange, Side

_THANKS = (
    "We thank the reviewer for this comment.",
    "Thank you for your thoughtful review.",
    "We thank the reviewer for their time and valuable feedback.",
    "Thanks for raising this point.",
    "We appreciate the detailed comments.",
    "We sincerely thank you for the constructive suggestions!",
)


def hard_wrap(side: Side, width: int) -> Side:
    """Turn spaces into line breaks, so that lines fit `width` and offsets stay."""
    fill = re.compile(rf"(?=[^\n]{{{width + 1}}})([^\n]{{0,{width - 1}}}\S|\S+) |([^\n]+)")
    wrapped = fill.sub(lambda line: line[2] or line[1] + "\n", side.text)
    return replace(side, text=wrapped)


def vary(exchange: Exchange, others: Sequence[Exchange], random: Random) -> tuple[Exchange, bool]:
    """A random variant for training, and whether to give it as raw text."""
    draw = random.random()
    if draw < 0.08:
        exchange = mismatch(exchange, random.choice(others))
    elif draw < 0.2:
        exchange = _without_an_answer(exchange, random)
    if random.random() < 0.5:
        exchange = exchange.map_sides(_repair)
    if random.random() < 0.2:
        exchange = exchange.map_sides(_without_implied_breaks)
    if random.random() < 0.1:
        exchange = replace(exchange, rebuttal=_with_markdown(exchange.rebuttal, random))
    if random.random() < 0.07:
        exchange = exchange.map_sides(_without_blank_lines)
    raw = random.random() < 0.5
    if raw and random.random() < 0.35:
        width = random.choice((72, 80, 80, 100))
        exchange = exchange.map_sides(lambda side: hard_wrap(side, width))
    return exchange, raw


def mismatch(exchange: Exchange, other: Exchange) -> Exchange:
    """With another paper's rebuttal, which answers nothing."""
    if other.submission == exchange.submission:
        return exchange
    return replace(exchange, rebuttal=other.rebuttal, pairs=[])


def _without_an_answer(exchange: Exchange, random: Random) -> Exchange:
    """Delete one answer or leave only thanks. A quote of the review before it stays."""
    side = exchange.rebuttal
    if not side.points:
        return exchange
    index = random.randrange(len(side.points))
    start, end = side.points[index]
    left = random.choice(_THANKS) if random.random() < 0.4 else ""
    side = side.rewrite(
        lambda piece, at: left if at == start else "" if start < at < end else piece
    )
    points = [(0, 0) if i == index else point for i, point in enumerate(side.points)]
    return replace(exchange, rebuttal=replace(side, points=points))


def _repair(side: Side) -> Side:
    """Undo the corpus's mojibake and HTML entities, which users' text does not have."""
    from ftfy import fix_text

    return side.rewrite(
        lambda piece, _: (
            piece
            if piece.isspace() or (piece.isascii() and "&" not in piece)
            else fix_text(piece, uncurl_quotes=False)
        )
    )


def _without_implied_breaks(side: Side) -> Side:
    """Lose the single line breaks after lines that have no end punctuation."""
    return side.rewrite(
        lambda piece, at: " " if piece == "\n" and side.text[at - 1] not in ".?!" else piece
    )


def _without_blank_lines(side: Side) -> Side:
    """As copied from a browser."""
    return side.rewrite(lambda piece, _: re.sub(r"\n\s*\n", "\n", piece))


def _with_markdown(side: Side, random: Random) -> Side:
    """Decorate the lines between the answers, which are headings and quotes."""
    if not side.points:
        return side
    style = random.choice(("> {}", "**{}**", "### {}", "> **{}**"))
    starts = {
        start
        for start, _ in side.units[1:]
        if side.text[start - 1] == "\n"
        and start < side.points[-1][0]
        and not any(first <= start < end for first, end in side.points)
    }
    return side.rewrite(lambda piece, at: style.format(piece) if at in starts else piece)
