"""`argmine report` as a function: from exports or a draft to one file."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing import Process
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.util import minibatch
from tqdm import tqdm

from ..corpus.draft import paper_with_draft
from ..corpus.files import atomic_write, refuse_overwriting
from ..corpus.forum_threads import paper_of
from ..corpus.json_files import json_files
from ..corpus.openreview import forums_in, read_forums
from ..corpus.thread import Paper
from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from .analysis import FAILED, analyze_papers
from .findings import ThreadReport
from .html import write_page
from .journal import Journal
from .rows import Row, rows_of, write_csv, write_json_lines

_WRITERS = {".csv": write_csv, ".jsonl": write_json_lines, ".html": write_page}
_PAPERS_A_BATCH = 24
OnError = Callable[[str, Exception], None]


@dataclass
class Summary:
    papers: int = 0
    reviews: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # what was skipped, and why


def write_report(
    sources: Any,
    output: str | Path,
    *,
    draft: str | Path | None = None,
    nlp: Language | None = None,
    workers: int = 1,
    progress: bool = False,
) -> Summary:
    """Write a `.csv`, `.jsonl` or `.html` report on what the authors answered.

    `sources` are paths of exports or folders, or `openreview-py` notes; with `draft`, reviews.
    """
    output = Path(output)
    if not (write := _WRITERS.get(output.suffix.lower())):
        raise ArgmineError(f"{output}: the report's name must end in {', '.join(_WRITERS)}.")
    paths, notes = _split(sources)
    refuse_overwriting(output, [*paths, *([Path(draft)] if draft else [])])
    summary = Summary()
    files = [] if draft else _inputs(paths, output)
    if draft:
        papers: Iterable[Paper] = [paper_with_draft(Path(draft), paths)]
    else:
        papers = _papers(
            files, notes, lambda at, error: summary.errors.append(_describe(at, error))
        )
    nlp = nlp or load_pipeline(None, ["pair_extractor"])
    output.parent.mkdir(parents=True, exist_ok=True)
    journal = Journal(output.with_name(f"{output.name}.resume"), nlp)
    if workers > 1 and files:
        _fill_in_parallel(nlp, files, journal, workers, progress)
    with atomic_write(output) as file:
        papers = tqdm(papers, unit=" papers", disable=None if progress else True)
        write(file, _counted(_reported(nlp, papers, journal), summary))
        if not summary.reviews:
            journal.path.unlink(missing_ok=True)
            raise ArgmineError(" ".join(["No reviews were found.", *summary.errors[:20]]))
    journal.path.unlink()
    return summary


def report_rows(sources: Any, *, nlp: Language | None = None) -> Iterator[Row]:
    """The report's rows as dicts, one paper after the other. A broken file raises."""

    def refuse(place: str, error: Exception) -> None:
        raise ArgmineError(_describe(place, error)) from error

    paths, notes = _split(sources)
    nlp = nlp or load_pipeline(None, ["pair_extractor"])
    return rows_of(_reported(nlp, _papers(json_files(paths), notes, refuse), None))


def _split(sources: Any) -> tuple[list[Path], list[Any]]:
    single = isinstance(sources, str | os.PathLike | dict) or hasattr(sources, "to_json")
    items = [sources] if single else list(sources)
    paths = [Path(item) for item in items if isinstance(item, str | os.PathLike)]
    return paths, [item for item in items if not isinstance(item, str | os.PathLike)]


def _inputs(paths: list[Path], output: Path) -> list[Path]:
    """An earlier report in an input folder is no input; an export there is never replaced."""
    files = json_files(paths)
    earlier = [file for file in files if output.exists() and file.resolve() == output.resolve()]
    if any(next(read_forums(file, lambda *_: None), None) for file in earlier):
        refuse_overwriting(output, earlier)
    return [file for file in files if file not in earlier]


def _describe(place: str, error: Exception) -> str:
    return f"{place}: {getattr(error, 'strerror', None) or error}"


def _papers(files: list[Path], notes: list[Any], on_error: OnError) -> Iterator[Paper]:
    for file in files:
        for forum in read_forums(file, on_error):
            try:
                yield paper_of(forum)
            except ArgmineError as error:
                on_error(str(file), error)
    yield from map(paper_of, forums_in(notes))


def _reported(
    nlp: Language, papers: Iterable[Paper], journal: Journal | None
) -> Iterator[tuple[Paper, list[ThreadReport]]]:
    for batch in minibatch(papers, _PAPERS_A_BATCH):
        known = [None] * len(batch) if journal is None else journal.get(batch)
        new = [paper for paper, reports in zip(batch, known, strict=True) if reports is None]
        found = analyze_papers(nlp, new)
        if journal is not None:
            journal.put(new, found)
        for paper, reports in zip(batch, known, strict=True):
            yield paper, found.pop(0) if reports is None else reports


def _counted(
    reported: Iterable[tuple[Paper, list[ThreadReport]]], summary: Summary
) -> Iterator[tuple[Paper, list[ThreadReport]]]:
    seen = set()
    for paper, reports in reported:
        summary.papers += 1
        summary.reviews += len(reports)
        summary.warnings += [f"{paper.id}: {warning}" for warning in paper.warnings]
        if paper.id in seen:
            summary.warnings.append(
                f"{paper.id}: This forum is in the input, and the report, twice."
            )
        elif not reports:
            summary.warnings.append(f"{paper.id}: This forum has no reviews.")
        seen.add(paper.id)
        for thread, (findings, warning) in zip(paper.threads, reports, strict=True):
            summary.statuses.update(finding.status for finding in findings)
            if warning:
                listed = summary.errors if warning.startswith(FAILED) else summary.warnings
                listed.append(f"{paper.id}, {thread.reviewer}: {warning}")
        yield paper, reports


def _fill_in_parallel(
    nlp: Language, files: list[Path], journal: Journal, workers: int, progress: bool
) -> None:
    """Workers only fill the journal. The caller then reads the input as ever, finds the work
    done, and reports broken files; what a dead worker left undone, it does itself."""
    processes = [
        Process(target=_fill, args=(nlp, files, journal, index, workers), daemon=True)
        for index in range(workers)
    ]
    with tqdm(unit=" papers", disable=None if progress else True) as bar:
        try:
            for process in processes:
                process.start()
            for process in processes:
                while process.is_alive():
                    process.join(1)
                    bar.update(len(journal) - bar.n)
        finally:
            for process in filter(Process.is_alive, processes):
                process.terminate()


def _fill(nlp: Language, files: list[Path], journal: Journal, index: int, workers: int) -> None:
    """Each worker takes its own files or, where there are too few, its share of the papers."""
    torch.set_num_threads(1)
    parent = os.getppid()
    own_files = len(files) >= workers
    papers = _papers(files[index::workers] if own_files else files, [], lambda *_: None)
    for _ in _reported(nlp, papers if own_files else islice(papers, index, None, workers), journal):
        if os.getppid() != parent:
            return
