"""The time to read a clean CSV, and how time and memory scale with its row count."""

import io
import multiprocessing
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.measurement import ResultRow, format_scaling, measure_peak_mb, time_functions
from itss.datasets.dataset import Dataset
from itss.datasets.tabular.builder import build_dataset
from itss.datasets.tabular.column_roles import infer_roles
from itss.datasets.tabular.merge import merge_tables
from itss.io import read_file, read_table

ROW_COUNTS = SMALL_ROW_COUNT, LARGE_ROW_COUNT = 50_000, 500_000
ROW_RANGE_LABEL = f"{SMALL_ROW_COUNT:,} to {LARGE_ROW_COUNT:,} rows"


def generate_csv(n_rows: int) -> bytes:
    rng = np.random.default_rng(0)
    classes = rng.integers(3, size=n_rows)
    points = np.array([[3, 0], [-2, 2], [-1, -3]])[classes] + rng.normal(size=(n_rows, 2))
    table = pd.DataFrame(points, columns=["x", "y"])
    table["label"] = np.array(["setosa", "versicolor", "virginica"])[classes]
    return table.to_csv(index=False).encode()


def read_upload(content: bytes) -> pd.DataFrame:
    return read_file(content, "points.csv").table


def load_dataset(content: bytes) -> Dataset:
    merged = merge_tables(read_upload(content))
    return build_dataset(merged, infer_roles(merged), "points")


def measure_read_peak_mb(content: bytes) -> float:
    """Return Python's peak plus Arrow's. Arrow's cannot be reset, so call this in a new process."""
    python_mb = measure_peak_mb(partial(read_upload, content))
    return python_mb + pa.default_memory_pool().max_memory() / 2**20


def format_pandas_ratio(itss_ms: float, pandas_ms: float) -> str:
    return f"{itss_ms / pandas_ms:.2f}× pandas.read_csv ({itss_ms:.0f} and {pandas_ms:.0f} ms)"


def run_benchmark() -> Iterator[ResultRow]:
    files = [generate_csv(n_rows) for n_rows in ROW_COUNTS]
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "points.csv")
        path.write_bytes(files[1])
        disk_ms = time_functions(lambda: read_table(path), lambda: pd.read_csv(path))
    *read_ms, pandas_ms = time_functions(
        *(partial(read_upload, content) for content in files),
        lambda: pd.read_csv(io.BytesIO(files[1])),
    )
    load_ms = time_functions(*(partial(load_dataset, content) for content in files))
    spawn_context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn_context, max_tasks_per_child=1) as pool:
        peaks_mb = list(pool.map(measure_read_peak_mb, files))
    label = f"Read a clean CSV of {LARGE_ROW_COUNT:,} rows from disk"
    yield label, format_pandas_ratio(*disk_ms), "at most 2×"
    yield "The same as an upload", format_pandas_ratio(read_ms[1], pandas_ms), "at most 2×"
    for label, values, unit in (
        ("Time to read", read_ms, "ms"),
        ("Peak memory to read", peaks_mb, "MB"),
        ("Time to read, infer roles and build the dataset", load_ms, "ms"),
    ):
        yield f"{label}, {ROW_RANGE_LABEL}", format_scaling(values, unit), "at most 12×"
