import pytest
import spacy
from spacy.tokens import Doc, DocBin


@pytest.fixture(scope="session")
def saved_copies():
    """A Doc after each kind of save, read into a vocabulary that has seen none of its strings."""

    def copies(doc):
        vocabs = [spacy.blank("en").vocab for _ in range(3)]
        return [
            Doc(vocabs[0]).from_bytes(doc.to_bytes()),
            Doc(vocabs[1]).from_json(doc.to_json()),
            *DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocabs[2]),
        ]

    return copies
