"""An exchange as one annotated text, for the formats that know only spans and links."""

from ..doc.exchange import SEPARATOR, rebuttal_headings
from ..doc.pairs import SIDES
from ..doc.relations import Link
from ..doc.spans import Mark
from ..errors import ArgmineError
from .argument_text import ANSWER, ArgumentText
from .exchange import Exchange, Side


def as_text(exchange: Exchange) -> ArgumentText:
    review, rebuttal = exchange.review, exchange.rebuttal
    reviews, answers = (
        [
            Mark(start + shift, end + shift, label) if side.text[start:end].strip() else None
            for start, end in side.points
        ]
        for side, shift, label in zip(
            (review, rebuttal), (0, len(review.text + SEPARATOR)), SIDES, strict=True
        )
    )
    units = sorted({mark for mark in reviews + answers if mark})
    links = [
        Link(units.index(answer), units.index(point), ANSWER, exchange.scores.get((i, j), 1.0))
        for i, j in exchange.pairs
        if (point := reviews[i]) and (answer := answers[j])
    ]
    text = review.text + SEPARATOR + rebuttal.text
    return ArgumentText(exchange.submission, text, units, sorted(links), exchange.remarks)


def as_exchange(text: ArgumentText) -> Exchange | None:
    """None for a text that is no exchange, by its labels or, without any, its dividing line."""
    labels = {unit.label.upper() for unit in text.units}
    answers = any(link.label == ANSWER for link in text.links or ())
    if not answers and not labels & set(SIDES) and (labels or SEPARATOR not in text.text):
        return None
    headings = rebuttal_headings(text.text)
    if len(headings) != 1 or not labels <= set(SIDES):
        raise ArgmineError(
            f"{text.name}: an exchange needs one line '{SEPARATOR.strip()}', and no labels but "
            f"{' and '.join(SIDES)}."
        )
    before, shift = max(0, headings[0].start() - 1), headings[0].end() + 1
    count = sum(unit.end <= before for unit in text.units)
    for index, unit in enumerate(text.units):
        if unit.label.upper() != SIDES[index >= count] or (index >= count and unit.start < shift):
            raise ArgmineError(
                f"{text.name}: the span at character {unit.start} is on the wrong side."
            )
        if index and unit.start < text.units[index - 1].end:
            raise ArgmineError(f"{text.name}: two points overlap at character {unit.start}.")
    pairs = {(min(k[:2]), max(k[:2]) - count): k.score for k in text.links or ()}
    if any(i >= count or j < 0 for i, j in pairs):
        raise ArgmineError(f"{text.name}: a relation must join an answer and a review point.")
    review = Side(text.text[:before], [], [unit[:2] for unit in text.units[:count]])
    points = [(unit.start - shift, unit.end - shift) for unit in text.units[count:]]
    rebuttal = Side(text.text[shift:], [], points)
    return Exchange(text.name, review, rebuttal, sorted(pairs), "v2", pairs, text.remarks)
