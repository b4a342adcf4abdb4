from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from itss import FPCM
from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import Dataset
from itss.exceptions import InvalidInputError
from itss.experiments.control_runs import run_without_source
from itss.experiments.evaluation import build_score_table, compute_objective_terms, evaluate_run
from itss.experiments.runner import load_builtin_dataset, run_baselines, run_itss
from itss.experiments.settings import DATA_CHOICES, USER_DATA_CHOICES, Settings
from itss.metrics import compute_accuracy
from tests.fixtures.datasets import CUSTOM_POINTS, make_target_only_dataset


def evaluate_settings(dataset=None, **overrides):
    settings = Settings().replace_values(**overrides)
    dataset = dataset or load_builtin_dataset(settings)
    return evaluate_run(run_itss(dataset, settings), run_baselines(dataset, settings))


@pytest.mark.parametrize("name", [name for name in DATA_CHOICES if name not in USER_DATA_CHOICES])
def test_builtin_dataset_has_documented_outcome(name):
    settings = Settings().replace_values(data=name)
    evaluation = evaluate_settings(load_builtin_dataset(settings))
    is_negative_transfer = name in ("shifted", "rotated", "penguins_sexes")
    assert (evaluation.outcome == "hurts") == is_negative_transfer
    assert is_negative_transfer or not evaluation.warnings


def test_evaluation_warns_about_permuted_class_names():
    evaluation = evaluate_settings(turn=120, shift=0, outliers=0)
    assert "wrong class names" in " ".join(evaluation.warnings)


def test_evaluation_warns_about_iteration_limit():
    assert "iteration limit" in " ".join(evaluate_settings(max_iter=2).warnings)


NO_GAMMAS = {"gamma1": 0, "gamma2": 0}
NO_TRANSFER = {"label_ratio": 0, **NO_GAMMAS}


@pytest.mark.parametrize(
    ("overrides", "headline"),
    [
        ({"data": "iris", "beta": 1e5, **NO_TRANSFER}, "No transfer acts here"),
        ({"start": "representatives", **NO_TRANSFER}, "The source only sets the start"),
        ({"data": "shifted", "max_iter": 2}, "No winner here"),
        ({"data": "rotated", "turn": 120}, "The names decide here"),
        ({"tol": 0.01, "seed": 4}, "The run stopped too early"),
        ({"data": "clump", "outliers": 0, "beta": 1e4, **NO_GAMMAS}, "The start is poor here"),
        ({"data": "noisy", "seed": 19}, "Worse than FCM, but not through transfer"),
        ({"data": "noisy", "seed": 7}, "Better than FCM, but not through transfer"),
        ({"data": "penguins_years"}, "No clear gain or loss here"),  # one row better than FCM
        ({"tol": 0}, "Transfer helps here"),  # at max_iter, but J no longer changes
    ],
)
def test_evaluation_headline_names_cause_of_difference(overrides, headline):
    assert evaluate_settings(**overrides).headline == headline


def make_merged_target_dataset(class_sizes):
    """Return a target whose last class lies on its first, and far from that class's source."""
    rng, classes = np.random.RandomState(0), np.arange(len(class_sizes))
    source_centers = 8.0 * np.column_stack([classes, classes])
    target_centers = np.vstack([source_centers[:-1], source_centers[0]])
    labels, source_labels = classes.repeat(class_sizes), classes.repeat(20)
    target = rng.normal(target_centers[labels])
    source = rng.normal(source_centers[source_labels])
    return Dataset("merged", target, labels, source, source_labels, tuple("abc"[: len(classes)]))


@pytest.mark.parametrize(
    ("class_sizes", "headline"),
    [((40, 10), "No better than one cluster"), ((40, 40, 4), "No winner here")],
)
def test_evaluation_reports_no_gain_with_empty_cluster(class_sizes, headline):
    dataset = make_merged_target_dataset(class_sizes)
    evaluation = evaluate_settings(dataset, start="representatives", gamma2=3)
    assert (evaluation.outcome, evaluation.headline) == ("unknown", headline)
    assert evaluation.warnings == ["One cluster has no target rows."]


def test_evaluation_without_source_mentions_placed_representatives():
    dataset, points = make_target_only_dataset(), CUSTOM_POINTS["representative_points"]
    assert evaluate_settings(dataset).headline == "No source, so this is FPCM"
    assert "placed x̂" in evaluate_settings(dataset, representative_points=points).headline


@pytest.mark.parametrize("beta", [1, 100, 1e6])
def test_control_run_on_sample_scores_like_fit_on_all_rows(beta):
    settings = Settings().replace_values(data="shifted", target_rows=2000, imbalance=3, beta=beta)
    dataset = load_builtin_dataset(settings)
    run, fcm = run_itss(dataset, settings), run_baselines(dataset, settings)["FCM"]
    model = FPCM(3, beta=beta, init=run.result.center_history[0]).fit(dataset.target)
    expected = compute_accuracy(dataset.target_labels, model.labels_)
    control = run_without_source(run, fcm)
    assert control.n_scored == 10_000
    assert control.accuracy_by_name == pytest.approx(expected, abs=0.02)


def test_control_run_is_cached_across_transfer_weights():
    dataset = load_builtin_dataset(Settings())
    fcm = run_baselines(dataset, Settings())["FCM"]
    runs = [run_itss(dataset, Settings(omega=omega, gamma1=omega)) for omega in (1, 3)]
    assert run_without_source(runs[0], fcm) is run_without_source(runs[1], fcm)


def test_evaluation_outcome_is_unknown_without_target_labels():
    dataset = load_builtin_dataset(Settings())
    unlabeled = replace(dataset, target_labels=np.full(len(dataset.target), NO_LABEL))
    run, baselines = run_itss(unlabeled, Settings()), run_baselines(unlabeled, Settings())
    evaluation = evaluate_run(run, baselines)
    assert evaluation.outcome == "unknown"
    assert "of 152 rows are in another cluster" in evaluation.details
    assert list(build_score_table(run, baselines)) == ["Partition coefficient", "Xie-Beni"]


@pytest.mark.parametrize(
    ("overrides", "remedy"),
    [
        ({"alpha": 0, "beta": 0}, "Increase one of them"),
        ({"clusters": 2}, "each needs a cluster"),
        ({"target_rows": 3, "outliers": 0, "clusters": 12}, "too few for 12 clusters"),
        ({"start_points": [[0, 0]]}, "Press Reset"),
    ],
)
def test_invalid_settings_error_gives_remedy(overrides, remedy):
    with pytest.raises(InvalidInputError, match=remedy):
        evaluate_settings(**overrides)


def test_objective_terms_sum_to_objective_history(fitted_experiment):
    run, model, settings = fitted_experiment
    terms = compute_objective_terms(run.dataset, settings)
    assert_allclose(terms.sum(axis=1), model.objective_history_, rtol=1e-9)
    has_labels = len(run.result.inputs.domains.labels) > 0
    # At α = 0, u = f on labeled rows, so the label term is 0.
    assert (terms > 0).all().tolist() == [True, has_labels, has_labels and settings.alpha > 0]
