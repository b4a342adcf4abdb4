"""The Compare page: every method on one seed as pictures, and over many seeds as scores."""

import pandas as pd
import streamlit as st

from itss.datasets.dataset import Dataset
from itss.experiments import comparison, summaries
from itss.experiments.methods import AUTO_NAME, METHODS, list_methods, run_methods
from itss.experiments.metric_specs import compute_metrics, list_available_metrics
from itss.experiments.run import Run, format_share
from itss.experiments.runner import FCM_NAME, run_baselines
from itss.experiments.settings import Settings
from itss.experiments.subsampling import subsample_dataset
from itss.formatting import format_number
from itss.player.payload import RunPanel, build_iteration_payload
from itss.plotting.comparison import plot_seed_scores
from itss.ui import widgets
from itss.ui.messages import catch_input_errors, escape_markdown, render_caption, track_progress
from itss.ui.player_component import render_player
from itss.ui.session import Session
from itss.ui.sidebar import render_sidebar
from itss.ui.streamlit_compat import THEME_TEXT_COLOR


def render_page(session: Session) -> None:
    render_sidebar(session)
    settings = session.settings
    with catch_input_errors():
        dataset = subsample_dataset(session.dataset, settings)
        with st.container():
            subsample_note = summaries.summarize_subsample(dataset)
            render_caption(subsample_note, summaries.summarize_methods(dataset, settings))
            with track_progress("Running the methods"):
                runs = run_methods(dataset, settings)
        fcm = run_baselines(dataset, settings)[FCM_NAME]
        panels = [_build_panel(name, run, fcm) for name, run in runs.items()]
        payload = build_iteration_payload(settings, panels, "; ".join(p.title for p in panels))
        render_player(payload, "compare_player", 7 if session.is_presenting else 12)

        if not session.is_presenting:
            label = "Is it luck? Scores over many seeds"
            if (expander := widgets.render_expander(label, "comparison", "casino")).open:
                with expander:
                    _render_comparison(dataset, settings)


def _build_panel(name: str, run: Run, fcm: Run) -> RunPanel:
    values = compute_metrics(fcm, run.result.centers, run.result.target_clusters)
    outcome = f"moves {format_share(values['rows_moved'])} of the rows"
    if "accuracy" in values:
        # The text of two scores leaves no room for the verb in a narrow panel.
        outcome = run.format_accuracy() if run.has_wrong_names else f"ends {run.format_accuracy()}"
    return RunPanel(run, f"{name} · {outcome}", METHODS[name].description)


def _render_comparison(dataset: Dataset, settings: Settings) -> None:
    with st.container(horizontal=True):
        excluded = ("gain", "held_out", "n_iter")
        keys = [key for key in list_available_metrics(dataset) if key not in excluded]
        key = widgets.render_metric_picker("comparison_metric", keys)
        metric = comparison.scale_comparison_metric(key, dataset, settings)
        names = list_methods(dataset)[::-1]  # the method with the most parameters first
        names.sort(key=lambda name: name == AUTO_NAME)
        method = names[0]
        if metric.direction:
            method = widgets.render_picker("Method to judge", "method", names)
    with track_progress("Running every method on each seed"):
        table = comparison.compare_over_seeds(dataset, settings)

    headline, details = summaries.summarize_comparison(table, metric, method)
    st.markdown(f"**{headline}:** {details}")
    scores, seeds = comparison.group_by_method(table, key), table["seed"].unique().tolist()
    figure = plot_seed_scores(scores, seeds, metric, THEME_TEXT_COLOR)
    widgets.render_chart(figure, f"{headline}: {details}")
    summary = comparison.build_comparison_table(table, metric, method)
    format_spec = (
        ".1%" if metric.is_percentage else metric.format_spec if metric.is_distance else ".3f"
    )
    st.table(summary.set_index("Method").map(_format_cell, format_spec=format_spec))
    render_caption(
        "A dot is one seed, and a stroke is the mean.",
        escape_markdown(summaries.summarize_metric(dataset, metric)),
        summaries.summarize_seeds(dataset, settings),
        summaries.summarize_significance(metric),
    )
    with st.container(horizontal=True):
        widgets.render_download("Download the summary", lambda: summary, "itss-comparison.csv")
        widgets.render_download("Download every run", lambda: table, "itss-comparison-runs.csv")


def _format_cell(cell: float | str, format_spec: str) -> str:
    if isinstance(cell, str):
        return cell
    return "" if pd.isna(cell) else format_number(cell, format_spec)
