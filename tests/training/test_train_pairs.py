import shutil

import pytest
import spacy

from spacy_argmine import ArgmineError
from spacy_argmine.training.train_pairs import train_pairs


@pytest.fixture
def settings(root, tmp_path):
    (tmp_path / "assets/pairs").mkdir(parents=True)
    shutil.copy(root / "assets/sample/pairs.jsonl", tmp_path / "assets/pairs/mine.jsonl")
    return {
        "config": root / "configs/pair_extractor.cfg",
        "assets": tmp_path / "assets",
        "output": tmp_path / "training/pairs",
        "packages": None,
        "epochs": 1,
        "tune": False,
        "overrides": {"training.max_steps": 5},
    }


def test_adapting_the_shipped_weights(settings, pair_nlp, capsys):
    train_pairs(weights="shipped", **settings)
    adapted = spacy.load(settings["output"])
    pair_nlp("Why?\nRebuttal\nBecause.")
    updates = [nlp.get_pipe("pair_extractor").cfg["updates"] for nlp in (adapted, pair_nlp)]
    assert updates[0] - updates[1] == 6
    assert "9 exchanges from pairs/mine.jsonl" in adapted.meta["description"]
    assert "Pair F1" in capsys.readouterr().out
    assert [path.name for path in settings["output"].parent.iterdir()] == ["pairs"]


def test_a_failed_run_keeps_the_earlier_pipeline(settings):
    settings["output"].mkdir(parents=True)
    (earlier := settings["output"] / "meta.json").write_text("{}")
    with pytest.raises(ArgmineError, match="nowhere"):
        train_pairs(weights="nowhere", **settings)
    assert earlier.exists()
