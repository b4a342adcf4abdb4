"""The declaration of a setting, which sliders, links, experiment files and sweeps all read."""

from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

import numpy as np

from itss.datasets.dataset import MAX_CLUSTERS, MAX_COORDINATE
from itss.exceptions import InvalidInputError
from itss.formatting import format_number

Points = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class FieldSpec:
    """A number (with `steps` or `limits`), a choice (with `choices`), or points in the plane."""

    default: Any
    label: str
    help: str
    symbol: str = ""
    steps: tuple[float, ...] = ()  # the slider's positions; a value may also lie between them
    limits: tuple[float, float] | None = None  # by default, the first and the last step
    choices: dict[str, str] | None = None  # each value's display name
    format_spec: str = "g"
    suffix: str = ""

    @property
    def title(self) -> str:
        return f"{self.symbol} · {self.label}" if self.symbol else self.label

    @property
    def short_name(self) -> str:
        return self.symbol or self.label.lower()

    def format_value(self, value: Any) -> str:
        if self.choices:
            return self.choices[value]
        return format_number(value, self.format_spec) + self.suffix

    def list_steps(self, current_value: float) -> list[float]:
        return sorted({*map(type(self.default), self.steps), current_value})

    def check_value(self, value: Any) -> Any:
        """Return the value converted to the field's type, or raise InvalidInputError."""
        if self.choices is not None:
            if not isinstance(value, str) or value not in self.choices:
                raise InvalidInputError(f"{self.title} must be one of: {', '.join(self.choices)}.")
            return value
        return self._check_points(value) if self.default == () else self._check_number(value)

    def _check_number(self, value: Any) -> float:
        low, high = self.limits or (self.steps[0], self.steps[-1])
        value_type = type(self.default)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = np.nan
        if not low <= number <= high or value_type(number) != number:
            kind = "an integer" if value_type is int else "a number"
            raise InvalidInputError(f"{self.title} must be {kind} from {low:.12g} to {high:.12g}.")
        return value_type(number + 0.0)  # adding 0 converts -0 to 0

    def _check_points(self, value: Any) -> Points:
        max_count = (self.limits or (0, MAX_CLUSTERS))[1]
        try:
            points = np.array(value, dtype=float).reshape(-1, 2)
        except (TypeError, ValueError, OverflowError):
            points = np.full((1, 2), np.nan)
        if len(points) > max_count or not (np.abs(points) < MAX_COORDINATE).all():
            raise InvalidInputError(f"{self.title} must be pairs of numbers, {max_count} at most.")
        return tuple((x, y) for x, y in points.tolist())


def define_field(default: Any, label: str, help: str, **options: Any) -> Any:
    """Return a dataclass field that carries its FieldSpec."""
    return field(default=default, metadata={"spec": FieldSpec(default, label, help, **options)})


@cache
def get_field_specs(record_type: type) -> dict[str, FieldSpec]:
    return {item.name: item.metadata["spec"] for item in fields(record_type)}


def make_steps(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + step * i, 10) for i in range(round((high - low) / step) + 1))
