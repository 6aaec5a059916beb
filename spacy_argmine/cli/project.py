"""The steps that project.yml runs: `python -m spacy_argmine.cli.project STEP`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.cli._util import parse_config_overrides

from ..corpus.argument_jsonl import write_argument_jsonl
from ..errors import ArgmineError
from ..training import fetch as fetching
from ..training.argument_splits import LANGUAGES, collect
from ..training.projection import load_translator, project
from ..training.train_arguments import train_arguments
from ..training.train_pairs import train_pairs
from .console import run

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _parse(overrides: str) -> dict[str, Any]:
    """`name=value` settings. Weasel would strip the dashes of `spacy train`'s own form."""
    return parse_config_overrides([f"--{setting}" for setting in shlex.split(overrides)])


@app.command()
def fetch(mirror: str = "") -> None:
    """Bring the corpora of project.yml into assets/."""
    fetching.fetch(Path("project.yml"), Path("assets"), Path(mirror) if mirror else None)


@app.command()
def pairs(
    epochs: Annotated[float, typer.Option()],
    output: Path = Path("training/pairs"),
    packages: str = "packages",
    weights: str = "fresh",
    tune: str = "false",
    overrides: str = "",
) -> None:
    """Train the pair extractor, unless `epochs` is 0."""
    if epochs:
        train_pairs(
            config=Path("configs/pair_extractor.cfg"),
            assets=Path("assets"),
            output=output,
            packages=Path(packages) if packages else None,
            weights=weights,
            epochs=epochs,
            tune=tune.lower() == "true",
            overrides=_parse(overrides),
        )


@app.command()
def arguments(
    tagger_epochs: Annotated[float, typer.Option()],
    relation_epochs: Annotated[float, typer.Option()],
    output: Path = Path("training/arguments"),
    packages: str = "packages",
    weights: str = "fresh",
    tune: str = "false",
    overrides: str = "",
    languages: str = ",".join(LANGUAGES),
    extra: str = "",
) -> None:
    """Train the tagger and the classifier, but not one with 0 epochs."""
    if tagger_epochs or relation_epochs:
        train_arguments(
            configs=Path("configs"),
            assets=Path("assets"),
            output=output,
            packages=Path(packages) if packages else None,
            weights=weights,
            epochs={"argument_tagger": tagger_epochs, "relation_classifier": relation_epochs},
            tune=tune.lower() == "true",
            languages=languages.replace(",", " ").split(),
            extra=[Path(extra)] if extra else [],
            overrides=_parse(overrides),
        )


@app.command()
def translate(model: str, output: Path, prefix: str = "") -> None:
    """Translate the English training texts, unit by unit."""
    if not model:
        raise ArgmineError("Name a translation model with --vars.translator.")
    splits = collect(Path("assets"), languages=["en"], extra=[], tune=False)
    spacy.prefer_gpu()
    translator = load_translator(model, prefix and f"{prefix.rstrip()} ")
    write_argument_jsonl(output, project(splits.train, translator))
    print(f"Wrote {len(splits.train)} translated texts to {output}")


@app.command()
def ship(components: list[Path]) -> None:
    """Copy trained components' folders, with their configs, into this checkout's package."""
    for component in components:
        target = Path("spacy_argmine/data", component.name)
        shutil.copytree(component, target, dirs_exist_ok=True)
        shutil.copyfile(f"configs/{component.name}.cfg", target / "config.cfg")


if __name__ == "__main__":
    run(app)
