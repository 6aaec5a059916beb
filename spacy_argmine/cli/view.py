"""`argmine view`."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.files import read_text, refuse_overwriting
from ..corpus.formats import is_annotated, read_corpus
from ..doc.exchange import make_doc, rebuttal_headings, tokenize
from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from .console import Encoder, Language, Model


def view(
    files: Annotated[
        list[Path],
        typer.Argument(help="Results or a corpus; or a review and a rebuttal; or one other text."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The page.")] = Path("view.html"),
    lang: Language = "xx",
    model: Model = None,
    encoder: Encoder = None,
) -> None:
    """Write a page with pairs side by side, or with a text's units and their graph."""
    from ..report import view as pages

    refuse_overwriting(output, files)
    if all(map(is_annotated, files)):
        items = [item for file in files for item in read_corpus(file, tolerate=("unsupported",))]
        if not items:
            raise ArgmineError(f"{files[0]}: no annotated texts here.")
        page = pages.view_items(items)
    elif any(map(is_annotated, files)) or len(files) > 2:
        raise ArgmineError("Give annotated files, or a review and a rebuttal, or one text.")
    else:
        texts = list(map(read_text, files))
        if len(texts) == 2 or rebuttal_headings(texts[0]):
            nlp = load_pipeline(model, ["pair_extractor"])
        else:
            components = ["argument_tagger", "relation_classifier"]
            nlp = load_pipeline(model, components, lang=lang, encoder=encoder)
        page = pages.view(nlp(make_doc(nlp, *texts) if texts[1:] else tokenize(nlp, texts[0])))
    page.save(output)
    print(f"Wrote {output}")
