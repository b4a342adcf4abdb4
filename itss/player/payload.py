"""Building the player's payload, with every string that the player displays."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import NOISE, Dataset
from itss.experiments import provenance
from itss.experiments.run import Run, format_letter, list_class_names
from itss.experiments.runner import FCM_NAME, run_baselines
from itss.experiments.settings import SETTING_SPECS, Settings
from itss.player import schema
from itss.player.frames import build_frames, build_preview_frame, select_plotted_rows
from itss.player.schema import ClassStyle, Panel, PlayerPayload, SideCurve, Timeline
from itss.plotting.colors import NEUTRAL, get_class_color

NEUTRAL_STYLE = ClassStyle(name="", badge="", color=NEUTRAL)
STRINGS = {
    "matrix_blocks": ["target rows", "source"],
    "row_kinds": ["Target row", "Labelled source row", "Unlabelled source row"],
    "special_labels": {NO_LABEL: "no label", NOISE: "noise"},
    "tooltip_offset": "These are its own values. It is drawn shifted.",
    "tooltip_columns": ["Cluster", "u", "t"],
    "heatmap_legend": {"all": "Membership, split to sure", "one": "Membership, 0 to 1"},
    "matrix_legend": {"u": "faint 0, strong 1", "t": "log scale, to each top"},
}
WRONG_NAMES_NOTE = (
    "At some values, clusters have the wrong class names. The rings go by name, and the scores "
    "rename the clusters first."
)
LEGEND = {
    "target": "Target",
    "labeled": "Labelled source",
    "unlabeled": "Other source",
    "center": "Centre v",
    "pulled_center": "Pulled centre c",
    "representative": "Representative x̂",
    "start": "Start",
    "previous_center": "Before",
    "fcm_center": "FCM’s centre",
    "misclassified": "Mistake",
}


class RunPanel(NamedTuple):
    run: Run
    title: str = ""
    note: str = ""


class PlayerOptions(NamedTuple):
    """The fields of a payload that a page chooses."""

    visible_layers: Sequence[str] = ()
    has_drag_handles: bool = False
    inspection: schema.Inspection | None = None
    view_bounds: list[schema.Point] | None = None  # the view stays here while the points change
    brush: schema.BrushCursor | None = None


def build_iteration_payload(
    settings: Settings,
    runs: Sequence[RunPanel],
    description: str,
    options: PlayerOptions = PlayerOptions(),
) -> PlayerPayload:
    """Show runs on one dataset on a timeline of iterations."""
    first, n_iter = runs[0].run, max(panel.run.result.n_iter for panel in runs)
    plotted = select_plotted_rows(first.dataset, settings.seed)
    panels, distances = [], np.zeros(n_iter)
    for run, title, note in runs:
        moved = np.abs(np.diff(run.result.center_history, axis=0)).max(axis=(1, 2))
        distances[: len(moved)] = np.maximum(distances[: len(moved)], moved)
        panels.append(Panel(title=title, note=note, frames=build_frames(run, plotted)))
    captions = ["Start", *(f"Iteration {i + 1} of {n_iter}" for i in range(n_iter))]
    # A large center update plays slowly, and the last iterations, which barely move, play fast.
    durations = (0.08 + 1.5 * np.sqrt(distances / (distances.max() or 1))).tolist()
    timeline = Timeline(
        captions=captions, durations_s=durations, initial_frame=None, is_iterations=True
    )
    values = [None, *first.result.objective_history.tolist()]
    end_labels = ["start", f"iteration {n_iter}"]
    units = provenance.describe_fitted_units(first.dataset)
    curve_title = f"Objective J, in {units}" if units else "Objective J"
    curve = SideCurve(title=curve_title, values=values, end_labels=end_labels)
    return _build_payload(first.dataset, settings, description, panels, timeline, curve, options)


def build_parameter_payload(
    settings: Settings, name: str, runs: dict[float, Run], title: str, values: Sequence[float]
) -> PlayerPayload:
    """Show finished runs on a timeline of one setting's values, with a side curve of `values`."""
    dataset, spec = next(iter(runs.values())).dataset, SETTING_SPECS[name]
    current = getattr(settings, name)
    plotted = select_plotted_rows(dataset, settings.seed)
    frames = [build_frames(run, plotted, is_final_only=True)[0] for run in runs.values()]
    captions = [f"{spec.symbol or spec.label} = {spec.format_value(value)}" for value in runs]
    timeline = Timeline(
        captions=captions,
        durations_s=[0.2] * (len(runs) - 1),
        initial_frame=int(np.abs(np.array([*runs]) - current).argmin()),
        is_iterations=False,
    )
    points = [None if np.isnan(value) else float(value) for value in values]
    curve = SideCurve(title=title, values=points, end_labels=[captions[0], captions[-1]])
    description = f"The final result as {spec.title} changes, with a curve of: {title}."
    panels = [Panel(title="", note="", frames=frames)]
    # The value is part of the reset key, so that the timeline follows this setting's slider.
    key = f"{name} {current}"
    payload = _build_payload(dataset, settings, description, panels, timeline, curve, reset_key=key)
    payload["export_text"][-1] = provenance.describe_settings(dataset, settings, omitted=[name])
    if any(run.has_wrong_names for run in runs.values()):
        payload["note"] = f"{payload['note']} {WRONG_NAMES_NOTE}".strip()
    return payload


