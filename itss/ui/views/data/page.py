"""The Data page, with its Generate, Samples and Experiment file tabs."""

from typing import Any

import streamlit as st

from itss.datasets.presets import SCENARIOS
from itss.datasets.samples import SAMPLES, get_sample_paths
from itss.experiments.settings import SETTING_SPECS, Settings
from itss.export.experiment_file import decode_experiment
from itss.io.limits import MAX_UNPACKED_MB
from itss.ui.messages import catch_input_errors, escape_markdown, render_notices
from itss.ui.navigation import open_playground
from itss.ui.session import Session
from itss.ui.views.data.draw import render_draw_tab
from itss.ui.views.data.preview import render_heading, render_preview
from itss.ui.views.data.upload import render_upload_tab
from itss.ui.widgets import open_tab, render_download, render_setting, render_widget

GENERATOR_GROUPS = {
    "Both sets": ("classes", "radius", "spread", "elongation", "seed"),
    "The target": ("target_rows", "imbalance", "outliers", "outlier_reach", "outlier_kind"),
    "The source": ("source_rows", "shift", "direction", "turn", "scale", "wrong_labels"),
}


def render_page(session: Session) -> None:
    with st.container():  # even when empty, so that later elements keep their state
        render_notices()
    with st.container(key="data_in_use", width="content"):
        suffix = ", changed" if session.settings.is_changed_scenario else ""
        st.markdown(f":gray[In use:] **{escape_markdown(session.dataset.name)}**{suffix}")
    with open_tab("data_tab", list(TABS)) as name:
        TABS[name](session)


def _render_generate_tab(session: Session) -> None:
    def get_settings() -> Settings:
        """Other data stays in use until a widget of this tab is changed."""
        return session.get_data_settings(session.get_latest_choice(SCENARIOS))

    def update_settings(**values: Any) -> None:
        session.set_settings(get_settings().replace_values(**values))

    settings = get_settings()
    dataset, scenario = session.get_builtin_dataset(settings), SCENARIOS[settings.data]
    left, right = st.columns(2, gap="medium")
    with left:
        render_widget(
            st.selectbox,
            "Preset",
            "preset",
            settings.data,
            session.select_data,
            options=SCENARIOS,
            format_func=SETTING_SPECS["data"].format_value,
            help="Each preset is a choice of the settings below.",
        )
        for column, (title, names) in zip(st.columns(3), GENERATOR_GROUPS.items(), strict=True):
            with column, st.container(gap="xsmall"):
                st.markdown(f"**{title}**")
                for name in names:
                    render_setting(name, getattr(settings, name), update_settings)
    with right:
        render_heading(dataset, settings.data)
        render_preview(dataset, reserved_height_rem=17)
        if not settings.is_changed_scenario:
            st.caption(escape_markdown(scenario.description))
        else:
            st.button(
                "Back to the preset",
                key="restore_preset",
                icon=":material/restart_alt:",
                on_click=lambda: update_settings(data=settings.data),
            )


def _render_samples_tab(session: Session) -> None:
    key = session.get_latest_choice(SAMPLES)
    left, right = st.columns(2, gap="medium")
    with left:
        render_widget(
            st.radio,
            "Real data, with a source and a target",
            "sample",
            key,
            session.select_data,
            options=SAMPLES,
            format_func=SETTING_SPECS["data"].format_value,
            captions=[sample.description for sample in SAMPLES.values()],
        )
        st.markdown("To use this sample as a template, put your own rows in its two files.")
        with st.container(horizontal=True):
            for path in get_sample_paths(key):
                render_download(path.name, path.read_bytes, path.name)
        st.caption(SAMPLES[key].credit)
    with right:
        dataset = session.get_builtin_dataset(session.get_data_settings(key))
        render_heading(dataset, key)
        render_preview(dataset, reserved_height_rem=14)


def _render_experiment_tab(session: Session) -> None:
    label = "An experiment file, saved from Downloads in the Playground"
    file = st.file_uploader(label, "json", max_upload_size=MAX_UNPACKED_MB, key="experiment_file")
    if file:
        with catch_input_errors():
            session.open_experiment(*decode_experiment(file.getvalue()))
            open_playground(session.settings)


TABS = {
    "Upload": render_upload_tab,
    "Generate": _render_generate_tab,
    "Draw": render_draw_tab,
    "Samples": _render_samples_tab,
    "Experiment file": _render_experiment_tab,
}
