"""The link format: settings as query parameters. docs/data.md describes it."""

from collections.abc import Mapping
from typing import Any

from itss.experiments.settings import POINT_SETTINGS, SETTING_SPECS, Settings, parse_settings
from itss.export.migrations import FORMAT_VERSION, migrate_settings


def encode_query(settings: Settings) -> dict[str, str]:
    """Return every setting, so that a changed default never changes a stored link."""
    values = {name: _encode_value(getattr(settings, name)) for name in SETTING_SPECS}
    return {"v": str(FORMAT_VERSION)} | values


def decode_query(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """Return the link's settings, and a notice for each part that could not be used."""
    values: dict[str, Any] = dict(query)
    values |= {k: query[k].split("_") if query[k] else () for k in POINT_SETTINGS if k in query}
    version = query.get("v", str(FORMAT_VERSION))
    if is_supported := version in map(str, range(1, FORMAT_VERSION + 1)):
        values = migrate_settings(values, int(version))
    settings, errors = parse_settings(values)
    notices = [f"The link has a bad value, so its default is used. {error}" for error in errors]
    if not is_supported:
        notices.append("The link is from another version of itss, so this run may differ from it.")
    return settings, notices


def _encode_value(value: Any) -> str:
    if isinstance(value, tuple):
        return "_".join(map(_encode_value, value))
    # No "+" in an exponent: a link that is decoded twice would turn it into a space.
    return str(value).removesuffix(".0").replace("e+", "e")
