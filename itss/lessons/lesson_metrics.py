"""The numbers that a lesson computes from its run."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from itss.cluster.arrays import BoolArray
from itss.experiments.evaluation import BY_NAME_LABEL
from itss.experiments.metric_specs import METRIC_SPECS
from itss.experiments.run import Run, format_share
from itss.experiments.runner import FCM_NAME, run_baselines
from itss.experiments.settings import Settings
from itss.formatting import format_number

CONFIDENT_MEMBERSHIP = 0.6  # a row is uncertain if its highest membership is lower


class LessonMetric(NamedTuple):
    label: str
    help: str
    format_spec: str
    compute_value: Callable[[Run, Settings], float]  # NaN if it is undefined for the run

    def format_value(self, run: Run, settings: Settings) -> str:
        value = self.compute_value(run, settings)
        is_share = self.format_spec.endswith("%") and not np.isnan(value)
        return format_share(value) if is_share else format_number(value, self.format_spec)


def _wrap_score(key: str) -> LessonMetric:
    spec = METRIC_SPECS[key]
    return LessonMetric(spec.label, spec.help, spec.format_spec, lambda run, _: run.scores[key])


def _find_uncertain_rows(run: Run) -> BoolArray:
    u = run.result.metric.compute_memberships(run.dataset.target)
    return u.max(axis=0) < CONFIDENT_MEMBERSHIP


def _compute_error_rate(run: Run, mask: BoolArray) -> float:
    return float(run.is_mistake[mask].mean()) if mask.any() else np.nan


def _find_farthest_row(run: Run) -> int:
    return int(run.result.metric.compute_inverse_distances(run.dataset.target).max(axis=0).argmin())


def _compute_min_label_membership(run: Run) -> float:
    domains = run.result.inputs.domains
    u = run.result.compute_partition()[0][domains.labels, domains.labeled_indices]
    return float(u.min()) if len(u) else np.nan


ACCURACY, CENTER_ERROR = _wrap_score("accuracy"), _wrap_score("centre_error")
FCM_ACCURACY = LessonMetric(
    FCM_NAME,
    "The accuracy of FCM on the target alone, from the best of several starts.",
    ".0%",
    lambda run, settings: run_baselines(run.dataset, settings)[FCM_NAME].scores["accuracy"],
)
ACCURACY_BY_NAME = LessonMetric(
    BY_NAME_LABEL,
    "The share of target rows whose cluster carries their own class's name. The others are ringed.",
    ".0%",
    lambda run, _: run.accuracy_by_name,
)
UNCERTAIN_FRACTION = LessonMetric(
    "Unsure rows",
    f"The share of rows whose highest membership is below {CONFIDENT_MEMBERSHIP}.",
    ".0%",
    lambda run, _: float(_find_uncertain_rows(run).mean()),
)
UNCERTAIN_ERROR_RATE = LessonMetric(
    "Wrong, if unsure",
    "The share of the unsure rows that are in the wrong cluster.",
    ".0%",
    lambda run, _: _compute_error_rate(run, _find_uncertain_rows(run)),
)
CONFIDENT_ERROR_RATE = LessonMetric(
    "Wrong, if sure",
    "The share of the other rows that are in the wrong cluster.",
    ".0%",
    lambda run, _: _compute_error_rate(run, ~_find_uncertain_rows(run)),
)
OUTLIER_U = LessonMetric(
    "Farthest row's u",
    "The highest membership of the row that lies farthest from any centre.",
    ".2f",
    lambda run, _: float(run.result.compute_partition()[0][:, _find_farthest_row(run)].max()),
)
OUTLIER_T = LessonMetric(
    "Farthest row's t",
    "The highest typicality of the same row.",
    ".5f",
    lambda run, _: float(run.result.compute_partition()[1][:, _find_farthest_row(run)].max()),
)
LABEL_COUNT = LessonMetric(
    "Labelled rows",
    "How many source rows show their label.",
    ".0f",
    lambda run, _: len(run.result.inputs.domains.labels),
)
MIN_LABEL_MEMBERSHIP = LessonMetric(
    "Weakest label",
    "The lowest membership that any labelled row has in its own class.",
    ".2f",
    lambda run, _: _compute_min_label_membership(run),
)
GAMMA_PRODUCT = LessonMetric(
    "Total pull K",
    "(1 + γ1)(1 + γ2)",
    ".3g",
    lambda _, settings: (1 + settings.gamma1) * (1 + settings.gamma2),
)
OBJECTIVE = LessonMetric(
    "Objective J",
    "What the run minimises, at its last iteration.",
    ",.0f",
    lambda run, _: float(run.result.objective_history[-1]),
)
