"""The bundled real datasets. They are read and built in the same way as an upload."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from itss.datasets.dataset import Dataset
from itss.datasets.tabular.builder import build_dataset
from itss.datasets.tabular.column_roles import infer_roles
from itss.datasets.tabular.merge import merge_tables
from itss.io import read_file
from itss.paths import SAMPLE_DIRECTORY


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    credit: str


_PENGUIN_CREDIT = "Palmer penguins: Horst, Hill and Gorman (2020), Palmer Station LTER. CC0."

SAMPLES = {
    "penguins_years": Sample(
        "Penguins, 2007 to 2009",
        "The target is fifteen penguins from 2009, so one bird is worth 7 points of accuracy. "
        "The source is the birds of 2007, which look much the same.",
        _PENGUIN_CREDIT,
    ),
    "penguins_sexes": Sample(
        "Penguins, male to female",
        "The target is the females and the source the males. Males are larger than females of "
        "their species, so the source lies up and to the right.",
        _PENGUIN_CREDIT,
    ),
    "iris": Sample(
        "Iris",
        "Both sets are drawn from the same flowers, so there is no shift. "
        "Watch the border between versicolor and virginica, which overlap.",
        "Iris: Fisher (1936), as in scikit-learn.",
    ),
    "wine": Sample(
        "Wine",
        "Wines of three cultivars, split at random into source and target. "
        "The classes touch, so look at the wines with divided memberships.",
        "Wine: Forina and others, from the UCI repository, as in scikit-learn.",
    ),
}


def get_sample_paths(key: str) -> list[Path]:
    return [SAMPLE_DIRECTORY / f"{key}_{domain}.csv" for domain in ("target", "source")]


@cache
def load_sample(key: str) -> Dataset:
    paths = get_sample_paths(key)
    merged = merge_tables(*(read_file(path.read_bytes(), path.name) for path in paths))
    return build_dataset(merged, infer_roles(merged), SAMPLES[key].title)
