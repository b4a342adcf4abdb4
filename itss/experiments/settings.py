"""The settings of a run, each declared once with its label, slider steps and limits."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from itss.cluster.equations import Weights
from itss.datasets.dataset import MAX_CLUSTERS
from itss.datasets.field_spec import Points, define_field, get_field_specs
from itss.datasets.presets import SCENARIOS
from itss.datasets.samples import SAMPLES
from itss.datasets.synthetic import GeneratorConfig
from itss.exceptions import InvalidInputError

USER_DATA_CHOICES = {"upload": "Your uploaded data", "drawn": "Your drawing"}
DATA_CHOICES = {
    **{key: scenario.title for key, scenario in SCENARIOS.items()},
    **{key: sample.title for key, sample in SAMPLES.items()},
    **USER_DATA_CHOICES,
}
GAMMA_STEPS = (0, 0.03, 0.1, 0.3, 1, 3, 10)
WEIGHT_LIMITS = (0, 1e12)
MAX_SEED = 10**9


@dataclass(frozen=True)
class Settings(GeneratorConfig):
    """The field names are stored in links and experiment files, so they cannot change."""

    data: str = define_field("opening", "Data", "", choices=DATA_CHOICES)
    label_ratio: float = define_field(
        0.05,
        "Label ratio",
        "The share of source rows whose label is revealed. Target labels are never revealed: they "
        "only score the result.",
        steps=(0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1),
        format_spec=".0%",
    )
    alpha: float = define_field(
        1.0,
        "Membership weight",
        "How much the fuzzy memberships count. A larger α trusts the labels less: a labelled row "
        "keeps at least 1 / (1 + α) in its own class.",
        symbol="α",
        steps=(0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100),
        limits=WEIGHT_LIMITS,
    )
    beta: float = define_field(
        1.0,
        "Typicality weight",
        "How much the rows nearest to a centre count, which shuts out outliers. A cluster's "
        "typicalities sum to 1 over all rows, so β acts only when it is large.",
        symbol="β",
        steps=(0, 1, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5),
        limits=WEIGHT_LIMITS,
    )
    omega: float = define_field(
        1.0,
        "Source weight",
        "How much a labelled source row counts against a target row.",
        symbol="ω",
        steps=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100),
        limits=(1e-12, 1e12),
    )
    gamma1: float = define_field(
        0.3,
        "Pull of x̂ on the rows",
        "How much a row's distance to the source's representative point x̂ counts in its distance "
        "to the cluster.",
        symbol="γ1",
        steps=GAMMA_STEPS,
        limits=WEIGHT_LIMITS,
    )
    gamma2: float = define_field(
        0.3,
        "Pull of x̂ on the centres",
        "Each centre is pulled γ2 / (1 + γ2) of the way to the source's representative point x̂.",
        symbol="γ2",
        steps=GAMMA_STEPS,
        limits=WEIGHT_LIMITS,
    )
    clusters: int = define_field(
        0, "Clusters", "0 gives one cluster for each class.", limits=(0, MAX_CLUSTERS)
    )
    start: str = define_field(
        "random",
        "Start",
        "Where the centres begin. You can also drag the rings in the picture.",
        choices={
            "random": "Random target rows",
            "k-means++": "Target rows far apart (k-means++)",
            "representatives": "The representative points x̂",
        },
    )
    seed: int = define_field(
        0,
        "Seed",
        "Fixes the generated rows, the revealed labels and the start.",
        limits=(0, MAX_SEED),
    )
    representatives: str = define_field(
        "mixture",
        "How x̂ is found",
        "x̂ is one point for each source class. You can also drag the diamonds in the picture.",
        choices={"mixture": "Mixture of the whole source", "means": "Means of the labelled rows"},
    )
    max_iter: int = define_field(
        300, "Iteration limit", "The run stops here even if it has not converged.", limits=(1, 1000)
    )
    tol: float = define_field(
        1e-6,
        "Tolerance",
        "The run stops when the objective J changes by no more than this share of itself.",
        steps=(0, 1e-10, 1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2),
    )
    start_points: Points = define_field((), "Placed start", "Overrides the chosen start.")
    representative_points: Points = define_field((), "Placed x̂", "Overrides the estimated x̂.")
    source_offset: Points = define_field((), "Source offset", "Added to the source.", limits=(0, 1))

    @property
    def generator_config(self) -> GeneratorConfig:
        return GeneratorConfig(*(getattr(self, name) for name in GENERATOR_SETTINGS))

    @property
    def dataset_key(self) -> tuple[str, GeneratorConfig, int]:
        """Everything that a built-in dataset depends on."""
        return self.data, self.generator_config, self.seed

    @property
    def weights(self) -> Weights:
        return Weights(self.alpha, self.beta, self.omega, self.gamma1, self.gamma2)

    @property
    def is_generated(self) -> bool:
        return self.data in SCENARIOS

    @property
    def is_changed_scenario(self) -> bool:
        return self.is_generated and self.generator_config != SCENARIOS[self.data].config

    def replace_values(self, **values: Any) -> Self:
        """Return a copy with the validated values, and with the fields they invalidate reset."""
        values = {name: SETTING_SPECS[name].check_value(value) for name, value in values.items()}
        stale = [name for name, causes in POINT_SETTINGS.items() if causes & values.keys()]
        reset: dict[str, Any] = dict.fromkeys(stale, ())
        if "data" in values:
            scenario = SCENARIOS.get(values["data"])
            reset |= {"clusters": 0, **asdict(scenario.config if scenario else GeneratorConfig())}
        return replace(self, **reset | values)

    def copy_values(self, other: "Settings", names: Iterable[str]) -> Self:
        """Return a copy with the values that `other` has for these settings."""
        return replace(self, **{name: getattr(other, name) for name in names})

    def get_next_seed(self, increment: int = 1) -> int:
        return (self.seed + increment) % (MAX_SEED + 1)

    def reset_points(self) -> Self:
        return self.replace_values(**dict.fromkeys(POINT_SETTINGS, ()))

    def reset_weights(self) -> Self:
        """Return a cache key for everything that does not depend on the five weights."""
        return self.copy_values(DEFAULT_SETTINGS, Weights._fields)


DEFAULT_SETTINGS = Settings()
SETTING_SPECS = get_field_specs(Settings)
GENERATOR_SETTINGS = tuple(get_field_specs(GeneratorConfig))
SLIDER_SETTINGS = ("label_ratio", *Weights._fields)
# The settings that hold points, each with the settings that invalidate it.
POINT_SETTINGS = {
    "start_points": {"data", "classes", "clusters", "start"},
    "representative_points": {"data", "classes", "clusters", "representatives"},
    "source_offset": {"data", *GENERATOR_SETTINGS},
}
# The settings that describe one dataset, and mean nothing for another.
DATA_SETTINGS = (*GENERATOR_SETTINGS, "clusters", *POINT_SETTINGS)


def parse_settings(values: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """Return settings from external values, and an error for each one left at its default."""
    valid, errors = {}, []
    for name in (name for name in SETTING_SPECS if name in values):
        try:
            valid[name] = SETTING_SPECS[name].check_value(values[name])
        except InvalidInputError as error:
            errors.append(str(error))
    return Settings().replace_values(**valid), errors
