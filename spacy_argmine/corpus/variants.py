"""Exchanges as users really bring them, and cases that the RR corpus never shows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ..doc.markers import DECORATION, ENUMERATOR
from ..doc.segmenter import segment
from .exchange import Exchange, Side
from .quote_labels import without_quotes

_THANKS = (
    "We thank the reviewer for this comment.",
    "Thank you for your thoughtful review.",
    "We thank the reviewer for their time and valuable feedback.",
    "Thanks for raising this point.",
    "We appreciate the detailed comments.",
    "We sincerely thank you for the constructive suggestions!",
)
_FIELD_TITLE = re.compile(r"^(?:Summary|Strengths|Weaknesses|Questions):\n", re.MULTILINE)
_MARKDOWN = re.compile(r"^[ \t]*(?:[>#]+|[-*+](?= )) *|\*{2,3}", re.MULTILINE)


def hard_wrap(side: Side, width: int) -> Side:
    """Turn spaces into line breaks, so that lines fit `width` and offsets stay."""
    fill = re.compile(rf"(?=[^\n]{{{width + 1}}})([^\n]{{0,{width - 1}}}\S|\S+) |([^\n]+)")
    wrapped = fill.sub(lambda line: line[2] or line[1] + "\n", side.text)
    return replace(side, text=wrapped)


def vary(exchange: Exchange, others: Sequence[Exchange], random: Random) -> tuple[Exchange, bool]:
    """A random variant for training, and whether to give it as raw text."""
    if exchange.is_partial:
        return _vary_quoted(exchange, others, random), True
    draw = random.random()
    if draw < 0.07:
        exchange = mismatch(exchange, _look_alike(exchange, random.choices(others, k=5)))
    elif draw < 0.19:
        exchange = _without_an_answer(exchange, random)
    if random.random() < (0.5 if draw < 0.07 else 0.07):
        exchange = _as_short_lists(exchange, random)
    if random.random() < 0.5:
        exchange = exchange.map_sides(_repair)
    if random.random() < 0.2:
        exchange = exchange.map_sides(_without_implied_breaks)
    if random.random() < 0.1:
        exchange = replace(exchange, rebuttal=_with_markdown(exchange.rebuttal, random))
    if random.random() < 0.07:
        exchange = exchange.map_sides(_without_blank_lines)
    elif random.random() < 0.03:
        exchange = replace(exchange, review=_run_together(exchange.review))
    raw = random.random() < 0.5
    if raw and random.random() < 0.35:
        width = random.choice((72, 80, 80, 100))
        exchange = exchange.map_sides(lambda side: hard_wrap(side, width))
    return exchange, raw


def _vary_quoted(exchange: Exchange, others: Sequence[Exchange], random: Random) -> Exchange:
    """A rule-labelled exchange always quotes, always answers, and has our own field titles."""
    if random.random() < 0.6:
        exchange = replace(exchange, review=_from_first_point(exchange.review))
    if random.random() < 0.5:
        exchange = replace(exchange, review=_without_field_titles(exchange.review))
    draw = random.random()
    if draw < 0.06:
        other = random.choice(others)
        exchange = mismatch(exchange, without_quotes(other, random) if draw < 0.04 else other)
    elif random.random() < 0.6:
        exchange = without_quotes(exchange, random)
    if draw > 0.9:
        exchange = _with_a_strange_answer(exchange, random.choice(others), random)
    elif draw > 0.6:
        exchange = _without_an_answer(exchange, random)
    if random.random() < 0.15:
        exchange = exchange.map_sides(_as_rendered)
    if random.random() < 0.06:
        exchange = replace(exchange, review=_run_together(_as_rendered(exchange.review)))
    if random.random() < 0.08:
        exchange = exchange.map_sides(lambda side: hard_wrap(side, random.choice((80, 100))))
    return exchange


def _from_first_point(side: Side) -> Side:
    """Without the summary and the strengths, as the report gives a review."""
    first = min(start for start, _ in side.points + side.unlabelled)
    kept = max(0, side.text.rfind("\n\n", 0, first))
    return side.rewrite(lambda piece, at: piece[max(0, kept - at) :])


def _without_field_titles(side: Side) -> Side:
    return side.rewrite(lambda piece, _: _FIELD_TITLE.sub("", piece))


def _as_rendered(side: Side) -> Side:
    """As copied from a browser: no Markdown, and no blank lines."""
    return _without_blank_lines(side.rewrite(lambda piece, _: _MARKDOWN.sub("", piece)))


def _with_a_strange_answer(exchange: Exchange, other: Exchange, random: Random) -> Exchange:
    """One answer swapped for another paper's, which is an answer but to no point here."""
    if other.submission == exchange.submission:
        return exchange
    index = random.randrange(len(exchange.rebuttal.points))
    strange = other.rebuttal.text[slice(*random.choice(other.rebuttal.points))]
    pairs = [pair for pair in exchange.pairs if pair[1] != index]
    return replace(exchange, rebuttal=with_point_as(exchange.rebuttal, index, strange), pairs=pairs)


