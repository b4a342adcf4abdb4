"""Auto's choice, as ordinary settings."""

from typing import NamedTuple

import pandas as pd

from itss.datasets.dataset import Dataset
from itss.experiments.cache import cache_on_dataset
from itss.experiments.runner import build_estimator, stack_dataset
from itss.experiments.settings import DEFAULT_SETTINGS, Settings
from itss.formatting import join_names
from itss.model_selection.auto.estimator import DEFAULT_STRENGTH, TRANSFER_STRENGTHS, AutoITSSFPCM

STRENGTH_SETTINGS = ("omega", "gamma1", "gamma2")  # these have no effect without a source
AUTO_SETTINGS = (*STRENGTH_SETTINGS, "start", "start_points", "source_offset")


class AutoSelection(NamedTuple):
    settings: Settings
    candidates: pd.DataFrame  # as `AutoITSSFPCM.candidates_`


def select_settings(dataset: Dataset, settings: Settings) -> AutoSelection:
    """Return the settings with the ω, γ1, γ2, source offset and start that Auto chooses."""
    # Auto's choice depends only on the other settings, so these are left out of the cache key.
    return _select_settings(dataset, settings.copy_values(DEFAULT_SETTINGS, AUTO_SETTINGS))


@cache_on_dataset
def _select_settings(dataset: Dataset, settings: Settings) -> AutoSelection:
    auto = build_estimator(AutoITSSFPCM, dataset, settings)
    best = auto.choose(*stack_dataset(dataset, settings)).best_params_
    selected = settings.replace_values(
        # Without a source, ω, γ1 and γ2 have no effect and keep their defaults.
        **{
            name: best[name] for name in TRANSFER_STRENGTHS[DEFAULT_STRENGTH] if len(dataset.source)
        },
        start="representatives",
        start_points=() if isinstance(best["init"], str) else best["init"],
        source_offset=() if best["source_offset"] is None else best["source_offset"],
    )
    return AutoSelection(selected, auto.candidates_)


def summarize_auto_settings(dataset: Dataset, settings: Settings) -> str:
    """Return one sentence that names every setting that Auto chose."""
    start = "a start at x̂" if len(dataset.source) else "a start at rows far apart"
    if settings.start_points:
        start = "a start found in the target"
    if not len(dataset.source):
        return f"Auto chose {start}."
    weights = {name: getattr(settings, name) for name in STRENGTH_SETTINGS}
    strength = next(name for name, each in TRANSFER_STRENGTHS.items() if each == weights)
    choices = [f"{'no' if strength == 'none' else strength} transfer", start]
    if settings.source_offset:
        choices.insert(1, "a shift of the source onto the target")
    return f"Auto chose {join_names(choices)}, without target labels."
