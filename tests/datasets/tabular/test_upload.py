import io
import json
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest

from itss.datasets.dataset import NOISE
from itss.datasets.tabular.column_roles import ColumnRoles
from itss.datasets.tabular.upload import ParsedFile, Upload
from itss.experiments.runner import run_itss
from itss.experiments.settings import Settings
from itss.io import read_file
from tests.fixtures.datasets import add_file, choose_roles, create_upload
from tests.fixtures.file_formats import make_example_table, save_in_all_formats

TABLE = make_example_table()


def test_upload_gives_same_centers_in_every_file_format(tmp_path):
    centers = []
    for name, path in save_in_all_formats(TABLE, tmp_path).items():
        content = path.read_bytes()
        dataset = Upload().add_file("target", ParsedFile(content, read_file(content, name))).dataset
        centers.append(
            dataset.convert_to_user_units(run_itss(dataset, Settings(data="upload")).result.centers)
        )
    np.testing.assert_allclose(centers, [centers[0]] * len(centers), rtol=1e-12)
    np.testing.assert_allclose(centers[0], TABLE.groupby("label").mean(), atol=0.5)


def make_tree_table():
    """Return a table whose inferred roles are the axes x and y, and the label `site`."""
    return TABLE[["x", "y"]].assign(
        z=TABLE.x * TABLE.y,
        w=TABLE.x / TABLE.y,
        season=["dry"] * 18 + ["wet"] * 12,
        tree=["Oak", "oak", "Elm", "Ash", "Fir", "Yew"] * 5,
        site=["North", "South"] * 15,
    )


TREES = make_tree_table()
CHOICES = {
    "axes": ("z", "x"),
    "label": "tree",
    "distinct_keys": ("oak",),
    "no_label_values": ("Ash",),
    "noise_values": ("Fir",),
    "split": False,
    "domain": "season",
    "source_values": ("wet",),
    "standardize": False,
    "target_fraction": 0.5,
    "split_seed": 4,
}


def get_roles(upload, names):
    return {name: getattr(upload.roles, name) for name in names}


def restore_upload(upload):
    restored = Upload()
    for slot, file in upload.files.items():
        restored = restored.add_file(slot, file)
    return restored.apply_roles(ColumnRoles(**json.loads(json.dumps(asdict(upload.roles)))))


DETOURS = {
    "source": lambda upload: add_file(upload, "source", TREES).remove_file("source"),
    "source_without_axis": lambda upload: add_file(upload, "source", TREES[["x", "y"]]).remove_file(
        "source"
    ),
    "unrelated_source": lambda upload: add_file(upload, "source", b"a,b\n1.5,2\n").remove_file(
        "source"
    ),
    "removed_target": lambda upload: add_file(upload.remove_file("target"), "target", TREES),
    "other_target": lambda upload: add_file(add_file(upload, "target", TABLE), "target", TREES),
    "label_file": lambda upload: add_file(upload, "target_labels", TABLE[["label"]]).remove_file(
        "target_labels"
    ),
    "pca": lambda upload: choose_roles(choose_roles(upload, pca=True), pca=False),
    "axis_as_label": lambda upload: choose_roles(choose_roles(upload, label="z"), label="tree"),
    "label_as_domain": lambda upload: choose_roles(
        choose_roles(upload, domain="tree"), domain="season"
    ),
    "no_label": lambda upload: choose_roles(choose_roles(upload, label=None), label="tree"),
    "restored_in_error_state": lambda upload: restore_upload(
        add_file(upload, "source", b"a,b\n1.5,2\n")
    ).remove_file("source"),
    "restored_with_source": lambda upload: restore_upload(
        add_file(upload, "source", TREES)
    ).remove_file("source"),
}


@pytest.mark.parametrize("name", DETOURS)
def test_choices_apply_again_after_temporary_change(name):
    upload = choose_roles(create_upload(TREES), **CHOICES)
    changed = DETOURS[name](upload)
    assert get_roles(changed, CHOICES) == CHOICES
    assert changed.dataset.fingerprint == upload.dataset.fingerprint


def test_choices_survive_added_source():
    upload = add_file(choose_roles(create_upload(TREES), **CHOICES), "source", TREES)
    names = CHOICES.keys() - {"domain", "source_values"}
    assert get_roles(upload, names) == {name: CHOICES[name] for name in names}
    assert upload.dataset.class_names == ("Elm", "Oak", "oak", "Yew")


