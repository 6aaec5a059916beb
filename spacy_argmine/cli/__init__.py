"""The `argmine` command line, one command a file."""
