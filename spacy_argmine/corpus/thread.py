"""A review with everything that was said in answer to it, apart from where it was saved."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple


class Part(NamedTuple):
    """A field of a note, or a user's file or a section of it."""

    note_id: str
    field: str
    text: str
    title: str = ""
    author: str = ""


class Joined(NamedTuple):
    """Parts as one text, each after its title."""

    parts: list[Part]
    text: str
    starts: list[int]  # of each part's own text
    ends: list[int]

    @classmethod
    def of(cls, parts: Iterable[Part]) -> "Joined":
        parts = list(parts)
        blocks = [f"{part.title}\n" * bool(part.title) + part.text + "\n\n" for part in parts]
        ends = [end - 2 for end in accumulate(map(len, blocks))]
        starts = [end - len(part.text) for end, part in zip(ends, parts, strict=True)]
        return cls(parts, "".join(blocks).removesuffix("\n\n"), starts, ends)

    def part_at(self, offset: int) -> int:
        """The part whose title or text holds `offset`."""
        return min(bisect_right(self.ends, offset), len(self.ends) - 1)


@dataclass
class Thread:
    review_id: str
    reviewer: str
    review: list[Part]
    rating: str = ""
    marks: dict[str, str] = field(default_factory=dict)  # the form's other scores and options
    answer: list[Part] = field(default_factory=list)  # the authors' first round, in order
    later: list[Part] = field(default_factory=list)  # their later rounds
    follow_ups: list[Part] = field(default_factory=list)  # by anyone else
    missing: str = ""  # what the export lacks, in words


@dataclass
class Paper:
    id: str
    title: str
    threads: list[Thread]
    general: list[Part] = field(default_factory=list)  # responses to all reviewers
    link: str = ""  # the forum's address, if it has one
    warnings: list[str] = field(default_factory=list)
