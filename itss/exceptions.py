"""Exceptions that the package raises on purpose."""


class InvalidInputError(ValueError):
    """Data, a file or a parameter is invalid, and the message tells the user how to correct it.

    The app shows this message as advice. Any other exception is a bug.
    """
