"""Run the pair extractor over papers' threads, many at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..corpus.review_lines import is_context
from ..corpus.thread import Joined, Paper, Thread
from ..doc.exchange import BOUNDARY, MARKER, SEPARATOR, check_length, make_doc
from ..errors import ArgmineError
from ..pipeline.pair_extractor import PairExtractor
from .evidence import Evidence
from .findings import FIRST, GENERAL, LATER, UNCERTAIN, Finding, ThreadReport, parts_of
from .judging import judge

FAILED = "Not analysed: "


@dataclass
class _Job:
    paper: Paper
    thread: Thread
    parts: list[int]  # those of the review that can hold points
    rounds: dict[str, Evidence] = field(default_factory=dict)
    report: ThreadReport = field(default_factory=lambda: ThreadReport([]))


def analyze_papers(nlp: Language, papers: list[Paper]) -> list[list[ThreadReport]]:
    """General responses and later rounds are read only for reviews that still have open points."""
    by_paper = [
        [
            _Job(paper, thread, [i for i, p in enumerate(thread.review) if not is_context(p.field)])
            for thread in paper.threads
        ]
        for paper in papers
    ]
    jobs = [job for some in by_paper for job in some]
    _read(nlp, [(job, FIRST) for job in jobs])
    further = [
        (job, name)
        for job in jobs
        if any(finding.is_open and finding.point for finding in job.report.findings)
        for name in (GENERAL, LATER)
        if parts_of(job.paper, job.thread, name)
    ]
    _read(nlp, further)
    return [[job.report for job in some] for some in by_paper]


def _read(nlp: Language, tasks: list[tuple[_Job, str]]) -> None:
    try:
        found = list(_evidence(nlp, tasks))
    except ArgmineError as error:
        if len(tasks) == 1:
            finding = Finding(None, UNCERTAIN, 0.0, [])
            tasks[0][0].report = ThreadReport([finding], f"{FAILED}{error}")
        for task in tasks * (len(tasks) > 1):
            _read(nlp, [task])
        return
    for (job, name), evidence in zip(tasks, found, strict=True):
        job.rounds[name] = evidence
    for job in {id(job): job for job, _ in tasks}.values():
        if not job.report.warning.startswith(FAILED):
            job.report = judge(job.paper, job.thread, job.parts, job.rounds)


def _evidence(nlp: Language, tasks: list[tuple[_Job, str]]) -> Iterator[Evidence]:
    extractor = cast(PairExtractor, nlp.get_pipe("pair_extractor"))
    sides = [
        (
            Joined.of(job.thread.review[index] for index in job.parts),
            Joined.of(parts_of(job.paper, job.thread, name)),
        )
        for job, name in tasks
    ]
    if nlp.pipe_names[0] == "pair_extractor":
        vocab = Vocab()
        docs = [_untokenized(nlp, vocab, review.text, answer.text) for review, answer in sides]
    else:
        docs = [make_doc(nlp, review.text, answer.text) for review, answer in sides]
        docs = list(
            nlp.pipe(docs, disable=nlp.pipe_names[nlp.pipe_names.index("pair_extractor") :])
        )
    for (review, answer), (exchange, candidates) in zip(
        sides, extractor.predict(docs), strict=True
    ):
        shift = len(review.text) + len(SEPARATOR)
        theirs = [u._replace(start=u.start - shift, end=u.end - shift) for u in exchange.sides[1]]
        idf = extractor.model.attrs["idf"]
        yield Evidence(review, answer, exchange.sides[0], theirs, candidates, idf)


def _untokenized(nlp: Language, vocab: Vocab, review: str, rebuttal: str) -> Doc:
    """The extractor reads only characters. Tokens would cost time, and fill `nlp`'s vocabulary."""
    check_length(nlp, len(review) + len(SEPARATOR) + len(rebuttal))
    doc = Doc(vocab, [review + "\n", MARKER, "\n" + rebuttal], [False] * 3)
    doc.spans[BOUNDARY] = [doc[1:2]]
    return doc
