"""An author's draft rebuttal, routed to the reviews by its headings."""

import re
from dataclasses import replace
from pathlib import Path

from ..doc.phrases import GENERAL_RESPONSE
from ..errors import ArgmineError
from .files import read_text
from .forum_threads import mark_missing_general, read_papers
from .json_files import is_json
from .thread import Paper, Part, Thread

_LEAD = (
    r"(?:\d[.)] ?)?(?:(?:authors?'?|our) )?(?:(?:response|reply|rebuttal|answer)s? )?"
    r"(?:to |for |dear )?"
)
_ID = r"(?:\d\d?|[a-z]|[a-z0-9]{4}|one|two|three)\b"
_NAMED = re.compile(
    rf"{_LEAD}(?:(?P<word>(?:anon)?review(?:er)?s?|referees?|rev\.)[ _#-]{{0,2}}|r[ #-]?(?=\d))"
    rf"(?P<ids>{_ID}(?:(?:, ?| and | ?[&/] ?)(?:r(?:eviewer)? ?#?)?{_ID})*)(?P<rest>.*)"
)
_ALL = re.compile(
    rf"{_LEAD}(?:all(?: reviewers)?|everyone|general|common (?:concerns|questions|points)"
    r"|general (?:remarks|comments)|summary of (?:changes|revisions?)"
    r"|(?:the )?(?:ac|area chair|editor))\W*"
)
_WORDS = {"one": "1", "two": "2", "three": "3"}


def paper_with_draft(draft: Path, reviews: list[Path]) -> Paper:
    """`reviews` are text files, folders of them, or one paper's OpenReview export."""
    text = read_text(draft)
    files = [f for p in reviews for f in (sorted(p.glob("[!.]*")) if p.is_dir() else [p])]
    files = [file for file in files if not file.samefile(draft)]
    paper = Paper(draft.stem, draft.name, [])
    for exported in read_papers([file for file in files if is_json(file)]):
        if paper.link:
            raise ArgmineError("A draft answers one paper, but the export has several.")
        threads = [replace(t, answer=[], later=[], missing="") for t in exported.threads]
        paper = replace(exported, threads=threads, general=[], warnings=[])
    for file in files:
        if not is_json(file) and file.suffix.lower() not in (".html", ".csv", ".resume"):
            if not (review := read_text(file)).strip():
                raise ArgmineError(f"{file}: the review is empty.")
            paper.threads.append(Thread(file.name, file.stem, [Part(file.name, "review", review)]))
    if not paper.threads:
        raise ArgmineError("There is no review to check the draft against.")
    _route(text, draft.name, paper)
    mark_missing_general(paper)
    return paper


def _route(text: str, name: str, paper: Paper) -> None:
    headings = _headings(text, paper.threads)
    if not any(ids for _, ids in headings):
        for thread in paper.threads:
            thread.answer = [Part(name, "draft", text)] * bool(text.strip())
        if len(paper.threads) > 1:
            paper.warnings.append(
                'The draft has no headings such as "R1" or "Reviewer 2", so all of it was read '
                "as the answer to every review."
            )
        return
    starts: list[tuple[int, list[str]]] = [(0, [])]
    starts += [(line.end(), ids) for line, ids in headings]
    stops = [line.start() for line, _ in headings] + [len(text)]
    for (start, ids), stop in zip(starts, stops, strict=True):
        if not (section := text[start:stop].strip()):
            continue
        if not ids:
            paper.general.append(Part(name, "draft", section))
        for reviewer in ids:
            if addressed := _thread_named(reviewer, paper.threads):
                addressed.answer.append(Part(name, "draft", section))
            else:
                paper.warnings.append(
                    f"The draft has a section for reviewer {reviewer}, but no review has that "
                    "name or place. The section was not read."
                )


def _headings(text: str, threads: list[Thread]) -> list[tuple[re.Match[str], list[str]]]:
    """Each heading's line, and its reviewers; none for a general response."""
    found: list[tuple[re.Match[str], list[str], int]] = []
    for line in re.finditer(r"[^\r\n]+", text):
        marked = line[0].lstrip().startswith("#")
        words = " ".join(re.sub(r"[*`]|\\\w+\*?|[{}]", "", line[0]).lower().split()).strip(
            "#=-_[] "
        )
        if len(words) > 100 or line[0].lstrip().startswith(">"):
            continue
        if _ALL.fullmatch(words) or GENERAL_RESPONSE.fullmatch(
            re.sub(r" to all.*|\W+$", "", words)
        ):
            found.append((line, [], 3))
        elif _thread_named(words.strip(":"), threads, by_place=False) and not words[0].isdigit():
            found.append((line, [words.strip(":")], 2))
        elif named := _NAMED.fullmatch(words):
            rest = re.sub(r"\(.*\)", "", named["rest"]).strip(" :,.-–—")
            ids = re.findall(
                _ID, re.sub(r"\br(?:eviewer)? ?#?(?=\d)|\band\b|reviewer ", " ", named["ids"])
            )
            known = all(i.isdigit() or i in _WORDS or _thread_named(i, threads) for i in ids)
            # "R1:" also stands for "Response 1", and "R1.2" for an item.
            plain = bool(named["word"]) or marked or not named["rest"].strip().startswith(":")
            if (not rest and (known or named["word"])) or (
                marked and known and not re.match(r"[.-]?q?\d", named["rest"])
            ):
                found.append(
                    (line, [_WORDS.get(i, i) for i in ids], 1 + bool(named["word"]) if plain else 0)
                )
    strongest = max((strength for _, ids, strength in found if ids), default=0)
    least = max(strongest, len(threads) == 1)
    return [(line, ids) for line, ids, strength in found if strength >= least]


def _thread_named(name: str, threads: list[Thread], *, by_place: bool = True) -> Thread | None:
    """By a word or number in the reviewer's or the file's name, or else by the review's place."""

    def words(thread: Thread) -> set[str]:
        lowered = thread.reviewer.lower()
        number = re.fullmatch(
            r"(?:\D*(?:review(?:er)?|referee|rev)|r)[ _#-]*0*(\d\d?)(?:[ _-].*)?", lowered
        )
        last = re.split(r"[\W_]+", lowered)[-1]
        return (
            {lowered, last, *(number.groups() if number else ())}
            if by_place
            else {last} - {"review"}
        )

    matching = [thread for thread in threads if name in words(thread)]
    if not by_place:
        return matching[0] if len(matching) == 1 and re.fullmatch(r"(?=.*\d)\w{4}", name) else None
    if len(matching) == 1:
        return matching[0]
    numbered = any(word.isdigit() and len(word) < 3 for t in threads for word in words(t))
    place = int(name) if name.isdecimal() else ord(name) - ord("a") + 1 if len(name) == 1 else 0
    return threads[place - 1] if not numbered and 0 < place <= len(threads) else None
