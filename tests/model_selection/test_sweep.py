import tracemalloc

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from sklearn.model_selection import ParameterGrid

from itss import FCM, FPCM, ITSSFPCM, SSFPCM, TSSFPCM, AutoITSSFPCM, sweep
from itss.exceptions import InvalidInputError
from itss.experiments.runner import load_builtin_dataset, stack_dataset
from itss.experiments.settings import Settings
from itss.metrics import compute_accuracy

DATASET = load_builtin_dataset(Settings())
X, Y, DOMAIN = stack_dataset(DATASET, Settings())
TARGET_LABELS = DATASET.target_labels.clip(min=-1)
WEIGHT_GRID = {
    "alpha": [0, 1, 30],
    "beta": [1, 1e3],
    "omega": [0.01, 10],
    "gamma1": [0, 3],
    "gamma2": [0, 0.3],
}
LARGE_GRID = {"omega": np.geomspace(0.01, 100, 25), "gamma2": np.geomspace(0.01, 10, 25)}


def run_sweep(model, grid, **options):
    return sweep(model, grid, X, Y, sample_domain=DOMAIN, **{"y_true": TARGET_LABELS} | options)


def assert_equals_single_fit(row, model):
    model.fit(X, Y, DOMAIN)
    y_true, clusters = (
        TARGET_LABELS[TARGET_LABELS >= 0],
        model.labels_[: len(TARGET_LABELS)][TARGET_LABELS >= 0],
    )
    assert row["n_iter"] == model.n_iter_
    assert row["objective"] == pytest.approx(model.objective_history_[-1], rel=1e-9)
    assert row["accuracy"] == pytest.approx(compute_accuracy(y_true, clusters), abs=1e-9)
    assert row["ari"] == pytest.approx(adjusted_rand_score(y_true, clusters), abs=1e-9)
    assert row["nmi"] == pytest.approx(normalized_mutual_info_score(y_true, clusters), abs=1e-9)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("model", "grid"),
    [
        (ITSSFPCM(), WEIGHT_GRID),
        (ITSSFPCM(init="random", source_offset=[1, 0]), WEIGHT_GRID),
        (ITSSFPCM(tol=0, max_iter=4), {"gamma1": [0, 1], "n_clusters": [3, 5]}),
        (
            ITSSFPCM(),
            [{"init": [X[:3], X[40:43]], "omega": [1, 5]}, {"representatives": ["means"]}],
        ),
        (TSSFPCM(init="random"), {"omega": [0.1, 1, 10], "random_state": [0, 1]}),
        (SSFPCM(), {"alpha": [0.1, 10]}),
        (FPCM(n_init=4), {"beta": [0, 1, 1e3], "alpha": [1, 2]}),
        (FCM(), {"n_clusters": [2, 3, 4]}),
    ],
)
def test_sweep_rows_equal_single_fits(model, grid):
    table = run_sweep(model, grid)
    for (_, row), parameters in zip(table.iterrows(), ParameterGrid(grid), strict=True):
        assert all(np.array_equal(row[name], value) for name, value in parameters.items())
        assert_equals_single_fit(row, clone(model).set_params(**parameters))


def test_sweep_preserves_row_order_across_chunks():
    sizes = []
    table = run_sweep(
        ITSSFPCM(), LARGE_GRID, scorer=lambda fits: sizes.append(len(fits.centres)) or {}
    )
    assert len(sizes) > 1
    assert sum(sizes) == len(table) == 625
    for _, row in table[::31].iterrows():
        assert_equals_single_fit(row, ITSSFPCM(omega=row["omega"], gamma2=row["gamma2"]))


def test_scorer_adds_columns_from_final_centers():
    table = run_sweep(
        ITSSFPCM(), {"gamma2": [0, 9]}, scorer=lambda fits: {"x": fits.centres[:, 0, 0]}
    )
    for gamma2, x in zip(table["gamma2"], table["x"], strict=True):
        expected = ITSSFPCM(gamma2=gamma2).fit(X, Y, DOMAIN).cluster_centers_[0, 0]
        assert x == pytest.approx(expected, abs=1e-9)


def test_sweep_scores_require_y_true_and_accept_strings():
    grid = {"omega": [0.1, 1]}
    assert list(run_sweep(ITSSFPCM(), grid, y_true=None)) == [
        "omega",
        "objective",
        "n_iter",
        "converged",
    ]
    as_text = [None if label < 0 else "abc"[label] for label in TARGET_LABELS]
    pd.testing.assert_frame_equal(
        run_sweep(ITSSFPCM(), grid, y_true=as_text), run_sweep(ITSSFPCM(), grid)
    )


def test_sweep_does_not_mutate_estimator():
    model = ITSSFPCM()
    run_sweep(model, {"omega": [5], "n_clusters": [4]})
    assert vars(model) == vars(ITSSFPCM())


def test_sweep_gives_same_table_with_threading_backend():
    with joblib.parallel_config(backend="threading"):
        table = run_sweep(ITSSFPCM(), LARGE_GRID, n_jobs=2)
    pd.testing.assert_frame_equal(table, run_sweep(ITSSFPCM(), LARGE_GRID), rtol=1e-9)


def test_sweep_gives_same_table_with_dask_backend():
    distributed = pytest.importorskip("distributed")
    on_loopback = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, processes=False, **on_loopback) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        table = run_sweep(ITSSFPCM(), LARGE_GRID, n_jobs=-1)
        n_tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(n_tasks.values()) > 0
    pd.testing.assert_frame_equal(table, run_sweep(ITSSFPCM(), LARGE_GRID), rtol=1e-9)


def test_sweep_memory_is_independent_of_grid_size():
    rows = np.random.RandomState(0).normal(size=(2000, 2))

    def measure_peak_memory(n_fits):
        tracemalloc.start()
        sweep(FPCM(n_init=1, max_iter=3), {"beta": range(n_fits)}, rows, y_true=rows[:, 0] > 0)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert measure_peak_memory(800) < 1.5 * measure_peak_memory(80)


@pytest.mark.parametrize(
    ("model", "grid", "options", "message"),
    [
        (KMeans(), {"n_clusters": [2]}, {}, "cannot batch"),
        (AutoITSSFPCM(), {"alpha": [1]}, {}, "cannot batch"),
        (ITSSFPCM(), [], {}, "param_grid is empty"),
        (FCM(), {"omega": [1]}, {}, "omega"),
        (ITSSFPCM(), {"omega": [1, 0]}, {}, "omega"),
        (ITSSFPCM(), {"alpha": [0], "beta": [1, 0]}, {}, "alpha"),
        (ITSSFPCM(), {"alpha": [1]}, {"y_true": Y}, "y_true"),
        (ITSSFPCM(), {"alpha": [1]}, {"y_true": np.full(len(TARGET_LABELS), -1)}, "no known class"),
    ],
)
def test_sweep_rejects_invalid_input(model, grid, options, message):
    with pytest.raises(InvalidInputError, match=message):
        run_sweep(model, grid, **options)


def test_sweep_marks_unconverged_fits():
    X = np.random.default_rng(0).normal(size=(30, 2))
    assert sweep(ITSSFPCM(), {"max_iter": [2, 300]}, X)["converged"].tolist() == [False, True]
