import csv
import json

import pytest

from spacy_argmine import ArgmineError, report_rows, write_report
from spacy_argmine.report import run

OPEN = {"unanswered", "uncertain"}
NOISE = "The experiments use only one dataset. Does the method work on noisy speech?"


@pytest.fixture
def statuses(pair_nlp):
    """The first review's statuses, by a word of each point."""

    def find(notes):
        rows = [row for row in report_rows(notes, nlp=pair_nlp) if row["review_id"] == "review1"]
        keys = ("noisy", "magnitude", "Lemma")
        assert len(rows) == len(keys)
        return {key: row["status"] for key in keys for row in rows if key in row["point"]}

    return find


def edit(notes, name, field, change):
    cell = next(note for note in notes if note["id"] == name)["content"][field]
    cell["value"] = change(cell["value"])
    return notes


def copies(export, count):
    return [json.dumps(export).replace('"sample"', f'"f{number}"') for number in range(count)]


def test_rows_name_each_point_and_its_answer(export, pair_nlp):
    rows = list(report_rows(export, nlp=pair_nlp))
    assert [row["field"] for row in rows] == ["weaknesses"] * 5 + ["questions"]
    assert [row["status"] for row in rows] == ["answered"] * 2 + ["unanswered"] + ["answered"] * 3
    assert "magnitude pruning in Fig. 3" in rows[1]["answer"] and not rows[2]["answer"]
    assert rows[5]["answer_id"] == "answer2b"


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "Thank you for raising this point.",
        "TODO",
        "A gentle reminder: the discussion ends soon.",
    ],
)
def test_a_quote_with_nothing_after_it_is_no_answer(export, statuses, answer):
    text = f"> {NOISE}\n\n{answer}\n\n**W2**\n\nWe now compare with magnitude pruning in Fig. 3."
    found = statuses(edit(export, "answer1", "comment", lambda _: text))
    assert found["noisy"] in OPEN and found["magnitude"] == "answered"


def test_a_later_edit_is_no_point(export, statuses):
    addition = "\n\nEDIT after rebuttal:\n- Why was the appendix left as it is? I keep my score."
    assert statuses(edit(export, "review1", "weaknesses", lambda t: t + addition))["Lemma"] in OPEN


def test_a_general_response_answers(export, statuses, note):
    text = (
        "**Convex loss.** We rewrote the proof of Lemma 2, which no longer assumes a convex loss."
    )
    general = note("g", "sample", "Authors", forum="sample", title="General response", comment=text)
    assert statuses([*export, general])["Lemma"] == "answered_in_general"


def test_a_missing_part_or_rebuttal_is_not_called_unanswered(export, statuses):
    assert set(statuses(export[:2]).values()) == {"no_rebuttal"}
    found = statuses(edit(export, "answer1", "title", lambda _: "Response (1/2)"))
    assert found == {"noisy": "answered", "magnitude": "answered", "Lemma": "export_incomplete"}


def test_another_reviews_rebuttal_is_warned_of(export, pair_nlp):
    export[4]["replyto"], export[3]["replyto"] = "review1", "review2"
    rows = list(report_rows(export, nlp=pair_nlp))
    assert all("another review" in row["note"] for row in rows)
    assert "unanswered" not in {row["status"] for row in rows}


def test_a_review_without_points_has_a_row(note, pair_nlp):
    review = note("r", "F", "Reviewer_1", "Official_Review", summary="Good.", weaknesses="None.")
    assert [row["point"] for row in report_rows([review], nlp=pair_nlp)] == [""]


