"""The one kind of error that users are meant to see."""


class KgError(Exception):
    """A fault in the input or the surroundings. The message says what, where and what to do."""
