"""A metric on one dataset: its digits, and the smallest difference that supports a conclusion."""

import math
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.spatial.distance import cdist

from itss.cluster.arrays import FloatArray
from itss.datasets.dataset import Dataset
from itss.experiments.evaluation import MAX_TIED_ROWS, MIN_DIFFERENCE
from itss.experiments.metric_specs import METRIC_SPECS, MetricSpec

CONFIDENCE_LEVEL = 0.95
RELATIVE_TOLERANCE = 1e-6  # of `min_difference`: rounding errors must not decide a conclusion
MAX_FIXED_DIGITS = 7  # beyond this, a distance is shown with an exponent
# The change of a score when one of n rows changes cluster, times n. ARI's and NMI's are typical.
ROW_EFFECTS = {"accuracy": 1, "rows_moved": 1, "ari": 3, "nmi": 3}


class MeanDifference(NamedTuple):
    mean: float
    margin: float  # the half-width of the confidence interval
    is_clear: bool


@dataclass(frozen=True, kw_only=True)
class ScaledMetric(MetricSpec):
    key: str
    min_difference: float  # a difference of up to this is a tie
    row_effect: float = 0.0  # and so is one of less than this, which is one row

    def is_negligible(self, difference: float) -> bool:
        tolerance = RELATIVE_TOLERANCE * self.min_difference
        return abs(difference) < max(self.min_difference + tolerance, self.row_effect - tolerance)

    def quantize_values(self, values: FloatArray | float) -> FloatArray:
        """Return sort keys in which values that differ only by rounding errors are equal."""
        return np.round(np.asarray(values) / (RELATIVE_TOLERANCE * self.min_difference))

    def test_differences(self, differences: FloatArray, n_tests: int = 1) -> MeanDifference:
        """Run a t-test on one paired difference per seed, with the Bonferroni correction."""
        quantile = 1 - (1 - CONFIDENCE_LEVEL) / (2 * n_tests)
        mean, n_seeds = float(differences.mean()), len(differences)
        standard_error = differences.std(ddof=1) / math.sqrt(n_seeds)
        margin = float(stats.t.ppf(quantile, n_seeds - 1) * standard_error)
        # On fixed rows the variance can be 0, and the test alone would pass any difference.
        return MeanDifference(mean, margin, abs(mean) > margin and not self.is_negligible(mean))

    def describe_threshold(self) -> str:
        """Return the size of a negligible difference, such as "2 points" or "one row"."""
        if self.row_effect > self.min_difference:
            return "one row"
        if self.is_percentage:
            return f"{100 * MIN_DIFFERENCE:g} points"
        return self.format_value(self.min_difference)


def scale_metric(key: str, dataset: Dataset) -> ScaledMetric:
    """Return the metric with thresholds and digits that follow the dataset's size and units."""
    spec = METRIC_SPECS[key]
    fields = asdict(spec)
    n_rows = int((dataset.target_labels >= 0).sum()) if spec.needs_labels else len(dataset.target)
    fields["min_difference"] = 1 if key == "n_iter" else MIN_DIFFERENCE
    if key == "gain":  # the ties of the Playground's verdict, in the whole points that a cell shows
        fields["min_difference"] = round(100 * max(MIN_DIFFERENCE, MAX_TIED_ROWS / n_rows))
    elif spec.is_distance:
        spread = _compute_spread(dataset)
        decimals = 2 - math.floor(math.log10(spread / 2))  # 3 digits for a typical distance
        is_fixed = abs(decimals) <= MAX_FIXED_DIGITS
        fields["format_spec"] = f",.{max(decimals, 0)}f" if is_fixed else ".2e"
        fields["min_difference"] = MIN_DIFFERENCE * spread
    return ScaledMetric(**fields, key=key, row_effect=ROW_EFFECTS.get(key, 0) / n_rows)


def _compute_spread(dataset: Dataset) -> float:
    """Return the median distance from a target row to the nearest class center, in user units."""
    rows = dataset.convert_to_user_units(dataset.target)
    centers = np.median(rows, axis=0, keepdims=True)
    if dataset.has_target_labels:
        centers = dataset.convert_to_user_units(dataset.class_centers)
    spread, extent = np.median(cdist(rows, centers).min(axis=1)), np.ptp(rows, axis=0).max()
    # Rows that coincide with their centers have no spread, apart from rounding errors.
    return float(spread if spread > 1e-9 * extent else extent or 1)
