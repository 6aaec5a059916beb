"""Fetching, splits and the steps behind `spacy project run`."""
