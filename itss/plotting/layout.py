"""The layout and line styles that the figures of sweeps and comparisons share."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from itss.experiments.metric_scales import ScaledMetric
from itss.experiments.runner import FCM_NAME, ITSS_NAME, SOURCE_ONLY_NAME
from itss.plotting.colors import ACCENT, NEUTRAL, TEAL

# Dashes as well as colors, so that the lines are distinguishable without color.
LINE_STYLES: dict[str, dict[str, Any]] = {
    ITSS_NAME: {"color": ACCENT, "width": 2.5},
    FCM_NAME: {"color": NEUTRAL, "width": 2, "dash": "dash"},
    SOURCE_ONLY_NAME: {"color": TEAL, "width": 2, "dash": "dot"},
}


def build_static_figure(
    traces: list[Any], xaxis: dict[str, Any], yaxis: dict[str, Any], text_color: str, **layout: Any
) -> go.Figure:
    """Return a figure that cannot be zoomed, so that a touch on it scrolls the page."""
    axis = {"fixedrange": True, "zeroline": False, "automargin": True}
    fonts = {"tickfont": {"color": text_color}, "title_font_color": text_color}
    defaults = {"showlegend": False, "dragmode": False, "margin": {"l": 0, "r": 8, "t": 8, "b": 0}}
    defaults |= {"font": {"color": text_color, "size": 13}, "hovermode": "closest"}
    axes = {"xaxis": axis | fonts | xaxis, "yaxis": axis | fonts | yaxis}
    return go.Figure(traces, defaults | axes | layout)


def build_category_axis(names: list[str]) -> dict[str, Any]:
    """Return the options of an axis with one name at each of 0, 1, 2 and so on."""
    return {"tickvals": list(range(len(names))), "ticktext": names, "showgrid": False}


def compute_padded_range(values: ArrayLike, fraction: float, metric: ScaledMetric) -> list[float]:
    array = np.asarray(values, dtype=float)
    low, high = np.nanmin(array), np.nanmax(array)
    # The minimum keeps the rounding errors of a constant result from looking like an effect.
    padding = max(fraction * (high - low), metric.min_difference)
    return [low - padding, high + padding]
