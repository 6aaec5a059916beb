import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_argmine.doc.segmenter import segment


def texts(text):
    return [unit.text for unit in segment(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Use a baseline, e.g. BERT or i.e. T5. ‖See Fig. 3 and Eq. (2).",
        "Smith et al. (2019) and Li et al. show this. ‖It follows Li et al. ‖The rest is new.",
        "Is it fair? ‖I doubt it! ‖The rate is 0.5 vs. 0.7.",
        "Cons:\n‖- no baseline\n‖- no code\n‖* typos",
        "## Weaknesses\n‖1. ‖The proof is wrong.\n‖(b) So is the table",
        '> Why three seeds?\n‖We use ten.\n\n‖"Typos": ‖Fixed.',
        "We have $a. B$ here. ‖It costs $5. ‖That is $10 less.",
        "So:\n‖$$\nx = 1. Y\n$$\n‖holds.",
        "\\begin{align}\na &= b. C \\\\\nd\n\\end{align}\n‖Done.",
        "Results:\n‖| Model | F1 |\n|---|---|\n| Ours. Big | 3 |\n‖They hold.",
        "This sentence was wrapped by a mail program in the\nmiddle of it. ‖Next.",
        "i have a question. ‖why is it slow? ‖please explain.",
    ],
)
def test_cuts(marked):
    assert texts(marked.replace("‖", "")) == [" ".join(u.split()) for u in marked.split("‖")]


@pytest.mark.parametrize("width", [50, 64, 80])
def test_wrapping_keeps_the_units(width):
    lines = [
        "Weaknesses",
        "- The comparison with the Transformer in Table 2 is unfair because the baseline has fewer "
        "layers than the proposed model. It should be rerun as in Vaswani et al. (2017).",
        "- The paper never says how the learning rate was chosen for any of the five benchmarks, "
        "and ImageNet results are missing altogether.",
    ]
    wrapped = "\n".join(textwrap.fill(line, width) for line in lines)
    assert texts(wrapped) == texts("\n".join(lines))


@given(st.text(st.sampled_from('ab A.?:$|-1>\n\t"é😀'), max_size=200))
def test_no_text_is_lost_and_crlf_changes_nothing(text):
    units = segment(text)
    assert "".join("".join(text[u.start : u.end].split()) for u in units) == "".join(text.split())
    assert [u[2:] for u in segment(text.replace("\n", "\r\n"))] == [u[2:] for u in units]
