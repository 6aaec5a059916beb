"""How strongly each stretch of a review is linked to each stretch of an answer."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..corpus.quote_labels import POINT_LABEL, answer_after
from ..corpus.quotes import Quote, find_quotes, quoting_lines
from ..corpus.review_lines import units_by_line
from ..corpus.thread import Joined
from ..doc.phrases import bare, is_citation, says_nothing
from ..doc.segmenter import Unit
from ..doc.spans import Offsets
from ..models.lexical import SideWords
from ..nn.crf import TagSpan
from ..nn.pair_types import Analysis

_SHARES_FROM = 0.08
_WORD = re.compile(r"[^\W_]")
_CLOSING = re.compile(
    r"\bhope\b.{0,80}(?:address|answer|resolv|clarif).{0,40}\byour\b|(?:rais|increas)\w+ your score"
)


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
        for first, last, _ in self._lines:
            units = self.theirs[first : last + 1]
            line = " ".join(unit.text for unit in units)
            quoting = any(start <= units[0].start < end for (start, end), _ in self.quotes)
            empty = quoting or is_citation(line) or (first == last and _is_heading(line))
            says += [
                not empty
                and unit[:2] not in copied
                and unit.start >= self.rebuttal.starts[self.rebuttal.part_at(unit.start)]
                and not says_nothing(unit.text)
                and not _CLOSING.search(unit.text)
                for unit in units
            ]
        return np.array(says, bool)

    @cached_property
    def _lines(self) -> list[TagSpan]:
        return [TagSpan(line[0], line[-1]) for line in units_by_line(self.theirs)]

    @cached_property
    def quotes(self) -> list[Quote]:
        return find_quotes(self.review.text, self.rebuttal.text, paragraphs=True)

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

    @cached_property
    def quoted_units(self) -> list[range]:
        """For each quote, the review's units that it touches."""
        starts, ends = ([unit[edge] for unit in self.ours] for edge in range(2))
        return [range(bisect_right(ends, a), bisect_left(starts, b)) for _, (a, b) in self.quotes]

    def after_quote(self, point: TagSpan) -> list[TagSpan | None]:
        """For each quote of the point, what the authors say after it, or None.

        Quotes in a row may share an answer, or the first may have none: its words must tell.
        """
        found: list[TagSpan | None] = []
        for index, quoted in enumerate(self.quoted_units):
            if quoted.start > point.last or quoted.stop <= point.first:
                continue
            last = index
            while self._runs_on(last):
                last += 1
            answer = self._answer_to(last)
            if answer and last > index and self.quoted_units[last].start > point.last:
                other = TagSpan(self.quoted_units[last][0], self.quoted_units[last][-1])
                ours, theirs = self._cosines([point, other], [answer])[:, 0]
                answer = answer if ours >= max(theirs, _SHARES_FROM) else None
            if not answer or not POINT_LABEL.match(self.rebuttal.text, self.quotes[last].lines[1]):
                found.append(answer)  # "W2" may turn to another point: the model decides
        return found

    def _gap(self, quote: int) -> Offsets:
        following = self.quotes[quote + 1 : quote + 2]
        stop = following[0].lines[0] if following else len(self.rebuttal.text)
        return self.quotes[quote].lines[1], stop

    def _runs_on(self, quote: int) -> bool:
        return quote + 1 < len(self.quotes) and not _WORD.search(
            self.rebuttal.text, *self._gap(quote)
        )

    def _answer_to(self, quote: int) -> TagSpan | None:
        answer = answer_after(self.theirs, self._gap(quote), self.rebuttal)[0] or (0, 0)
        first, stop = (bisect_left(self.theirs, at, key=lambda unit: unit.start) for at in answer)
        return TagSpan(first, stop - 1) if self.substantive[first:stop].any() else None

    def _cosines(self, points: list[TagSpan], answers: list[TagSpan]) -> NDArray[np.float64]:
        return SideWords(_whole(self.ours, points), _whole(self.theirs, answers)).cosine(self.idf)

    def most_alike(self, points: list[TagSpan]) -> list[tuple[float, TagSpan | None]]:
        """For each point, the rebuttal's paragraph that shares most with it, by tf-idf cosine."""
        lines = [line for line in self._lines if self.substantive[line.first : line.last + 1].any()]
        if not lines or not points:
            return [(0.0, None)] * len(points)
        return [(float(row.max()), lines[row.argmax()]) for row in self._cosines(points, lines)]

    def likeness(self, points: list[TagSpan], others: list[TagSpan]) -> NDArray[np.float64]:
        """Each point's highest tf-idf cosine with other points of the review."""
        words = SideWords(_whole(self.ours, points), _whole(self.ours, others))
        return words.cosine(self.idf).max(1, initial=0)


def _whole(units: list[Unit], spans: list[TagSpan]) -> list[Unit]:
    return [units[a]._replace(text=" ".join(u.text for u in units[a : b + 1])) for a, b, _ in spans]


def _is_heading(line: str) -> bool:
    bold = line.startswith("**") and line.rstrip(":").endswith("**") and line.count("**") == 2
    titled = line.startswith("#") or (bold and not bare(line).endswith("."))
    return titled and len(line) < 200
