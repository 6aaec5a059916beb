"""Every interface, on small and large inputs, each beside its baseline. Needs `fetch`'s corpora.

Usage: python benchmarks/speed.py assets
"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from harness import Measurement, self_timed, whole_process

from spacy_argmine.corpus.formats import read_exchanges
from spacy_argmine.corpus.json_files import numbered_lines
from spacy_argmine.corpus.jsonl import write_jsonl
from spacy_argmine.training.argument_evaluation import read_test_texts

# The name of what is counted, and rows of which the first is the baseline.
Group = tuple[str, dict[str, Measurement]]
workload = partial(self_timed, sys.executable, Path(__file__).with_name("workloads.py"))
argmine = partial(whole_process, Path(sys.executable).with_name("argmine"))
FORUMS = 500


def pairs(assets: Path, scratch: Path) -> Iterator[Group]:
    test = assets / "rr/RR-submission-v2/test.txt"
    write_jsonl(scratch / "rr.jsonl", exchanges := read_exchanges(test))
    batch = partial(argmine, inputs=len(exchanges))
    one_by_one = workload(assets, "pairs-call")
    found = scratch / "found.jsonl"
    yield (
        "exchanges",
        {
            "The published model's BERT-base pass": workload(assets, "bert"),
            "`nlp.pipe`": workload(assets, "pairs-pipe"),
            "`nlp()`": one_by_one,
            "A training epoch": workload(assets, "pairs-epoch"),
            "`argmine pairs`": batch("pairs", scratch / "rr.jsonl", "-o", found),
            "`argmine evaluate`": batch("evaluate", test),
            "`argmine view`": batch("view", found, "-o", scratch / "view.html"),
            "`argmine convert` to brat": batch("convert", test, scratch / "brat"),
            "`argmine convert` to `.spacy`": batch("convert", test, scratch / "rr.spacy"),
            "`argmine inspect`": batch("inspect", test),
        },
    )
    long = workload(assets, "pairs-long")
    yield "exchanges", {"`nlp()`, usual length": one_by_one, "Ten joined into one": long}


def arguments(assets: Path, scratch: Path) -> Iterator[Group]:
    files = []
    for essay in read_test_texts(assets / "essays"):
        files.append(scratch / f"{essay.name}.txt")
        files[-1].write_text(essay.text, encoding="utf-8")
    yield (
        "essays",
        {
            "Multilingual BERT on each gold pair": workload(assets, "mbert"),
            "`nlp.pipe`": workload(assets, "arguments-pipe"),
            "`nlp()`": workload(assets, "arguments-call"),
            "`classify`, all gold pairs at once": workload(assets, "classify-many"),
            "`classify`, a pair a call": workload(assets, "classify-one"),
            "A first training epoch": workload(assets, "arguments-epoch"),
            "`argmine analyze`": argmine("analyze", *files, inputs=len(files)),
        },
    )
    yield (
        "sentences",
        {
            "MiniLM through `transformers`, length-sorted": workload(assets, "transformers"),
            "Through `Transformer.v1`": workload(assets, "spacy-transformers"),
        },
    )


def report(assets: Path, scratch: Path) -> Iterator[Group]:
    (folder := scratch / "forums").mkdir()
    reviews = 0
    for number, line in islice(numbered_lines(assets / "iclr2024/forums.jsonl.xz"), FORUMS):
        (folder / f"{number}.json").write_bytes(line)
        reviews += line.count(b'/-/Official_Review"')
    run = partial(argmine, "report", folder, "-o", inputs=reviews)
    yield (
        "reviews",
        {
            f"`nlp.pipe` on {FORUMS} forums' threads": workload(folder, "threads"),
            "`argmine report` to CSV": run(scratch / "r.csv"),
            "`argmine report` to HTML": run(scratch / "r.html"),
        },
    )
    yield (
        "reviews",
        {
            "`argmine report`, one thread": run(scratch / "r.csv", OMP_NUM_THREADS="1"),
            "`--workers 2`": run(scratch / "r.csv", "--workers", 2),
        },
    )


def small_inputs(assets: Path, scratch: Path) -> Iterator[Group]:
    sample, once = assets / "sample", partial(argmine, repeats=3)
    start = "import spacy, torch; spacy.blank('en')"
    one = sample / "review.md", sample / "rebuttal.md"
    yield (
        "processes",
        {
            f"`{start}`": whole_process(sys.executable, "-c", start, repeats=3),
            "`argmine pairs`, one exchange": once("pairs", *one),
            "`argmine report`, one forum": once(
                "report", sample / "forum.json", "-o", scratch / "r.html"
            ),
            "`argmine view`, one exchange": once("view", *one, "-o", scratch / "view.html"),
            "`argmine analyze`, one text": once("analyze", sample / "essay.txt"),
            "`argmine evaluate`, 12 exchanges": once("evaluate", sample / "pairs.jsonl"),
            "`argmine convert`, the same": once(
                "convert", sample / "pairs.jsonl", scratch / "a.rr"
            ),
            "`argmine inspect`, the same": once("inspect", sample / "pairs.jsonl"),
        },
    )
    imports = {
        "`import spacy`": "import spacy",
        "With our factories": "import spacy, spacy_argmine.pipeline.factories",
    }
    timed = partial(whole_process, sys.executable, "-c", repeats=7)
    yield "processes", {name: timed(code) for name, code in imports.items()}


if __name__ == "__main__":
    print("| | Per second | Times the baseline's speed | Peak memory |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for section in (pairs, arguments, report, small_inputs):
            for unit, rows in section(Path(sys.argv[1]), Path(scratch)):
                baseline = next(iter(rows.values()))
                for name, row in rows.items():
                    name = f"**{name}** ({unit})" if row is baseline else name
                    cells = 1 / row.seconds, baseline.seconds / row.seconds
                    figures = (f"{cell:.{2 if cell < 10 else 0}f}" for cell in cells)
                    print(f"| {name} | {' | '.join(figures)} | {row.peak_mb:.0f} MB |", flush=True)
