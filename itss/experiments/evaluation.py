"""The evaluation of one run: its outcome against the baselines, its scores and its objective."""

from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from itss.cluster.decomposition import decompose_iteration
from itss.cluster.equations import Weights
from itss.datasets.dataset import Dataset
from itss.datasets.presets import SCENARIOS
from itss.datasets.samples import SAMPLES
from itss.experiments.cache import cache_on_dataset
from itss.experiments.control_runs import run_from_start, run_without_source
from itss.experiments.metric_specs import METRIC_SPECS
from itss.experiments.provenance import describe_sizes
from itss.experiments.run import Run, format_share
from itss.experiments.runner import FCM_NAME, ITSS_NAME, SOURCE_ONLY_NAME, run_itss
from itss.experiments.settings import Settings
from itss.metrics import compute_accuracy, compute_partition_coefficient, compute_xie_beni
from itss.progress import track_steps

MIN_DIFFERENCE = 0.02  # in accuracy: a smaller difference is reported as a tie
MAX_TIED_ROWS = 2  # a difference of this many rows is a tie too, however small the target is
BY_NAME_LABEL = "Right by name"
OBJECTIVE_TERMS = ("Target rows", "Labelled source rows", "Disagreeing with labels")

Outcome = Literal["helps", "hurts", "tie", "unknown"]


class Evaluation(NamedTuple):
    outcome: Outcome
    headline: str
    details: str
    warnings: list[str]

    def format_text(self) -> str:
        return " ".join([f"{self.headline}: {self.details}", *self.warnings])


class _Conclusion(NamedTuple):
    outcome: Outcome
    headline: str
    evidence: str = ""  # a sentence that follows the accuracies


_NO_WINNER = _Conclusion("unknown", "No winner here")  # a warning gives the reason


def evaluate_run(run: Run, baselines: dict[str, Run]) -> Evaluation:
    fcm, source = baselines[FCM_NAME], baselines.get(SOURCE_ONLY_NAME)
    outcome, headline, evidence = _draw_conclusion(run, fcm, source)
    details = _describe_accuracies(run, fcm, source) if run.scores else _describe_moves(run, fcm)
    return Evaluation(outcome, headline, f"{details} {evidence}".strip(), list_warnings(run))


def _describe_accuracies(run: Run, fcm: Run, source: Run | None) -> str:
    n_mistakes = run.n_scored - run.n_correct
    count = f"{n_mistakes:,} {'mistake' if n_mistakes == 1 else 'mistakes'} in {run.n_scored:,}"
    text = f"{_format_correct(run)} right ({count}), against {_format_correct(fcm)} for FCM"
    return text + (f" and {_format_correct(source)} for the source alone." if source else ".")


def _describe_moves(run: Run, fcm: Run) -> str:
    clusters, n_rows = run.result.target_clusters, len(run.dataset.target)
    n_moved = round((1 - compute_accuracy(fcm.result.target_clusters, clusters)) * n_rows)
    return f"{n_moved:,} of {n_rows:,} rows are in another cluster than FCM gives them."


def _format_correct(run: Run) -> str:
    return format_share(run.accuracy_by_name)


def _draw_conclusion(run: Run, fcm: Run, source: Run | None) -> _Conclusion:
    if source is None:
        method = "only the placed x̂ pulls" if run.uses_transfer else "this is FPCM"
        return _Conclusion("unknown", f"No source, so {method}")
    if not run.uses_transfer:
        is_start = run.starts_at_representatives
        headline = "The source only sets the start" if is_start else "No transfer acts here"
        return _Conclusion("unknown", headline, "No label is revealed, and γ1 = γ2 = 0.")
    if not run.scores:
        return _Conclusion("unknown", "No target labels, so no winner")
    if _is_unfinished(run):
        return _NO_WINNER

    # A gain or a loss must hold both by name and under the best matching, which other pages use.
    is_gain = _exceeds(run, run.n_correct, fcm.n_correct)
    is_loss = _exceeds(run, fcm.n_correct, run.n_correct_if_renamed)
    if not is_gain and not is_loss:
        could_lose = _exceeds(run, fcm.n_correct, run.n_correct)
        if could_lose or _exceeds(run, run.n_correct_if_renamed, fcm.n_correct):
            evidence = "FCM has no names, so its clusters are always renamed."
            return _Conclusion("unknown", "The names decide here", evidence)
        return _Conclusion("tie", "No clear gain or loss here")
    if run.result.inputs.tol > Settings.tol:
        finished = run_from_start(run, run.result.centers)
        if _exceeds(run, abs(finished.n_correct - run.n_correct), 0):
            evidence = f"With the default tolerance: {_format_correct(finished)}."
            return _Conclusion("unknown", "The run stopped too early", evidence)
    return _explain_gain(run, fcm, source) if is_gain else _explain_loss(run, fcm)


