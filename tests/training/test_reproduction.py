import shutil

import numpy as np
import pytest
import spacy

from spacy_argmine import ArgmineError
from spacy_argmine.corpus.argument_jsonl import write_argument_jsonl
from spacy_argmine.corpus.bare_corpus import create_bare_pair_corpus
from spacy_argmine.corpus.rr import write_rr
from spacy_argmine.training import reproduce_bao as bao
from spacy_argmine.training import runs
from spacy_argmine.training.cross_validation import train_fold


@pytest.fixture
def reproduce(root, tmp_path, sample_exchanges, tiny_encoder):
    for index, name in enumerate(("train", "dev", "test")):
        write_rr(tmp_path / f"rr/rr-passage/{name}.txt", sample_exchanges[2 * index :][:2])
    overrides = {"vars.encoder": tiny_encoder, "vars.hidden": 8, "training.max_steps": 2}

    def run(**changes):
        arguments = {
            "rows": "mgf_no_cpe",
            "split": "RR-passage",
            "seeds": 2,
            "overrides": overrides,
        }
        bao.reproduce_bao(
            configs=root / "configs",
            assets=tmp_path,
            output=tmp_path / "out",
            **arguments | changes,
        )
        return (tmp_path / "out/results.md").read_text()

    return run


def test_an_interrupted_reproduction_keeps_its_best_model_and_resumes(
    reproduce, monkeypatch, tmp_path, capsys
):
    train, calls = runs.spacy_train, []

    def interrupted_once(*arguments, **options):
        calls.append(train(*arguments, **options))
        if len(calls) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(runs, "spacy_train", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        reproduce()
    (best,) = tmp_path.glob("out/*/model-best")
    assert str(best) in capsys.readouterr().err
    assert spacy.load(best).pipe_names == ["pair_extractor"]
    table = reproduce()
    assert len(calls) == 3
    rows = {line.split(" | ")[0][2:]: line for line in table.splitlines()}
    assert "±" in rows["mgf_no_cpe"]
    assert "not run | 72.22 / 36.82" in rows["mgf"]
    assert reproduce() == table
    assert len(calls) == 3


def test_wrong_settings_stop_before_training(reproduce, tmp_path):
    for changes, cause in [
        ({"rows": "mgff"}, "'mgff' is no row"),
        ({"split": "rr-submission"}, "train.txt is missing"),
        ({"overrides": {"vars.hiden": 3}}, "no vars.hiden"),
    ]:
        with pytest.raises(ArgmineError, match=cause):
            reproduce(**changes)
    (tmp_path / "rr/rr-passage/train.txt").write_text("\n")
    with pytest.raises(ArgmineError, match="no exchanges"):
        reproduce()
    assert not (tmp_path / "out").exists()


def test_undersampling_balances_the_pairs(sample_texts, tmp_path):
    write_argument_jsonl(tmp_path / "texts.jsonl", sample_texts)
    labels = {
        way: [
            example.reference.user_data["arg_bare_pair"][2]
            for example in create_bare_pair_corpus(tmp_path / "texts.jsonl", way)(spacy.blank("xx"))
        ]
        for way in ("none", "undersample")
    }
    supports = labels["none"].count("support")
    assert labels["none"].count("none") > supports
    assert sorted(labels["undersample"]) == ["none"] * supports + ["support"] * supports


def test_a_recipe_reads_spacy_vectors_and_saves_them(root, sample_texts, tmp_path):
    source = spacy.blank("xx")
    for index, word in enumerate(("cars", "city", "the")):
        source.vocab.set_vector(word, np.eye(5, dtype="float32")[index])
    source.to_disk(tmp_path / "vectors")
    overrides = {"vars.vectors": str(tmp_path / "vectors"), "vars.encoder": "not/needed"}
    config = root / "configs/conv1d.cfg"
    nlp = train_fold(config, sample_texts, tmp_path / "run", epochs=1, overrides=overrides)
    shutil.rmtree(tmp_path / "vectors")
    scores = nlp.get_pipe("relation_classifier").classify([(a, "the") for a in ("Cars", "x", "y")])
    assert scores[0] != scores[1] == scores[2]
