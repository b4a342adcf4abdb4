"""The Sensitivity page and its five views."""

import pandas as pd
import streamlit as st

from itss.datasets.dataset import Dataset
from itss.experiments import sensitivity, summaries, sweep_axes
from itss.experiments.metric_scales import ScaledMetric, scale_metric
from itss.experiments.metric_specs import METRIC_SPECS, list_available_metrics
from itss.experiments.runner import FCM_NAME, ITSS_NAME, SOURCE_ONLY_NAME
from itss.experiments.settings import SETTING_SPECS, Settings
from itss.experiments.subsampling import subsample_dataset
from itss.player.payload import build_parameter_payload
from itss.plotting.curves import plot_curves
from itss.plotting.layout import LINE_STYLES
from itss.plotting.maps import plot_map
from itss.plotting.ranking import build_ranking_html
from itss.ui import widgets
from itss.ui.messages import catch_input_errors, escape_markdown, render_caption, track_progress
from itss.ui.navigation import open_playground
from itss.ui.player_component import render_player
from itss.ui.session import Session, get_session
from itss.ui.sidebar import render_sidebar
from itss.ui.streamlit_compat import THEME_TEXT_COLOR

LINE_SYMBOLS = {ITSS_NAME: "━━", FCM_NAME: "╍╍", SOURCE_ONLY_NAME: "•••"}


def render_page(session: Session) -> None:
    render_sidebar(session)
    with widgets.open_tab("view", list(VIEWS)) as view, catch_input_errors():
        dataset = subsample_dataset(session.dataset, session.settings)
        unavailable = summaries.summarize_unavailable_options(dataset, session.settings)
        render_caption(summaries.summarize_subsample(dataset), unavailable)
        VIEWS[view](dataset, session.settings)


def _render_ranking(dataset: Dataset, settings: Settings) -> None:
    result, caveats = _compute_curves(dataset, settings)
    st.markdown("**{}:** {}".format(*summaries.summarize_ranking(result)))
    _render_legend(result)
    st.html(build_ranking_html(result))
    render_caption(
        "A bar spans what one slider can do while the others stay as they are, so the order "
        f"changes with your settings. {caveats}"
    )
    _render_table_download(sensitivity.build_ranking_table(result), "ranking")


def _render_curves(dataset: Dataset, settings: Settings) -> None:
    result, caveats = _compute_curves(dataset, settings)
    _render_legend(result)
    for index, figure in enumerate(plot_curves(result, THEME_TEXT_COLOR)):
        if index % 3 == 0:
            columns = st.columns(min(len(result.curves), 3))
        with columns[index % 3]:
            title = result.curves[index].axis.title
            widgets.render_chart(figure, f"{result.metric.label} against {title}")
    render_caption("The band runs from the lowest seed to the highest.", caveats)
    _render_table_download(result.table, "curves")


def _render_map(dataset: Dataset, settings: Settings) -> None:
    names = sweep_axes.list_active_parameters(dataset, settings)
    with st.container(horizontal=True):
        metric = widgets.render_metric_picker("map_metric", list_available_metrics(dataset))
        x = _render_parameter_picker("Across", "map_x", names, default="omega")
        others = tuple(name for name in names if name != x)
        y = _render_parameter_picker("Up", "map_y", others, default="gamma2")
    x_axis, y_axis = (sweep_axes.build_setting_axis(settings, name) for name in (x, y))
    with track_progress("Fitting the cells"):
        result = sensitivity.compute_map(dataset, settings, x_axis, y_axis, metric)
    _render_cells(result, *summaries.summarize_map(result))
    render_caption(
        summaries.summarize_cells(result),
        _describe_metric(dataset, result.metric),
        summaries.summarize_best_cell(result),
    )
    _render_table_download(result.table, "map")


def _render_shift_map(dataset: Dataset, settings: Settings) -> None:
    if not settings.is_generated:
        st.info("This map moves the source, so it needs generated data. Choose a scene under Data.")
        return
    metric = widgets.render_metric_picker("map_metric", list_available_metrics(dataset))
    with track_progress("Fitting the cells"):
        result = sensitivity.compute_shift_map(dataset, settings, metric)
    _render_cells(result, *summaries.summarize_shift_map(result))
    render_caption(
        summaries.summarize_cells(result),
        summaries.summarize_shift_settings(result, settings),
        _describe_metric(dataset, result.metric),
        summaries.summarize_best_cell(result),
    )
    _render_table_download(result.table, "shift-map")


