class InputError(Exception):
    """A user's mistake. The message names the cause and the fix."""
