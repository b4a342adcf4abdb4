"""Each lesson's claims against its runs."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans

from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import SETTING_SPECS
from itss.lessons import lesson_metrics as metrics
from itss.lessons.catalog import LESSONS
from itss.metrics import compute_accuracy

SEEDS = range(8)  # a lesson opens on the first, and "New sample" gives the others
FUZZY, POOR_TARGETS, BETA, LABELS, OMEGA, GAMMA, NEGATIVE_TRANSFER, MODEL_SELECTION = LESSONS
parametrize_lessons = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)


def iterate_runs(lesson, preset):
    for seed in SEEDS:
        settings = lesson.apply_preset(preset, seed)
        yield lesson.run_fit(load_builtin_dataset(settings), settings), settings


def compute_values(lesson, metric, *presets):
    """Return the metric's values with shape (n_presets, n_seeds)."""
    return np.array(
        [
            [metric.compute_value(*pair) for pair in iterate_runs(lesson, preset)]
            for preset in presets
        ]
    )


def exceeds_threshold(differences, threshold):
    """Whether the first seed's difference and the mean difference both exceed `threshold`."""
    return min(differences[0], differences.mean()) > threshold


def test_fuzzy_lesson_errors_concentrate_in_uncertain_rows():
    apart, overlapping = compute_values(FUZZY, metrics.UNCERTAIN_FRACTION, *FUZZY.presets)
    assert (overlapping > apart + 0.05).all()
    uncertain_error_rate = compute_values(FUZZY, metrics.UNCERTAIN_ERROR_RATE, "Overlapping")
    assert (
        uncertain_error_rate
        > 2 * compute_values(FUZZY, metrics.CONFIDENT_ERROR_RATE, "Overlapping")
    ).all()


def test_fuzzy_lesson_fcm_agrees_with_kmeans():
    for run, _ in iterate_runs(FUZZY, "Overlapping"):
        kmeans_clusters = KMeans(3, n_init=3, random_state=0).fit_predict(run.dataset.target)
        assert compute_accuracy(kmeans_clusters, run.result.target_clusters) > 0.9


def test_poor_targets_lesson_splits_large_class_and_misplaces_centers():
    balanced, imbalanced = compute_values(POOR_TARGETS, metrics.ACCURACY, "Balanced", "Lopsided")
    assert (imbalanced < balanced - 0.25).all()
    for run, _ in iterate_runs(POOR_TARGETS, "Lopsided"):
        large_class_clusters = run.result.target_clusters[run.dataset.target_labels == 0]
        assert np.bincount(large_class_clusters).max() < 0.7 * len(large_class_clusters)
    balanced, tiny = compute_values(POOR_TARGETS, metrics.CENTER_ERROR, "Balanced", "Tiny")
    assert exceeds_threshold(tiny - balanced, 0.25)


def test_beta_lesson_only_large_beta_keeps_centers_at_start():
    none, one, large, bad_start = compute_values(BETA, metrics.CENTER_ERROR, *BETA.presets)
    assert_allclose(one, none, rtol=0.03)
    assert (large < none / 2).all()
    assert (bad_start > none).all()
    for run, settings in iterate_runs(BETA, "β = 0"):
        assert_allclose(run.result.center_history[0], run.dataset.true_centers, atol=0.01)
        beta_10_run = BETA.run_fit(run.dataset, settings.replace_values(beta=10))
        assert beta_10_run.scores["centre_error"] > 0.75 * run.scores["centre_error"]


def test_beta_lesson_outlier_has_high_membership_and_low_typicality():
    assert (compute_values(BETA, metrics.OUTLIER_U, "β = 1,000") > 1 / 3).all()
    uniform_typicality = 1 / len(load_builtin_dataset(BETA.initial_settings).target)
    assert (compute_values(BETA, metrics.OUTLIER_T, "β = 1,000") < uniform_typicality / 10).all()


def test_labels_lesson_shows_diminishing_returns_and_effect_of_alpha():
    none, few, full = compute_values(LABELS, metrics.ACCURACY, "No labels", "20%", "100%")
    assert (few - none > np.maximum(full - few, 0.15)).all()
    low_alpha, high_alpha = compute_values(
        LABELS, metrics.MIN_LABEL_MEMBERSHIP, "20%", "20%, α = 100"
    )
    assert (low_alpha >= 1 / 2).all()
    assert ((high_alpha >= 1 / 101) & (high_alpha < 1 / 3)).all()
    low_alpha, high_alpha = compute_values(LABELS, metrics.CENTER_ERROR, "20%", "20%, α = 100")
    assert exceeds_threshold(high_alpha - low_alpha, 0.1)


