"""The one owner of a user's own data: an upload and a drawing."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from itss.datasets.dataset import MAX_PLOTTED_POINTS, Dataset
from itss.datasets.drawing import Drawing
from itss.datasets.tabular.upload import Upload
from itss.experiments.settings import Settings


class UploadError(NamedTuple):
    message: str
    file_name: str
    content: bytes | None  # kept if another encoding may help


@dataclass
class UserData:
    upload: Upload = field(default_factory=Upload)  # empty, or the last one that gave a dataset
    pending_upload: Upload | None = None  # later files that give no dataset yet
    replaced_upload: Upload | None = None  # the files that an experiment file replaced
    upload_errors: dict[str, UploadError] = field(default_factory=dict)  # by upload slot
    drawing: Drawing = field(default_factory=Drawing)

    @property
    def latest_upload(self) -> Upload:
        return self.pending_upload or self.upload

    @property
    def has_only_new_pending_files(self) -> bool:
        """Whether files are pending, and none of them is part of the upload in use."""
        files = self.pending_upload.files if self.pending_upload else {}
        return bool(files) and all(
            self.upload.files.get(k) is not file for k, file in files.items()
        )

    def get_dataset(self, choice: str) -> Dataset | None:
        """Return the dataset of the setting data="upload" or data="drawn", if there is one."""
        dataset = self.upload.dataset if choice == "upload" else self.drawing.dataset
        return dataset if dataset and len(dataset.target) else None

    def set_upload(self, upload: Upload) -> None:
        _clear_replaced_cache(self.upload.dataset, upload.dataset)
        if upload.files or self.upload.files:
            self.replaced_upload = self.upload if upload.dataset and not upload.files else None
        self.upload, self.pending_upload, self.upload_errors = upload, None, {}

    def set_drawing(self, drawing: Drawing) -> None:
        _clear_replaced_cache(self.drawing.dataset, drawing.dataset)
        self.drawing = drawing

    def store_experiment(self, dataset: Dataset, settings: Settings) -> Settings:
        """Keep an experiment file's own data, and return the settings that select it."""
        if settings.data == "drawn":
            is_small = len(dataset.points) <= MAX_PLOTTED_POINTS
            drawing = Drawing.from_dataset(dataset) if is_small else Drawing()
            if drawing.dataset.fingerprint == dataset.fingerprint:
                self.set_drawing(self.drawing.push_edit(drawing))
            else:  # as a drawing, it would give another run
                settings = replace(settings, data="upload")
        if settings.data == "upload":
            self.set_upload(Upload(dataset=dataset))
        return settings


def _clear_replaced_cache(old: Dataset | None, new: Dataset | None) -> None:
    # Cached runs refer to their dataset, and only a full garbage collection would free that cycle.
    if old and old is not new:
        old.cache.clear()
