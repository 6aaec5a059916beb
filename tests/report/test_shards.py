import json

import pytest

from spacy_argmine import report_rows
from spacy_argmine.report.shards import report_dataset

ray = pytest.importorskip("ray")


def test_ray_gives_the_rows_of_one_process(export, pair_nlp, tmp_path, monkeypatch):
    for number in range(3):
        forums = (json.dumps(export).replace('"sample"', f'"f{number}{k}"') for k in "ab")
        (tmp_path / f"{number}.jsonl").write_text("\n".join(forums))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20)
    try:
        rows = report_dataset(tmp_path, workers=2, nlp=pair_nlp).take_all()
    finally:
        ray.shutdown()
    rows.sort(key=lambda row: row["forum_id"])
    assert len(rows) == 36 and rows == list(report_rows(tmp_path, nlp=pair_nlp))
