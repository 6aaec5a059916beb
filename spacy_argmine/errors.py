class ArgmineError(ValueError):
    """A fault in the user's input or settings. The message names the cause and stands alone."""
