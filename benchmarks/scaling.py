"""How time and memory scale with ten times the rows."""

from collections.abc import Iterator

from benchmarks.measurement import (
    ResultRow,
    Workload,
    format_scaling,
    measure_peak_mb,
    time_functions,
)
from benchmarks.reading import ROW_COUNTS, ROW_RANGE_LABEL, generate_csv, load_dataset
from itss import ITSSFPCM
from itss.experiments.runner import run_itss, stack_dataset
from itss.experiments.settings import Settings
from itss.export.result_tables import build_row_table, encode_csv
from itss.metrics import compute_batch_scores


def build_workloads(n_rows: int) -> dict[str, Workload]:
    dataset, settings = load_dataset(generate_csv(n_rows)), Settings(data="upload")
    fit_args, run = stack_dataset(dataset, settings), run_itss(dataset, settings)
    model = ITSSFPCM(max_iter=30, tol=0).fit(*fit_args)
    return {
        "Fit": lambda: model.fit(*fit_args),
        "`predict_proba`": lambda: model.predict_proba(dataset.points),
        "Scoring": lambda: compute_batch_scores(dataset.labels, model.labels_),
        "Export": lambda: encode_csv(build_row_table(run)),
    }


def run_benchmark() -> Iterator[ResultRow]:
    small, large = map(build_workloads, ROW_COUNTS)
    for name in small:
        workloads = small[name], large[name]
        time = format_scaling(time_functions(*workloads), "ms")
        memory = format_scaling([*map(measure_peak_mb, workloads)], "MB")
        yield f"{name}, {ROW_RANGE_LABEL}", f"time {time}, memory {memory}", "at most 12×"
