"""Every config, as it stands but for a tiny encoder and small layers."""

from itertools import islice
from pathlib import Path

import pytest
import spacy
from spacy.training.initialize import init_nlp
from thinc.api import Adam, fix_random_seed

from spacy_argmine.corpus.argument_jsonl import write_argument_jsonl
from spacy_argmine.corpus.jsonl import write_jsonl

CONFIGS = sorted((Path(__file__).parents[2] / "configs").glob("*.cfg"))
TINY = {
    "spacy_argmine.Transformer.v1": {"name": None},
    "spacy_argmine.TransformerModel.v1": {"name": None},
    "spacy_argmine.WordVectors.v1": {"source": None},
    "spacy_argmine.WordTable.v1": {"source": None, "width": 16},
    "spacy_argmine.FrozenEncoder.v1": {"name": None, "layers": [0, 2], "width": 32},
}


def shrink(section, encoder):
    tiny = TINY.get(section.get("@architectures"), {})
    section.update({key: value or encoder for key, value in tiny.items()})
    for key, value in section.items():
        if isinstance(value, dict):
            shrink(value, encoder)
        elif key.endswith("hidden") and value:
            section[key] = min(value, 32)
        elif key in ("members", "learn_rate_scale"):
            section[key] = 1 if key == "members" else 0.1
        elif key == "mixed_precision":
            section[key] = False


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.stem)
def test_config_builds_without_overrides(path):
    config = spacy.util.load_config(path)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    assert nlp.pipe_names == config["nlp"]["pipeline"]
    spacy.registry.resolve(nlp.config.interpolate()["training"])


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.stem)
def test_config_overfits_and_reloads(path, tiny_encoder, sample_exchanges, sample_texts, tmp_path):
    data = tmp_path / "data.jsonl"
    paths = {"paths.train": str(data), "paths.dev": str(data)}
    config = spacy.util.load_config(path, overrides=paths, interpolate=True)
    shrink(config["components"], tiny_encoder)
    if ".PairCorpus." in config["corpora"]["dev"]["@readers"]:
        write_jsonl(data, sorted(sample_exchanges, key=lambda e: len(e.review.text))[:2])
    else:
        paragraphs = [p for text in sample_texts for p in text.paragraphs()]
        write_argument_jsonl(data, [p for p in paragraphs if len(p.links or ()) > 1][:2])
    config["corpora"]["train"] = config["corpora"]["dev"]
    nlp = init_nlp(config)
    corpus = spacy.registry.resolve({"dev": config["corpora"]["dev"]})["dev"]
    examples = list(islice(corpus(nlp), 100))
    wanted = [k for k, weight in nlp.config["training"]["score_weights"].items() if weight]
    optimizer = Adam(0.01)
    fix_random_seed(0)
    for _ in range(30):
        for _ in range(10):
            nlp.update(examples, sgd=optimizer)
        scores = nlp.evaluate(examples)
        if all(scores[key] == 1 for key in wanted):
            break
    assert {key: scores[key] for key in wanted} == dict.fromkeys(wanted, 1)

    nlp.to_disk(tmp_path / "saved")
    texts = [example.predicted for example in examples]
    if "arg_bare_pair" in texts[0].user_data:
        texts = [text.to_example(nlp, units_given=True).predicted for text in sample_texts]
    before, after = (
        [pipeline(doc.copy()).to_json()["spans"] for doc in texts]
        for pipeline in (nlp, spacy.load(tmp_path / "saved"))
    )
    assert before == after
    assert any(span.get("kb_id") for d in before for g in d.values() for span in g) or (
        nlp.pipe_names == ["argument_tagger"] and before[0]["arguments"]
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_short_run_without_attacks_predicts_none(tiny_encoder, root, sample_texts, seed):
    data = str(root / "assets/sample/arguments.jsonl")
    overrides = {"paths.train": data, "paths.dev": data, "system.seed": seed}
    config = spacy.util.load_config(root / "configs/lstm.cfg", overrides, interpolate=True)
    shrink(config["components"], tiny_encoder)
    config["components"]["relation_classifier"]["threshold"] = 0.0
    nlp = init_nlp(config)
    nlp.update(list(spacy.registry.resolve({"dev": config["corpora"]["dev"]})["dev"](nlp)))
    pairs = [(text.text[:40], text.text[-40:]) for text in sample_texts]
    found = nlp.get_pipe("relation_classifier").classify(pairs)
    assert {label for label, _ in found} == {"support"}