def with_point_as(side: Side, index: int, text: str) -> Side:
    start, end = side.points[index]
    return side.rewrite(
        lambda piece, at: text if at == start else "" if start < at < end else piece
    )


def mismatch(exchange: Exchange, other: Exchange) -> Exchange:
    """With another paper's rebuttal, which answers nothing."""
    if other.submission == exchange.submission:
        return exchange
    return replace(exchange, rebuttal=other.rebuttal, pairs=[])


def _look_alike(exchange: Exchange, others: list[Exchange]) -> Exchange:
    """The one whose number of answers fits best, so that counting cannot tell the mismatch."""
    return min(others, key=lambda e: abs(len(e.rebuttal.points) - len(exchange.rebuttal.points)))


def _as_short_lists(exchange: Exchange, random: Random) -> Exchange:
    """Each point cut to a sentence or two and numbered: equal numbers alone are no answer."""
    style = random.choice(("{}. ", "{}. ", "{}) ", "- "))

    def as_list(side: Side, numbers: dict[int, int], gap: str) -> Side:
        opening = side.text[: min((a for a, b in side.points if a < b), default=0)]
        text = " ".join(unit.text for unit in segment(opening)[:1])
        points = []
        for index, (start, end) in enumerate(side.points):
            sentences = [_unmarked(unit.text) for unit in segment(side.text[start:end])]
            words = " ".join([s for s in sentences if s][: random.randint(1, 2)])
            marker = style.format(numbers.get(index, index) + 1)
            text += gap + marker if words else ""
            # As in v2, a number with a full stop stands before its point, and other markers in it.
            inside = len(marker) if words and "." not in marker else 0
            points.append((len(text) - inside, len(text) + len(words)))
            text += words
        return Side(text, [], points)

    answered = {answer: point for point, answer in exchange.pairs}
    review = as_list(exchange.review, {}, random.choice(("\n", "\n\n")))
    rebuttal = as_list(exchange.rebuttal, answered, random.choice(("\n", "\n\n")))
    return replace(exchange, review=review, rebuttal=rebuttal, convention="v2")


def _unmarked(text: str) -> str:
    text = DECORATION.sub("", text, count=1)
    return text[number.end() :].strip() if (number := ENUMERATOR.match(text)) else text


def _without_an_answer(exchange: Exchange, random: Random) -> Exchange:
    """Delete one answer or leave only thanks. A quote of the review before it stays."""
    side = exchange.rebuttal
    if not side.points:
        return exchange
    index = random.randrange(len(side.points))
    side = with_point_as(side, index, random.choice(_THANKS) if random.random() < 0.4 else "")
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


def _run_together(side: Side) -> Side:
    """Several requests in one paragraph, which only their meaning tells apart."""
    return side.rewrite(lambda piece, _: re.sub(r"\n+", " ", piece))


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
