import gzip
import json
import lzma
from types import SimpleNamespace

import pytest

from spacy_argmine import ArgmineError
from spacy_argmine.corpus.forum_threads import paper_of, read_papers
from spacy_argmine.corpus.openreview import forums_in, read_forums


def paper(notes):
    (forum,) = forums_in(notes)
    return paper_of(forum)


def ids(parts):
    return [part.note_id for part in parts]


def as_v1(note):
    content = {key: value["value"] for key, value in note["content"].items()}
    rest = {key: value for key, value in note.items() if key != "invitations"}
    return rest | {"invitation": note["invitations"][0], "content": content}


@pytest.fixture
def review(note):
    return note("r", "F", "Reviewer_a1Bc", "Official_Review", weaknesses="No baseline.", rating=3)


def test_a_forum_becomes_threads(export):
    first, second = paper(export).threads
    assert [p.field for p in first.review] == ["summary", "strengths", "weaknesses", "questions"]
    assert (first.reviewer, first.rating[0]) == ("Reviewer_a1Bc", "5")
    assert (ids(first.answer), ids(first.follow_ups)) == (["answer1"], ["follow1"])
    assert (ids(second.answer), second.missing) == (["answer2a", "answer2b"], "")


@pytest.mark.parametrize(
    "reshape",
    [
        lambda notes: notes[::-1],
        lambda notes: {"notes": list(map(as_v1, notes))},
        lambda notes: notes[0] | {"details": {"replies": notes[1:]}},
        lambda notes: {"papers": [{"submission": notes[0], "groups": [[n] for n in notes[1:]]}]},
        lambda notes: [SimpleNamespace(**note, to_json=dict) for note in notes],
    ],
    ids=["reversed", "v1", "details", "crawler", "objects"],
)
def test_every_shape_gives_the_same_paper(export, reshape):
    assert paper(reshape(export)) == paper(export)


@pytest.mark.parametrize("name", ["f.json", "f.JSONL", "f.json.gz", "f.jsonl.xz"])
def test_every_kind_of_file_gives_the_same_paper(export, tmp_path, name):
    lines = "\r\n\r\n".join(map(json.dumps, export))
    data = (lines if "jsonl" in name.lower() else json.dumps(export)).encode("utf-8-sig")
    compress = {"gz": gzip.compress, "xz": lzma.compress}.get(name[-2:], bytes)
    (tmp_path / name).write_bytes(compress(data))
    assert read_papers([tmp_path]) == [paper(export)]


def test_parts_are_ordered_and_rounds_kept_apart(note, review):
    found = paper(
        [
            review,
            note("b", "r", "Authors", title="Reply (2/2)", comment="Second."),
            note("a", "r", "Authors", title="Reply (1/2)", rebuttal="First."),
            note("g", "F", "Authors", title="To all reviewers", comment="General."),
            note("q", "a", "Reviewer_a1Bc", comment="And the proof?"),
            note("c", "q", "Authors", comment="Fixed."),
        ]
    )
    (thread,) = found.threads
    assert list(map(ids, (thread.answer, thread.later, found.general))) == [
        ["a", "b"],
        ["c"],
        ["g"],
    ]


@pytest.mark.parametrize(
    ("content", "missing"),
    [
        ({"title": "Reply (1/2)", "comment": "First."}, "part 2"),
        ({"comment": "Please see our general response."}, "general response"),
        ({"title": "On weakness 1/2", "comment": "We added it."}, ""),
    ],
)
def test_what_the_authors_announce_is_missed(note, review, content, missing):
    (thread,) = paper([review, note("a", "r", "Authors", **content)]).threads
    assert missing in thread.missing and bool(missing) == bool(thread.missing)


def test_a_direct_replies_export_is_named(note, review):
    submission = note("F", None, "Authors", title="T") | {"details": {"directReplies": [review]}}
    assert "directReplies" in paper(submission).warnings[0]


def test_unknown_fields_are_kept_and_missing_values_passed_over(note):
    review = note("r", "F", "Reviewer_1", "Review", requested_changes="Add a proof.", novel="Yes")
    review["content"]["hidden"] = {"readers": ["chairs"]}
    assert [p.text for p in paper([review]).threads[0].review] == ["Add a proof."]


def test_a_reply_loop_ends(note, review):
    loop = [note("a", "b", "Authors", comment="A."), note("b", "a", "Authors", comment="B.")]
    assert ids(paper([review, *loop]).threads[0].answer) == []


def test_a_broken_line_spoils_only_itself(export, tmp_path):
    (path := tmp_path / "f.jsonl").write_text("{oops\n" + json.dumps(export))
    errors = []
    assert len(list(read_forums(path, lambda place, _: errors.append(place)))) == 1
    assert errors == [f"{path}, line 1"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("f.json", b"", "not JSON"),
        ("f.jsonl", b"\n", "empty"),
        ("f.json", b'{"a": 1}', "no OpenReview notes"),
        ("f.json", b"[" * 100_000, "nested too deeply"),
        ("f.json.gz", gzip.compress(b"[]" * 99)[:-9], "damaged"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ArgmineError, match=cause):
        read_papers([tmp_path / name])
