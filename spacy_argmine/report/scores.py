"""Score tables for the terminal, in percent."""

from collections.abc import Iterable, Sequence
from statistics import mean, stdev

from rich import box
from rich.table import Table
from rich.text import Text

Scores = dict[str, float]


def f1_table(title: str, columns: dict[str, str], corpora: dict[str, Scores]) -> Table:
    columns = {k: key for k, key in columns.items() if any(key in s for s in corpora.values())}
    rows = ([name, *_cells([scores], columns.values())] for name, scores in corpora.items())
    return _table(title, columns, rows)


def pair_scores_table(title: str, scores: Scores) -> Table:
    names = {
        "Arguments": "arg_points",
        "  in reviews": "arg_review",
        "  in rebuttals": "arg_rebuttal",
        "Pairs": "arg_pairs",
        "  one-to-one": "arg_pairs_one_to_one",
        "  one-to-many": "arg_pairs_one_to_many",
    }
    table = _prf_table(title, names, scores)
    if (share := scores.get("mismatched_paired")) is not None:
        table.caption = f"Points paired with another paper's rebuttal: {share:.1%}"
    return table


def argument_score_tables(title: str, scores: Scores) -> list[Table]:
    tables = []
    if "arguments_f" in scores:
        names = {"Span and label": "arguments", "Span": "argument_spans", "Relation": "links"}
        tables.append(_prf_table(f"{title}, from raw text", names, scores))
    if "context_macro_f" in scores:
        tables.append(relation_scores_table(title, [scores]))
    return tables


def relation_scores_table(title: str, runs: list[Scores]) -> Table:
    ways = {"In context": "context", "Bare pairs": "bare", "First-unit rule": "rule"}
    kinds = ("macro", "support", "none", "attack")
    rows = ([name, *_cells(runs, (f"{way}_{k}_f" for k in kinds))] for name, way in ways.items())
    return _table(f"{title}, gold units", ["Macro-F1", "Support", "None", "Attack"], rows)


def _prf_table(title: str, names: dict[str, str], scores: Scores) -> Table:
    rows = ([name, *_cells([scores], (f"{key}_{m}" for m in "prf"))] for name, key in names.items())
    return _table(title, ["P", "R", "F1"], rows)


def _cells(runs: list[Scores], keys: Iterable[str]) -> list[str]:
    """The mean, with the standard deviation where there are several runs."""
    cells = []
    for key in keys:
        values = [100 * scores[key] for scores in runs if key in scores]
        spread = f" ± {stdev(values):.1f}" if len(values) > 1 else ""
        cells.append(f"{mean(values):.1f}{spread}" if values else "")
    return cells


def _table(title: str, columns: Iterable[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table("", title=Text(title), box=box.SIMPLE, title_justify="left", min_width=60)
    for name in columns:
        table.add_column(name, justify="right")
    for row in rows:
        if any(row[1:]):
            table.add_row(*map(Text, row))
    return table
