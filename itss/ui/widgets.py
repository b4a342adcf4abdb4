"""Widgets that are bound to the session, and the elements that several pages share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from itss.experiments.metric_specs import METRIC_SPECS
from itss.experiments.settings import SETTING_SPECS
from itss.export.result_tables import encode_csv
from itss.progress import Progress, observe_progress
from itss.ui.session import get_session
from itss.ui.streamlit_compat import make_connection_check

# The parameter that takes a widget's initial value, if it is not `value`.
_DEFAULT_PARAMETERS = {
    **dict.fromkeys(["selectbox", "radio"], "index"),
    **dict.fromkeys(["multiselect", "pills", "segmented_control", "tabs"], "default"),
}


def render_widget(
    widget: Callable[..., Any],
    label: Any,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    **kwargs: Any,
) -> Any:
    """Render a Streamlit widget that shows `value`, and passes its changes to `on_change`."""
    parameter, session = _DEFAULT_PARAMETERS.get(widget.__name__, "value"), get_session()
    options = list(kwargs.get("options", ()))
    # The value is also the default, which a widget shows if the browser mounts it in a later rerun.
    if parameter == "index":
        kwargs[parameter] = options.index(value) if value in options else None
    elif isinstance(value, list):
        kwargs[parameter] = value = [item for item in value if item in options]
    else:
        kwargs[parameter] = value

    def handle_change() -> None:
        if parameter != "index" or st.session_state[key] in options:  # the options may have changed
            on_change(st.session_state[key])

    def apply_resumed_change() -> None:
        if st.session_state[key] != value:
            handle_change()

    if key in session.resumed_widget_keys:  # Streamlit calls no handler in a session's first run
        session.resumed_changes.append(apply_resumed_change)
    elif key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value  # on every rerun, this would overwrite pending input
    return widget(label, key=key, on_change=handle_change, **kwargs)


@contextmanager
def apply_resumed_changes() -> Iterator[None]:
    """After the page, apply the changes made to its widgets since its session was lost."""
    session = get_session()
    session.resumed_changes = []
    yield
    session.resumed_widget_keys = set()
    if session.resumed_changes:
        notices = session.notices
        for apply_change in session.resumed_changes:
            apply_change()
        session.notices = notices
        st.rerun()


def render_setting(name: str, value: Any, update: Callable[..., None], key: str = "") -> None:
    """Render the widget of a setting's FieldSpec. A change calls `update(name=new_value)`."""
    spec = SETTING_SPECS[name]
    args = spec.title, key or name, value, lambda new: update(**{name: new})
    if spec.choices or spec.steps:
        widget: Any = st.selectbox if spec.choices else st.select_slider
        options = spec.choices or spec.list_steps(value)
        render_widget(widget, *args, options=options, format_func=spec.format_value, help=spec.help)
    elif spec.limits:
        low, high = map(int, spec.limits)
        render_widget(st.number_input, *args, min_value=low, max_value=high, help=spec.help)


def _get_choice(key: str, options: Sequence[str]) -> str:
    """Return the user's last choice, which outlives its widget, or else the first option."""
    choice = get_session().view_choices.get(key, "")
    return choice if choice in options else options[0]


def _set_choice(key: str, choice: str) -> None:
    get_session().view_choices[key] = choice


@contextmanager
def open_tab(key: str, names: Sequence[str]) -> Iterator[str]:
    """Enter the selected tab and yield its name, so that the other tabs are not computed."""
    name, is_hidden = _get_choice(key, names), get_session().is_presenting
    tabs = [] if is_hidden else render_widget(st.tabs, names, key, name, partial(_set_choice, key))
    with tabs[names.index(name)] if tabs else st.container():
        yield name


def render_picker(label: str, key: str, options: Sequence[str], **kwargs: Any) -> str:
    choice, set_choice = _get_choice(key, options), partial(_set_choice, key)
    if not get_session().is_presenting:
        render_widget(
            st.selectbox, label, key, choice, set_choice, options=options, width=250, **kwargs
        )
    return choice


def render_metric_picker(key: str, options: Sequence[str]) -> str:
    help = METRIC_SPECS[_get_choice(key, options)].help
    labels = {name: spec.label for name, spec in METRIC_SPECS.items()}
    return render_picker("Measure", key, options, format_func=labels.__getitem__, help=help)


def render_expander(label: str, key: str, icon: str) -> Any:
    """Return an expander whose `open` is current, so that closed content need not be computed."""
    return st.expander(label, key=key, icon=f":material/{icon}:", on_change="rerun")


def render_chart(figure: go.Figure, alt: str, **kwargs: Any) -> Any:
    return st.plotly_chart(figure, alt=alt, config={"displayModeBar": False}, **kwargs)


def render_download(
    label: str, build: Callable[[], Any], name: str, help: str | None = None
) -> None:
    """Render a button that calls `build` when it is clicked. A DataFrame is saved as CSV."""

    is_connected = make_connection_check()

    def cancel_if_disconnected(progress: Progress) -> None:
        if not is_connected():
            raise ConnectionAbortedError(f"The tab that requested {name} has closed.")

    def build_content() -> bytes | str:
        with observe_progress(cancel_if_disconnected):
            content = build()
            return encode_csv(content) if isinstance(content, pd.DataFrame) else content

    icon = ":material/download:"
    st.download_button(label, build_content, name, help=help, icon=icon, on_click="ignore")