def _render_scrub(dataset: Dataset, settings: Settings) -> None:
    with st.container(horizontal=True):
        key = _render_curve_metric_picker(dataset)
        names = sweep_axes.list_active_parameters(dataset, settings)
        name = _render_parameter_picker("Timeline", "scrub_parameter", names, default="gamma2")
    with track_progress("Fitting the frames"):
        runs, table = sensitivity.compute_scrub(dataset, settings, name, key)
    title, values = METRIC_SPECS[key].label, table[key]
    if METRIC_SPECS[key].is_percentage:
        title, values = f"{title}, %", 100 * values
    payload = build_parameter_payload(settings, name, runs, title, values.tolist())
    render_player(payload, "scrub_player", 8 if get_session().is_presenting else 17)
    render_caption(
        "Every frame is the end of one run. Drag the timeline, and the final centres follow.",
        _describe_metric(dataset, scale_metric(key, dataset)),
    )
    _render_table_download(table, "scrub")


def _compute_curves(dataset: Dataset, settings: Settings) -> tuple[sensitivity.CurveSet, str]:
    """Return the curves of the selected metric, and the caveats for their caption."""
    metric = _render_curve_metric_picker(dataset)
    with track_progress("Moving each slider"):
        result = sensitivity.compute_curves(dataset, settings, metric)
    definition = _describe_metric(dataset, result.metric)
    caveats = f"{definition} {summaries.summarize_seeds(dataset, settings)}".lstrip()
    if result.metric.needs_labels:
        caveats += " A value picked with the target's labels is hindsight."
    return result, caveats


def _describe_metric(dataset: Dataset, metric: ScaledMetric) -> str:
    return escape_markdown(summaries.summarize_metric(dataset, metric))


def _render_curve_metric_picker(dataset: Dataset) -> str:
    # The curves include FCM's line, so the gain would duplicate the accuracy.
    keys = [key for key in list_available_metrics(dataset) if key != "gain"]
    return widgets.render_metric_picker("metric", keys)


def _render_parameter_picker(label: str, key: str, names: tuple[str, ...], default: str) -> str:
    options = sorted(names, key=lambda name: name != default)
    return widgets.render_picker(label, key, options, format_func=lambda n: SETTING_SPECS[n].title)


def _render_legend(result: sensitivity.CurveSet) -> None:
    def format_entry(symbol: str, line: str, label: str) -> str:
        return f':color[**{symbol}**]{{foreground="{LINE_STYLES[line]["color"]}"}} {label}'

    format_value, baselines = result.metric.format_value, result.baseline_values.items()
    entries = [
        format_entry(LINE_SYMBOLS[ITSS_NAME], ITSS_NAME, ITSS_NAME),
        format_entry("○", ITSS_NAME, f"Your settings, {format_value(result.current_value)}"),
        *(format_entry(LINE_SYMBOLS[k], k, f"{k}, {format_value(v)}") for k, v in baselines),
        f"(means of {len(result.curves[0].values)} seeds)",
    ]
    st.markdown(" &emsp; ".join(entry.replace(" ", "&nbsp;") for entry in entries))


def _render_cells(result: sensitivity.ParameterMap, headline: str, details: str) -> None:
    st.markdown(f"**{headline}:** {details} Click a cell to open its run.")
    figure = plot_map(result, 560 if get_session().is_presenting else 400, THEME_TEXT_COLOR)
    alt = f"{headline}: {details}"
    event = widgets.render_chart(figure, alt, on_select="rerun", selection_mode="points")
    if event.selection.points:
        open_playground(result.cells[event.selection.points[0]["point_index"]])


def _render_table_download(table: pd.DataFrame, name: str) -> None:
    if not get_session().is_presenting:
        widgets.render_download("Download the table", lambda: table, f"itss-{name}.csv")


VIEWS = {
    "Which one matters": _render_ranking,
    "Curves": _render_curves,
    "Map": _render_map,
    "Shift map": _render_shift_map,
    "Scrub": _render_scrub,
}
