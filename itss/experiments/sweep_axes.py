"""The axes of a sweep: the values of one setting, or the transfer strengths."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from itss.datasets.dataset import Dataset
from itss.experiments.runner import resolve_n_clusters
from itss.experiments.settings import SETTING_SPECS, SLIDER_SETTINGS, Settings
from itss.model_selection.auto.estimator import TRANSFER_STRENGTHS

FINE_VALUES_PER_STEP = 4


class SweepAxis(NamedTuple):
    title: str
    short_name: str
    ticks: list[str]
    overrides: list[dict[str, float]]  # the settings at each tick
    current_index: int | None  # the tick of the user's settings

    def format_tick(self, index: int) -> str:
        return f"{self.short_name}\u00a0=\u00a0{self.ticks[index]}"  # with no-break spaces


def list_active_parameters(dataset: Dataset, settings: Settings) -> tuple[str, ...]:
    """Return the sliders that can affect a run on this dataset."""
    if not len(dataset.source):
        return ("alpha", "beta")
    if not 0 < dataset.n_source_classes <= resolve_n_clusters(dataset, settings):
        return ("alpha", "beta", "gamma1", "gamma2")  # no label can be revealed
    return SLIDER_SETTINGS


def build_setting_axis(settings: Settings, name: str, steps: Sequence[float] = ()) -> SweepAxis:
    """Return an axis of `steps`, or else of the slider's steps, and of the current value."""
    spec, current = SETTING_SPECS[name], getattr(settings, name)
    values = sorted({*(steps or spec.list_steps(current)), current})
    ticks, overrides = list(map(spec.format_value, values)), [{name: value} for value in values]
    return SweepAxis(spec.title, spec.short_name, ticks, overrides, values.index(current))


def build_fine_axis(settings: Settings, name: str) -> SweepAxis:
    """Return an axis of the slider's steps, with log-spaced values between them."""
    steps = SETTING_SPECS[name].steps
    between = [np.geomspace(*pair, FINE_VALUES_PER_STEP + 1) for pair in pairwise(steps) if pair[0]]
    # Rounded to the displayed precision, so that no two values have the same caption.
    format_spec = ".2f" if name == "label_ratio" else ".2g"
    values = [float(format(value, format_spec)) for value in np.append(between, steps)]
    return build_setting_axis(settings, name, values)


def build_shift_axis(settings: Settings) -> SweepAxis:
    return build_setting_axis(settings, "shift", SETTING_SPECS["shift"].steps[::2])


def build_strength_axis(settings: Settings) -> SweepAxis:
    levels = list(TRANSFER_STRENGTHS.values())
    current = {name: getattr(settings, name) for name in levels[0]}
    index = levels.index(current) if current in levels else None
    return SweepAxis("Transfer strength", "strength", list(TRANSFER_STRENGTHS), levels, index)
