"""What fuzz_readers.py found, and files like those."""

import json

import pytest

from spacy_argmine import ArgmineError
from spacy_argmine.corpus.formats import read_corpus

NODE = {"nodeID": 1, "type": "I", "text": "a"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", json.dumps({"AIF": {"nodes": [NODE]}, "text": "a \ud800"}), "surrogate"),
        ("a.json", json.dumps({"nodes": [NODE | {"label": "\ud800"}], "text": "a"}), "surrogate"),
        ("a.xml", '<?xml version="1.0" encoding="utf-9"?><a/>', "encoding"),
        ("a.xml", '<a><edu id="1">Yes.</edu><edu id="2"/></a>', "empty"),
    ],
)
def test_the_cause_and_the_file_are_named(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(ArgmineError, match=f"{name}.*{cause}"):
        read_corpus(tmp_path / name)
