"""The format version of links and experiment files, and the upgrade of older settings."""

from collections.abc import Callable
from typing import Any

StoredSettings = dict[str, Any]

# MIGRATIONS[i] upgrades stored settings from version i + 1 to i + 2. Append one if a setting
# changes its meaning, or if the default of a new setting would not reproduce the stored runs.
MIGRATIONS: list[Callable[[StoredSettings], StoredSettings]] = []
FORMAT_VERSION = len(MIGRATIONS) + 1

# A complete file has those of these that still exist. A setting that was added later is optional.
VERSION_1_SETTINGS = frozenset(
    """classes target_rows source_rows radius spread elongation imbalance outliers outlier_kind
    outlier_reach wrong_labels shift direction turn scale data label_ratio alpha beta omega gamma1
    gamma2 clusters start seed representatives max_iter tol start_points representative_points
    source_offset""".split()  # noqa: SIM905
)


def migrate_settings(stored: StoredSettings, version: int) -> StoredSettings:
    for migrate in MIGRATIONS[version - 1 :]:
        stored = migrate(stored)
    return stored
