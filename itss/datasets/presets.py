"""The scenarios: named presets of the generator."""

from dataclasses import dataclass, replace

from itss.datasets.synthetic import GeneratorConfig


@dataclass(frozen=True)
class Scenario:
    title: str
    description: str  # of the data only: the result depends on the settings and the seed
    config: GeneratorConfig


_BASE = GeneratorConfig(radius=2.0, target_rows=20, source_rows=100, outliers=0, shift=0.0)

SCENARIOS = {
    "opening": Scenario(
        "The opening scene",
        "The dots are the target: three classes, and a far clump that is not scored. An older "
        "source (squares and crosses) is shifted away from the clump, the most favourable "
        "direction. FCM is plain fuzzy c-means.",
        GeneratorConfig(),
    ),
    "noisy": Scenario(
        "Noisy and shifted",
        "Half of the target is scattered outliers, which are not scored. The source has no "
        "outliers, but it is shifted upwards.",
        replace(
            _BASE,
            radius=2.5,
            outliers=60,
            outlier_kind="scattered",
            outlier_reach=14.0,
            shift=2.0,
            direction=90.0,
        ),
    ),
    "scarce": Scenario(
        "Scarce target",
        "The target has three rows a class, so one row is worth 11 points of accuracy. The source "
        "has 100 rows a class, and is not shifted.",
        replace(_BASE, radius=1.5, target_rows=3),
    ),
    "clump": Scenario(
        "Far clump",
        "Twelve outliers sit together, far from the target's three classes, and are not scored. "
        "The source has the same classes, with no shift and no outliers.",
        replace(_BASE, outliers=12),
    ),
    "lopsided": Scenario(
        "Lopsided target",
        "One target class has twelve times the rows of each other class. The source has the same "
        "classes in equal numbers, with no shift.",
        replace(_BASE, target_rows=10, imbalance=12),
    ),
    "shifted": Scenario(
        "Shifted source",
        "The target has three equal classes and no outliers. The source has the same classes, "
        "shifted to the left by three standard deviations.",
        replace(_BASE, shift=3.0),
    ),
    "rotated": Scenario(
        "Rotated source",
        "The target has three equal classes and no outliers. The source is turned by 55°, so its "
        "classes lie between the target's.",
        replace(_BASE, turn=55.0),
    ),
}
