"""Runs the manual's examples. Those after a `<!-- needs ... -->` line are only checked for form."""

import importlib.util
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(<!-- needs .*? -->\n)?```(python|sh|json)\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, argmine, tmp_path, monkeypatch):
    for name in ("assets/sample", "configs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "project.yml", tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {}
    for needs, language, code in BLOCK.findall(page.read_text()):
        if language == "json":
            Path("example.jsonl").write_text(code)
            assert argmine("inspect", "example.jsonl")[0] == 0, code
        elif language == "python" and "report_dataset" in code:
            if importlib.util.find_spec("ray"):  # in a process that takes its Ray down with it
                subprocess.run([sys.executable, "-c", code], check=True)
        elif language == "python":
            compiled = compile(code, page.name, "exec")
            if not needs:
                exec(compiled, names)
        else:
            lines = code.replace("\\\n", "").splitlines()
            for program, *words in filter(None, (shlex.split(x, comments=True) for x in lines)):
                if program == "argmine" and not needs:
                    status, _, errors = argmine(*words)
                    assert status == 0, (words, errors)
                elif not needs or words[:2] == ["project", "run"]:
                    dry = ["--dry"] * bool(needs)
                    subprocess.run([sys.executable, "-m", program, *words, *dry], check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
