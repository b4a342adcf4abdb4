"""All the state of one browser session. `st.session_state` holds only this and widget values."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, NamedTuple

import streamlit as st

from itss.datasets.dataset import Dataset
from itss.datasets.drawing import Drawing
from itss.datasets.presets import SCENARIOS
from itss.datasets.samples import SAMPLES
from itss.datasets.tabular.upload import Upload
from itss.experiments.auto_selection import AUTO_SETTINGS
from itss.experiments.runner import load_builtin_dataset
from itss.experiments.settings import (
    DATA_SETTINGS,
    DEFAULT_SETTINGS,
    GENERATOR_SETTINGS,
    USER_DATA_CHOICES,
    Settings,
)
from itss.ui.storage.blobs import BlobStore
from itss.ui.streamlit_compat import list_browser_widget_keys
from itss.ui.user_data import UserData

PRESENTING_KEY, INSPECTOR_KEY = "presenting", "equations"  # widget keys


class Brush(NamedTuple):
    tool: str = "Paint"
    domain: str = "Target"
    label: int = 0
    size: str = "Medium"


class InspectorSelection(NamedTuple):
    row: int = 0  # a 1-based row number; 0 selects the first target row
    cluster: int = 0
    iteration: int = 0


class AutoChoice(NamedTuple):
    fingerprint: str  # of the dataset
    previous: Settings
    chosen: Settings


@dataclass
class Session:
    settings: Settings = field(default_factory=Settings)
    last_settings: dict[str, Settings] = field(default_factory=dict)  # by data, the latest last
    user_data: UserData = field(default_factory=UserData)
    builtin_datasets: dict[str, tuple[object, Dataset]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)  # shown until a setting changes
    written_query: dict[str, str] | None = None
    has_navigation: bool = False
    token: str = field(default_factory=token_hex)  # identifies this session's snapshots
    offer_id: str | None = None  # of the browser's last offer
    blob_store: BlobStore = field(default_factory=BlobStore)
    resumed_widget_keys: set[str] = field(default_factory=set)  # shown before this session began
    resumed_changes: list[Callable[[], None]] = field(default_factory=list)
    view_choices: dict[str, str] = field(default_factory=dict)  # tabs and pickers, by widget key
    ack_counts: Counter[str] = field(default_factory=Counter)  # by player key
    uploaded_file_counts: Counter[str] = field(default_factory=Counter)  # by upload slot
    brush: Brush = field(default_factory=Brush)
    drawing_error: str = ""
    inspector_selection: InspectorSelection = field(default_factory=InspectorSelection)
    auto_choice: AutoChoice | None = None  # the last one
    is_auto_pending: bool = False  # whether the upload's next run starts with Auto's choice
    lesson_number: str = "1"
    lesson_settings: dict[str, Settings] = field(default_factory=dict)  # by lesson number
    lesson_answers: dict[str, str] = field(default_factory=dict)

    @property
    def dataset(self) -> Dataset:
        """The dataset that the settings name."""
        choice = self.settings.data
        dataset = self.user_data.get_dataset(choice) if choice in USER_DATA_CHOICES else None
        return dataset or self.get_builtin_dataset(self.settings)

    @property
    def is_auto_applied(self) -> bool:
        """Whether the settings hold what Auto chose for this dataset."""
        choice, settings = self.auto_choice, self.settings
        if not choice or not _has_same_auto_settings(settings, choice.chosen):
            return False
        is_same_count = settings.clusters == choice.chosen.clusters
        return is_same_count and choice.fingerprint == self.dataset.fingerprint

    @property
    def manual_settings(self) -> Settings:
        """The settings without Auto's choice, which suits only the dataset that it was made for."""
        if self.auto_choice and self.is_auto_applied:
            return self.settings.copy_values(self.auto_choice.previous, AUTO_SETTINGS)
        return self.settings

    @property
    def is_presenting(self) -> bool:
        """The toggle's own value, so that the mode ends on a page that has no toggle."""
        return bool(st.session_state.get(PRESENTING_KEY))

    @property
    def is_inspector_open(self) -> bool:
        return bool(st.session_state.get(INSPECTOR_KEY)) and not self.is_presenting

    def open_inspector(self) -> None:
        st.session_state[INSPECTOR_KEY] = True

    def get_builtin_dataset(self, settings: Settings, owner: str = "main") -> Dataset:
        """Return a scenario or a sample. Each owner keeps its last one, with its cache."""
        if self.builtin_datasets.get(owner, [None])[0] != settings.dataset_key:
            self.builtin_datasets[owner] = settings.dataset_key, load_builtin_dataset(settings)
        return self.builtin_datasets[owner][1]

    def get_latest_choice(self, choices: Collection[str]) -> str:
        """Return the one of these data choices that was used last, or else the first."""
        history = [*self.last_settings, self.settings.data]
        return next((name for name in reversed(history) if name in choices), next(iter(choices)))

    def get_data_settings(self, choice: str) -> Settings:
        """Return the settings that selecting `choice` gives: its scene and points as last used."""
        if choice == self.settings.data:
            return self.settings
        settings, last = self.manual_settings.replace_values(data=choice), self.last_settings
        return settings.copy_values(last[choice], DATA_SETTINGS) if choice in last else settings

    def set_settings(self, settings: Settings) -> None:
        if settings.data != self.settings.data:
            self._suspend_auto()
            self.last_settings.pop(self.settings.data, None)
            self.last_settings[self.settings.data] = self.settings
        elif (
            settings.data == "upload"
            and settings.copy_values(self.settings, AUTO_SETTINGS) != settings
        ):
            self.is_auto_pending = False
        self.settings, self.notices = settings, []

    def update_settings(self, **values: Any) -> None:
        if "clusters" in values and self.settings.data == "upload":
            self._suspend_auto()
        self.set_settings(self.settings.replace_values(**values))

    def select_data(self, choice: str) -> None:
        self.set_settings(self.get_data_settings(choice))

    def restore_preset(self) -> None:
        self.update_settings(data=self.settings.data)

    def reset_settings(self) -> None:
        """Restore the defaults, except the settings that define the data."""
        names = ["data", *GENERATOR_SETTINGS]
        names += ["seed"] if self.settings.is_changed_scenario else []
        names += [] if self.dataset.class_names else ["clusters"]
        self.set_settings(DEFAULT_SETTINGS.copy_values(self.settings, names))
        self.auto_choice = None
        self.is_auto_pending |= self.settings.data == "upload"

    def undo_auto(self) -> None:
        self.set_settings(self.settings.copy_values(DEFAULT_SETTINGS, AUTO_SETTINGS))
        self.auto_choice = None

    def open_experiment(self, dataset: Dataset, settings: Settings) -> None:
        self._suspend_auto()
        self.set_settings(self.user_data.store_experiment(dataset, settings))
        self.is_auto_pending &= self.settings.data != "upload"

    def set_drawing(self, drawing: Drawing) -> None:
        self.user_data.set_drawing(drawing)
        self._select_changed_data("drawn", keep_n_clusters=True)

    def submit_upload(self, upload: Upload) -> None:
        """Replace the upload if the new one gives a dataset, or if its last file was removed."""
        user_data = self.user_data
        if not (upload.files or upload.dataset) and user_data.has_only_new_pending_files:
            user_data.set_upload(user_data.upload)  # the earlier upload is still in use
        elif upload.dataset or not upload.files:
            has_same_files = upload.files is user_data.upload.files
            self._suspend_auto()
            user_data.set_upload(upload)
            self._select_changed_data("upload", keep_n_clusters=has_same_files)
            self.is_auto_pending |= not has_same_files
        else:
            user_data.pending_upload, user_data.upload_errors = upload, {}

    def _select_changed_data(self, choice: str, keep_n_clusters: bool) -> None:
        """Use the upload or the drawing. If it is in use but now empty, use the previous data."""
        if self.user_data.get_dataset(choice):
            self.select_data(choice)
            clusters = self.settings.clusters if keep_n_clusters else 0
            self.settings = self.settings.replace_values(data=choice, clusters=clusters)
        elif self.settings.data == choice:
            self.select_data(self.get_latest_choice(SCENARIOS | SAMPLES))

    def _suspend_auto(self) -> None:
        """Remove Auto's choice before the data changes. For an upload, Auto then chooses again."""
        self.is_auto_pending |= self.settings.data == "upload" and self.is_auto_applied
        self.settings, self.auto_choice = self.manual_settings, None


def _has_same_auto_settings(first: Settings, second: Settings) -> bool:
    return first.copy_values(second, AUTO_SETTINGS) == first


def get_session() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session(resumed_widget_keys=list_browser_widget_keys())
    return st.session_state.session
