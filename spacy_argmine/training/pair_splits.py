"""Which exchanges train, which are set aside, and which must never be seen."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..corpus.exchange import Exchange
from ..corpus.pair_corpus import read_exchanges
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


def fingerprint(exchange: Exchange) -> str:
    """The review's opening letters, which survive the versions' units, spacing and mojibake."""
    return re.sub(r"&\w+;|[^a-z]", "", exchange.review.text.lower())[:200] or exchange.review.text


def without(exchanges: list[Exchange], banned: list[Exchange]) -> list[Exchange]:
    """Less every submission that is among `banned`, by id or by the text of one of its reviews."""
    texts = set(map(fingerprint, banned))
    ids = {e.submission for e in banned} | {
        e.submission for e in exchanges if fingerprint(e) in texts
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
    test_files = [assets / "rr" / name for name in RR_TESTS]
    if rr_files and (missing := [path for path in test_files if not path.is_file()]):
        raise ArgmineError(
            f"{missing[0]} is missing, so its submissions cannot be kept out of training. "
            "Run `spacy project run fetch`."
        )
    tests = _read(path for path in test_files if path.is_file())
    rr = _distinct(without(_read(rr_files), tests))
    # The user's submission ids are their own: the prefix keeps them from matching RR's.
    own = [replace(e, submission=f"own:{e.submission}") for e in _read(own_paths)]
    own = without(own, tests)
    dev = _quarter(own) + (_quarter([e for e in rr if e.convention == "v2"]) if tune else [])
    sources = [path.relative_to(assets).as_posix() for path in rr_files + own_paths]
    return Splits(without(rr + own, dev), dev, sources)


def _read(paths: Iterable[Path]) -> list[Exchange]:
    return [exchange for path in paths for exchange in read_exchanges(path)]


def _distinct(exchanges: list[Exchange]) -> list[Exchange]:
    return list({(e.convention, e.review.text, e.rebuttal.text): e for e in exchanges}.values())
