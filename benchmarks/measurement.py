"""Time and memory measurement, and the row type of the result table."""

import time
import tracemalloc
from collections.abc import Callable

ResultRow = tuple[str, str, str]  # label, measurement, goal
Workload = Callable[[], object]


def time_functions(*functions: Workload, n_rounds: int = 5) -> list[float]:
    """Return each function's minimum time in ms. Calls are interleaved to equalize noise."""
    best_ms = [float("inf")] * len(functions)
    for _ in range(n_rounds):
        for i, function in enumerate(functions):
            start_time = time.perf_counter()
            function()
            best_ms[i] = min(best_ms[i], 1000 * (time.perf_counter() - start_time))
    return best_ms


def measure_peak_mb(function: Workload) -> float:
    """Return the peak memory that Python and NumPy allocate during the call."""
    tracemalloc.start()
    function()
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak_bytes / 2**20


def format_scaling(values: list[float], unit: str) -> str:
    small, large = values
    return f"{large / small:.1f}× ({small:.1f} to {large:.0f} {unit})"