def build_preview_payload(
    dataset: Dataset, settings: Settings, options: PlayerOptions = PlayerOptions()
) -> PlayerPayload:
    """Show the rows in their true classes, without a run."""
    frame = build_preview_frame(dataset, select_plotted_rows(dataset, settings.seed))
    panels = [Panel(title="", note="", frames=[frame])]
    timeline = Timeline(captions=[], durations_s=[], initial_frame=0, is_iterations=False)
    description = provenance.describe_sizes(dataset)
    return _build_payload(dataset, settings, description, panels, timeline, None, options)


def build_class_style(letter_index: int, name: str) -> ClassStyle:
    letter = format_letter(letter_index)
    name = f"Class {name}" if name == letter else name
    return ClassStyle(name=name, badge=letter, color=get_class_color(letter_index))


def _build_note(dataset: Dataset, n_plotted: int, panels: list[Panel]) -> str:
    """Describe how the plotted points differ from the data."""
    notes, n_points = [], len(dataset.points)
    if n_plotted < n_points:
        notes.append(
            f"Drawing a sample of {n_plotted:,} rows. The fit and its scores use all {n_points:,}."
        )
    offsets = [panel["frames"][0]["source_offset"] for panel in panels]
    if shifted := [offset for offset in offsets if any(offset)]:
        if len(panels) == 1:
            amount = provenance.describe_offset(dataset, shifted[0])
            notes.append(f"The source is drawn shifted (arrows), by {amount}.")
        else:
            notes.append("In a panel with arrows, the source is drawn shifted along them.")
    return " ".join(notes)


def _build_payload(
    dataset: Dataset,
    settings: Settings,
    description: str,
    panels: list[Panel],
    timeline: Timeline,
    curve: SideCurve | None,
    options: PlayerOptions = PlayerOptions(),
    reset_key: str = "",
) -> PlayerPayload:
    plotted = select_plotted_rows(dataset, settings.seed)
    n_clusters = len(panels[0]["frames"][0]["v"])
    hidden = set() if n_clusters else LEGEND.keys() - {"target", "labeled", "unlabeled"}
    if not len(dataset.source):
        hidden |= {"labeled", "unlabeled"}
    if not any(panel["frames"][0]["x_hat"] for panel in panels):
        hidden |= {"representative", "pulled_center"}
    if not dataset.has_target_labels:
        hidden.add("misclassified")
    if not timeline["is_iterations"]:
        hidden.add("start")
    content = json.dumps([plotted.packed["key"], panels, description]).encode()
    reset_key += f" {settings.data} {settings.seed} {settings.is_generated or dataset.axes}"
    fcm = run_baselines(dataset, settings)[FCM_NAME].result.centers.tolist() if n_clusters else []
    return PlayerPayload(
        digest=hashlib.sha256(content).hexdigest()[:16],
        reset_key=str(options.view_bounds or reset_key),
        layout="preview" if not n_clusters else "full" if len(panels) == 1 else "plain",
        description=description,
        export_text=[
            f"Final result. {description}" if timeline["is_iterations"] else description,
            provenance.describe_data(dataset, settings),
            provenance.describe_settings(dataset, settings),
        ],
        note=_build_note(dataset, len(plotted.target) + len(plotted.source), panels),
        points=plotted.packed,
        axes=[asdict(axis) for axis in dataset.axes],
        class_styles=[build_class_style(*item) for item in list_class_names(dataset, n_clusters)],
        neutral_style=NEUTRAL_STYLE,
        panels=panels,
        timeline=timeline,
        curve=curve,
        fcm_centers=fcm,
        legend=[item for item in LEGEND.items() if item[0] not in hidden],
        strings=STRINGS,
        visible_layers=list(options.visible_layers),
        has_drag_handles=options.has_drag_handles,
        inspection=options.inspection,
        view_bounds=options.view_bounds,
        brush=options.brush,
    )
