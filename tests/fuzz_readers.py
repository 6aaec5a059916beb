"""Coverage-guided fuzzing of our readers: any error but `ArgmineError` is a finding.

Usage: pip install atheris; python tests/fuzz_readers.py -max_total_time=300
Findings become cases of corpus/test_broken_files.py.
"""

import json
import random
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

import atheris
import spacy

with atheris.instrument_imports(include=["spacy_argmine"]):
    from spacy_argmine import ArgmineError
    from spacy_argmine.corpus.conversion import write_corpus
    from spacy_argmine.corpus.draft import paper_with_draft
    from spacy_argmine.corpus.formats import read_corpus
    from spacy_argmine.corpus.forum_threads import read_papers
    from spacy_argmine.corpus.inspection import problems

SAMPLE = Path(__file__).parent.parent / "assets/sample"
NLP = spacy.blank("xx")
VALUES = [None, True, -1, 0, 1e99, 10**30, float("nan"), "", " ", "0", "\ud800", [], [[]], {}, [1]]
MICROTEXT = """<arggraph id="a"><edu id="e1">Ban cars.</edu><edu id="e2">They stink.</edu>
<adu id="a1" type="pro"/><adu id="a2" type="pro"/><edge id="c1" src="e1" trg="a1" type="seg"/>
<edge id="c2" src="e2" trg="a2" type="seg"/><edge id="c3" src="a2" trg="a1" type="sup"/>
<edge id="c4" src="a1" trg="c3" type="und"/></arggraph>"""
DRAFT = "General response\nAll new.\n## Reviewer a1Bc\nYes.\nR2:\nNo.\nReviewers 1 and 2\nBoth."
findings = set()


def write_seeds(folder):
    """A valid file of each format."""
    text, exchange = (read_corpus(SAMPLE / f"{name}.jsonl")[:1] for name in ("arguments", "pairs"))
    shared = {"conll": ".conll", "jsonl": ".jsonl", "brat": ".ann", "xaif": ".json"}
    for name, suffix in shared.items():
        write_corpus(text, folder / f"text{suffix}", name, NLP)
        write_corpus(exchange, folder / f"exchange{suffix}", name, NLP)
    write_corpus(text, folder / "aif.json", "aif", NLP)
    write_corpus(exchange, folder / "exchange.rr", "rr", NLP)
    (folder / "micro.xml").write_text(MICROTEXT)
    (folder / "draft.md").write_text(DRAFT)
    (folder / "forum.json").write_bytes((SAMPLE / "forum.json").read_bytes())
    return sorted(path for path in folder.iterdir() if path.suffix != ".txt")


def mutate(data, longest, seed):
    """Changed bytes seldom stay JSON, so one value of it is changed in their place."""
    draws = random.Random(seed)
    with suppress(ValueError, IndexError, RecursionError):
        root = json.loads(data[1:])
        nodes, places = [root], []
        for node in nodes:
            if isinstance(node, dict | list):
                keys = list(node if isinstance(node, dict) else range(len(node)))
                places += [(node, key) for key in keys]
                nodes += [node[key] for key in keys]
        node, key = draws.choice(places)
        node[key] = draws.choice(draws.choice([VALUES, nodes]))
        if draws.random() < 0.2:
            del node[key]
        return (data[:1] + json.dumps(root).encode())[:longest]
    return data[:1] + atheris.Mutate(data[1:], longest - 1)


def read(data):
    """The first byte picks the format."""
    path = paths[sum(data[:1]) % len(paths)]
    path.write_bytes(data[1:])
    try:
        if path.stem == "forum":
            read_papers([path])
        elif path.stem == "draft":
            paper_with_draft(path, [SAMPLE / "forum.json"])
        else:
            for item in read_corpus(path, tolerate=("unsupported",)):
                list(problems(item, NLP))
                item.to_example(NLP)
    except ArgmineError:
        pass
    except Exception as error:
        if (place := traceback.format_tb(error.__traceback__)[-1]) not in findings:
            findings.add(place)
            saved = path.parent.with_name(f"finding{len(findings)}-{path.name}")
            saved.write_bytes(data[1:])
            print(f"FINDING {saved}: {error!r}\n{place}", flush=True)


if __name__ == "__main__":
    scratch = Path(tempfile.mkdtemp())
    paths = write_seeds(scratch / "files")
    (scratch / "seeds").mkdir()
    for index, path in enumerate(paths):
        (scratch / "seeds" / path.name).write_bytes(bytes([index]) + path.read_bytes())
    atheris.Setup([*sys.argv, str(scratch / "seeds"), "-timeout=5"], read, custom_mutator=mutate)
    atheris.Fuzz()
