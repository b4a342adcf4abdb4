"""The metrics of a run: the name, format and direction of each, and their computation."""

from dataclasses import dataclass

from itss.cluster.arrays import FloatArray, IntArray
from itss.datasets.dataset import Dataset
from itss.experiments.run import Run, compute_target_scores
from itss.formatting import format_number
from itss.metrics import compute_batch_scores, compute_center_distance


@dataclass(frozen=True)
class MetricSpec:
    label: str
    help: str
    format_spec: str = ".2f"  # valid in both Python and Plotly
    direction: int = 1  # 1 if higher is better, -1 if lower is, 0 if neither
    needs_labels: bool = True
    phrase: str = ""  # replaces a label that cannot be the subject of a sentence
    is_distance: bool = False  # in the user's units

    def format_value(self, value: float) -> str:
        return format_number(value, self.format_spec)

    @property
    def is_percentage(self) -> bool:
        return self.format_spec.endswith("%")

    @property
    def tick_format(self) -> str:
        """For Plotly. The ticks of a distance omit trailing zeros."""
        return "~g" if self.is_distance else self.format_spec

    @property
    def inline_name(self) -> str:
        if self.phrase or self.label.isupper():
            return self.phrase or self.label
        return self.label[0].lower() + self.label[1:]


# The keys are the column names of downloaded tables.
METRIC_SPECS = {
    "gain": MetricSpec("Gain over FCM", "Accuracy less FCM's, in percentage points.", "+.0f"),
    "accuracy": MetricSpec(
        "Accuracy",
        "The share of target rows that are right when each cluster takes its best class.",
        ".0%",
    ),
    "ari": MetricSpec("ARI", "Adjusted Rand index: 1 is perfect and 0 is chance."),
    "nmi": MetricSpec("NMI", "Normalised mutual information: 1 is perfect."),
    "centre_error": MetricSpec(
        "Centre error",
        "The mean distance from a centre to its class's centre, in the units of the axes.",
        ".3g",
        direction=-1,
        is_distance=True,
    ),
    "rows_moved": MetricSpec(
        "Rows moved",
        "The share of rows in another cluster than FCM gives them.",
        ".0%",
        direction=0,
        needs_labels=False,
        phrase="the share of rows moved",
    ),
    "centre_move": MetricSpec(
        "Centre move",
        "The mean distance from a centre to where FCM ended, in the units of the axes.",
        ".3g",
        direction=0,
        needs_labels=False,
        phrase="the centres' move",
        is_distance=True,
    ),
    "held_out": MetricSpec(
        "Held-out likelihood",
        "How well the clusters explain target rows that they were not fitted on: the mean log "
        "density, with the target scaled to a variance of 1.",
        needs_labels=False,
    ),
    "n_iter": MetricSpec(
        "Iterations",
        "How many iterations the run took.",
        ".0f",
        direction=0,
        needs_labels=False,
        phrase="the number of iterations",
    ),
}


def list_available_metrics(dataset: Dataset) -> list[str]:
    has_labels = dataset.has_target_labels
    keys = [key for key, spec in METRIC_SPECS.items() if has_labels or not spec.needs_labels]
    return [key for key in keys if key != "held_out" or len(dataset.target) > 1]


def compute_batch_metrics(
    fcm: Run, centers: FloatArray, clusters: IntArray
) -> dict[str, FloatArray]:
    """Return the metrics of a batch of fits on the dataset of the baseline `fcm`."""
    values = compute_target_scores(fcm.dataset, centers, clusters)
    if values:
        values["gain"] = 100 * (values["accuracy"] - fcm.scores["accuracy"])
    agreement = compute_batch_scores(fcm.result.target_clusters, clusters)["accuracy"]
    values["rows_moved"] = 1 - agreement
    convert = fcm.dataset.convert_to_user_units
    values["centre_move"] = compute_center_distance(convert(centers), convert(fcm.result.centers))
    return values


def compute_metrics(fcm: Run, centers: FloatArray, clusters: IntArray) -> dict[str, float]:
    values = compute_batch_metrics(fcm, centers[None], clusters[None])
    return {key: float(value[0]) for key, value in values.items()}
