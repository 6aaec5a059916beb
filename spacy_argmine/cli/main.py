"""The `argmine` program."""

import typer

from .analyze import analyze
from .console import run
from .convert import convert
from .evaluate import evaluate
from .inspect import inspect
from .pairs import pairs
from .report import report
from .view import view

app = typer.Typer(
    help="Argument mining with spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (pairs, analyze, report, view, convert, evaluate, inspect):
    app.command()(command)


def main() -> None:
    run(app)
