"""Sensitivity to the settings: curves over each parameter, maps over two, and scrubbing one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from itss.cluster.arrays import FloatArray
from itss.cluster.validation import check_weights
from itss.datasets.dataset import Dataset
from itss.experiments.cache import cache_on_dataset
from itss.experiments.metric_scales import ScaledMetric, scale_metric
from itss.experiments.run import Run
from itss.experiments.runner import FCM_NAME, SOURCE_ONLY_NAME
from itss.experiments.settings import Settings
from itss.experiments.subsampling import list_seeds
from itss.experiments.sweep_axes import (
    SweepAxis,
    build_fine_axis,
    build_setting_axis,
    build_shift_axis,
    build_strength_axis,
    list_active_parameters,
)
from itss.experiments.trials import fit_trials, get_baseline_column, score_trials

MIN_SEEDS, MAX_SEEDS = 3, 5
TIE_FRACTION = 0.9  # a value range of at least this fraction of the largest one ties with it


class Curve(NamedTuple):
    axis: SweepAxis
    values: FloatArray  # (n_seeds, n_ticks)
    baselines: dict[str, FloatArray]  # the mean over the seeds at each tick

    @property
    def mean(self) -> FloatArray:
        return self.values.mean(axis=0)

    @property
    def extreme_indices(self) -> tuple[int, int]:
        """The ticks at which the mean is lowest and highest."""
        return int(np.nanargmin(self.mean)), int(np.nanargmax(self.mean))

    @property
    def value_range(self) -> float:
        return float(np.nanmax(self.mean) - np.nanmin(self.mean))

    @property
    def seed_ranges(self) -> FloatArray:
        """Each seed's difference between the extreme ticks. Their mean is `value_range`."""
        low, high = self.extreme_indices
        return self.values[:, high] - self.values[:, low]


class CurveSet(NamedTuple):
    metric: ScaledMetric
    curves: list[Curve]
    table: pd.DataFrame  # one row per run

    @property
    def ranked_curves(self) -> list[Curve]:
        return sorted(
            self.curves, key=lambda curve: -float(self.metric.quantize_values(curve.value_range))
        )

    @property
    def leading_curves(self) -> list[Curve]:
        """The curve with the largest range and those tied with it, or none if it is not clear."""
        ranked, test = self.ranked_curves, self.metric.test_differences
        top = ranked[0]
        if not test(top.seed_ranges).is_clear:
            return []
        is_tied = [
            curve.value_range >= TIE_FRACTION * top.value_range
            or not test(top.seed_ranges - curve.seed_ranges).is_clear
            for curve in ranked
        ]
        n_tied = [*is_tied, False].index(False)
        if n_tied == 1:  # a sole leader must be clearly ahead of every curve, not only of the next
            n_tied = int(np.flatnonzero(is_tied)[-1]) + 1
        tied = ranked[:n_tied]
        if len(tied) == len(ranked) or self.metric.is_negligible(tied[-1].value_range):
            return []
        return tied

    @property
    def current_value(self) -> float:
        """The mean at the current settings, through which every curve passes."""
        return float(self.curves[0].mean[self.curves[0].axis.current_index])

    @property
    def baseline_values(self) -> dict[str, float]:
        """Each baseline's mean at the current settings."""
        axis, _, baselines = self.curves[0]
        return {name: float(values[axis.current_index]) for name, values in baselines.items()}


class ParameterMap(NamedTuple):
    metric: ScaledMetric
    x_axis: SweepAxis
    y_axis: SweepAxis
    cells: list[Settings]  # in row-major order, from the bottom left
    table: pd.DataFrame  # one row per cell

    @property
    def current_cell(self) -> tuple[int, int] | None:
        """The column and the row of the user's settings, if a cell has them."""
        column, row = self.x_axis.current_index, self.y_axis.current_index
        return None if column is None or row is None else (column, row)

    def get_grid(self, metric_key: str) -> FloatArray:
        return self.table[metric_key].to_numpy(float).reshape(len(self.y_axis.ticks), -1)

    def format_cell(self, index: int) -> str:
        row, column = divmod(index, len(self.x_axis.ticks))
        return f"{self.x_axis.format_tick(column)}, {self.y_axis.format_tick(row)}"


