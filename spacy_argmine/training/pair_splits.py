"""Which exchanges train, which are set aside, and which must never be seen."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..corpus.exchange import Exchange
from ..corpus.formats import read_exchanges
from ..corpus.thread import Paper
from ..errors import ArgmineError
from .splits import Splits, own_files, share_of

RR_TESTS = ("RR-submission-v2/test.txt", "rr-submission/test.txt")
RR_SMALL_SET = (
    "RR-submission-v2/dev.txt",
    "rr-submission/dev.txt",
    "rr-passage/dev.txt",
    "rr-passage/test.txt",
)
RR_OFFICIAL = ("RR-submission-v2/train.txt", "rr-submission/train.txt", "rr-passage/train.txt")


def fingerprint(review: str) -> str:
    """The review's opening letters, which survive the versions' units, spacing and mojibake."""
    return re.sub(r"&\w+;|[^a-z]", "", review.lower())[:200] or review


def without(exchanges: list[Exchange], banned: list[Exchange]) -> list[Exchange]:
    """Less every submission that is among `banned`, by id or by the text of one of its reviews."""
    texts = {fingerprint(exchange.review.text) for exchange in banned}
    ids = {e.submission for e in banned} | {
        e.submission for e in exchanges if fingerprint(e.review.text) in texts
    }
    return [exchange for exchange in exchanges if exchange.submission not in ids]


def _quarter(exchanges: list[Exchange]) -> list[Exchange]:
    chosen = share_of((exchange.submission for exchange in exchanges), 1 / 4)
    return [exchange for exchange in exchanges if exchange.submission in chosen]


def collect(assets: Path, *, tune: bool) -> Splits[Exchange]:
    """RR where it was fetched and the user's files in `assets/pairs`; without both, the sample.

    A quarter of the user's submissions is set aside, and with `tune` a quarter of RR's v2 ones.
    """
    rr_files = [assets / "rr" / name for name in RR_OFFICIAL + RR_SMALL_SET]
    rr_files = [path for path in rr_files if path.is_file()]
    own_paths = own_files(assets / "pairs")
    if not rr_files and not own_paths:
        own_paths = [assets / "sample" / "pairs.jsonl"]
    tests = _tests(assets, required=bool(rr_files))
    rr = _distinct(without(_read(rr_files), tests))
    # The user's submission ids are their own: the prefix keeps them from matching RR's.
    own = [replace(e, submission=f"own:{e.submission}") for e in _read(own_paths)]
    own = without(own, tests)
    dev = _quarter(own) + (_quarter([e for e in rr if e.convention == "v2"]) if tune else [])
    sources = [path.relative_to(assets).as_posix() for path in rr_files + own_paths]
    return Splits(without(rr + own, dev), dev, sources)


def without_tested(papers: list[Paper], assets: Path) -> list[Paper]:
    """Less the forums that are RR test submissions, by id or by the opening of a review."""
    tests = _tests(assets, required=False) if papers else []
    banned = {fingerprint(e.review.text) for e in tests} | {e.submission for e in tests}
    return [
        paper
        for paper in papers
        if banned.isdisjoint(
            [paper.id, *(fingerprint(part.text) for t in paper.threads for part in t.review)]
        )
    ]


def paper_splits(assets: Path, split: str) -> tuple[Splits[Exchange], Path]:
    """One RR split's own three files, with the test file's path. "small" is the small training
    set: a tenth of its submissions are set aside, and RR-submission is the test."""
    folders = {name.lower(): name for name in (path.partition("/")[0] for path in RR_OFFICIAL)}
    if split.lower() == "small":
        tests = _tests(assets, required=True)
        rr = _distinct(without(_read(assets / "rr" / name for name in RR_SMALL_SET), tests))
        aside = share_of((exchange.submission for exchange in rr), 1 / 10)
        dev = [e for e in rr if e.submission in aside and e.convention == "v1"]
        return Splits(without(rr, dev), dev, ["the small set"]), assets / "rr" / RR_TESTS[1]
    if split.lower() not in folders:
        raise ArgmineError(f"{split!r} is no split. Choose from: small, {', '.join(folders)}.")
    paths = [assets / "rr" / folders[split.lower()] / f"{n}.txt" for n in ("train", "dev", "test")]
    if missing := [path for path in paths if not path.is_file()]:
        raise ArgmineError(
            f"{missing[0]} is missing. Run `spacy project run fetch`, or choose --vars.split small."
        )
    source = paths[0].relative_to(assets).as_posix()
    return Splits(read_exchanges(paths[0]), read_exchanges(paths[1]), [source]), paths[2]


def _tests(assets: Path, *, required: bool) -> list[Exchange]:
    files = [assets / "rr" / name for name in RR_TESTS]
    if required and (missing := [path for path in files if not path.is_file()]):
        raise ArgmineError(
            f"{missing[0]} is missing, so its submissions cannot be kept out of training. "
            "Run `spacy project run fetch`."
        )
    return _read(path for path in files if path.is_file())


def _read(paths: Iterable[Path]) -> list[Exchange]:
    return [exchange for path in paths for exchange in read_exchanges(path)]


def _distinct(exchanges: list[Exchange]) -> list[Exchange]:
    return list({(e.convention, e.review.text, e.rebuttal.text): e for e in exchanges}.values())
