import ast
import subprocess
import sys

LAYERS = [
    "errors",
    "doc",
    "nn",
    "models",
    "scoring",
    "corpus",
    "pipeline",
    "report",
    "training",
    "cli",
]
NOT_ALLOWED = {"doc": {"torch", "thinc"}, "nn": {"spacy", "thinc", "doc"}}


def test_imports_run_one_way(root):
    for index, layer in enumerate(LAYERS):
        banned = {*LAYERS[index + 1 :], *NOT_ALLOWED.get(layer, ())}
        for path in (root / "spacy_argmine" / layer).glob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                names = []
                if isinstance(node, ast.Import):
                    names = [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.level != 1 and node.module:
                    names = [node.module.removeprefix("spacy_argmine.")]
                assert not {name.split(".")[0] for name in names} & banned, path


def test_entry_points_register_the_factory_without_importing_models():
    code = """
import sys, spacy
assert spacy.blank("en").has_factory("pair_extractor")
assert not [m for m in sys.modules if m.startswith(("spacy_argmine.models", "spacy_argmine.nn"))]
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_no_entry_point_imports_a_slow_library():
    code = """
import sys, spacy
from importlib.metadata import distribution
before = set(sys.modules)
for entry in distribution("spacy-argmine").entry_points:
    if entry.group != "console_scripts":
        entry.load()
added = {name.partition(".")[0] for name in set(sys.modules) - before}
assert not added & {"scipy", "sklearn", "spacy_transformers", "transformers"}, added
"""
    subprocess.run([sys.executable, "-c", code], check=True)
