"""The five pages, and the synchronization of the settings with the address bar."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import streamlit as st

from itss.experiments.auto_selection import AUTO_SETTINGS
from itss.experiments.settings import DATA_CHOICES, USER_DATA_CHOICES, Settings
from itss.export.link_format import decode_query, encode_query
from itss.paths import APP_DIRECTORY
from itss.ui.messages import track_progress
from itss.ui.session import Session, get_session
from itss.ui.session_cleanup import start_session_cleanup
from itss.ui.storage.component import synchronize_storage
from itss.ui.streamlit_compat import is_history_navigation
from itss.ui.widgets import apply_resumed_changes

PAGES = ("playground", "data", "compare", "sensitivity", "lessons")
LESSON_PARAMETER = "lesson"  # the only query parameter that is not a setting
MISSING_DATA_NOTICE = (
    "This link was made with uploaded or drawn data, which a link cannot carry. Open the data or "
    "its experiment file on the Data page."
)
# The pages have no icons, because the browser would fetch Material icons from the internet.
ICON, LOGO = (Path(__file__).with_name(name).read_text() for name in ("icon.svg", "logo.svg"))
# Streamlit has no per-session font size.
LARGE_FONT_CSS = "<style>html { font-size: max(17px, 2.2vh) !important; }</style>"


def run_app() -> None:
    start_session_cleanup()
    st.set_page_config("ITSS-FPCM", ICON, layout="wide")
    st.logo(LOGO, icon_image=ICON)
    _register_pages().run()


def run_page(render_page: Callable[[Session], None]) -> None:
    """Render a page with the settings of its link. Every script in pages/ calls this."""
    session = get_session()
    # With a pages/ directory, a new server runs a linked page without app.py until st.navigation
    # has been called once.
    if not session.has_navigation:
        _register_pages()
        st.rerun()
    # The browser may hold the data that a new session's link names.
    is_new = session.written_query is None and session.offer_id is None
    choice = st.query_params.get("data", "")
    needs_offer = (
        is_new and choice in USER_DATA_CHOICES and not session.user_data.get_dataset(choice)
    )
    synchronize_storage(session, needs_offer)
    if needs_offer:
        session.resumed_widget_keys = set()  # the browser drops widgets that are not rendered
        st.caption("Loading your data…")
        return
    _read_link(session)
    _write_link(session)
    if session.is_presenting:
        st.html(LARGE_FONT_CSS)
    with apply_resumed_changes(), track_progress("Fitting"):
        render_page(session)


def open_playground(settings: Settings) -> None:
    get_session().set_settings(settings)
    st.switch_page(_create_page("playground"))


def _create_page(name: str) -> st.Page:
    path = APP_DIRECTORY / "pages" / f"{name}.py"
    return st.Page(path, title=name.capitalize(), default=name == "playground")


def _register_pages() -> st.Page:
    get_session().has_navigation = True
    position: Literal["hidden", "top"] = "hidden" if get_session().is_presenting else "top"
    return st.navigation(list(map(_create_page, PAGES)), position=position)


def _read_link(session: Session) -> None:
    """Read the address bar on the first run, and after Back or Forward has changed it."""
    query, written = st.query_params.to_dict(), session.written_query
    query.pop(LESSON_PARAMETER, None)
    # Any other rerun may have been requested before the browser received the last write.
    if not query or query == written or not (written is None or is_history_navigation()):
        return
    settings, notices = decode_query(query)
    if settings.data in USER_DATA_CHOICES and not session.user_data.get_dataset(settings.data):
        if auto := session.auto_choice:  # its choice was for the data that is gone
            settings = settings.copy_values(auto.previous, AUTO_SETTINGS)
        settings = settings.replace_values(data=Settings().data)
        session.resumed_widget_keys = set()  # the widgets show settings for that data
        # A notice from the browser's storage has already said why the data is gone.
        cause = "" if session.notices else MISSING_DATA_NOTICE
        notices.append(f"{cause} You are seeing “{DATA_CHOICES[settings.data]}” instead.")
    if written is None:  # a restored session's choices belong to the link's settings
        session.settings = settings
    else:
        session.set_settings(settings)
        # Back to the Data page leads to the link from before Auto's choice for the upload.
        if settings.data == "upload" and session.auto_choice:
            session.is_auto_pending |= settings == session.auto_choice.previous
    session.notices += notices


def _write_link(session: Session) -> None:
    query = session.written_query = encode_query(session.settings)
    if LESSON_PARAMETER in st.query_params:
        query = {LESSON_PARAMETER: st.query_params[LESSON_PARAMETER]} | query
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
