import pytest
import spacy
import srsly
from thinc.api import Adam, fix_random_seed

from spacy_argmine import ArgmineError
from spacy_argmine.models.torch_layer import torch_modules
from spacy_argmine.pipeline import shipped

TEXT = "Why?\n--- rebuttal ---\nBecause."
PAPER = {"layout": False, "edges": False, "tag_after_graph": False}


def fresh(encoder, examples, *, decoding="marginal", **switches):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    model = {"members": 1, "hidden": 24, "encoder": {"source": encoder, "width": 16}, **switches}
    nlp.add_pipe("pair_extractor", config={"model": model, "decoding": decoding})
    nlp.config["initialize"]["components"]["pair_extractor"] = {"weights": "fresh"}
    examples = [exchange.to_example(nlp) for exchange in examples]
    nlp.initialize(lambda: examples)
    return nlp, examples


@pytest.mark.parametrize(
    "switches",
    [
        {"members": 2},
        {"gcn_layers": 0, "review_guides": False},
        {"in_passage_edges": False, "cross_passage_edges": False, "rebuttal_guides": False},
        {**PAPER, "decoding": "viterbi"},
    ],
)
def test_overfits_saves_and_reloads(tiny_encoder, sample_exchanges, tmp_path, switches):
    nlp, examples = fresh(tiny_encoder, sample_exchanges[:2], **switches)
    optimizer = Adam(0.01)
    for _ in range(70):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        scores = pipeline.evaluate([e.to_example(pipeline) for e in sample_exchanges[:2]])
        assert (scores["arg_points_f"], scores["arg_pairs_f"]) == (1, 1)


def test_the_configs_dropout_reaches_torch(tiny_encoder, sample_exchanges):
    nlp, examples = fresh(tiny_encoder, sample_exchanges[:1])
    nlp.update(examples, drop=0.25)
    modules = torch_modules(nlp.get_pipe("pair_extractor").model)
    assert {module.p for module in modules if hasattr(module, "p")} == {0.25}


def test_untrained_weights_never_predict(tiny_encoder, sample_exchanges, tmp_path):
    nlp, _ = fresh(tiny_encoder, sample_exchanges[:1])
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        with pytest.raises(ArgmineError, match="has not been trained"):
            pipeline(TEXT)


def test_missing_weights_are_named(monkeypatch, tmp_path):
    monkeypatch.setattr(shipped, "DATA", tmp_path)
    nlp = spacy.blank("en")
    nlp.add_pipe("pair_extractor")
    with pytest.raises(ArgmineError, match="cfg is missing"):
        nlp(TEXT)


def test_shipped_weights_refuse_another_architecture():
    nlp = spacy.blank("en")
    nlp.add_pipe("pair_extractor", config={"model": {"rho": 3}})
    with pytest.raises(ArgmineError, match="rho is 1 there and 3 here"):
        nlp(TEXT)


def test_a_newer_format_is_refused(pair_nlp, tmp_path):
    pair_nlp.to_disk(tmp_path)
    cfg = tmp_path / "pair_extractor/cfg"
    srsly.write_json(cfg, srsly.read_json(cfg) | {"format": 2})
    with pytest.raises(ArgmineError, match="format 2"):
        spacy.load(tmp_path)
