"""The data and the settings of a run as sentences, for pictures that are saved or shared."""

from collections.abc import Collection, Sequence

from itss.datasets.dataset import Dataset
from itss.experiments.settings import (
    GENERATOR_SETTINGS,
    POINT_SETTINGS,
    SETTING_SPECS,
    SLIDER_SETTINGS,
    Settings,
)
from itss.formatting import format_number, join_names

SOURCE_SETTINGS = ("label_ratio", "omega", "gamma1", "gamma2")


def describe_data(dataset: Dataset, settings: Settings) -> str:
    """Name the dataset, with its size and each generator setting that differs from the preset."""
    name = dataset.name
    if settings.is_generated:
        preset = Settings().replace_values(data=settings.data)
        changed = [key for key in GENERATOR_SETTINGS if _is_changed(settings, preset, key)]
        name += f", changed ({_format_settings(settings, changed)})" if changed else ""
    prefix = "A sample of " if dataset.sample_fractions else ""
    return f"Data: {name}. {prefix}{describe_sizes(dataset)}"


def describe_sizes(dataset: Dataset) -> str:
    return f"{len(dataset.target):,} target rows and {len(dataset.source):,} source rows."


def describe_settings(dataset: Dataset, settings: Settings, omitted: Collection[str] = ()) -> str:
    """List the sliders, the seed, and each other setting of the fit that is not at its default."""
    defaults, excluded = Settings(), {"data", *GENERATOR_SETTINGS, *omitted}
    if not len(dataset.source) and not settings.representative_points:
        excluded.update(SOURCE_SETTINGS)
    names = [
        name
        for name in SETTING_SPECS
        if name not in excluded
        and (name in (*SLIDER_SETTINGS, "seed") or _is_changed(settings, defaults, name))
    ]
    return f"Settings: {_format_settings(settings, names)}."


def describe_offset(dataset: Dataset, offset: Sequence[float]) -> str:
    """Format a displacement in fitted coordinates as "+2 in x and −1 in y", in the user's units."""
    pairs = zip(offset, dataset.axes, strict=True)
    return join_names(
        [f"{format_number(d * axis.unit, '+.4g')} in {axis.name}" for d, axis in pairs]
    )


def describe_fitted_units(dataset: Dataset) -> str:
    """Name the units of the fitted coordinates, or return "" if they are the user's."""
    is_scaled = any(axis.unit != 1 or axis.origin for axis in dataset.axes)
    return "standardised units" if is_scaled else ""


def _is_changed(settings: Settings, reference: Settings, name: str) -> bool:
    return bool(getattr(settings, name) != getattr(reference, name))


def _format_settings(settings: Settings, names: Sequence[str]) -> str:
    def format_setting(name: str) -> str:
        spec, value = SETTING_SPECS[name], getattr(settings, name)
        if name in POINT_SETTINGS:  # the picture shows the points
            return f"{spec.short_name} as drawn"
        if spec.choices:
            return f"{spec.short_name} = “{spec.format_value(value)}”"
        is_plain_integer = isinstance(value, int) and not spec.suffix  # "g" would round a seed
        return f"{spec.short_name} = {value if is_plain_integer else spec.format_value(value)}"

    return ", ".join(map(format_setting, names))