def test_omega_lesson_intermediate_value_is_best():
    tiny, middle, huge = compute_values(OMEGA, metrics.ACCURACY, *OMEGA.presets)
    assert exceeds_threshold(middle - tiny, 0.2)
    assert exceeds_threshold(middle - huge, 0.05)
    for run, _ in iterate_runs(OMEGA, "ω = 100"):
        assert_allclose(
            (run.result.centers - run.dataset.true_centers).mean(axis=0), [0, 2], atol=0.6
        )


def test_gamma_lesson_changes_centers_but_not_memberships():
    none, weak, strong = compute_values(GAMMA, metrics.ACCURACY, "No pull", "A little", "Both 1")
    assert (weak > np.maximum(none, strong) + 0.05).all()
    presets = "γ1 = 3", "γ2 = 3", "Both 1"
    assert (compute_values(GAMMA, metrics.GAMMA_PRODUCT, *presets) == 4).all()
    for (first, _), *others in zip(
        *(iterate_runs(GAMMA, preset) for preset in presets), strict=True
    ):
        for other, _ in others:
            u, expected = (
                r.result.metric.compute_memberships(r.dataset.target) for r in (other, first)
            )
            assert_allclose(u, expected, atol=1e-9)
            assert_allclose(other.result.metric.c, first.result.metric.c, atol=1e-9)
            assert np.abs(other.result.centers - first.result.centers).max() > 0.5


def test_negative_transfer_lesson_recovers_only_without_omega_and_gamma():
    gains = compute_values(NEGATIVE_TRANSFER, metrics.ACCURACY, *NEGATIVE_TRANSFER.presets)
    gains -= compute_values(NEGATIVE_TRANSFER, metrics.FCM_ACCURACY, *NEGATIVE_TRANSFER.presets)
    matching, rotated, low_omega, no_transfer, permuted = gains
    assert (np.array([rotated, low_omega]) < -0.15).all()
    assert (np.array([matching, no_transfer, permuted]) > -0.06).all()
    assert (compute_values(NEGATIVE_TRANSFER, metrics.ACCURACY_BY_NAME, "120°") < 0.15).all()


def test_model_selection_lesson_objective_prefers_no_transfer_and_auto_is_best():
    none, medium, full, auto = compute_values(
        MODEL_SELECTION, metrics.OBJECTIVE, *MODEL_SELECTION.presets
    )
    assert ((none < medium) & (medium < full) & (none < auto)).all()
    *fixed, auto = compute_values(MODEL_SELECTION, metrics.ACCURACY, *MODEL_SELECTION.presets)
    assert all(exceeds_threshold(auto - each, 0.03) for each in fixed)
    assert MODEL_SELECTION.apply_preset("Auto", 0).source_offset


@parametrize_lessons
def test_lesson_presets_are_reproduced_by_run_itss(lesson):
    for preset in lesson.presets:
        run, settings = next(iterate_runs(lesson, preset))
        playground_run = run_itss(load_builtin_dataset(settings), settings)
        assert_allclose(playground_run.result.centers, run.result.centers, atol=1e-6)


@parametrize_lessons
def test_lesson_metrics_format_at_slider_extremes(lesson):
    for name in lesson.sliders:
        for value in (SETTING_SPECS[name].steps[0], SETTING_SPECS[name].steps[-1]):
            settings = lesson.initial_settings.replace_values(**{name: value})
            run = lesson.run_fit(load_builtin_dataset(settings), settings)
            for metric in lesson.metrics:
                assert re.fullmatch(
                    r"(over |under )?[\d.,]+%?|–", metric.format_value(run, settings)
                )


def test_lesson_lists_accuracy_by_name_once_if_names_are_wrong():
    run, _ = next(iterate_runs(NEGATIVE_TRANSFER, "120°"))
    for lesson in (GAMMA, NEGATIVE_TRANSFER):
        assert lesson.list_metrics(run).count(metrics.ACCURACY_BY_NAME) == 1
    run, _ = next(iterate_runs(GAMMA, "A little"))
    assert GAMMA.list_metrics(run) == list(GAMMA.metrics)
