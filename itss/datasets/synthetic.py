"""Synthetic datasets: Gaussian classes on a circle, and a source that differs from the target."""

from dataclasses import dataclass
from enum import IntEnum
from string import ascii_uppercase

import numpy as np

from itss.cluster.arrays import FloatArray, IntArray
from itss.datasets.dataset import NOISE, Dataset
from itss.datasets.field_spec import define_field, make_steps

OUTLIER_CLUSTER_DEVIATION = 0.7


@dataclass(frozen=True)
class GeneratorConfig:
    """The generator's settings. The defaults give the scenario "opening".

    The field names are stored in links and experiment files, so they cannot change.
    """

    classes: int = define_field(
        3, "Classes", "How many groups there really are.", steps=make_steps(2, 8, 1)
    )
    target_rows: int = define_field(
        40,
        "Target rows per class",
        "The target is the set that is to be clustered.",
        steps=(1, 2, 3, 5, 10, 20, 30, 40, 50, 100, 200, 500, 1000, 2000),
    )
    source_rows: int = define_field(
        60,
        "Source rows per class",
        "The source is an older set of the same classes.",
        steps=(2, 5, 10, 20, 40, 60, 100, 200, 500, 1000, 2000),
    )
    radius: float = define_field(
        2.5, "Separation", "The radius of the classes' circle.", steps=make_steps(0.5, 6, 0.25)
    )
    spread: float = define_field(
        1.0, "Spread", "Each class's standard deviation.", steps=make_steps(0.2, 2.5, 0.1)
    )
    elongation: float = define_field(
        1.0, "Elongation", "Each class's width over its height.", steps=make_steps(1, 6, 0.5)
    )
    imbalance: int = define_field(
        1,
        "Imbalance",
        "The target's first class has this many times the rows of the others.",
        steps=make_steps(1, 20, 1),
        suffix="×",
    )
    outliers: int = define_field(
        32,
        "Outliers",
        "Target rows that belong to no class. They are fitted, but never scored.",
        steps=(0, 4, 8, 12, 16, 20, 25, 32, 40, 50, 60, 80, 100, 150, 200),
    )
    outlier_kind: str = define_field(
        "clump",
        "Kind of outliers",
        "Together in one place, or scattered over a square.",
        choices={"clump": "A clump", "scattered": "Scattered"},
    )
    outlier_reach: float = define_field(
        10.0, "Reach of the outliers", "How far out they lie.", steps=make_steps(4, 20, 1)
    )
    wrong_labels: float = define_field(
        0.0,
        "Wrong source labels",
        "The share of source rows that carry the next class's label.",
        steps=make_steps(0, 0.5, 0.05),
        format_spec=".0%",
    )
    shift: float = define_field(
        2.5, "Shift", "How far the source lies from the target.", steps=make_steps(0, 6, 0.25)
    )
    direction: float = define_field(
        180.0,
        "Direction of the shift",
        "0° is to the right and 90° is up.",
        steps=make_steps(0, 360, 15),
        suffix="°",
    )
    turn: float = define_field(
        0.0,
        "Turn",
        "How far the source is rotated against the target.",
        steps=make_steps(0, 180, 5),
        suffix="°",
    )
    scale: float = define_field(
        1.0,
        "Scale",
        "The source's size over the target's.",
        steps=make_steps(0.3, 3, 0.1),
        suffix="×",
    )


class RandomStream(IntEnum):
    """Independent random streams, so that a setting of one does not change the others."""

    TARGET = 0
    SOURCE = 1
    OUTLIERS = 2
    LABEL_MASK = 3

    def create_rng(self, seed: int) -> np.random.RandomState:
        # NumPy guarantees that RandomState's sequences never change, so stored links stay valid.
        return np.random.RandomState([seed, self.value])


def generate_dataset(config: GeneratorConfig, seed: int, name: str = "Generated data") -> Dataset:
    classes = np.arange(config.classes)
    centers = config.radius * _make_unit_vectors(360 * classes / config.classes)
    deviations = config.spread * config.elongation ** np.array([0.5, -0.5])

    def draw_points(labels: IntArray, stream: RandomStream) -> FloatArray:
        return centers[labels] + deviations * stream.create_rng(seed).normal(size=(len(labels), 2))

    labels = np.repeat(classes, config.target_rows * np.where(classes, 1, config.imbalance))
    source_labels = np.repeat(classes, config.source_rows)
    rotation = _make_unit_vectors(np.array([config.turn, config.turn + 90]))
    source = config.scale * draw_points(source_labels, RandomStream.SOURCE) @ rotation
    source += config.shift * _make_unit_vectors(np.array(config.direction))
    n_mislabeled = round(config.wrong_labels * config.source_rows)
    is_mislabeled = np.arange(len(source)) % config.source_rows < n_mislabeled

    return Dataset(
        name,
        np.vstack([draw_points(labels, RandomStream.TARGET), _draw_outliers(config, seed)]),
        np.append(labels, np.full(config.outliers, NOISE)),
        source,
        (source_labels + is_mislabeled) % config.classes,
        tuple(ascii_uppercase[: config.classes]),
        true_centers=centers,
    )


def _draw_outliers(config: GeneratorConfig, seed: int) -> FloatArray:
    rng, distance = RandomStream.OUTLIERS.create_rng(seed), config.outlier_reach
    if config.outlier_kind == "clump":
        return rng.normal([distance, 0], OUTLIER_CLUSTER_DEVIATION, (config.outliers, 2))
    return rng.uniform(-distance, distance, (config.outliers, 2))


def _make_unit_vectors(degrees: FloatArray) -> FloatArray:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)
