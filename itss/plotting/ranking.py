"""A bar per parameter, from its lowest mean to its highest, sorted by length.

This figure is HTML: it is the first on its page, and a browser takes over a second to load Plotly.
"""

from html import escape
from pathlib import Path

from itss.experiments.sensitivity import Curve, CurveSet
from itss.plotting.colors import ACCENT, apply_opacity
from itss.plotting.layout import LINE_STYLES, compute_padded_range

CSS = Path(__file__).with_suffix(".css").read_text("utf-8")
BORDER_STYLES = {"dash": "dashed", "dot": "dotted"}


def build_ranking_html(result: CurveSet) -> str:
    extremes = [curve.mean[index] for curve in result.curves for index in curve.extreme_indices]
    low, high = compute_padded_range(
        [*extremes, *result.baseline_values.values()], 0, result.metric
    )

    def compute_percent(value: float) -> float:
        return round(100 * (value - low) / (high - low), 2)

    baselines = ""
    for name, value in result.baseline_values.items():
        color, border = LINE_STYLES[name]["color"], BORDER_STYLES[LINE_STYLES[name]["dash"]]
        style = f"left: {compute_percent(value)}%; color: {color}; border-left-style: {border}"
        baselines += f'<div class="baseline" style="{style}"></div>'
    current = f"left: {compute_percent(result.current_value)}%; color: {ACCENT}"

    def build_row(curve: Curve) -> str:
        left, right = (compute_percent(curve.mean[index]) for index in curve.extreme_indices)
        low_label, high_label = (
            f"<b>{result.metric.format_value(curve.mean[i])}</b><br>at {curve.axis.ticks[i]}"
            for i in curve.extreme_indices
        )
        bar = f"left: {left}%; right: {100 - right}%; background: {apply_opacity(ACCENT, 0.6)}"
        return f"""<div class="row" role="listitem">
          <div class="name">{escape(curve.axis.title)}</div>
          <div class="track">
            {baselines}
            <div class="bar" style="{bar}"></div>
            <div class="current" style="{current}"></div>
            <div class="end-label" style="right: {100 - left}%; text-align: right">{low_label}</div>
            <div class="end-label" style="left: {right}%">{high_label}</div>
          </div>
        </div>"""

    rows = "".join(map(build_row, result.ranked_curves))
    return f'<div class="ranking" role="list"><style>{CSS}</style>{rows}</div>'
