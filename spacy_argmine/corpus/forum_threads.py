"""From a forum's notes to its reviews, each with the authors' answer in order."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from ..doc.phrases import GENERAL_RESPONSE, points_to_general
from ..errors import ArgmineError
from .json_files import json_files
from .openreview import Forum, Note, read_forums, well_formed
from .thread import Paper, Part, Thread

MAX_NOTES = 1000
DIRECT_REPLIES = (
    "This is a directReplies export, which cannot contain the authors' answers to reviews. "
    'Export the forum with details="replies".'
)
_ONLY_DIRECT = (
    "The authors posted, but no note replies to a review: this looks like a directReplies export, "
    'which cannot contain their answers. Export the forum with details="replies".'
)
_RATINGS = ("rating", "recommendation", "overall_recommendation", "overall", "overall_score")
_RATINGS += ("overall_assessment", "overall_rating", "score")  # type: ignore[assignment]
_FORM_FIELD = re.compile(
    r"title|.*confidence|code_of_.*|flag_for.*|first_time.*|.*acknowledge?ment.*|.*_affirmation"
    r"|experience_assessment|review_assessment.*|pdf|paperhash|reviewer_expertise"
)
# An option from a form: "3 good", "4: You are confident ...", "Yes".
_OPTION = re.compile(
    r"-?\d+(?:\.\d+)?(?:\s?[:=] [^\n]*|(?: \w+){0,2})|(?:yes|no)\.?", re.IGNORECASE
)
_PROSE_FIELD = re.compile(r"weakness|question|^(?:main_)?review$|comment|changes|limitation")
_FORM_ORDER = ("summary(?!.*review)", "strength", "weakness|^(?:main_)?review$", "question")
_NUMERALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "one": 1, "two": 2, "three": 3, "four": 4}
_PART_OF = re.compile(
    r"(?<![\w./])(?:part\W{0,2})?(\d\d?) ?(?:/|(?:out )?of) ?(\d\d?)(?![\w/])", re.I
)
_PART = re.compile(
    rf"\bpart\W{{0,2}}(\d\d?|{'|'.join(_NUMERALS)})\b|[(\[](\d)(?:/n)?[)\]]\W*$", re.I
)
_NOT_A_PART = re.compile(r"(?:weakness|question|concern|comment|point)\w* ?$", re.IGNORECASE)
_CONTINUES = re.compile(
    r"to be continued|continued? in (?:the|our) (?:next|following)"
    r"|\bin (?:a|the|our) (?:next|follow.?up|separate|second) (?:comment|post|reply|message)",
    re.IGNORECASE,
)


def paper_of(forum: Forum) -> Paper:
    if len(forum.notes) > MAX_NOTES:
        raise ArgmineError(
            f"the forum {forum.id} has {len(forum.notes):,} notes; the limit is {MAX_NOTES:,}."
        )
    notes = sorted(forum.notes.values(), key=lambda note: note.created)
    reviews = [note for note in notes if _is_review(note) and not note.deleted]
    under = _notes_under(forum, notes, reviews)
    placed = {note.id for some in under.values() for note in some}
    general = [n for n in notes if _by_authors(n) and n.id not in placed and _body(n)]
    # An answer to a comment by the public or a chair is no response to the reviewers.
    general = [n for n in general if all(map(_by_authors, _ancestors(forum, n)))]
    threads = [_thread(forum, review, under[review.id]) for review in reviews]
    link = f"https://openreview.net/forum?{urlencode({'id': forum.id})}"
    paper = Paper(forum.id, forum.title, threads, _parts(_in_order(forum, general)), link)
    if reviews and "replies" not in forum.details and all(n.parent == forum.id for n in notes):
        if "directReplies" in forum.details:
            paper.warnings.append(DIRECT_REPLIES)
        elif general:
            paper.warnings.append(_ONLY_DIRECT)
    for thread in threads:
        if paper.warnings and not thread.answer:
            thread.missing = "a directReplies export cannot contain the answer"
    mark_missing_general(paper)
    return paper


def read_papers(paths: list[Path]) -> list[Paper]:
    """All papers of files and folders. A broken file raises."""

    def refuse(place: str, error: Exception) -> None:
        raise ArgmineError(f"{place}: {error}")

    return [paper_of(forum) for file in json_files(paths) for forum in read_forums(file, refuse)]


def mark_missing_general(paper: Paper) -> None:
    for thread in paper.threads if not paper.general else ():
        if any(map(points_to_general, (part.text for part in thread.answer))):
            thread.missing = thread.missing or "the general response that the authors point to"


def _is_review(note: Note) -> bool:
    return bool({"official_review", "review"} & set(note.kinds)) and not _by_authors(note)


def _by_authors(note: Note) -> bool:
    return note.signature.lower().endswith("authors")


def _ancestors(forum: Forum, note: Note) -> list[Note]:
    chain: dict[str, Note] = {}
    while note.parent in forum.notes and note.parent not in chain:
        note = forum.notes[note.parent]
        chain[note.id] = note
    return list(chain.values())


def _notes_under(forum: Forum, notes: list[Note], reviews: list[Note]) -> dict[str, list[Note]]:
    """By review: the notes below it, and those elsewhere that are by or for its reviewer."""
    under = defaultdict(list)
    for note in notes:
        if _is_review(note) or not _body(note):
            continue
        chain = [note, *_ancestors(forum, note)]
        owners = [chain[-1]] if _is_review(chain[-1]) else _named(chain[-1], reviews)
        if len(owners) == 1:
            under[owners[0].id].append(note)
    return under


def _named(note: Note, reviews: list[Note]) -> list[Note]:
    if not _by_authors(note):
        is_comment = any("comment" in kind for kind in note.kinds)
        return [review for review in reviews if is_comment and review.signature == note.signature]
    words = set(re.findall(r"[^\W_]+", note.title.lower()))
    if GENERAL_RESPONSE.search(note.title) or "all" in words:
        return []
    return [r for r in reviews if r.signature.lower().rpartition("_")[2] in words]


def _thread(forum: Forum, review: Note, notes: list[Note]) -> Thread:
    """The first round ends when someone else speaks, but for parts that it had announced."""
    ours = [note for note in notes if _by_authors(note)]
    others = [note for note in notes if not _by_authors(note)]
    replies = {note.id: note.created for note in others if ours and note.created >= ours[0].created}
    first, numbers = [], set()
    for note in ours:
        number = _part_number(note)[0]
        late = any(0 < created < note.created for created in replies.values())
        answers_reply = any(ancestor.id in replies for ancestor in _ancestors(forum, note))
        if not answers_reply and (not late or (number > 1 and number not in numbers)):
            first.append(note)
            numbers.add(number)
    later = [note for note in ours if note not in first]
    first = _in_order(forum, first)
    parts = _review_parts(review)
    shown = {*_RATINGS, *(part.field for part in parts)}
    return Thread(
        review.id,
        review.signature or review.id,
        parts,
        rating=next((_option(review.content[k]) for k in _RATINGS if k in review.content), ""),
        marks={
            k: text for k, v in review.content.items() if k not in shown and (text := _option(v))
        },
        answer=_parts(first),
        later=_parts(later),
        follow_ups=_parts(others),
        missing=_missing_parts(first, later),
    )


def _option(value: Any) -> str:
    options = value if isinstance(value, list) else [value]
    return well_formed(", ".join(str(option) for option in options if option is not None))


def _place_in_form(name: str) -> tuple[int, str]:
    """The order of a JSON object's keys is up to the crawler."""
    places = (place for place, field in enumerate(_FORM_ORDER) if re.search(field, name))
    return next(places, len(_FORM_ORDER)), name


