"""`argmine inspect`."""

import json

import typer

from ..corpus.formats import read_corpus
from ..corpus.inspection import count, problems
from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from ..report.terminal import plain
from .console import AsJson, Corpus, Language, complain


def inspect(corpus: Corpus, lang: Language = "xx", as_json: AsJson = False) -> None:
    """Print a corpus's counts, and its misaligned or overlapping spans."""
    errors: list[ArgmineError] = []
    items = read_corpus(corpus, tolerate=("unsupported", "misaligned"), on_error=errors.append)
    if not items and not errors:
        raise ArgmineError(f"{corpus}: no annotated texts here.")
    nlp = load_pipeline(None, [], lang=lang)
    found = [problem for item in items for problem in problems(item, nlp)]
    counts = dict(sorted(count(items).items()))
    counts |= {kind: sum(k == kind for k, _ in found) for kind in ("misaligned", "overlapping")}
    if as_json:
        print(
            json.dumps({"counts": counts, "problems": [{"kind": k, "text": t} for k, t in found]})
        )
    elif items:
        print(*(f"{number:>8}  {plain(name)}" for name, number in counts.items()), sep="\n")
        for kind, text in found:
            print(plain(f"{kind}: {text}"))
    for error in errors:
        complain(error)
    raise typer.Exit(int(bool(errors)))
