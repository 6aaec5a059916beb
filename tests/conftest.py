import json
from itertools import count
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

from spacy_argmine.corpus.formats import read_argument_texts, read_exchanges

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def review(root):
    return (root / "assets/sample/review.md").read_text()


@pytest.fixture(scope="session")
def rebuttal(root):
    return (root / "assets/sample/rebuttal.md").read_text()


@pytest.fixture(scope="session")
def sample_exchanges(root):
    return read_exchanges(root / "assets/sample/pairs.jsonl")


@pytest.fixture(scope="session")
def sample_texts(root):
    return read_argument_texts(root / "assets/sample/arguments.jsonl")


@pytest.fixture(scope="session")
def argument_nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("argument_tagger")
    nlp.add_pipe("relation_classifier")
    return nlp


@pytest.fixture(scope="session")
def tiny_settings(tiny_encoder):
    return {"name": tiny_encoder, "layers": [0, 2], "width": 32}


@pytest.fixture(scope="session")
def pair_nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("pair_extractor")
    return nlp


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with a random two-layer BERT that reads letters, 64 at a time."""
    import string

    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    pieces += [f"##{letter}" for letter in letters]
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=64,
    )
    BertModel(config).save_pretrained(folder)
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def note():
    """Makes an OpenReview note of API v2 in the forum "F"."""
    clock = count(1)

    def make(name, parent, by, kind="Official_Comment", *, forum="F", **content):
        return {
            "id": name,
            "forum": forum,
            "replyto": parent,
            "invitations": [f"Venue/Submission1/-/{kind}"],
            "signatures": [f"Venue/Submission1/{by}"],
            "cdate": next(clock),
            "content": {key: {"value": value} for key, value in content.items()},
        }

    return make


@pytest.fixture
def export(root):
    """The sample forum's notes."""
    return json.loads((root / "assets/sample/forum.json").read_text())
