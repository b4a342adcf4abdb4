"""A parameter sweep against one scikit-fuzzy fit for each cell of its grid."""

from collections.abc import Iterator

import numpy as np
import skfuzzy

from benchmarks.measurement import ResultRow, time_functions
from itss import ITSSFPCM, sweep
from itss.experiments.runner import load_builtin_dataset, stack_dataset
from itss.experiments.settings import Settings

N_STEPS = 25  # on each axis of the grid


def run_benchmark() -> Iterator[ResultRow]:
    settings = Settings().replace_values(data="shifted", shift=1, target_rows=50, source_rows=200)
    dataset = load_builtin_dataset(settings)
    X, y, domain = stack_dataset(dataset, settings)
    grid = {"omega": np.geomspace(0.01, 100, N_STEPS), "gamma2": np.geomspace(0.01, 10, N_STEPS)}

    def run_sweep() -> None:
        sweep(ITSSFPCM(), grid, X, y, sample_domain=domain, y_true=dataset.target_labels)

    def run_skfuzzy_fits() -> None:
        for seed in range(N_STEPS**2):  # with the stopping rule of scikit-fuzzy's own tests
            skfuzzy.cmeans(dataset.target.T, 3, 2, error=0.005, maxiter=1000, seed=seed)

    sweep_ms, skfuzzy_ms = time_functions(run_sweep, run_skfuzzy_fits)
    yield (
        f"A {N_STEPS} × {N_STEPS} sweep with scores, on {len(dataset.target)} target and "
        f"{len(dataset.source)} source rows",
        f"{skfuzzy_ms / sweep_ms:.1f}× as fast as {N_STEPS**2} scikit-fuzzy fits "
        f"({sweep_ms:.0f} and {skfuzzy_ms:.0f} ms)",
        "at least 10×",
    )
