"""From the evidence to a status for each point of a review."""

import re

from ..corpus.review_lines import review_roles, units_by_line
from ..corpus.thread import Joined, Paper, Thread
from ..doc.phrases import GENERAL_RESPONSE, bare
from ..models.pair_decoding import choose
from ..nn.crf import TagSpan
from .doubts import with_doubts
from .evidence import Evidence
from .findings import (
    ANSWERED,
    FIRST,
    GENERAL,
    IN_GENERAL,
    INCOMPLETE,
    LATER,
    NO_REBUTTAL,
    UNANSWERED,
    UNCERTAIN,
    Finding,
    Place,
    ThreadReport,
)

# Chosen on the RR and ICLR dev data; docs/results.md has the method.
ANSWERED_FROM = 0.5
UNANSWERED_BELOW = 0.16
ALIKE_FROM = 0.16
REPEATS_FROM = 0.22
POINT_FROM, POINT_IN_PROSE_FROM = 0.3, 0.12
_QUOTED = 0.95
_POINTER_WORDS = 40
_FEWEST_WORDS = 3


def find_points(evidence: Evidence) -> list[TagSpan]:
    """The model's points, less what cannot be one, and the list items and questions it missed."""
    units = evidence.ours
    fields = [evidence.review.part_at(unit.start) for unit in units]
    roles = review_roles(units, fields)
    # Only a heading such as "Weaknesses" lets the rules below make up for what the model misses.
    least = POINT_FROM if any(role.critical for role in roles) else POINT_IN_PROSE_FROM
    chosen = choose(evidence.candidates, pair_threshold=0.3, point_threshold=least).points[0]
    owners: dict[int, object] = {
        i: span for span in chosen for i in range(span.first, span.last + 1)
    }
    for line in units_by_line(units):
        asks = roles[line[0]].critical and any(units[i].text.endswith("?") for i in line)
        if (asks or roles[line[0]].opens_item) and not any(i in owners for i in line):
            owners |= dict.fromkeys(line, line)
    # Where the authors quote two parts of a point one by one, each has its own status.
    quoted = evidence.quoted_units
    apart = {run.start for run in quoted} & {i + 1 for run in quoted for i in run[-1:]}
    points: list[TagSpan] = []
    for index in sorted(owners):
        if not roles[index].can_be_point:
            continue
        same = points and points[-1].last == index - 1 and owners[index - 1] == owners[index]
        # Merging two items would hide the one that the authors ignored.
        if (
            same
            and fields[index - 1] == fields[index]
            and index not in apart
            and not _opens_sibling(evidence, roles, index)
        ):
            points[-1] = points[-1]._replace(last=index)
        elif bare(units[index].text):
            points.append(TagSpan(index, index))
    return [
        p
        for p in points
        if _words(evidence.review.text[units[p.first].start : units[p.last].end]) >= _FEWEST_WORDS
    ]


def _opens_sibling(evidence: Evidence, roles: list, index: int) -> bool:
    introduced = evidence.ours[index - 1].text.rstrip("* ").endswith(":")
    return roles[index].opens_item and not evidence.ours[index].indented and not introduced


def _words(text: str) -> int:
    return len(re.findall(r"[^\W_]+", text))


def judge(
    paper: Paper, thread: Thread, parts: list[int], rounds: dict[str, Evidence]
) -> ThreadReport:
    """`parts` are the review's parts that the model read. `rounds` has at least the first."""
    first = rounds[FIRST]
    points = find_points(first)
    alike = {name: evidence.most_alike(points) for name, evidence in rounds.items()}
    findings = []
    for index, point in enumerate(points):
        place = _places("review", first.review, first.ours, point)[0]
        nearest = {name: found[index] for name, found in alike.items()}
        finding = _judge_point(point, rounds, nearest, paper, thread)
        findings.append(finding._replace(point=place._replace(part=parts[place.part])))
    if not findings:
        status = INCOMPLETE if thread.missing else UNCERTAIN if thread.answer else NO_REBUTTAL
        return ThreadReport([Finding(None, status, 0.0, [], "No point was found in this review.")])
    if any(finding.status == UNANSWERED for finding in findings):
        done = [point for point, f in zip(points, findings, strict=True) if not f.is_open]
        repeats = (first.likeness(points, done) >= REPEATS_FROM).tolist()
        answers = thread.answer + thread.later + paper.general
        findings = with_doubts(findings, thread.review, answers, repeats)
    if warning := _misplaced(paper, thread, first, findings):
        findings = [f._replace(status=UNCERTAIN) if f.status == UNANSWERED else f for f in findings]
    return ThreadReport(findings, warning)


