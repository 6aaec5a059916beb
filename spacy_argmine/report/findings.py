"""What a report says about each review point."""

from typing import Any, NamedTuple

from ..corpus.thread import Paper, Part, Thread

STATUSES = (
    ANSWERED := "answered",
    IN_GENERAL := "answered_in_general",
    UNCERTAIN := "uncertain",
    UNANSWERED := "unanswered",
    INCOMPLETE := "export_incomplete",
    NO_REBUTTAL := "no_rebuttal",
)
ROUNDS = (FIRST := "first", GENERAL := "general", LATER := "later")


class Place(NamedTuple):
    """Characters of one part of the review, or of one of the authors' rounds."""

    round: str
    part: int
    start: int
    end: int


class Finding(NamedTuple):
    point: Place | None  # None in the one finding of a review without points
    status: str
    score: float
    answers: list[Place]  # for an open point, the nearest candidate
    note: str = ""

    @property
    def is_open(self) -> bool:
        return self.status not in (ANSWERED, IN_GENERAL)


class ThreadReport(NamedTuple):
    findings: list[Finding]
    warning: str = ""

    @classmethod
    def from_json(cls, value: list[Any]) -> "ThreadReport":
        findings = [
            Finding(point and Place(*point), status, score, [Place(*a) for a in answers], note)
            for point, status, score, answers, note in value[0]
        ]
        return cls(findings, value[1])


def parts_of(paper: Paper, thread: Thread, name: str) -> list[Part]:
    return {FIRST: thread.answer, GENERAL: paper.general, LATER: thread.later}.get(
        name, thread.review
    )
