"""Concurrent clients on one server. The clients run on the same machine and share its CPU."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator

import numpy as np
import psutil

from benchmarks import app_driver
from benchmarks.measurement import ResultRow
from benchmarks.reading import generate_csv
from benchmarks.websocket_client import Client
from itss.experiments.settings import SLIDER_SETTINGS

DURATION_S, INTERVAL_S = 21, 3
CLIENT_COUNTS = (60, 90, 120, 150, 180, 240, 300, 360)
N_SHORT_SESSIONS = 400
ClientSetup = Callable[[Client], Awaitable[None]]


async def run_periodic_client(client: Client, seed: int, deadline: float) -> list[float]:
    rng, latencies_ms = random.Random(seed), []
    next_time = time.monotonic() + rng.uniform(0, INTERVAL_S)
    while next_time < deadline:
        await asyncio.sleep(next_time - time.monotonic())
        # Step 0 is excluded, because α = β = 0 is invalid input.
        latencies_ms.append(await client.set_slider(rng.choice(SLIDER_SETTINGS), rng.randint(1, 6)))
        next_time += INTERVAL_S
    return latencies_ms


async def run_heavy_client(client: Client, deadline: float) -> list[float]:
    latencies_ms: list[float] = []
    while time.monotonic() <= deadline:
        latencies_ms.append(await client.set_slider("alpha", len(latencies_ms) + 1))
    return latencies_ms


async def measure_latency(
    url: str, n_clients: int, heavy_setup: ClientSetup | None = None
) -> tuple[float, str]:
    """Return the 95th percentile of the periodic clients' latencies in ms, and a summary."""
    clients = [Client(url, f"seed={seed}") for seed in range(n_clients)]
    for client in clients:
        await (await client.__aenter__()).rerun_script()
    if heavy_setup:
        await heavy_setup(clients[0])
    deadline = time.monotonic() + DURATION_S
    tasks = [run_heavy_client(clients[0], deadline)] if heavy_setup else []
    tasks += [run_periodic_client(clients[i], i, deadline) for i in range(len(tasks), n_clients)]
    results = await asyncio.gather(*tasks)
    for client in clients:
        await client.__aexit__()
    suffix = f"; heavy client {np.median(results.pop(0)) / 1000:.1f} s" if heavy_setup else ""
    latencies_ms = np.concatenate(results)
    median_ms, p95_ms = np.percentile(latencies_ms, [50, 95])
    n_errors = sum(len(client.errors) for client in clients)
    counts = f"{n_errors} errors in {len(latencies_ms)} changes"
    return p95_ms, f"p95 {p95_ms:.0f} ms, median {median_ms:.0f} ms, {counts}{suffix}"


async def prepare_largest_sweep(client: Client) -> None:
    await client.upload_file(generate_csv(10_000))  # the maximum row count without subsampling
    await client.rerun_script(page="sensitivity")
    await client.select_option("view", "Map")
    await client.select_option("map_metric", "Held-out likelihood")


async def prepare_largest_fit(client: Client) -> None:
    await client.upload_file(generate_csv(500_000))
    await client.rerun_script(page="")


async def measure_session_memory(url: str, server: psutil.Process) -> str:
    """Run five sessions at a time. Every 5th uploads 20,000 rows, and every 50th 500,000."""
    small_file, large_file = generate_csv(20_000), generate_csv(500_000)

    async def run_session(number: int) -> int:
        async with Client(url, f"seed={number}") as client:
            if number % 5 == 0:
                await client.upload_file(large_file if number % 50 == 0 else small_file)
            await client.rerun_script(page="")
            await client.set_slider("omega", number)
            await client.rerun_script(page="compare")
        return len(client.errors)

    rss_mb, n_errors = [], 0
    for first in range(1, N_SHORT_SESSIONS + 1, 5):
        n_errors += sum(await asyncio.gather(*map(run_session, range(first, first + 5))))
        rss_mb.append(server.memory_info().rss / 2**20)
    samples = ", ".join(f"{size:.0f}" for size in rss_mb[19::20])
    return f"{samples} MB after each 100; peak {max(rss_mb):.0f} MB; {n_errors} errors"


def run_benchmark() -> Iterator[ResultRow]:
    with app_driver.start_server() as server:
        for n_clients in CLIENT_COUNTS:
            p95_ms, summary = asyncio.run(measure_latency(server.url, n_clients))
            goal = "250 ms" if n_clients == CLIENT_COUNTS[0] else "none"
            yield f"{n_clients} clients change a slider every {INTERVAL_S} s", summary, goal
            if p95_ms > 250:
                break
    setups = {"the largest sweep": prepare_largest_sweep, "500,000 rows": prepare_largest_fit}
    for workload, setup in setups.items():
        with app_driver.start_server() as server:
            _, summary = asyncio.run(measure_latency(server.url, CLIENT_COUNTS[0], setup))
            yield f"{CLIENT_COUNTS[0]} clients, while one keeps fitting {workload}", summary, "1 s"
    with app_driver.start_server() as server:
        summary = asyncio.run(measure_session_memory(server.url, psutil.Process(server.pid)))
        label = f"Memory over {N_SHORT_SESSIONS} sessions, {N_SHORT_SESSIONS // 5} with uploads"
        yield label, summary, "1,500 MB"
