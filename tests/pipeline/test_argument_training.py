import shutil
from dataclasses import replace

import pytest
import spacy
import torch
from safetensors.torch import load_file, save_file
from thinc.api import Adam, fix_random_seed

from spacy_argmine import ArgmineError


def overfit(name, config, make_examples, steps=80):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config=config)
    nlp.config["initialize"]["components"][name] = {"weights": "fresh"}
    examples = make_examples(nlp)
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def reloaded(nlp, folder, **options):
    nlp.to_disk(folder)
    return spacy.load(folder, **options)


@pytest.fixture
def small(tiny_settings):
    return {"members": 1, "hidden": 24, "encoder": tiny_settings}


def test_the_tagger_learns_the_datas_labels(small, sample_texts, tmp_path):
    text = sample_texts[0]
    text = replace(text, units=[u._replace(label=u.label[-5:].upper()) for u in text.units])
    nlp = overfit("argument_tagger", {"model": small}, lambda nlp: [text.to_example(nlp)])
    nlp = reloaded(nlp, tmp_path)
    assert nlp.get_pipe("argument_tagger").labels == ("CLAIM", "EMISE")
    assert nlp.evaluate([text.to_example(nlp)])["arguments_f"] == 1
    with pytest.raises(ArgmineError, match="the data has 'Claim'"):
        nlp.update([sample_texts[0].to_example(nlp)])


def test_the_tagger_tags_an_exchanges_sentences(small, sample_exchanges, tmp_path):
    def examples(nlp):
        return [exchange.to_example(nlp) for exchange in sample_exchanges[:2]]

    nlp = overfit("argument_tagger", {"model": small | {"unit": "sentence"}}, examples)
    nlp = reloaded(nlp, tmp_path)
    assert nlp.get_pipe("argument_tagger").labels == ("REBUTTAL", "REVIEW")
    assert nlp.evaluate(examples(nlp))["arguments_f"] == 1


@pytest.mark.parametrize("balancing", ["none", "cost", "undersample"])
def test_the_classifier_learns_both_heads(small, sample_texts, tmp_path, balancing):
    def examples(nlp):
        return [text.to_example(nlp, units_given=True) for text in sample_texts[:2]]

    nlp = overfit("relation_classifier", {"model": small, "balancing": balancing}, examples, 120)
    nlp = reloaded(nlp, tmp_path)
    assert nlp.evaluate(examples(nlp))["links_f"] == 1
    pair = ("Rules save time in the morning.", "Choosing clothes teaches independence.")
    found = nlp.get_pipe("relation_classifier").classify([pair, pair[::-1]])
    assert [label for label, _ in found] == ["attack", "none"]


def test_heads_take_a_copy_of_their_encoder_but_no_other(small, sample_texts, tmp_path):
    nlp = overfit("argument_tagger", {"model": small}, lambda n: [sample_texts[0].to_example(n)], 1)

    def with_encoder(folder):
        setting = {"components.argument_tagger.model.encoder.name": str(folder)}
        return reloaded(nlp, tmp_path / "pipeline", config=setting)

    copy, other = (shutil.copytree(small["encoder"]["name"], tmp_path / n) for n in "ab")
    weights = {k: torch.randn_like(v) for k, v in load_file(copy / "model.safetensors").items()}
    save_file(weights, other / "model.safetensors")
    assert with_encoder(copy)("Yes.").text == "Yes."
    with pytest.raises(ArgmineError, match="not the encoder that these weights were trained on"):
        with_encoder(other)("Yes.")
