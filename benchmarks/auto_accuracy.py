"""Auto's accuracy on random layouts, against FCM and against ITSS-FPCM with every weight at 1.

The docs report the default draw. To tune Auto, use another `--draw`: other layouts, other seeds.
"""

import argparse
import time
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from numpy.random import RandomState

from itss.datasets.samples import SAMPLES
from itss.experiments.methods import AUTO_NAME, run_method
from itss.experiments.runner import FCM_NAME, load_builtin_dataset, run_baselines, run_itss
from itss.experiments.settings import Settings

DEFAULT_DRAW, N_SEEDS = 10, 20
CLASS_COUNTS = range(2, 7)
ACCURACY_COLUMNS = ["FCM", "ITSS", "Auto", "Auto by name"]
MAX_LOSS, MIN_GAIN = 3, 5  # in percentage points of accuracy

# Each perturbation samples its own magnitude. Lengths are in standard deviations of a class.
PERTURBATIONS: dict[str, Callable[[RandomState, Settings], dict[str, object]]] = {
    "scarce": lambda rng, base: {"target_rows": rng.randint(3, 7)},
    "outliers": lambda rng, base: {
        "outliers": min(round(rng.uniform(0.4, 0.9) * base.classes * base.target_rows), 200),
        "outlier_kind": "scattered",
        "outlier_reach": base.radius + rng.uniform(8, 13),
    },
    "clump": lambda rng, base: {
        "outliers": round(rng.uniform(0.4, 0.8) * base.target_rows),
        "outlier_reach": base.radius + rng.uniform(6, 10),
    },
    "lopsided": lambda rng, base: {
        "target_rows": rng.randint(8, 16),
        "imbalance": rng.randint(6, 15),
    },
    "shifted": lambda rng, base: {"shift": rng.uniform(1.5, 3.5), "direction": rng.uniform(0, 360)},
    # The worst-case rotation is half of the angle between adjacent classes.
    "rotated": lambda rng, base: {"turn": rng.uniform(0.25, 0.5) * 360 / base.classes},
    # This violates Auto's assumption of isotropic classes.
    "elongated": lambda rng, base: {"elongation": rng.uniform(2, 3)},
}
LAYOUT_NAMES = (
    *PERTURBATIONS,
    "outliers + shifted",
    "scarce + shifted",
    "clump + shifted",
    "lopsided + shifted",
    "rotated + shifted",
    "outliers + rotated",
    "lopsided + rotated",
    "lopsided + outliers",
)


def generate_layouts(rng: RandomState) -> Iterator[tuple[str, Settings]]:
    """Yield one layout for each name and each class count."""
    for name in LAYOUT_NAMES:
        for n_classes in CLASS_COUNTS:
            distance = rng.uniform(3, 4.5)  # between adjacent class centers
            layout = Settings(outliers=0, shift=0.0, start="representatives").replace_values(
                classes=n_classes,
                radius=distance / (2 * np.sin(np.pi / n_classes)),
                target_rows=rng.randint(15, 41),
                source_rows=rng.randint(60, 201),
                label_ratio=rng.uniform(0.03, 0.1),
            )
            for perturbation in name.split(" + "):
                layout = layout.replace_values(**PERTURBATIONS[perturbation](rng, layout))
            yield name, layout


def evaluate_layout(layout: Settings, seeds: range, **itss_weights: float) -> dict[str, float]:
    """Return the mean accuracies in percent, Auto's margin and its maximum CPU time."""
    accuracies, cpu_times_s = [], []
    for seed in seeds:
        settings = layout.replace_values(seed=seed)
        dataset = load_builtin_dataset(settings)
        start_time = time.process_time()
        auto_run = run_method(dataset, settings, AUTO_NAME)
        cpu_times_s.append(time.process_time() - start_time)
        fcm_run = run_baselines(dataset, settings)[FCM_NAME]
        runs = fcm_run, run_itss(dataset, settings.replace_values(**itss_weights)), auto_run
        accuracies.append([*(run.scores["accuracy"] for run in runs), auto_run.accuracy_by_name])
    means = dict(zip(ACCURACY_COLUMNS, 100 * np.mean(accuracies, axis=0), strict=True))
    margin = means["Auto"] - max(means["FCM"], means["ITSS"])
    return means | {"Margin": margin, "Seconds": max(cpu_times_s)}


def print_markdown_table(table: pd.DataFrame) -> None:
    table = (table.round(1) + 0.0).reset_index()  # adding 0 converts -0.0 to 0.0
    for row in (table.columns, ["---"] * table.shape[1], *table.to_numpy()):
        print("| " + " | ".join(map(str, row)) + " |")
    print()


def main(draw: int) -> None:
    seeds = range(1000 * (draw + 1), 1000 * (draw + 1) + N_SEEDS)
    results = pd.DataFrame(
        {"Layout": name, "Classes": layout.classes}
        | evaluate_layout(layout, seeds, gamma1=1, gamma2=1)
        for name, layout in generate_layouts(RandomState(draw))
    ).set_index(["Layout", "Classes"])
    margins = results["Margin"].unstack()
    means = results.groupby("Layout", sort=False)[ACCURACY_COLUMNS].mean()
    print("Mean accuracy, then Auto's margin over the better baseline, by number of classes:\n")
    print_markdown_table(means.join(margins))

    print("With the default weights for ITSS:\n")
    presets = {name: Settings().replace_values(data=name) for name in ("opening", *SAMPLES)}
    rows = {name: evaluate_layout(settings, seeds) for name, settings in presets.items()}
    print_markdown_table(pd.DataFrame(rows).T.drop(columns="Seconds").rename_axis("Data"))

    losses, gains = results["Margin"] < -MAX_LOSS, margins.loc["outliers + shifted"] >= MIN_GAIN
    print(f"Margin below -{MAX_LOSS} points: {losses.sum()} of {len(losses)} layouts")
    print(f"Margin of {MIN_GAIN} or more on outliers + shifted: {gains.sum()} of {len(gains)}")
    print(f"Slowest fit: {results['Seconds'].max():.2f} s of CPU time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, default=DEFAULT_DRAW, help="seed of layouts and rows")
    main(parser.parse_args().draw)
