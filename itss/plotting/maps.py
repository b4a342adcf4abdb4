"""A metric over two sweep axes, as clickable cells."""

import numpy as np
import plotly.graph_objects as go

from itss.experiments.metric_specs import METRIC_SPECS
from itss.experiments.sensitivity import ParameterMap
from itss.plotting.colors import ACCENT, NEGATIVE, NEUTRAL, TEAL, apply_opacity
from itss.plotting.layout import build_category_axis, build_static_figure, compute_padded_range

MIN_GAIN_LIMIT = 10  # percentage points, so that one or two rows never saturate the color scale
# Translucent colors suit both themes, and keep the text on top readable.
DIVERGING_SCALE = [
    (0, apply_opacity(NEGATIVE, 0.8)),
    (0.49, apply_opacity(NEGATIVE, 0.08)),
    (0.5, apply_opacity(NEUTRAL, 0.08)),
    (0.51, apply_opacity(ACCENT, 0.08)),
    (1, apply_opacity(ACCENT, 0.8)),
]
SEQUENTIAL_SCALE = [(0, apply_opacity(TEAL, 0.05)), (1, apply_opacity(TEAL, 0.7))]


def plot_map(result: ParameterMap, height: int, text_color: str = "black") -> go.Figure:
    """Return a figure in which a selected point's index is an index into `result.cells`."""
    metric, values = result.metric, result.get_grid(result.metric.key)
    colors = {"colorscale": SEQUENTIAL_SCALE, "reversescale": metric.direction < 0}
    colors["zmin"], colors["zmax"] = compute_padded_range(values, 0, metric)
    if metric.key == "gain":
        limit = max(np.nanmax(np.abs(values)), MIN_GAIN_LIMIT)
        colors = {"colorscale": DIVERGING_SCALE, "zmin": -limit, "zmax": limit}
    heatmap = go.Heatmap(
        z=values,
        text=[[metric.format_value(value) for value in row] for row in values],
        texttemplate="%{text}",
        textfont={"color": text_color},
        xgap=2,
        ygap=2,
        hoverinfo="skip",
        colorbar={"tickformat": metric.tick_format, "thickness": 10, "outlinewidth": 0, "xpad": 4},
        **colors,
    )

    # A heatmap emits no selection events, so each cell has an invisible point that does.
    y, x = np.indices(values.shape).reshape(2, -1).tolist()
    texts = [_format_tooltip(result, index) for index in range(values.size)]
    marker = {"opacity": 0, "color": NEUTRAL}
    points = go.Scatter(x=x, y=y, mode="markers", marker=marker, hovertext=texts, hoverinfo="text")
    xaxis, yaxis = (
        build_category_axis(axis.ticks)
        | {"title": axis.title, "range": [-0.5, len(axis.ticks) - 0.5]}
        for axis in (result.x_axis, result.y_axis)
    )
    figure = build_static_figure([heatmap, points], xaxis, yaxis, text_color, height=height)
    if result.current_cell:
        column, row = result.current_cell
        bounds = {"x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
        figure.add_shape(type="rect", line={"width": 2.5, "color": text_color}, **bounds)
    return figure.update_layout(hoverdistance=-1)


def _format_tooltip(result: ParameterMap, index: int) -> str:
    row, cell = result.table.iloc[index], result.format_cell(index)
    if np.isnan(row["n_iter"]):
        return f"{cell}<br>Nothing to minimise"
    specs = {result.metric.key: result.metric, "accuracy": METRIC_SPECS["accuracy"]}
    lines = [f"{s.label}: {s.format_value(row[key])}" for key, s in specs.items() if key in row]
    return "<br>".join([f"<b>{cell}</b>", *lines, "Click to open this run"])
