"""The real program, under caps, and stopped in the middle."""

import json
import resource
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's resource limits")
PROGRAM = [sys.executable, "-c", "from spacy_argmine.cli.main import main; main()"]


def start(*arguments, file_size=resource.RLIM_INFINITY):
    """The caps are far above what linear work needs, and far below quadratic work."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (6 << 30,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (180,) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size,) * 2)
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.Popen(command, preexec_fn=cap, stderr=subprocess.PIPE, text=True)


def test_exchanges_at_and_past_the_limits(tmp_path):
    fitting = ["(" * 100_000, "a/b:" * 25_000, "| 1 | 2 |\n" * 20_000, "$ \\[ `" * 20_000]
    fitting += ["- Why not?\n" * 1990]
    refused = ["a " * 600_000, "- Why not?\n" * 50_000]
    lines = [json.dumps({"review": text, "rebuttal": "Yes."}) for text in fitting + refused]
    (source := tmp_path / "in.jsonl").write_text("\n".join([*lines, "[" * 100_000]))
    errors = start("pairs", source, "-o", tmp_path / "out.jsonl").communicate()[1].splitlines()
    done = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [record["review"] for record in done] == fitting
    assert sorted(error.partition("the limit is ")[2] for error in errors) == [
        "1,000,000.",
        "2,000.",
        "200 levels.",
    ]


def test_forums_at_and_past_the_limit(note, tmp_path):
    def chain(length):
        review = note("0", "F", "Reviewer_1", "Official_Review", review="Why is it so slow?")
        by = ("Authors", "Reviewer_1")
        return [
            review,
            *(note(str(i + 1), str(i), by[i % 2], comment="No.") for i in range(length)),
        ]

    (source := tmp_path / "in.jsonl").write_text(
        "\n".join(json.dumps(chain(n)) for n in (20_000, 999))
    )
    (error,) = start("report", source, "-o", tmp_path / "r.jsonl").communicate()[1].splitlines()
    assert "20,001 notes; the limit is 1,000" in error
    assert "so slow" in (tmp_path / "r.jsonl").read_text()


def test_a_paragraph_past_the_limit(tmp_path):
    (source := tmp_path / "a.txt").write_text("word " * 150_000)
    (error,) = start("analyze", source).communicate()[1].splitlines()
    assert "the limit is 20,000" in error


@pytest.mark.parametrize("fault", [signal.SIGINT, signal.SIGKILL, "full disk"])
def test_a_fault_leaves_only_the_earlier_report(export, tmp_path, fault):
    forums = (json.dumps(export).replace('"sample"', f'"f{number}"') for number in range(2000))
    (source := tmp_path / "in.jsonl").write_text("\n".join(forums))
    (output := tmp_path / "r.csv").write_text("earlier")
    if fault == "full disk":
        process = start("report", source, "-o", output, file_size=100_000)
    else:
        process = start("report", source, "-o", output)
        while process.poll() is None and not (tmp_path / "r.csv.resume").exists():
            time.sleep(0.02)
        process.send_signal(fault)
    assert "Traceback" not in process.communicate()[1] and process.returncode
    assert output.read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir() if ".resume" not in path.name} == {
        "in.jsonl",
        "r.csv",
    }
