"""How strongly each stretch of a review is linked to each stretch of an answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..corpus.quote_labels import POINT_LABEL, answer_after
from ..corpus.quotes import find_quotes, quoting_lines
from ..corpus.thread import Joined
from ..doc.phrases import REFERENCE, bare, says_nothing
from ..doc.segmenter import Unit
from ..models.lexical import SideWords
from ..nn.crf import TagSpan
from ..nn.pair_types import Analysis


@dataclass
class Evidence:
    """The pair model's candidates for one exchange. Each side's units count from its own start."""

    review: Joined
    rebuttal: Joined
    ours: list[Unit]
    theirs: list[Unit]
    candidates: Analysis
    idf: Any

    @cached_property
    def substantive(self) -> NDArray[np.bool_]:
        """Which of the rebuttal's units could answer anything: no quote, title, thanks or TODO."""
        stretches = [unit[:2] for unit in self.theirs]
        copied = {q.lines for q in quoting_lines(self.review.text, self.rebuttal.text, stretches)}
        says = []
        quoting = False
        for index, unit in enumerate(self.theirs):
            if unit.breaks:
                quoting = any(start <= unit.start < end for (start, end), _ in self.quotes)
            alone = unit.breaks and all(u.breaks for u in self.theirs[index + 1 :][:1])
            says.append(
                not quoting
                and unit[:2] not in copied
                and unit.start >= self.rebuttal.starts[self.rebuttal.part_at(unit.start)]
                and not (alone and _is_heading(unit.text))
                and not says_nothing(unit.text)
            )
        return np.array(says, bool)

    @cached_property
    def quotes(self) -> list[Any]:
        return find_quotes(self.review.text, self.rebuttal.text)

    @cached_property
    def links(self) -> NDArray[np.float64]:
        """`[review, rebuttal]`: the probability that two units lie in spans that are paired.

        Unlike a pair's own score, it does not suffer from doubt about the spans' edges.
        """
        links = np.zeros((len(self.ours), len(self.theirs)))
        for (point, answer), p in self.candidates.pairs.items():
            links[point.first : point.last + 1, answer.first : answer.last + 1] += p
        return links.clip(max=1) * self.substantive

    def answers(self, point: TagSpan, least: float) -> tuple[float, list[TagSpan]]:
        """The point's score, and its answers: the best, and any other that reaches `least`."""
        strength = self.links[point.first : point.last + 1].max(0, initial=0)
        if not (score := float(strength.max(initial=0))):
            return 0.0, []
        found: list[TagSpan] = []
        spans = {
            answer: p
            for (span, answer), p in sorted(self.candidates.pairs.items(), key=lambda item: item[1])
            if span.first <= point.last and point.first <= span.last
        }
        for span in sorted(spans, key=lambda span: -spans[span]):
            best = strength[span.first : span.last + 1].max()
            if best >= min(least, score) and all(
                span.last < f.first or f.last < span.first for f in found
            ):
                found.append(span)
        return score, sorted(found)

    def after_quote(self, point: TagSpan) -> list[TagSpan | None]:
        """For each quote of the point, what the authors say after it, or None."""
        start, end = self.ours[point.first].start, self.ours[point.last].end
        stops = [quote.lines[0] for quote in self.quotes[1:]] + [len(self.rebuttal.text)]
        found: list[TagSpan | None] = []
        for (lines, source), stop in zip(self.quotes, stops, strict=False):
            if source[0] < end and start < source[1]:
                answer = answer_after(self.theirs, (lines[1], stop), self.rebuttal)[0] or (0, 0)
                inside = [i for i, u in enumerate(self.theirs) if answer[0] <= u.start < answer[1]]
                if not self.substantive[inside].any():
                    found.append(None)
                elif not POINT_LABEL.match(self.rebuttal.text, lines[1]):  # "W2" may turn away
                    found.append(TagSpan(inside[0], inside[-1]))
        return found

    def most_alike(self, points: list[TagSpan]) -> list[tuple[float, TagSpan | None]]:
        """For each point, the rebuttal's paragraph that shares most with it, by tf-idf cosine."""
        starts = [index for index, unit in enumerate(self.theirs) if unit.breaks]
        lines = [
            TagSpan(a, b - 1) for a, b in zip(starts, [*starts[1:], len(self.theirs)], strict=False)
        ]
        lines = [line for line in lines if self.substantive[line.first : line.last + 1].any()]
        if not lines or not points:
            return [(0.0, None)] * len(points)
        cosines = SideWords(_whole(self.ours, points), _whole(self.theirs, lines)).cosine(self.idf)
        return [(float(row.max()), lines[row.argmax()]) for row in cosines]

    def likeness(self, points: list[TagSpan], others: list[TagSpan]) -> NDArray[np.float64]:
        """Each point's highest tf-idf cosine with other points of the review."""
        words = SideWords(_whole(self.ours, points), _whole(self.ours, others))
        return words.cosine(self.idf).max(1, initial=0)


def _whole(units: list[Unit], spans: list[TagSpan]) -> list[Unit]:
    return [units[a]._replace(text=" ".join(u.text for u in units[a : b + 1])) for a, b, _ in spans]


def _is_heading(line: str) -> bool:
    bold = line.startswith("**") and line.rstrip(":").endswith("**") and line.count("**") == 2
    titled = line.startswith("#") or (bold and not bare(line).endswith("."))
    return (titled and len(line) < 200) or bool(REFERENCE.match(line[:600]))
