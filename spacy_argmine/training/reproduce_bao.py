"""Tables 2 and 3 of Bao et al. 2021."""

from functools import partial
from pathlib import Path
from typing import Any

from ..corpus.exchange import Exchange
from ..corpus.formats import read_exchanges
from ..corpus.jsonl import write_jsonl
from .pair_evaluation import evaluate_pairs
from .pair_splits import paper_splits
from .reproduction import choose, run_once, spread, write_table
from .runs import load_settings, train_component, workspace
from .splits import Splits

# Argument and pair F1 on RR-submission, then on RR-passage. The rows are named as their configs.
PUBLISHED = {
    "pl_h_lstm_crf": ("68.06 / 19.90", "70.27 / 20.23"),
    "mt_h_lstm_crf": ("70.12 / 26.46", "71.43 / 29.81"),
    "two_step": ("70.86 / 28.27", "71.72 / 30.14"),
    "non_ft_mgf": ("69.55 / 33.40", "70.85 / 34.65"),
    "mgf": ("71.13 / 34.40", "72.22 / 36.82"),
    "mgf_no_rvag": ("- / 33.11", ""),
    "mgf_no_rbag": ("- / 31.94", ""),
    "mgf_no_isrg": ("- / 30.65", ""),
    "mgf_no_ipe": ("- / 33.12", ""),
    "mgf_no_cpe": ("- / 32.33", ""),
}


def reproduce_bao(
    *,
    configs: Path,
    assets: Path,
    output: Path,
    rows: str,
    split: str,
    seeds: int,
    overrides: dict[str, Any],
) -> None:
    names = choose(rows, PUBLISHED, "row of Bao et al.")
    splits, test_path = paper_splits(assets, split)
    test = read_exchanges(test_path)
    settings = {name: load_settings(configs / f"{name}.cfg", overrides) for name in names}
    table = []
    for name, published in PUBLISHED.items():
        cells = ["", "0", "not run", "not run"]
        if name in names:
            runs = [
                run_once(
                    output,
                    f"{name}-seed{seed}",
                    (settings[name], splits, test),
                    partial(
                        _run,
                        configs / f"{name}.cfg",
                        splits,
                        test,
                        overrides | {"system.seed": seed},
                    ),
                )
                for seed in range(seeds)
            ]
            chosen = settings[name]["vars"]
            cells = [
                f"{chosen['encoder']}, {'frozen' if chosen['frozen'] else 'fine-tuned'}",
                str(seeds),
                *(spread([100 * r[k] for r in runs], 1) for k in ("arg_points_f", "arg_pairs_f")),
            ]
        table.append([name, *cells, published[split.lower() == "rr-passage"]])
    method = (
        f"Trained on {splits.describe('exchanges', 'fresh')}; best epoch by {len(splits.dev)} dev "
        f"exchanges; scored on {test_path.relative_to(assets)}. Overrides: {overrides or 'none'}."
    )
    header = ["Config", "Encoder", "Seeds", "Argument F1", "Pair F1", "Published"]
    write_table(output / "results.md", method, header, table)


def _run(
    config: Path,
    splits: Splits[Exchange],
    test: list[Exchange],
    overrides: dict[str, Any],
    output: Path,
) -> dict[str, float]:
    with workspace(output) as folder:
        nlp = train_component(config, folder, splits, write_jsonl, overrides=overrides)
    return evaluate_pairs(nlp, test)
