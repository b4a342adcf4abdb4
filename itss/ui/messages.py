"""Errors, notices, captions and progress. Users' text is displayed as plain text."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from itss.exceptions import InvalidInputError
from itss.progress import Progress, observe_progress
from itss.ui.session import get_session

PROGRESS_INTERVAL_S = 0.25


def escape_markdown(text: str) -> str:
    # Streamlit detects links, emoji and icons even in escaped text. A word joiner prevents that.
    joined = re.sub(r"(?i)(:(?=\S)|@|www(?=\.))", "\\1\u2060", text)
    return re.sub(r"([\\`*_{}\[\]<>#+|~$&!:=-])", r"\\\1", " ".join(joined.split()))


def render_error(message: str) -> None:
    st.error(escape_markdown(message), icon=":material/error:")


@contextmanager
def catch_input_errors() -> Iterator[None]:
    """Show an InvalidInputError instead of the rest of the block.

    Any other exception is a bug. It propagates to Streamlit, which logs its traceback.
    """
    try:
        yield
    except InvalidInputError as error:
        render_error(str(error))


def render_notices() -> None:
    for notice in get_session().notices:
        st.warning(escape_markdown(notice), icon=":material/warning:")


def render_caption(*sentences: str) -> None:
    if any(sentences) and not get_session().is_presenting:
        st.caption(" ".join(filter(None, sentences)))


@contextmanager
def track_progress(text: str) -> Iterator[None]:
    """Show a bar if the work is slow. Each update lets a rerun interrupt the work."""
    placeholder, last_update = st.empty(), time.monotonic()

    def update_progress(progress: Progress) -> None:
        nonlocal last_update
        if time.monotonic() - last_update > PROGRESS_INTERVAL_S:
            placeholder.progress(progress.fraction, text)
            last_update = time.monotonic()

    with observe_progress(update_progress):
        yield
    placeholder.empty()
