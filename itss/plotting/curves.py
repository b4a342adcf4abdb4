"""A metric against each parameter, with its band over the seeds."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from itss.experiments.runner import ITSS_NAME
from itss.experiments.sensitivity import Curve, CurveSet
from itss.plotting.colors import ACCENT, apply_opacity
from itss.plotting.layout import (
    LINE_STYLES,
    build_category_axis,
    build_static_figure,
    compute_padded_range,
)

POINT_STYLE = {"size": 12, "color": "white", "line": {"color": ACCENT, "width": 3}}
BAND_STYLE = {"mode": "none", "fill": "toself", "fillcolor": apply_opacity(ACCENT, 0.2)}


def plot_curves(result: CurveSet, text_color: str = "black") -> list[go.Figure]:
    """Return one figure per parameter, all with the same y axis."""
    values = [a.ravel() for c in result.curves for a in (c.values, *c.baselines.values())]
    yaxis: dict[str, Any] = {
        "tickformat": result.metric.tick_format,
        "hoverformat": result.metric.format_spec,
    }
    yaxis["range"] = compute_padded_range(np.concatenate(values), 0.06, result.metric)
    return [_plot_curve(curve, yaxis, text_color) for curve in result.curves]


def _plot_curve(curve: Curve, yaxis: dict[str, Any], text_color: str) -> go.Figure:
    axis, current = curve.axis, curve.axis.current_index
    x = np.flatnonzero(~np.isnan(curve.mean))
    outline = np.append(curve.values.min(axis=0)[x], curve.values.max(axis=0)[x[::-1]])
    traces = [go.Scatter(x=np.append(x, x[::-1]), y=outline, hoverinfo="skip", **BAND_STYLE)]
    for name, values in (curve.baselines | {ITSS_NAME: curve.mean}).items():
        traces.append(go.Scatter(x=x, y=values[x], name=name, mode="lines", line=LINE_STYLES[name]))
    point = go.Scatter(x=[current], y=[curve.mean[current]], marker=POINT_STYLE, hoverinfo="skip")
    xaxis = build_category_axis(axis.ticks) | {"title": axis.title, "tickangle": -45}
    xaxis["range"] = [-0.4, len(axis.ticks) - 0.6]
    figure = build_static_figure([*traces, point], xaxis, yaxis, text_color, height=225)
    # The margin fits the longest ticks, so that adjacent figures have the same plot height.
    return figure.update_layout(margin_b=85, hovermode="x unified")
