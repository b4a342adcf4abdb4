"""Exceptions for invalid files, and the translation of third-party exceptions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from itss.exceptions import InvalidInputError


class EncodingError(InvalidInputError):
    """The file cannot be decoded, and another `encoding` may succeed."""


@contextmanager
def translate_errors(format_name: str, error_type: Any = Exception) -> Iterator[None]:
    """Raise InvalidInputError in place of `error_type`, an exception class or a tuple of them.

    Third-party parsers raise almost any exception type on corrupt input. With the default
    `error_type`, wrap only their calls, so that our own bugs are not reported as corrupt files.
    """
    try:
        yield
    except InvalidInputError:
        raise
    except error_type as error:
        raise InvalidInputError(
            f"The file cannot be read as {format_name}: it is corrupt or truncated. "
            "Save it again, or export it as CSV."
        ) from error
