import pytest

from itss.experiments.runner import (
    FCM_NAME,
    SOURCE_ONLY_NAME,
    load_builtin_dataset,
    run_baselines,
    run_itss,
)
from itss.experiments.trials import get_baseline_column, score_trials
from itss.metrics import compute_accuracy
from tests.fixtures.datasets import DEFAULT_SETTINGS


@pytest.mark.parametrize(
    "settings",
    [
        DEFAULT_SETTINGS,
        DEFAULT_SETTINGS.replace_values(
            data="penguins_sexes", representatives="means", start="representatives"
        ),
        DEFAULT_SETTINGS.replace_values(source_offset=[2, 0], start_points=[0, 0, 1, 1, 2, 0]),
        DEFAULT_SETTINGS.replace_values(representative_points=[2, 0, -1, 2, -1, -2], max_iter=3),
    ],
)
def test_score_trials_matches_single_runs(settings):
    trials = [
        settings.replace_values(omega=omega, seed=seed, label_ratio=ratio, shift=shift)
        for omega in (0.1, 3)
        for seed, ratio, shift in ((0, 0.05, 2.5), (1, 0, 2.5), (0, 0.5, 1))
    ]
    table = score_trials(load_builtin_dataset(settings), trials, "accuracy")
    for trial, (_, row) in zip(trials, table.iterrows(), strict=True):
        dataset = load_builtin_dataset(trial)
        run, baselines = run_itss(dataset, trial), run_baselines(dataset, trial)
        fcm, source_only = baselines[FCM_NAME], baselines[SOURCE_ONLY_NAME]
        agreement = compute_accuracy(fcm.result.target_clusters, run.result.target_clusters)
        expected = run.scores | {
            "n_iter": len(run.result.objective_history),
            "gain": 100 * (run.scores["accuracy"] - fcm.scores["accuracy"]),
            "rows_moved": 1 - agreement,
            get_baseline_column(SOURCE_ONLY_NAME, "accuracy"): source_only.scores["accuracy"],
        }
        assert row[list(expected)].to_dict() == pytest.approx(expected, abs=1e-9)