def _review_parts(review: Note) -> list[Part]:
    """Every field with prose, also one that this code has never heard of."""
    return [
        Part(review.id, name, text, name.replace("_", " ").capitalize() + ":")
        for name in sorted(review.content, key=_place_in_form)
        if (text := review.text(name)).strip()
        and name not in _RATINGS
        and not _FORM_FIELD.fullmatch(name)
        and (_PROSE_FIELD.search(name) or not _OPTION.fullmatch(text.strip()))
    ]


def _body(note: Note) -> list[str]:
    """The names of the fields that hold a comment's text."""
    names = [name for name in note.content if note.text(name).strip() and not note.deleted]
    return [name for name in names if not _FORM_FIELD.fullmatch(name)]


def _parts(notes: list[Note]) -> list[Part]:
    return [
        Part(note.id, name, note.text(name), "" if index else note.title, note.signature)
        for note in notes
        for index, name in enumerate(_body(note))
    ]


def _part_number(note: Note) -> tuple[int, int]:
    """Which part a note says it is, and of how many; 0 where it does not say."""
    line = note.text(_body(note)[0]).lstrip().partition("\n")[0]
    for text in (note.title, line if len(line) < 60 else ""):
        found = _PART_OF.search(text)
        if found and 0 < int(found[1]) <= int(found[2]) <= 20:
            if not _NOT_A_PART.search(text[: found.start()]):
                return int(found[1]), int(found[2])
        elif (found := _PART.search(text)) and (found[1] or text == note.title):
            name = (found[1] or found[2]).lower()
            if found[1] or not _NOT_A_PART.search(text[: found.start()]):
                return _NUMERALS.get(name) or int(name), 0
    return 0, 0


def _in_order(forum: Forum, notes: list[Note]) -> list[Note]:
    """Along the reply chains, and then by the parts' own numbers, if these are distinct."""
    chained = sorted(
        notes, key=lambda n: [(a.created, a.id) for a in [*reversed(_ancestors(forum, n)), n]]
    )
    if not any(note.created for note in notes):
        chained = notes
    numbers = [_part_number(note)[0] for note in chained]
    numbered = sorted((number, index) for index, number in enumerate(numbers) if number)
    if len({number for number, _ in numbered}) < len(numbered):
        return chained
    following = (chained[index] for _, index in numbered)
    return [next(following) if n else note for n, note in zip(numbers, chained, strict=True)]


def _missing_parts(first: list[Note], later: list[Note]) -> str:
    if not first:
        return ""
    numbers = [_part_number(note) for note in first]
    expected = max(max(pair) for pair in numbers)
    expected += expected == 1 and all(total != 1 for _, total in numbers)  # a lone "Part 1"
    seen = {_part_number(note)[0] for note in first + later}
    absent = [number for number in range(1, expected + 1) if number not in seen]
    # Authors often leave the first part, or the last, without its number.
    unnumbered = sum(not number for number, _ in numbers)
    announced = any(total for _, total in numbers)
    if len(absent) > (min(unnumbered, absent[:1] == [1]) if announced else unnumbered):
        return f"part {', '.join(map(str, absent))} of the answer"
    if not later and _CONTINUES.search(first[-1].text(_body(first[-1])[-1])[-200:]):
        return "the part in which the answer continues"
    return ""
