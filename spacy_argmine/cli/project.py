"""The steps that project.yml runs: `python -m spacy_argmine.cli.project STEP`."""

import shutil
from pathlib import Path

import typer
from spacy.cli._util import parse_config_overrides

from ..training import fetch as fetching
from ..training.train_pairs import train_pairs
from .console import run

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
_WITH_OVERRIDES = {"allow_extra_args": True, "ignore_unknown_options": True}


@app.command()
def fetch(mirror: str = "") -> None:
    """Bring the corpora of project.yml into assets/."""
    fetching.fetch(Path("project.yml"), Path("assets"), Path(mirror) if mirror else None)


@app.command(context_settings=_WITH_OVERRIDES)
def pairs(
    context: typer.Context,
    config: Path = Path("configs/pair_extractor.cfg"),
    assets: Path = Path("assets"),
    output: Path = Path("training/pairs"),
    packages: str = "packages",
    weights: str = "fresh",
    epochs: float = 10,
    tune: str = "false",
) -> None:
    """Train the pair extractor. Further options override the config."""
    train_pairs(
        config=config,
        assets=assets,
        output=output,
        packages=Path(packages) if packages else None,
        weights=weights,
        epochs=epochs,
        tune=tune.lower() == "true",
        overrides=parse_config_overrides(context.args),
    )


@app.command()
def ship(components: list[Path]) -> None:
    """Copy trained components' folders into this checkout's package."""
    for component in components:
        shutil.copytree(component, Path("spacy_argmine/data", component.name), dirs_exist_ok=True)


if __name__ == "__main__":
    run(app)
