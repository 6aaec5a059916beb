"""`argmine analyze`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from spacy.tokens import Doc

from ..corpus.argument_jsonl import analysis_record
from ..corpus.files import decode
from ..doc.exchange import tokenize
from ..pipeline.batches import pipe_each
from ..pipeline.loading import load_pipeline
from ..report.terminal import argument_tree
from .console import AsJson, Encoder, GpuId, Language, Model, Output, complain, json_lines


def analyze(
    files: Annotated[list[Path], typer.Argument(help="Plain text files.")],
    lang: Language = "xx",
    as_json: AsJson = False,
    output: Output = None,
    model: Model = None,
    encoder: Encoder = None,
    gpu_id: GpuId = -1,
) -> None:
    """Show a text's claims and premises, and which supports or attacks which."""
    components = ["argument_tagger", "relation_classifier"]
    nlp = load_pipeline(model, components, lang=lang, encoder=encoder)
    nlp("Ready.")  # a fault of the pipeline is reported once, and not for every file
    failed = []

    def prepare(path: Path) -> tuple[Doc, str]:
        return tokenize(nlp, decode(path.read_bytes())), str(path)

    def report(path: Path, error: Exception) -> None:
        failed.append(path)
        complain(error, "" if isinstance(error, OSError) else str(path))

    with json_lines(output, files) as write:
        for doc, name in pipe_each(nlp, files, prepare, report):
            if as_json or output:
                write(analysis_record(name, doc))
            else:
                Console().print(argument_tree(name, doc))
    raise typer.Exit(int(bool(failed)))
