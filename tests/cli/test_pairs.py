import json

import pytest


@pytest.fixture
def files(root):
    return root / "assets/sample/review.md", root / "assets/sample/rebuttal.md"


def test_side_by_side_view(argmine, files):
    status, out, _ = argmine("pairs", *files)
    rows = out.splitlines()
    assert status == 0
    assert any("Lemma 2" in row and "UNANSWERED" in row for row in rows)
    assert any("obvious baseline" in row and "Fig. 3" in row for row in rows)


def test_users_text_stays_text(argmine, files, review, tmp_path):
    (path := tmp_path / "review.md").write_text(review.replace("Lemma", "[/bold]\x1b[2J Lemma"))
    out = argmine("pairs", path, files[1])[1]
    assert "[/bold]" in out and "\x1b" not in out


def test_json_has_right_offsets_and_can_be_evaluated(argmine, files, review, tmp_path):
    (path := tmp_path / "review.md").write_bytes(review.replace("\n", "\r\n").encode("utf-8-sig"))
    out = argmine("pairs", path, files[1], "--json")[1]
    record = json.loads(out)
    assert len(record["pairs"]) == 2
    for point in record["points"]:
        assert record[point["side"]][point["start"] : point["end"]] == point["text"]
    (corpus := tmp_path / "own.jsonl").write_text(out)
    assert json.loads(argmine("evaluate", corpus, "--json")[1])["arg_pairs_f"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"%PDF\xff\xfe", "not UTF-8"), (b"a\0b\0", "not UTF-8")],
)
def test_a_bad_file_gets_one_line(argmine, files, tmp_path, content, cause):
    path = tmp_path / "bad.txt"
    if content:
        path.write_bytes(content)
    status, out, (line,) = argmine("pairs", path, files[1])
    assert (status, out) == (1, "") and f"{path}: {cause}" in line


def test_a_batch_goes_on_after_bad_lines(argmine, review, rebuttal, tmp_path):
    good = json.dumps({"Review": review, "rebuttal": rebuttal, "paper": 7}).encode()
    too_long = json.dumps({"review": "- a\n" * 2001, "rebuttal": ""}).encode()
    bad = [b"{", b"\xff", b"[]", b'{"review": "a"}', b'{"review": 1, "rebuttal": ""}']
    bad += [b'{"review": "\\ud800", "rebuttal": ""}', too_long]
    path, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    path.write_bytes(b"\r\n".join([b"\xef\xbb\xbf" + good, b"", *bad, good]))
    status, _, errors = argmine("pairs", path, "-o", output)
    records = [json.loads(line) for line in output.read_text().splitlines()]
    assert status == 1
    assert [(r["id"], r["paper"], len(r["pairs"])) for r in records] == [(1, 7, 2), (10, 7, 2)]
    assert [line.split(": ")[1] for line in errors] == [f"{path}, line {n}" for n in range(3, 10)]


def test_the_output_never_replaces_the_input(argmine, tmp_path):
    (path := tmp_path / "in.jsonl").write_text("{\n")
    assert argmine("pairs", path, "-o", path)[0] == 1
    assert path.read_text() == "{\n"


def test_evaluate_prints_every_row(argmine, root):
    status, out, _ = argmine("evaluate", root / "assets/sample/pairs.jsonl", "--mismatched")
    assert status == 0
    assert all(word in out for word in ("reviews", "rebuttals", "one-to-many", "another paper"))
