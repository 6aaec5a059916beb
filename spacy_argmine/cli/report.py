"""`argmine report`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from .console import GpuId, Model, complain, warn

_MOST_WARNINGS = 30


def report(
    paths: Annotated[
        list[Path], typer.Argument(help="OpenReview exports or folders; with --draft, the reviews.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .html, .csv or .jsonl file.")
    ] = Path("report.html"),
    draft: Annotated[Path | None, typer.Option(help="A draft rebuttal: text or Markdown.")] = None,
    workers: Annotated[int, typer.Option(help="Processes, one core each.", min=1)] = 1,
    model: Model = None,
    gpu_id: GpuId = -1,
) -> None:
    """Report which review points the authors answered, and which they left open."""
    from ..report.run import write_report

    if workers > 1 and gpu_id >= 0:
        raise ArgmineError("--workers is for CPUs. Use one worker with --gpu-id.")
    nlp = load_pipeline(model, ["pair_extractor"])
    summary = write_report(paths, output, draft=draft, nlp=nlp, workers=workers, progress=True)
    for warning in summary.warnings[:_MOST_WARNINGS]:
        warn(warning)
    if (more := len(summary.warnings) - _MOST_WARNINGS) > 0:
        warn(f"and {more} more; those about a review stand in the report.")
    for error in summary.errors:
        complain(ArgmineError(error))
    counts = ", ".join(f"{count} {status}" for status, count in summary.statuses.most_common())
    print(
        f"Wrote {output}. Papers: {summary.papers}. Reviews: {summary.reviews}. Points: {counts}."
    )
    raise typer.Exit(int(bool(summary.errors)))
