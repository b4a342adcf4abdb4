"""The Playground: one run, its evaluation, its scores and its downloads."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from itss.experiments.evaluation import (
    BY_NAME_LABEL,
    build_score_table,
    evaluate_run,
    summarize_dataset,
)
from itss.experiments.metric_specs import METRIC_SPECS
from itss.experiments.provenance import describe_fitted_units
from itss.experiments.run import Run, format_share
from itss.experiments.runner import run_baselines, run_itss
from itss.experiments.settings import USER_DATA_CHOICES, Settings
from itss.export.experiment_file import encode_experiment, is_within_size_limit
from itss.export.replay_page import build_replay_page
from itss.export.result_tables import build_center_table, build_row_table
from itss.export.script import generate_script
from itss.formatting import format_number
from itss.player.payload import PlayerOptions, RunPanel, build_iteration_payload
from itss.ui.auto import render_candidates
from itss.ui.messages import catch_input_errors, escape_markdown, render_caption
from itss.ui.player_component import render_player
from itss.ui.session import Session, get_session
from itss.ui.sidebar import render_sidebar
from itss.ui.views.playground.inspector import build_inspection, handle_selection, render_inspector
from itss.ui.widgets import render_download, render_expander

OUTCOME_ICONS = {
    "helps": ":violet[:material/trending_up:]",
    "hurts": ":red[:material/trending_down:]",
    "tie": ":gray[:material/trending_flat:]",
    "unknown": ":gray[:material/info:]",
}
LABELED_SCORES_CAPTION = (
    f"Accuracy gives each cluster the class that suits it best. “{BY_NAME_LABEL}” keeps the names "
    "from the revealed labels, as the colours, the rings and the verdict do. Noise is not scored. "
    "FCM is the best of several starts on the target alone. “Source alone” gives each row its "
    "nearest x̂, as estimated from the source without an offset."
)
UNLABELED_SCORES_CAPTION = (
    "The target has no labels, so nothing here says which result is right. These two indices "
    "measure how crisp and tight the clusters are, and they are poor at picking a winner."
)


def render_page(session: Session) -> None:
    render_sidebar(session)
    dataset, settings = session.dataset, session.settings
    with catch_input_errors():
        run, baselines = run_itss(dataset, settings), run_baselines(dataset, settings)
        outcome, headline, details, warnings = evaluation = evaluate_run(run, baselines)
        with st.container(gap=None):
            suffix = "".join(f" :red[{warning}]" for warning in warnings)
            st.markdown(f"{OUTCOME_ICONS[outcome]} **{headline}:** {details}{suffix}")
            render_caption(escape_markdown(summarize_dataset(dataset, settings)))

        description = evaluation.format_text()
        options = PlayerOptions(has_drag_handles=True, inspection=build_inspection(session, run))
        payload = build_iteration_payload(settings, [RunPanel(run)], description, options)
        # With the equations open, the player shrinks so that both are in view.
        handlers = {"move_points": _move_points, "select": handle_selection}
        reserved_rem = (30 if options.inspection else 12) + 2 * session.is_auto_applied
        render_player(payload, "player", reserved_rem, **handlers)

        if not session.is_presenting:
            render_inspector(session, run)
            render_candidates(session)
            _render_scores(run, baselines)
            _render_downloads(run, baselines, settings, description)


def _move_points(message: dict[str, Any]) -> None:
    session, points = get_session(), message["points"]
    if message["kind"] == "start":
        session.update_settings(start_points=points)
    else:  # the player shows x̂ with the source offset added
        offset = session.settings.source_offset or 0
        session.update_settings(representative_points=np.subtract(points, offset))


def _render_scores(run: Run, baselines: dict[str, Run]) -> None:
    if (expander := render_expander("Scores", "scores", "scoreboard")).open:
        formatters: dict[str, Any] = {
            metric.label: metric.format_value for metric in METRIC_SPECS.values()
        }
        formatters |= dict.fromkeys([METRIC_SPECS["accuracy"].label, BY_NAME_LABEL], format_share)
        format_index = partial(format_number, format_spec=".3g")
        table = build_score_table(run, baselines)
        expander.table(table.apply(lambda c: c.map(formatters.get(c.name, format_index))))
        expander.caption(_describe_scores(run))


def _describe_scores(run: Run) -> str:
    if run.scores:
        return LABELED_SCORES_CAPTION
    units = describe_fitted_units(run.dataset)
    return UNLABELED_SCORES_CAPTION + (f" They are computed in {units}." if units else "")


def _render_downloads(run: Run, baselines: dict[str, Run], settings: Settings, title: str) -> None:
    if not (expander := render_expander("Downloads", "downloads", "download")).open:
        return
    expander.markdown("**Results**, as CSV. The button at the player's right end saves a PNG.")
    with expander.container(horizontal=True):
        render_download("Rows with their clusters", lambda: build_row_table(run), "itss-rows.csv")
        render_download("Centres by iteration", lambda: build_center_table(run), "itss-centres.csv")
        render_download("Scores", lambda: build_score_table(run, baselines), "itss-scores.csv")
    expander.markdown(
        "**The run.** A link cannot carry your own data, but these files do."
        if settings.data in USER_DATA_CHOICES
        else "**The run.** The address bar is a link to it, with every setting."
    )

    def build_replay() -> str:
        return build_replay_page(build_iteration_payload(settings, [RunPanel(run)], title))

    with expander.container(horizontal=True):
        help = "One HTML file with this player. It works offline, in slides and course pages."
        render_download("Replay", build_replay, "itss-replay.html", help)
        build_script = partial(generate_script, run.dataset, settings)
        help = "Repeats the run with the library."
        render_download("Python script", build_script, "itss_run.py", help)
        if is_within_size_limit(run.dataset):
            help = "The settings and the data. Open it on the Data page."
            build_file = partial(encode_experiment, run.dataset, settings)
            render_download("Experiment file", build_file, "itss.json", help)
        else:
            st.caption("This data has too many columns for an experiment file.")