def test_no_csv_cell_is_a_formula(export, pair_nlp, tmp_path):
    edit(export, "sample", "title", lambda _: '=1+1;"é",\n@x')
    write_report(
        edit(export, "review1", "rating", lambda _: "-1"), tmp_path / "r.csv", nlp=pair_nlp
    )
    with (tmp_path / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 6 and rows[0]["title"] == "'" + '=1+1;"é",\n@x'
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("workers", [1, 2])
def test_broken_files_are_listed_and_the_rest_is_done(export, pair_nlp, tmp_path, workers):
    (folder := tmp_path / "in").mkdir()
    for number, text in enumerate(["{", *copies(export, 3)]):
        (folder / f"{number}.json").write_text(text)
    summary = write_report(folder, tmp_path / "r.jsonl", nlp=pair_nlp, workers=workers)
    assert summary.papers == 3 and [e.partition(":")[0] for e in summary.errors] == [
        str(folder / "0.json")
    ]
    rows = list(map(json.loads, (tmp_path / "r.jsonl").read_text().splitlines()))
    assert rows == list(report_rows(sorted(folder.iterdir())[1:], nlp=pair_nlp))


def test_an_interrupted_run_keeps_the_old_report_and_resumes(
    export, pair_nlp, tmp_path, monkeypatch
):
    (source := tmp_path / "in.jsonl").write_text("\n".join(copies(export, 3)))
    (output := tmp_path / "r.csv").write_text("earlier")
    analysed, analyze = [], run.analyze_papers

    def stop_once(nlp, papers):
        analysed.extend(paper.id for paper in papers)
        if papers and analysed == ["f0", "f1"]:
            raise KeyboardInterrupt
        return analyze(nlp, papers)

    monkeypatch.setattr(run, "analyze_papers", stop_once)
    monkeypatch.setattr(run, "_PAPERS_A_BATCH", 1)
    with pytest.raises(KeyboardInterrupt):
        write_report(source, output, nlp=pair_nlp)
    assert output.read_text() == "earlier"
    write_report(source, output, nlp=pair_nlp)
    assert analysed == ["f0", "f1", "f1", "f2"]
    write_report(source, tmp_path / "whole.csv", nlp=pair_nlp)
    assert output.read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "r.csv", "whole.csv"]


def test_an_export_is_never_replaced(export, pair_nlp, tmp_path):
    (source := tmp_path / "in.jsonl").write_text(json.dumps(export))
    with pytest.raises(ArgmineError, match="replace an input"):
        write_report(tmp_path, source, nlp=pair_nlp)


@pytest.mark.parametrize("heading", ["## R{}", "**Response to Reviewer {}**", "REVIEWER #{}:"])
def test_a_draft_is_routed_by_its_headings(export, review, rebuttal, pair_nlp, tmp_path, heading):
    (first := tmp_path / "first.md").write_text(review)
    (second := tmp_path / "second.txt").write_text(export[2]["content"]["weaknesses"]["value"])
    latency = "1. We measured wall-clock latency on a phone: 2.1 times faster.\n\n2. TODO"
    text = f"{heading.format(2)}\n\n{latency}\n\n{heading.format(1)}\n\n{rebuttal}"
    (draft := tmp_path / "draft.md").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    write_report([first, second], tmp_path / "r.jsonl", draft=draft, nlp=pair_nlp)
    rows = map(json.loads, (tmp_path / "r.jsonl").read_text().splitlines())
    assert [row["status"] == "answered" for row in rows] == [True, True, False, True, False]


@pytest.mark.parametrize(
    ("addition", "status"),
    [
        ("- Page 3: recieve -> receive", "uncertain"),
        ("- Several things are unclear to me, see the questions below.", "uncertain"),
        ('- `[1]` Doe, Jane, et al. "Sparse Ears." arXiv:0000.00000 (2023).', None),
        ("- For other questions, see the Weakness section.", None),
    ],
)
def test_what_a_chair_would_not_count_is_not_unanswered(export, pair_nlp, addition, status):
    edit(export, "review1", "weaknesses", lambda text: f"{text}\n{addition}")
    edit(export, "answer1", "comment", lambda text: f"We fixed all typos. {text}")
    rows = [row for row in report_rows(export, nlp=pair_nlp) if addition[5:20] in row["point"]]
    assert [row["status"] for row in rows] == [status] * bool(status)


@pytest.mark.parametrize("shared", [False, True])
def test_two_quotes_in_a_row_share_only_an_answer_that_speaks_of_both(export, statuses, shared):
    text = (
        f"> {NOISE}\n\n> There is no comparison with magnitude pruning, the obvious baseline.\n\n"
    )
    text += "We now compare with pruning" + " on a second dataset of noisy speech" * shared + "."
    found = statuses(edit(export, "answer1", "comment", lambda _: text))
    assert found["magnitude"] == "answered" and (found["noisy"] == "answered") == shared


def test_the_order_of_keys_changes_nothing(export, pair_nlp):
    reordered = json.loads(json.dumps(export, sort_keys=True))
    assert list(report_rows(reordered, nlp=pair_nlp)) == list(report_rows(export, nlp=pair_nlp))
