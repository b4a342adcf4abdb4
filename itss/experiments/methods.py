"""The five methods and Auto, run on the same dataset with the same settings."""

from dataclasses import replace
from typing import NamedTuple

from itss.cluster.base import BaseFuzzyClustering
from itss.cluster.estimators import FCM, FPCM, ITSSFPCM, SSFPCM, TSSFPCM
from itss.cluster.solver import fit_batch
from itss.cluster.validation import check_weights
from itss.datasets.dataset import Dataset
from itss.experiments.auto_selection import select_settings
from itss.experiments.cache import cache_on_dataset
from itss.experiments.run import Run
from itss.experiments.runner import (
    FCM_NAME,
    ITSS_NAME,
    build_estimator,
    prepare_inputs,
    run_baselines,
    run_itss,
)
from itss.experiments.settings import Settings
from itss.experiments.subsampling import rescale_weights
from itss.progress import track_steps

AUTO_NAME = "Auto"


class Method(NamedTuple):
    estimator: type[BaseFuzzyClustering]
    description: str


METHODS = {
    FCM_NAME: Method(FCM, "The target alone, with fuzzy memberships"),
    "FPCM": Method(FPCM, "Adds typicalities (β)"),
    "SS-FPCM": Method(SSFPCM, "Adds the labelled source rows"),
    "TSS-FPCM": Method(TSSFPCM, "Adds a weight on the source (ω)"),
    ITSS_NAME: Method(ITSSFPCM, "Adds the representative points (γ1, γ2)"),
    AUTO_NAME: Method(ITSSFPCM, "Ours: chooses ω, γ, the offset and the start"),
}


def list_methods(dataset: Dataset) -> list[str]:
    """Return the applicable methods. Without a source, those that use one equal FPCM."""
    return [k for k, (cls, _) in METHODS.items() if len(dataset.source) or not cls.uses_source]


def run_method(dataset: Dataset, settings: Settings, name: str) -> Run:
    """Run one of METHODS.

    FCM is the baseline of every page, and FPCM has the same starts, so that only β separates them.
    Without a source, FPCM is the Playground's run. Like SS-, TSS- and ITSS-FPCM, it then uses the
    start that the settings name.
    """
    if name == FCM_NAME:
        return run_baselines(dataset, settings)[FCM_NAME]
    if name == AUTO_NAME:
        rescaled = replace(settings, beta=float(rescale_weights(dataset, settings.weights).beta))
        return run_itss(dataset, select_settings(dataset, rescaled).settings)
    model = build_estimator(METHODS[name].estimator, dataset, settings)
    weights, inputs = check_weights(model.get_weights()), prepare_inputs(dataset, settings)
    if not model.uses_source and len(dataset.source):
        inputs = run_baselines(dataset, settings)[FCM_NAME].result.inputs
    elif "gamma1" not in model.get_params():  # x̂ is only the start, so the player must not draw it
        inputs = replace(inputs, representatives=None)
    return Run(dataset, fit_batch(inputs, [rescale_weights(dataset, weights)])[0])


@cache_on_dataset
def run_methods(dataset: Dataset, settings: Settings) -> dict[str, Run]:
    return {
        name: run_method(dataset, settings, name) for name in track_steps(list_methods(dataset))
    }
