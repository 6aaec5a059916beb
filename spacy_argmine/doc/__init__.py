"""What lives on a Doc, and the rules that cut text into units. spaCy only."""
