"""The steps that project.yml runs: `python -m spacy_argmine.cli.project STEP`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.cli._util import parse_config_overrides

from ..corpus.argument_jsonl import write_argument_jsonl
from ..errors import ArgmineError
from ..pipeline.device import choose_gpu
from ..training import fetch as fetching
from ..training.argument_splits import LANGUAGES, collect
from ..training.projection import load_translator, project
from ..training.reproduce_bao import reproduce_bao
from ..training.reproduce_rocha import reproduce_rocha
from ..training.runs import load_settings
from ..training.train_arguments import train_arguments
from ..training.train_pairs import train_pairs
from .console import run

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _parse(overrides: str) -> dict[str, Any]:
    """`name=value` settings. Weasel would strip the dashes of `spacy train`'s own form."""
    return parse_config_overrides([f"--{setting}" for setting in shlex.split(overrides)])


@app.callback()
def choose_device(gpu: str = "auto") -> None:
    choose_gpu(gpu)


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
    epochs = {"argument_tagger": tagger_epochs, "relation_classifier": relation_epochs}
    if any(epochs.values()):
        train_arguments(
            configs={Path(f"configs/{name}.cfg"): count for name, count in epochs.items() if count},
            assets=Path("assets"),
            output=output,
            packages=Path(packages) if packages else None,
            weights=weights,
            tune=tune.lower() == "true",
            languages=languages.replace(",", " ").split(),
            extra=[Path(extra)] if extra else [],
            overrides=_parse(overrides),
        )


@app.command()
def recipe(
    name: str,
    epochs: float = 0,
    packages: str = "packages",
    tune: str = "false",
    overrides: str = "",
    languages: str = ",".join(LANGUAGES),
) -> None:
    """Train configs/NAME.cfg into training/NAME; with `epochs` 0, for the config's own."""
    config = Path("configs", f"{name.removesuffix('.cfg')}.cfg")
    if not config.is_file():
        known = ", ".join(sorted(path.stem for path in Path("configs").glob("*.cfg")))
        raise ArgmineError(f"There is no {config}. Set --vars.recipe to one of: {known}.")
    shared: dict[str, Any] = {
        "assets": Path("assets"),
        "output": Path("training", config.stem),
        "packages": Path(packages) if packages else None,
        "weights": "fresh",
        "tune": tune.lower() == "true",
        "overrides": _parse(overrides),
    }
    if ".PairCorpus." in load_settings(config, {})["corpora"]["train"]["@readers"]:
        train_pairs(config=config, epochs=epochs or None, **shared)
    else:
        names = languages.replace(",", " ").split()
        train_arguments(configs={config: epochs or None}, languages=names, extra=[], **shared)


@app.command()
def bao(
    rows: str = "all",
    split: str = "rr-submission",
    seeds: Annotated[int, typer.Option(min=1)] = 5,
    overrides: str = "",
) -> None:
    """Reproduce Bao et al. 2021."""
    reproduce_bao(
        configs=Path("configs"),
        assets=Path("assets"),
        output=Path("training/bao"),
        rows=rows,
        split=split,
        seeds=seeds,
        overrides=_parse(overrides),
    )


@app.command()
def rocha(
    rows: str = "all",
    settings: str = "all",
    balancings: str = "all",
    seeds: Annotated[int, typer.Option(min=1)] = 10,
    overrides: str = "",
) -> None:
    """Reproduce Rocha et al. 2018."""
    reproduce_rocha(
        configs=Path("configs"),
        assets=Path("assets"),
        output=Path("training/rocha"),
        rows=rows,
        settings=settings,
        balancings=balancings,
        seeds=seeds,
        overrides=_parse(overrides),
    )


@app.command()
def translate(model: str, output: Path, prefix: str = "") -> None:
    """Translate the English training texts, unit by unit."""
    if not model:
        raise ArgmineError("Name a translation model with --vars.translator.")
    splits = collect(Path("assets"), languages=["en"], extra=[], tune=False)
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
