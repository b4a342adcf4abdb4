"""The equations below the player, for the selected row, cluster and iteration."""

import numpy as np
import streamlit as st

from itss.cluster.decomposition import decompose_iteration
from itss.experiments.evaluation import compute_objective_terms
from itss.experiments.provenance import describe_fitted_units
from itss.experiments.run import Run
from itss.player.schema import Inspection
from itss.plotting.colors import TERM_COLORS
from itss.plotting.objective import plot_objective_terms
from itss.ui.messages import render_caption, track_progress
from itss.ui.session import INSPECTOR_KEY, InspectorSelection, Session, get_session
from itss.ui.views.playground.formulas import build_formulas
from itss.ui.widgets import render_chart, render_expander, render_widget

DISTANCE_TERMS = [
    {"name": "x − v", "dash": (1, 0), "color": TERM_COLORS[0]},
    {"name": "x − x̂", "dash": (7, 4), "color": TERM_COLORS[1]},
    {"name": "v − x̂", "dash": (2, 4), "color": TERM_COLORS[2]},
]


def handle_selection(message: dict[str, int]) -> None:
    """A click on a point opens the equations. The player also reports where playback stops."""
    _update_selection(**message)
    if "row" in message:
        get_session().open_inspector()


def build_inspection(session: Session, run: Run) -> Inspection | None:
    """Return what the player draws of the selection, while the equations are open."""
    if not session.is_inspector_open:
        return None
    (row, cluster, iteration), index = _resolve_selection(session, run)
    point = None if index is None else run.result.inputs.X[index].tolist()
    return Inspection(
        row=row, cluster=cluster, iteration=iteration, point=point, distance_terms=DISTANCE_TERMS
    )


def render_inspector(session: Session, run: Run) -> None:
    label = "Equations, with this run's numbers"
    if not (expander := render_expander(label, INSPECTOR_KEY, "function")).open:
        return
    with expander:
        selection, index = _resolve_selection(session, run)
        _render_pickers(run, selection)
        render_caption(*_describe_coordinates(session, run))
        if index is None:
            st.info("This row is neither target nor labelled source, so no equation holds it.")
        else:
            terms = decompose_iteration(run.result, selection.iteration)
            formulas = build_formulas(terms, selection.cluster, index)
            for column, formula in zip([*st.columns(2), *st.columns(2)], formulas, strict=True):
                column.markdown(f"**{formula.title}** :gray[{formula.explanation}]")
                column.latex(formula.latex)
        st.markdown("**The objective (eq. 22)**, split into its terms")
        with track_progress("Splitting J"):
            table = compute_objective_terms(run.dataset, session.settings)
        figure = plot_objective_terms(table, selection.iteration)
        render_chart(figure, "The terms of the objective by iteration")


def _describe_coordinates(session: Session, run: Run) -> list[str]:
    """Return how the coordinates in the equations differ from the user's."""
    sentences = []
    if units := describe_fitted_units(run.dataset):
        sentences.append(f"All numbers below are in the {units} that were fitted.")
    if len(run.dataset.source) and np.any(session.settings.source_offset):
        sentences.append("Source rows and x̂ include the source offset, as in the picture.")
    return sentences


def _update_selection(**values: int) -> None:
    session = get_session()
    session.inspector_selection = session.inspector_selection._replace(**values)


def _resolve_selection(session: Session, run: Run) -> tuple[InspectorSelection, int | None]:
    """Return the selection clamped to the run, and its row's index in X if that row is fitted."""
    row, cluster, iteration = session.inspector_selection
    numbers, result = run.dataset.row_numbers, run.result
    row = min(row or int(numbers[0]), int(numbers.max()))
    fitted = np.append(np.arange(len(run.dataset.target)), result.inputs.domains.labeled_indices)
    index = next(map(int, fitted[numbers[fitted] == row]), None)
    cluster, iteration = min(cluster, len(result.centers) - 1), min(iteration, result.n_iter)
    return InspectorSelection(row, cluster, iteration), index


def _render_pickers(run: Run, selection: InspectorSelection) -> None:
    def render_number(label: str, name: str, minimum: int) -> None:
        value = getattr(selection, name)
        args = label, f"inspector_{name}", value, lambda new: _update_selection(**{name: new})
        render_widget(st.number_input, *args, min_value=minimum, step=1)

    def select_cluster(name: str) -> None:
        _update_selection(cluster=names.index(name))

    # The options are names, not indices, so that the browser updates when a cluster is renamed.
    names = run.get_cluster_names()[1]
    with st.container(horizontal=True):
        render_number("Row (or click a point)", "row", 1)
        args = "Cluster", "inspector_cluster", names[selection.cluster], select_cluster
        render_widget(st.selectbox, *args, options=names)
        render_number("After iteration", "iteration", 0)
