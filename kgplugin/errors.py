"""The one kind of error, and of warning, that users are meant to see."""


class KgError(Exception):
    """A fault in the input or the surroundings. The message says what, where and what to do."""


class KgWarning(UserWarning):
    """The input was read in a way that may not be what was meant. The message says what to check."""
