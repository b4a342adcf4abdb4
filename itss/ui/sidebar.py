"""The sidebar of the pages that show a run: the data, the sliders and their buttons."""

import streamlit as st

from itss.experiments.settings import (
    DATA_CHOICES,
    POINT_SETTINGS,
    SETTING_SPECS,
    SLIDER_SETTINGS,
    USER_DATA_CHOICES,
)
from itss.ui.auto import apply_pending_auto, render_auto_button, render_auto_summary
from itss.ui.messages import render_notices
from itss.ui.session import PRESENTING_KEY, Session
from itss.ui.widgets import render_setting, render_widget

SCENE_SETTINGS = ("shift", "outliers")
ADVANCED_SETTINGS = ("clusters", "start", "seed", "representatives", "max_iter", "tol")


def render_sidebar(session: Session) -> None:
    """Render the sidebar, and the notices at the top of the page."""
    settings = session.settings
    with st.sidebar, st.container(gap="xsmall"):
        if not session.is_presenting:
            _render_data_picker(session)
        for name in SLIDER_SETTINGS:
            render_setting(name, getattr(settings, name), session.update_settings)
        if not session.is_presenting:
            with st.container(horizontal=True, gap="xsmall"):
                _render_buttons(session)
            with (expander := st.expander("More settings", key="more", on_change="rerun")):
                names = (SCENE_SETTINGS if settings.is_generated else ()) + ADVANCED_SETTINGS
                for name in names if expander.open else ():
                    render_setting(name, getattr(settings, name), session.update_settings)
        st.toggle("Present", key=PRESENTING_KEY, help="Only the picture and the sliders, larger.")
    with st.container(gap="xsmall"):  # even when empty, so that later elements keep their state
        apply_pending_auto(session)
        render_notices()
        render_auto_summary(session)


def _render_data_picker(session: Session) -> None:
    get_dataset = session.user_data.get_dataset
    render_widget(
        st.selectbox,
        "Data",
        "data",
        session.settings.data,
        session.select_data,
        options=[key for key in DATA_CHOICES if key not in USER_DATA_CHOICES or get_dataset(key)],
        format_func=SETTING_SPECS["data"].format_value,
        help="To upload, generate or draw your own, open the Data page.",
    )


def _render_buttons(session: Session) -> None:
    st.button("Reset", icon=":material/restart_alt:", on_click=session.reset_settings)
    st.button(
        "New sample",
        icon=":material/casino:",
        help="The next seed: new generated rows, other revealed labels and another start.",
        on_click=lambda: session.update_settings(seed=session.settings.get_next_seed()),
    )
    render_auto_button(session)
    if session.settings.is_changed_scenario:
        st.button("Back to the preset", icon=":material/undo:", on_click=session.restore_preset)
    # No slider shows the point settings, so this button names them.
    if names := [name for name in POINT_SETTINGS if getattr(session.settings, name)]:
        st.button(
            "Clear " + ", ".join(SETTING_SPECS[name].short_name for name in names),
            icon=":material/close:",
            on_click=lambda: session.update_settings(**dict.fromkeys(names, ())),
        )
