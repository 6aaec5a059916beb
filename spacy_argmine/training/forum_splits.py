"""Unlabelled OpenReview forums: which train, and which are kept out to score on."""

from zlib import crc32

from ..corpus.exchange import Exchange
from ..corpus.quote_labels import label_by_quotes
from ..corpus.thread import Paper

FOLDERS = ("iclr2024", "openreview")


def part_of(paper: Paper) -> str:
    """By the hash of its id, a tenth of the forums is "test", a tenth "dev", the rest "train"."""
    # No forum of the ICLR 2024 corpus has the remainder 0.
    return {1: "dev", 2: "test"}.get(crc32(paper.id.encode()) % 10, "train")


def quoted_exchanges(papers: list[Paper]) -> list[Exchange]:
    return [
        exchange
        for paper in papers
        for thread in paper.threads
        if (exchange := label_by_quotes(paper.id, thread))
    ]
