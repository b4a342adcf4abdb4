"""The built-in lessons. Their text holds no results: those are computed from the live run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from itss.datasets.dataset import Dataset
from itss.experiments.auto_selection import select_settings
from itss.experiments.cache import cache_on_dataset
from itss.experiments.run import Run
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import Settings
from itss.lessons import lesson_metrics as metrics
from itss.lessons.lesson_metrics import LessonMetric
from itss.model_selection.auto.estimator import TRANSFER_STRENGTHS

Preset = Callable[[Settings], Settings]


class Choice(NamedTuple):
    text: str
    is_correct: bool = False


@dataclass(frozen=True)
class Lesson:
    """The texts are Markdown. A lesson opens on its first preset."""

    title: str
    question: str
    background: str
    choices: tuple[Choice, ...]
    answer: str
    observation: str
    base_settings: Settings
    presets: dict[str, Preset]  # by label: the changes to `base_settings` that answer the question
    sliders: tuple[str, ...]
    metrics: tuple[LessonMetric, ...]
    has_source: bool = True
    visible_layers: tuple[str, ...] = ()

    @property
    def initial_settings(self) -> Settings:
        return self.apply_preset(next(iter(self.presets)), self.base_settings.seed)

    def apply_preset(self, label: str, seed: int) -> Settings:
        return self.presets[label](self.base_settings.replace_values(seed=seed))

    def list_metrics(self, run: Run) -> list[LessonMetric]:
        """Add the accuracy by name whenever the rings differ from the best-matching accuracy."""
        additional = [metrics.ACCURACY_BY_NAME] if run.has_wrong_names else []
        return list(dict.fromkeys([*self.metrics, *additional]))

    def run_fit(self, dataset: Dataset, settings: Settings) -> Run:
        return run_itss(dataset if self.has_source else _drop_source(dataset), settings)


@cache_on_dataset
def _drop_source(dataset: Dataset) -> Dataset:
    return replace(dataset, source=dataset.source[:0], source_labels=dataset.source_labels[:0])


def _set_values(**values: Any) -> Preset:
    return lambda settings: settings.replace_values(**values)


@lru_cache(maxsize=32)
def _apply_auto(settings: Settings) -> Settings:
    return select_settings(load_builtin_dataset(settings), settings).settings


_ZERO_GAMMAS = {"gamma1": 0, "gamma2": 0}
# The source has no effect with these, so the Playground reproduces a run that had no source.
_FCM_SETTINGS = {"label_ratio": 0, "beta": 0, **_ZERO_GAMMAS}
_START_AT_X_HAT = Settings(start="representatives")

LESSONS = (
    Lesson(
        title="Fuzzy",
        question="What does a fuzzy membership add to k-means?",
        background=(
            "k-means gives each row to one cluster. Fuzzy c-means (FCM) shares it out: a row has a "
            "**membership u** in every cluster, larger for a nearer centre, and they sum to 1. "
            "Each centre then moves to a mean of all the rows, weighted by u².\n\n"
            "Suppose that the classes overlap. Where is FCM most likely to be wrong?"
        ),
        choices=(
            Choice("The same everywhere"),
            Choice("Where u is split", is_correct=True),
            Choice("Where u is near 1"),
        ),
        answer=(
            "A split membership is a warning. FCM draws much the same boundaries as k-means, "
            "but it also says which rows to doubt."
        ),
        observation=(
            "Choose **Overlapping**. A row in the pale bands between the clusters is ringed as a "
            "mistake more often than the others. Point at a row to read its u."
        ),
        base_settings=Settings().replace_values(
            data="clump", outliers=0, target_rows=50, **_FCM_SETTINGS
        ),
        presets={"Far apart": _set_values(radius=4), "Overlapping": _set_values(radius=1.75)},
        sliders=("radius",),
        metrics=(
            metrics.UNCERTAIN_FRACTION,
            metrics.UNCERTAIN_ERROR_RATE,
            metrics.CONFIDENT_ERROR_RATE,
        ),
        visible_layers=("misclassified",),
        has_source=False,
    ),
    Lesson(
        title="Poor targets",
        question="Why does a small or lopsided target fail?",
        background=(
            "The **target** is the set that you want clustered. FCM sees no classes in it: it only "
            "puts the centres where they shorten the distances most. The true classes serve "
            "to score it afterwards.\n\n"
            "Give one class twelve times the rows of the others. What does FCM do?"
        ),
        choices=(
            Choice("Better, as it has more rows"),
            Choice("The same: no class has moved"),
            Choice("It splits the large class", is_correct=True),
        ),
        answer=(
            "A second centre in the crowd saves more distance than a centre on a small class. "
            "A tiny target fails differently: each centre rests on a few rows, and lands wherever "
            "they happen to lie."
        ),
        observation=(
            "**Lopsided** ruins the accuracy. **Tiny** shows in the centre error: press New sample "
            "a few times. Both need knowledge from outside the target."
        ),
        base_settings=Settings().replace_values(data="lopsided", **_FCM_SETTINGS),
        presets={
            "Balanced": _set_values(imbalance=1, target_rows=20),
            "Lopsided": _set_values(imbalance=12, target_rows=20),
            "Tiny": _set_values(imbalance=1, target_rows=3),
        },
        sliders=("imbalance", "target_rows"),
        metrics=(metrics.ACCURACY, metrics.CENTER_ERROR),
        visible_layers=("misclassified",),
        has_source=False,
    ),
    Lesson(
        title="Typicality β",
        question="How do you make a centre ignore outliers?",
        background=(
            "Memberships sum to 1 even for an outlier, so it drags the centres. A **typicality t** "
            "is shared the other way round: each cluster has a total of 1 to give to the rows, and "
            "a far row gets almost none. A row's weight becomes ${αu^2+βt^2}$.\n\n"
            "The centres start on the true classes, with α = 1. Which β holds them there?"
        ),
        choices=(
            Choice("About 1, to match α"),
            Choice("About 10"),
            Choice("About 1,000", is_correct=True),
        ),
        answer=(
            "All the rows share one unit of t, so t² is tiny beside u², and β must be huge to "
            "count. Then a centre heeds only the rows closest to it."
        ),
        observation=(
            "**β = 1** looks like β = 0, and **β = 1,000** holds the centres. It holds them after "
            "a **bad start** too, in the wrong place. Switch the matrix from U to T."
        ),
        base_settings=Settings().replace_values(
            data="noisy",
            outliers=50,
            outlier_reach=12,
            start_points=((2.5, 0), (-1.25, 2.17), (-1.25, -2.17)),
            **_FCM_SETTINGS,
        ),
        presets={
            "β = 0": _set_values(beta=0),
            "β = 1": _set_values(beta=1),
            "β = 1,000": _set_values(beta=1000),
            "β = 1,000, bad start": _set_values(
                beta=1000, start_points=((2.5, 0), (9, 9), (-9, -9))
            ),
        },
        sliders=("beta",),
        metrics=(metrics.CENTER_ERROR, metrics.OUTLIER_U, metrics.OUTLIER_T),
        has_source=False,
    ),
    Lesson(
        title="Labels and α",
        question="What do a few labels buy?",
        background=(
            "The lopsided target again, now with a **source**: an older set of the same classes. "
            "Its labelled rows (the squares) join the fit, and each is tied to its own class. "
            "**α** weighs the ordinary, distance-based memberships against that tie.\n\n"
            "Labels will repair this target. What does a larger α then do?"
        ),
        choices=(
            Choice("It trusts the labels less", is_correct=True),
            Choice("It trusts the labels more"),
            Choice("It makes every cluster fuzzier"),
        ),
        answer=(
            "A labelled row keeps at least ${1/(1+α)}$ in its own class, and distance shares out "
            "the rest. With a huge α it is just one more unlabelled row."
        ),
        observation=(
            "The first labels buy the most: they anchor the small classes and name the clusters. "
            "At **α = 100**, the weakest label lets go and the centres slip."
        ),
        base_settings=_START_AT_X_HAT.replace_values(data="lopsided", **_ZERO_GAMMAS),
        presets={
            "No labels": _set_values(label_ratio=0),
            "20%": _set_values(label_ratio=0.2),
            "100%": _set_values(label_ratio=1),
            "20%, α = 100": _set_values(label_ratio=0.2, alpha=100),
        },
        sliders=("label_ratio", "alpha"),
        metrics=(
            metrics.ACCURACY,
            metrics.CENTER_ERROR,
            metrics.LABEL_COUNT,
            metrics.MIN_LABEL_MEMBERSHIP,
        ),
    ),
    Lesson(
        title="Source weight ω",
        question="How much should the source count?",
        background=(
            "One labelled source row counts as **ω** target rows. Here half of the target is "
            "outliers. The source is clean, but it lies a little too high, as older data often "
            "differs from new.\n\n"
            "Which ω usually clusters the target best?"
        ),
        choices=(
            Choice("Tiny: trust the target"),
            Choice("In between", is_correct=True),
            Choice("Huge: trust the clean source"),
        ),
        answer=(
            "With a tiny ω, the outliers carry the centres off. With a huge one, the centres sit "
            "on the source and take on its shift. In between, each set checks the other's error."
        ),
        observation=(
            "Go through the three, and watch the centres travel from the outliers to the squares. "
            "The best ω depends on the data: on some samples, ω = 1 is not the best of the three."
        ),
        base_settings=_START_AT_X_HAT.replace_values(data="noisy", label_ratio=0.1, **_ZERO_GAMMAS),
        presets={
            "ω = 0.01": _set_values(omega=0.01),
            "ω = 1": _set_values(omega=1),
            "ω = 100": _set_values(omega=100),
        },
        sliders=("omega",),
        metrics=(metrics.ACCURACY, metrics.CENTER_ERROR),
    ),
    Lesson(
        title="Pulls γ1, γ2",
        question="Do γ1 and γ2 do different things?",
        background=(
            "Each source class has a **representative point x̂** (a diamond), found from the whole "
            "source. **γ1** adds a row's distance from x̂ to its distance from the cluster. **γ2** "
            "pulls the centre v itself towards x̂.\n\n"
            "Compare γ1 = 3 alone with γ2 = 3 alone. What differs?"
        ),
        choices=(
            Choice("The centres and the clusters"),
            Choice("Only the centres", is_correct=True),
            Choice("Nothing at all"),
        ),
        answer=(
            "They are two knobs with one effect. Rows are judged from the pulled centre c (the "
            "triangle). In a run that starts at x̂, c depends only on ${K=(1+γ_1)(1+γ_2)}$."
        ),
        observation=(
            "**A little** pull wins a centre back from the far clump. The last three pull too "
            "hard, all with K = 4: the circles jump, but no triangle or boundary moves."
        ),
        base_settings=_START_AT_X_HAT,
        presets={
            "No pull": _set_values(**_ZERO_GAMMAS),
            "A little": _set_values(gamma1=0.3, gamma2=0.3),
            "γ1 = 3": _set_values(gamma1=3, gamma2=0),
            "γ2 = 3": _set_values(gamma1=0, gamma2=3),
            "Both 1": _set_values(gamma1=1, gamma2=1),
        },
        sliders=("gamma1", "gamma2"),
        metrics=(metrics.GAMMA_PRODUCT, metrics.ACCURACY, metrics.CENTER_ERROR),
    ),
    Lesson(
        title="When it hurts",
        question="Can transfer make things worse?",
        background=(
            "This target is fine by itself. Turn the source until its classes lie between the "
            "target's, and the result falls far below plain FCM. That is **negative transfer**, "
            "and the method does not notice it.\n\n"
            "You lower ω to almost nothing. Does that cure it?"
        ),
        choices=(
            Choice("Yes: ω switches the source off"),
            Choice("No: the source still acts", is_correct=True),
        ),
        answer=(
            "The source has two ways in: its labelled rows, through ω, and x̂, through γ1 and γ2. "
            "You must close both. As a rule, transfer hurts when the source lies farther from the "
            "target's classes than FCM's own centres would."
        ),
        observation=(
            "**55°** and **Low ω** both lose to FCM, and only **Low ω, no γ** recovers the "
            "accuracy. At **120°** the classes line up again, so the accuracy looks fine. But each "
            "cluster has its neighbour's name, and the rings go by name."
        ),
        base_settings=_START_AT_X_HAT.replace_values(data="rotated", gamma1=0, gamma2=3),
        presets={
            "0°": _set_values(turn=0),
            "55°": _set_values(turn=55),
            "Low ω": _set_values(turn=55, omega=0.01),
            "Low ω, no γ": _set_values(turn=55, omega=0.01, **_ZERO_GAMMAS),
            "120°": _set_values(turn=120),
        },
        sliders=("turn", "omega", "gamma2"),
        metrics=(metrics.ACCURACY, metrics.FCM_ACCURACY, metrics.ACCURACY_BY_NAME),
        visible_layers=("misclassified",),
    ),
    Lesson(
        title="Choosing",
        question="How do you choose the weights without labels?",
        background=(
            "So far you have chosen by accuracy, which takes the target's true classes. With real "
            "data you have none. You do have the **objective J**: the weighted sum of squared "
            "distances that each iteration lowers.\n\n"
            "You keep the weights that end with the lowest J. What do you get?"
        ),
        choices=(
            Choice("The most accurate run"),
            Choice("The most transfer"),
            Choice("The least transfer", is_correct=True),
        ),
        answer=(
            "More transfer adds cost to J, so J cannot compare weights. **Auto**, our extension "
            "and not the paper's, models the target as classes plus outliers, and keeps the run "
            "that agrees best with that model."
        ),
        observation=(
            "J climbs from **None** to **Full**, whatever the accuracy does. **Auto** sees no "
            "target label, and may move the source onto the target (the arrows). It expects "
            "round classes, and can be wrong."
        ),
        base_settings=_START_AT_X_HAT.replace_values(data="noisy"),
        presets={
            **{
                name.capitalize(): _set_values(**TRANSFER_STRENGTHS[name])
                for name in ("none", "medium", "full")
            },
            "Auto": _apply_auto,
        },
        sliders=("omega", "gamma1", "gamma2"),
        metrics=(metrics.OBJECTIVE, metrics.ACCURACY, metrics.CENTER_ERROR),
    ),
)
