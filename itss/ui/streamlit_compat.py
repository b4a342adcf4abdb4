"""Every use of Streamlit's internals. Tests fail here if a Streamlit release moves them."""

from collections.abc import Callable
from contextvars import Context
from pathlib import Path
from typing import Any

from streamlit.runtime import get_instance
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state.common import user_key_from_element_id
from streamlit.web import cli

# Streamlit's frontend replaces this color in a Plotly figure with the theme's text color.
THEME_TEXT_COLOR = "#000037"


def run_server(script: Path, flags: list[str]) -> None:
    cli.main(["run", str(script), *flags], prog_name="itss")


def release_uploaded_file(file_id: str) -> None:
    """Free an upload, which Streamlit would otherwise keep until the session ends."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def is_history_navigation() -> bool:
    """Whether Back or Forward caused this script run."""
    context: Any = get_script_run_ctx()
    return context.is_history_navigation


def list_browser_widget_keys() -> set[str]:
    """Return the keys of the widgets whose values the browser has sent, rendered or not."""
    context: Any = get_script_run_ctx()
    widget_ids = list(context.session_state._state._new_widget_state)
    return set(filter(None, map(user_key_from_element_id, widget_ids)))


def make_connection_check() -> Callable[[], bool]:
    """Return a function that says, on any thread, whether this session's tab is connected."""
    context: Any = get_script_run_ctx()
    session_id = context.session_id
    return lambda: get_instance().is_active_session(session_id)


def schedule_on_server(delay_s: float, callback: Callable[..., None], *args: Any) -> None:
    """Call `callback` on the server's event loop, the only thread that may list its sessions."""
    loop = get_instance()._get_async_objs().eventloop
    # An empty context, because a copy of the current one would keep this session alive.
    loop.call_soon_threadsafe(loop.call_later, delay_s, callback, *args, context=Context())


def list_sessions() -> dict[str, AppSession]:
    """Return the sessions that are connected or can still be resumed, by ID."""
    return {info.session.id: info.session for info in get_instance()._session_mgr.list_sessions()}


def release_session(session: AppSession) -> None:
    session.shutdown()
    # Streamlit may still refer to the session, so its state and its callbacks are dropped here.
    session.session_state.clear()
    session.session_state._new_widget_state.widget_metadata.clear()
    # The first call, in shutdown, only marks the session's finished downloads for deletion.
    get_instance().media_file_mgr.remove_orphaned_files()
