import pytest

from itss.experiments.runner import load_builtin_dataset
from tests.fixtures.datasets import (
    CUSTOM_GENERATED_SETTINGS,
    CUSTOM_POINTS,
    CUSTOM_UPLOAD_SETTINGS,
    build_uploaded_dataset,
    make_upload_table,
)


@pytest.fixture(params=["generated", "custom_points", "sample", "upload", "target_only"])
def experiment(request):
    """A dataset and its settings."""
    if request.param == "upload":
        return build_uploaded_dataset(), CUSTOM_UPLOAD_SETTINGS
    if request.param == "target_only":
        return build_uploaded_dataset(make_upload_table().iloc[:, :2]), CUSTOM_UPLOAD_SETTINGS
    overrides = {"generated": {}, "custom_points": CUSTOM_POINTS, "sample": {"data": "wine"}}
    settings = CUSTOM_GENERATED_SETTINGS.replace_values(**overrides[request.param])
    return load_builtin_dataset(settings), settings