def _judge_point(
    point: TagSpan,
    rounds: dict[str, Evidence],
    nearest: dict[str, tuple[float, TagSpan | None]],
    paper: Paper,
    thread: Thread,
) -> Finding:
    scores, places, ignored = {}, {}, False
    for name, evidence in rounds.items():
        score, spans = evidence.answers(point, ANSWERED_FROM)
        quoted = evidence.after_quote(point)
        if replies := [span for span in quoted if span]:
            score, spans = max(score, _QUOTED), replies
        elif quoted:
            score, ignored = min(score, ANSWERED_FROM / 2), True
        if not spans and (line := nearest[name][1]):
            spans = [line]
        scores[name] = score
        places[name] = [
            p for s in spans for p in _places(name, evidence.rebuttal, evidence.theirs, s)
        ]
    answer = " ".join(thread.answer[p.part].text[p.start : p.end] for p in places[FIRST])
    points_away = bool(GENERAL_RESPONSE.search(answer)) and _words(answer) < _POINTER_WORDS
    if scores[FIRST] >= ANSWERED_FROM and not points_away:
        return Finding(None, ANSWERED, scores[FIRST], places[FIRST])
    if scores.get(GENERAL, 0) >= ANSWERED_FROM:
        return Finding(None, IN_GENERAL, scores[GENERAL], places[GENERAL])
    best = max(rounds, key=lambda name: (scores[name], nearest[name][0]))
    note = "The point is quoted, but no answer follows the quote." * ignored
    if scores[FIRST] >= ANSWERED_FROM and paper.general:
        note = "The answer only points to the general response, where no match was found."
        status, best = UNCERTAIN, FIRST
    elif thread.missing:
        status, note = INCOMPLETE, f"Missing: {thread.missing}."
    elif scores[best] >= UNANSWERED_BELOW:
        status = UNCERTAIN
        note = note or "It may be answered in a later round." * (best == LATER)
    elif not thread.answer:
        status, note = NO_REBUTTAL, "There is only a general response." * bool(paper.general)
    else:
        status = UNCERTAIN if max(c for c, _ in nearest.values()) >= ALIKE_FROM else UNANSWERED
    return Finding(None, status, scores[best], places[best], note)


def _places(name: str, joined: Joined, units: list, span: TagSpan) -> list[Place]:
    """A span's characters in each part that it touches."""
    start, end = units[span.first].start, units[span.last].end
    places = []
    for index in range(joined.part_at(start), joined.part_at(end - 1) + 1):
        shift, length = joined.starts[index], len(joined.parts[index].text)
        if end > shift:
            places.append(Place(name, index, max(0, start - shift), min(length, end - shift)))
    return places


def _misplaced(paper: Paper, thread: Thread, evidence: Evidence, findings: list[Finding]) -> str:
    """A warning if the answer greets another reviewer, or answers at length what nobody asked."""
    opening = set(re.findall(r"[^\W_]+", evidence.rebuttal.text[:150].lower()))
    ids = {t.reviewer: t.reviewer.lower().partition("reviewer_")[2] for t in paper.threads}
    greeted = [reviewer for reviewer, name in ids.items() if name in opening]
    answered = sum(finding.status == ANSWERED for finding in findings)
    if greeted and thread.reviewer not in greeted and 2 * answered < len(findings):
        return f"The answer names {greeted[0]}: it may belong to another review."
    unmatched = not answered and max(finding.score for finding in findings) < ANSWERED_FROM
    if unmatched and evidence.substantive.sum() >= 3 and not evidence.quotes and not thread.missing:
        return (
            "Nothing in the answer matches this review's points: it may belong to another review."
        )
    return ""
