"""The shipped weights, a folder for each component, and the public models that they build on."""

WORD_TABLE_SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
