import json

import pytest

from spacy_argmine import ArgmineError
from spacy_argmine.corpus.argument_corpus import widen
from spacy_argmine.corpus.argument_jsonl import write_argument_jsonl
from spacy_argmine.corpus.formats import read_argument_texts


def graph(text):
    quotes = [text.text[unit.start : unit.end] for unit in text.units]
    return quotes, {(quotes[k.source], k.label, quotes[k.target]) for k in text.links or ()}


TEXT = "Cars 😀\n\nBan cars, though they help.\nThey stink, as they’re old."
QUOTES = ["Ban cars", "they help", "They stink", "they’re old"]
LINKS = {
    ("they help", "attack", "Ban cars"),
    ("They stink", "support", "Ban cars"),
    ("they’re old", "support", "They stink"),
}


def write_brat(folder, annotated, saved):
    lines = [
        f"T{n}\t{label} {(at := annotated.index(quote))} {at + len(quote)}\t{quote}"
        for n, label, quote in zip(
            "4321", ["MajorClaim", "Claim", "Claim", "Premise"], QUOTES, strict=True
        )
    ]
    lines += ["A1\tStance T3 Against", "A2\tStance T2 For", "R1\tsupports Arg1:T1 Arg2:T2\t", ""]
    (folder / "a.ann").write_bytes("\r\n".join(lines).replace("’", "'").encode("utf-8-sig"))
    (folder / "a.txt").write_bytes(saved.encode())


WINDOWS = "\ufeff" + TEXT.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("annotated", "saved"), [(TEXT, TEXT), (WINDOWS, WINDOWS), (TEXT, WINDOWS)]
)
def test_brat(tmp_path, annotated, saved):
    write_brat(tmp_path, annotated, saved)
    (text,) = read_argument_texts(tmp_path)
    assert graph(text) == (QUOTES, LINKS)


def test_brat_offsets_are_checked_against_the_quote(tmp_path):
    write_brat(tmp_path, TEXT, "New " + TEXT)
    with pytest.raises(ArgmineError, match=r"a\.ann, line 1: the text at these offsets"):
        read_argument_texts(tmp_path)


def test_argmine(tmp_path):
    kinds = {"a": "I", "b": "I", "c": "I", "r": "RA", "x": "CA"}
    quotes = {"a": "Sim.\t", "b": "Chove.", "c": "Faz sol."}
    nodes = [{"nodeID": n, "type": kind, "text": quotes.get(n, "")} for n, kind in kinds.items()]
    edges = [{"fromID": a, "toID": b} for a, b in ("br", "ra", "cx", "xb")]
    source = json.dumps({"nodes": nodes, "edges": edges}).replace("\\t", "\t")
    (tmp_path / "1.json").write_text(source)
    (tmp_path / "1.txt").write_text("Título\n\nSim. Chove. Faz sol.")
    assert graph(read_argument_texts(tmp_path)[0])[1] == {
        ("Chove.", "support", "Sim."),
        ("Faz sol.", "attack", "Chove."),
    }


def test_microtexts(tmp_path):
    edus = "".join(f'<edu id="e{n}"><![CDATA[{n}.]]></edu>' for n in "ABCD")
    edges = [(f"s{n}", f"e{n}", n, "seg") for n in "ABCD"]
    edges += [("c1", "B", "A", "reb"), ("c2", "C", "c1", "und"), ("c3", "D", "c2", "add")]
    edges = "".join('<edge id="{}" src="{}" trg="{}" type="{}"/>'.format(*e) for e in edges)
    (tmp_path / "m.xml").write_text(f"<arggraph>{edus}{edges}</arggraph>")
    (text,) = read_argument_texts(tmp_path)
    assert text.text == "A. B. C. D."
    assert graph(text)[1] == {
        ("B.", "attack", "A."),
        ("C.", "attack", "B."),
        ("D.", "attack", "B."),
    }


def test_conll_with_links(tmp_path):
    rows = "1 Carros O||1 Fora B-MajorClaim|2 já I-MajorClaim||1 Velhos B-Premise:3:Attack|2 , O|"
    rows += "3 poluem B-Claim:For||1 Outro O||1 Sim B-Claim:For|"
    (path := tmp_path / "dev.dat").write_text(rows.replace(" ", "\t").replace("|", "\n"))
    first, second = read_argument_texts(path)
    assert first.text == "Carros\n\nFora já\n\nVelhos , poluem"
    assert graph(first)[1] == {("Velhos", "attack", "poluem"), ("poluem", "support", "Fora já")}
    assert graph(first.paragraphs()[2]) == (["Velhos", "poluem"], {("Velhos", "attack", "poluem")})
    assert graph(second) == (["Sim"], set())


def test_conll_with_units_only(tmp_path):
    (path := tmp_path / "dev.de").write_text("Autos_de\tB-Claim\nweg_de\tI-Claim\n._de\tO\n")
    (text,) = read_argument_texts(path)
    assert (text.text, graph(text)[0], text.links) == ("Autos weg .", ["Autos weg"], None)
    path.write_text("Autos\tB-Claim\nweg\n")
    with pytest.raises(ArgmineError, match="line 2: expected a token"):
        read_argument_texts(path)


def test_jsonl_round_trip(tmp_path, sample_texts):
    write_argument_jsonl(tmp_path / "copy.jsonl", sample_texts)
    assert read_argument_texts(tmp_path / "copy.jsonl") == sample_texts


def test_wide_units_take_in_markers(sample_texts):
    assert graph(widen(sample_texts[0]))[0][-2:] == [
        "Admittedly, longer hours cost money,",
        "because staff must be paid more at weekends.",
    ]
