import pytest

from tests.fixtures.file_formats import make_example_table, save_in_all_formats


@pytest.fixture(scope="package")
def paths_by_name(tmp_path_factory):
    return save_in_all_formats(make_example_table(), tmp_path_factory.mktemp("formats"))
