"""The `argmine` program."""

import typer

from .analyze import analyze
from .console import run
from .evaluate import evaluate
from .pairs import pairs

app = typer.Typer(
    help="Argument mining with spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (pairs, analyze, evaluate):
    app.command()(command)


def main() -> None:
    run(app)