def test_applied_roles_count_as_choices():
    upload = create_upload(TREES)
    upload = upload.apply_roles(replace(upload.roles, label="tree", axes=("w", "y")))
    roles = add_file(upload, "source", TREES).roles
    assert (roles.label, roles.axes) == ("tree", ("w", "y"))


def test_pca_columns_and_axes_are_chosen_separately():
    upload = choose_roles(create_upload(TREES), axes=("w", "x"), pca=True)
    assert upload.roles.axes == ("x", "y", "z", "w")
    upload = choose_roles(upload, axes=("y", "z", "w"), pca=False)
    assert upload.roles.axes == ("w", "x")
    assert choose_roles(upload, pca=True).roles.axes == ("y", "z", "w")


def test_choices_do_not_affect_unrelated_table():
    upload = choose_roles(create_upload(TREES), axes=("w", "z"), pca=True, label=None)
    roles = add_file(upload, "target", TABLE[["x", "y"]].assign(kind=["a", "b"] * 15)).roles
    assert (roles.axes, roles.pca, roles.label) == (("x", "y"), False, "kind")


def test_each_sheet_keeps_its_choices():
    content = io.BytesIO()
    with pd.ExcelWriter(content) as workbook:
        TREES.to_excel(workbook, sheet_name="a", index=False)
        TREES.rename(columns=str.upper).to_excel(workbook, sheet_name="b", index=False)
        TREES.add_suffix("2").to_excel(workbook, sheet_name="c", index=False)

    def select_sheet(upload, sheet):
        return add_file(upload, "target", content.getvalue(), "trees.xlsx", sheet=sheet)

    upload = select_sheet(choose_roles(select_sheet(Upload(), "a"), **CHOICES), "b")
    assert (upload.roles.label, upload.roles.noise_values) == ("TREE", ("Fir",))
    upload = choose_roles(select_sheet(upload, "c"), label="season2", axes=("w2", "y2"))
    assert get_roles(select_sheet(upload, "a"), CHOICES) == CHOICES


def test_choices_follow_names_and_values_to_another_encoding():
    table = TREES.rename(columns={"tree": "espèce", "z": "größe"}).replace("Fir", "Mélèze")
    content = table.to_csv(index=False).encode()
    upload = add_file(Upload(), "target", content, encoding="cp1252")
    names = list(upload.merged.table)
    upload = choose_roles(upload, axes=(names[2], "x"), label=names[5], noise_values=("MÃ©lÃ¨ze",))
    roles = add_file(upload, "target", content, encoding="utf-8").roles
    assert (roles.axes, roles.label, roles.noise_values) == (("größe", "x"), "espèce", ("Mélèze",))


def test_added_label_file_replaces_chosen_label_of_its_set_only():
    upload = choose_roles(create_upload(TREES), label="tree")
    assert add_file(upload, "target_labels", TABLE[["label"]]).roles.label == "label"
    upload = add_file(
        add_file(upload, "source", TREES[["x", "y"]]), "source_labels", TREES[["tree"]]
    )
    assert (upload.roles.label, upload.roles.paired_label) == ("tree", "label")


@pytest.mark.parametrize(("name", "noise_count"), [("points.labels1", 10), ("labels.txt", 0)])
def test_benchmark_label_file_marks_noise_with_zero(name, noise_count):
    upload = add_file(create_upload(TABLE[["x", "y"]]), "target_labels", b"0\n1\n2\n" * 10, name)
    assert (upload.dataset.labels == NOISE).sum() == noise_count


def test_random_choices_are_applied_and_never_give_a_column_two_roles():
    rng, upload = np.random.default_rng(0), create_upload(TREES)
    for _ in range(60):
        name = str(rng.choice(["label", "domain", "axes", "pca"]))
        values = {
            "axes": tuple(rng.permutation(list("xyzw"))[:2].tolist()),
            "pca": not upload.roles.pca,
        }
        value = values.get(name, [None, *TREES][rng.integers(8)])
        upload = choose_roles(upload, **{name: value})
        assert getattr(upload.roles, name) == value
        columns = list(filter(None, [*upload.roles.axes, upload.roles.label, upload.roles.domain]))
        assert len(columns) == len(set(columns))
