"""Each method's score on every seed, with its mean."""

import numpy as np
import plotly.graph_objects as go

from itss.cluster.arrays import FloatArray
from itss.experiments.metric_scales import ScaledMetric
from itss.plotting.colors import NEUTRAL, apply_opacity
from itss.plotting.layout import (
    LINE_STYLES,
    build_category_axis,
    build_static_figure,
    compute_padded_range,
)


def plot_seed_scores(
    scores: dict[str, FloatArray], seeds: list[int], metric: ScaledMetric, text_color: str = "black"
) -> go.Figure:
    traces = []
    for index, (name, values) in enumerate(scores.items()):
        color = LINE_STYLES[name]["color"] if name in LINE_STYLES else NEUTRAL
        pairs = zip(seeds, map(metric.format_value, values), strict=True)
        points = go.Scatter(
            x=values,
            y=index + np.linspace(-0.22, 0.22, len(values)),  # separates equal scores
            mode="markers",
            marker={"color": apply_opacity(color, 0.55), "size": 7},
            hovertext=[f"Seed {seed}: {text}" for seed, text in pairs],
            hoverinfo="text",
        )
        mean = go.Scatter(
            x=[values.mean()],
            y=[index],
            marker={"symbol": "line-ns", "size": 20, "line": {"color": color, "width": 3}},
            hovertext=f"Mean: {metric.format_value(values.mean())}",
            hoverinfo="text",
        )
        traces += [points, mean]
    xaxis = {"title": metric.label, "tickformat": metric.tick_format, "showgrid": True}
    xaxis["range"] = compute_padded_range(list(scores.values()), 0.04, metric)
    yaxis = build_category_axis(list(scores)) | {"range": [len(scores) - 0.5, -0.5]}
    return build_static_figure(traces, xaxis, yaxis, text_color, height=60 + 40 * len(scores))
