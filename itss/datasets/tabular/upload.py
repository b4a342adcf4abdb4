"""A user's files and column roles, with the dataset that they give. Each step runs only once."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from itss.datasets.dataset import Dataset
from itss.datasets.tabular.builder import build_dataset
from itss.datasets.tabular.column_roles import (
    ColumnRoles,
    infer_roles,
    record_choices,
    update_roles,
)
from itss.datasets.tabular.merge import MergedTable, merge_tables
from itss.datasets.tabular.role_choices import decode_choices, encode_choices, translate_choices
from itss.exceptions import InvalidInputError
from itss.io import TableFile


class ParsedFile(NamedTuple):
    content: bytes  # kept for a change of sheet or encoding
    parsed: TableFile


@dataclass(frozen=True, eq=False)
class Upload:
    """Files that give no dataset are kept, because another file or role may complete them.

    The user's choices in `roles.choices` are kept through every change of the files.
    An upload that comes from an experiment file has a dataset and no files.
    """

    files: dict[str, ParsedFile] = field(default_factory=dict)  # by parameter of `merge_tables`
    merged: MergedTable | None = None
    roles: ColumnRoles = field(default_factory=ColumnRoles)
    dataset: Dataset | None = None
    error_message: str = ""  # why there is no dataset

    def add_file(self, slot: str, file: ParsedFile) -> "Upload":
        choices, old = decode_choices(self.roles.choices), self.files.get(slot)
        if old and _is_decoded_again(old, file):
            # The old names stay valid for another file that has them.
            choices = translate_choices(choices, old.parsed, file.parsed) + choices
        return self._replace_files(self.files | {slot: file}, encode_choices(choices))

    def remove_file(self, slot: str) -> "Upload":
        removed = (slot, f"{slot}_labels")
        files = {name: file for name, file in self.files.items() if name not in removed}
        return self._replace_files(files, self.roles.choices)

    def apply_roles(self, roles: ColumnRoles) -> "Upload":
        """Use exactly `roles`. Those that differ from the inferred ones count as choices."""
        if self.merged is None:
            return replace(self, roles=roles)
        return self._build_dataset(record_choices(self.merged, roles))

    def _build_dataset(self, roles: ColumnRoles) -> "Upload":
        assert self.merged is not None
        slots = [slot for slot in ("target", "source") if slot in self.files]
        name = " and ".join(self.files[slot].parsed.name for slot in slots)
        try:
            return Upload(self.files, self.merged, roles, build_dataset(self.merged, roles, name))
        except InvalidInputError as error:
            return Upload(self.files, self.merged, roles, error_message=str(error))

    def _replace_files(self, files: dict[str, ParsedFile], choices: tuple[str, ...]) -> "Upload":
        roles = ColumnRoles(choices=choices)
        if "target" not in files:
            return Upload(files, roles=roles)
        try:
            merged = merge_tables(**{slot: file.parsed for slot, file in files.items()})
        except InvalidInputError as error:
            return Upload(files, roles=roles, error_message=str(error))
        roles = infer_roles(merged, choices)
        # Adding a file of labels is itself a choice of the label column.
        has_new_labels = any(slot.endswith("_labels") for slot in files.keys() - self.files.keys())
        if has_new_labels and merged.label_column not in (roles.label, roles.paired_label):
            roles = update_roles(merged, roles, label=merged.label_column)
        return Upload(files, merged)._build_dataset(roles)


def _is_decoded_again(old: ParsedFile, new: ParsedFile) -> bool:
    return (
        old.parsed.encoding != new.parsed.encoding
        and old.parsed.cells.shape == new.parsed.cells.shape
        and old.content == new.content
    )