def compute_curves(dataset: Dataset, settings: Settings, metric: str) -> CurveSet:
    """Vary one parameter at a time over its slider's steps, for several seeds."""
    check_weights(settings.weights)
    names = list_active_parameters(dataset, settings)
    axes = {name: build_setting_axis(settings, name) for name in names}
    max_seeds = MIN_SEEDS if metric == "held_out" else MAX_SEEDS  # it takes five more fits
    rows = [
        (name, seed, override[name])
        for seed in list_seeds(dataset, settings, MIN_SEEDS, max_seeds)
        for name, axis in axes.items()
        for override in axis.overrides
    ]
    trials = [settings.replace_values(seed=seed, **{name: value}) for name, seed, value in rows]
    scores = score_trials(dataset, trials, metric)
    table = pd.DataFrame(rows, columns=["parameter", "seed", "value"]).join(scores)

    def get_values(name: str, column: str) -> FloatArray:
        values = table[column].to_numpy(float)[table["parameter"] == name]
        return values.reshape(-1, len(axes[name].ticks))

    columns = {name: get_baseline_column(name, metric) for name in (FCM_NAME, SOURCE_ONLY_NAME)}
    curves = []
    for name, axis in axes.items():
        baselines = {k: get_values(name, c).mean(axis=0) for k, c in columns.items() if c in table}
        curves.append(Curve(axis, get_values(name, metric), baselines))
    return CurveSet(scale_metric(metric, dataset), curves, table)


def build_ranking_table(result: CurveSet) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "parameter": curve.axis.title,
            "measure": result.metric.label,
            "swing": curve.value_range,
            "lowest": curve.mean[curve.extreme_indices[0]],
            "lowest_at": curve.axis.ticks[curve.extreme_indices[0]],
            "highest": curve.mean[curve.extreme_indices[1]],
            "highest_at": curve.axis.ticks[curve.extreme_indices[1]],
        }
        for curve in result.ranked_curves
    )


def compute_map(
    dataset: Dataset, settings: Settings, x_axis: SweepAxis, y_axis: SweepAxis, metric: str
) -> ParameterMap:
    """Vary two axes at once. Each cell is one run that the Playground can open."""
    check_weights(settings.weights)
    overrides = [x | y for y in y_axis.overrides for x in x_axis.overrides]
    cells = [settings.replace_values(**override) for override in overrides]
    table = pd.DataFrame(overrides).join(score_trials(dataset, cells, metric))
    return ParameterMap(scale_metric(metric, dataset), x_axis, y_axis, cells, table)


def compute_shift_map(dataset: Dataset, settings: Settings, metric: str) -> ParameterMap:
    """Vary the shift and the transfer strength, without the points that were set for one shift."""
    base = settings.reset_points()
    strength_axis = build_strength_axis(base)
    if base != settings:  # no cell has the user's settings
        strength_axis = strength_axis._replace(current_index=None)
    return compute_map(dataset, base, build_shift_axis(base), strength_axis, metric)


def compute_scrub(
    dataset: Dataset, settings: Settings, name: str, metric: str
) -> tuple[dict[float, Run], pd.DataFrame]:
    """Return the runs along a fine axis of one parameter, by value, and their metrics."""
    check_weights(settings.weights)
    trials = tuple(settings.replace_values(**o) for o in build_fine_axis(settings, name).overrides)
    runs, scores = _fit_scrub(dataset, trials, metric == "held_out")
    values = [getattr(trials[index], name) for index in scores.index]
    table = pd.DataFrame({name: values}).join(scores.reset_index(drop=True))
    return dict(zip(values, runs, strict=True)), table


@cache_on_dataset
def _fit_scrub(
    dataset: Dataset, trials: Sequence[Settings], with_held_out: bool
) -> tuple[list[Run], pd.DataFrame]:
    runs, tables = zip(*fit_trials(dataset, trials, with_held_out), strict=True)
    return [run for batch in runs for run in batch], pd.concat(tables)
