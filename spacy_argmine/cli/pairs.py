"""`argmine pairs`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..corpus.files import read_text
from ..corpus.json_files import is_json, numbered_lines
from ..corpus.jsonl import SIDE_KEYS, result_record
from ..corpus.records import Record, parse_record
from ..doc.exchange import make_doc
from ..errors import ArgmineError
from ..pipeline.batches import pipe_each
from ..pipeline.loading import load_pipeline
from ..report.terminal import pairs_table
from .console import AsJson, GpuId, Model, Output, complain, json_lines


def pairs(
    review: Annotated[
        Path,
        typer.Argument(help='A text file, or JSONL with "review" and "rebuttal" on each line.'),
    ],
    rebuttal: Annotated[Path | None, typer.Argument(help="A text file.")] = None,
    as_json: AsJson = False,
    output: Output = None,
    model: Model = None,
    gpu_id: GpuId = -1,
) -> None:
    """Show which answer in a rebuttal belongs to which point of a review."""
    if rebuttal is None:
        if not is_json(review):
            raise ArgmineError(f"{review}: give a rebuttal file too, or one .jsonl file.")
        raise typer.Exit(_batch(load_pipeline(model, ["pair_extractor"]), review, output))
    record = {"review": read_text(review), "rebuttal": read_text(rebuttal)}
    nlp = load_pipeline(model, ["pair_extractor"])
    doc = nlp(make_doc(nlp, **record))
    if as_json or output:
        with json_lines(output, [review, rebuttal]) as write:
            write(result_record(doc, record))
    else:
        Console().print(pairs_table(doc))


def _batch(nlp: Language, path: Path, output: Path | None) -> int:
    """Returns the exit status."""
    failed = []

    def prepare(line: tuple[int, bytes]) -> tuple[Doc, Record]:
        record: Record = {"id": line[0]} | parse_record(line[1], SIDE_KEYS)
        return make_doc(nlp, record["review"], record["rebuttal"]), record

    def report(line: tuple[int, bytes], error: Exception) -> None:
        failed.append(line[0])
        with tqdm.external_write_mode():
            complain(error, f"{path}, line {line[0]}")

    total = sum(1 for _ in numbered_lines(path)) if path.is_file() else None
    if total == 0:
        raise ArgmineError(f"{path}: no exchanges in this file.")
    lines = tqdm(numbered_lines(path), total=total, unit=" exchanges", disable=None)
    with json_lines(output, [path]) as write:
        for doc, record in pipe_each(nlp, lines, prepare, report):
            write(result_record(doc, record))
    return int(bool(failed))