def _explain_gain(run: Run, fcm: Run, source: Run) -> _Conclusion:
    labels = run.dataset.target_labels
    n_largest = int(np.bincount(labels[labels >= 0]).max())
    if run.n_correct <= n_largest:
        evidence = f"The largest class alone is {format_share(n_largest / run.n_scored)}."
        return _Conclusion("unknown", "No better than one cluster", evidence)
    if _count_empty_clusters(run):
        return _NO_WINNER
    control = run_without_source(run, fcm)
    if not _exceeds(run, run.n_correct, control.n_correct):
        evidence = f"Without the source: {_format_correct(control)}."
        return _Conclusion("unknown", "Better than FCM, but not through transfer", evidence)
    if not _exceeds(run, run.n_correct, source.n_correct):
        return _Conclusion("helps", "Transfer helps, but not clearly more than the source alone")
    return _Conclusion("helps", "Transfer helps here")


def _explain_loss(run: Run, fcm: Run) -> _Conclusion:
    x_hat, n_correct = run.result.inputs.representatives, run.n_correct_if_renamed
    if x_hat is not None and not run.starts_at_representatives:
        restarted = run_from_start(run, x_hat)
        is_better = _exceeds(run, restarted.n_correct, n_correct)
        if is_better and not _exceeds(run, fcm.n_correct, restarted.n_correct):
            evidence = f"Started at x̂: {_format_correct(restarted)}."
            return _Conclusion("unknown", "The start is poor here", evidence)
    control = run_without_source(run, fcm)
    if not _exceeds(run, control.n_correct, n_correct):
        evidence = f"Without the source: {_format_correct(control)}."
        return _Conclusion("unknown", "Worse than FCM, but not through transfer", evidence)
    return _Conclusion("hurts", "Transfer hurts here")


def _exceeds(run: Run, count: int, reference: int) -> bool:
    """Whether `count` correct rows of the run's target are clearly more than `reference`."""
    return count - reference > max(MIN_DIFFERENCE * run.n_scored, MAX_TIED_ROWS)


def _is_unfinished(run: Run) -> bool:
    """Whether max_iter ended the run while J still changed by more than the default tol."""
    J = run.result.objective_history
    is_stationary = len(J) > 1 and abs(J[-2] - J[-1]) <= Settings.tol * J[-1]
    return not (run.result.converged or is_stationary)


def _count_empty_clusters(run: Run) -> int:
    return len(run.result.centers) - int(np.count_nonzero(np.bincount(run.result.target_clusters)))


def list_warnings(run: Run) -> list[str]:
    warnings = []
    if run.has_wrong_names:
        renamed = format_share(run.scores["accuracy"])
        warnings.append(f"Clusters have the wrong class names: renamed, {renamed} would be right.")
    if n_empty := _count_empty_clusters(run):
        subject = "One cluster has" if n_empty == 1 else f"{n_empty} clusters have"
        warnings.append(f"{subject} no target rows.")
    if _is_unfinished(run):
        warnings.append("The run reached the iteration limit before it converged.")
    if run.result.metric.has_coincident_centers(run.dataset.target):
        warnings.append("Some centres coincide: lower β or the clusters, or change the start.")
    return warnings


def summarize_dataset(dataset: Dataset, settings: Settings) -> str:
    if settings.data in SAMPLES:
        return SAMPLES[settings.data].description
    sizes = describe_sizes(dataset)
    if not settings.is_generated:
        return " ".join([f"{dataset.name}: {sizes}", *dataset.notes])
    scenario = SCENARIOS[settings.data]
    is_preset = settings.generator_config == scenario.config
    return scenario.description if is_preset else f"A changed scene, with {sizes}"


def build_score_table(run: Run, baselines: dict[str, Run]) -> pd.DataFrame:
    """Return one row for the run and one for each baseline."""
    rows = {}
    for name, each in {ITSS_NAME: run, **baselines}.items():
        rows[name] = {METRIC_SPECS[key].label: value for key, value in each.scores.items()}
        if each.scores:
            rows[name][BY_NAME_LABEL] = each.accuracy_by_name
        else:
            result, target = each.result, each.dataset.target
            u = result.metric.compute_memberships(target)
            euclidean = result.inputs.build_metric(result.centers, Weights())
            D = np.reciprocal(euclidean.compute_inverse_distances(target))
            rows[name]["Partition coefficient"] = compute_partition_coefficient(u)
            rows[name]["Xie-Beni"] = compute_xie_beni(u, D, euclidean.c)
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Method")


@cache_on_dataset
def compute_objective_terms(dataset: Dataset, settings: Settings) -> pd.DataFrame:
    """Return one row per iteration, whose terms sum to its J."""
    result, rows = run_itss(dataset, settings).result, []
    for iteration, new_centers in enumerate(track_steps(result.center_history[1:])):
        rows.append(decompose_iteration(result, iteration).decompose_objective(new_centers))
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="Iteration"), OBJECTIVE_TERMS)
