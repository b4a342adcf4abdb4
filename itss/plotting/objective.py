"""The terms of J, stacked over the iterations."""

import pandas as pd
import plotly.graph_objects as go

from itss.plotting.colors import NEUTRAL, TERM_COLORS


def plot_objective_terms(terms: pd.DataFrame, iteration: int) -> go.Figure:
    bars = [
        go.Bar(
            x=terms.index,
            y=terms[name],
            name=name,
            marker={"color": color, "pattern": {"shape": shape, "fillmode": "overlay"}},
        )
        for name, color, shape in zip(terms, TERM_COLORS, ("", "/", "."), strict=True)
    ]
    figure = go.Figure(bars).update_layout(
        barmode="stack",
        height=260,
        margin={"t": 10, "b": 10},
        hovermode="x unified",
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        xaxis={"title": terms.index.name, "dtick": len(terms) // 15 + 1},
        yaxis={"title": "J", "hoverformat": ".4g"},
    )
    if iteration:
        figure.add_vline(iteration, line={"color": NEUTRAL, "dash": "dot"})
    return figure
