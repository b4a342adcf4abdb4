import json
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

import pytest
from numpy.testing import assert_allclose

from itss.datasets.field_spec import define_field, get_field_specs
from itss.experiments import settings as settings_module
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import SETTING_SPECS, Settings
from itss.export import experiment_file, link_format, migrations
from itss.export.experiment_file import decode_experiment, encode_experiment
from itss.export.link_format import decode_query, encode_query
from itss.export.migrations import VERSION_1_SETTINGS
from itss.export.result_tables import build_row_table
from tests.export.helpers import decode_query_string
from tests.fixtures.datasets import CUSTOM_GENERATED_SETTINGS
from tests.fixtures.version_1 import VERSION_1_EXPERIMENT, VERSION_1_RESULTS


def test_version_1_file_and_links_reproduce_stored_centers():
    dataset, settings = decode_experiment(VERSION_1_EXPERIMENT)
    assert_allclose(
        run_itss(dataset, settings).result.centers,
        VERSION_1_RESULTS["experiment_centres"],
        atol=1e-9,
    )
    assert (
        build_row_table(run_itss(dataset, settings))["itss_unused_because"][5]
        == "@height is missing"
    )
    for link, centers in VERSION_1_RESULTS["links"].items():
        settings, notices = decode_query_string(link)
        assert not notices
        assert_allclose(
            run_itss(load_builtin_dataset(settings), settings).result.centers, centers, atol=1e-9
        )


def decode_version_1_settings():
    """Return the settings of the stored experiment file, then those of each stored link."""
    links = [decode_query_string(link) for link in VERSION_1_RESULTS["links"]]
    assert not any(notices for _, notices in links)
    return [decode_experiment(VERSION_1_EXPERIMENT)[1], *(settings for settings, _ in links)]


@pytest.fixture
def version_2(monkeypatch):
    """Append a migration that doubles omega, and update each import of FORMAT_VERSION."""

    def double_omega(stored):
        return stored | {"omega": 2 * float(stored["omega"])}

    monkeypatch.setattr(migrations, "MIGRATIONS", [double_omega])
    for module in (migrations, experiment_file, link_format):
        monkeypatch.setattr(module, "FORMAT_VERSION", 2)


def test_version_1_settings_equal_stored_keys():
    assert json.loads(VERSION_1_EXPERIMENT)["settings"].keys() == VERSION_1_SETTINGS
    for link in VERSION_1_RESULTS["links"]:
        assert dict(parse_qsl(link, keep_blank_values=True)).keys() == {"v", *VERSION_1_SETTINGS}


def test_version_1_file_and_links_use_default_of_new_setting(monkeypatch):
    @dataclass(frozen=True)
    class ExtendedSettings(Settings):
        new_setting: float = define_field(2.0, "New setting", "", limits=(1, 5))

    expected = [ExtendedSettings(**vars(settings)) for settings in decode_version_1_settings()]
    monkeypatch.setattr(settings_module, "Settings", ExtendedSettings)
    monkeypatch.setitem(
        SETTING_SPECS, "new_setting", get_field_specs(ExtendedSettings)["new_setting"]
    )
    assert decode_version_1_settings() == expected


def test_migration_applies_to_version_1_file_and_links(request):
    expected = [replace(each, omega=2 * each.omega) for each in decode_version_1_settings()]
    request.getfixturevalue("version_2")
    assert decode_version_1_settings() == expected


def test_migration_skips_current_version(version_2):
    settings = CUSTOM_GENERATED_SETTINGS
    content = encode_experiment(load_builtin_dataset(settings), settings)
    assert decode_experiment(content)[1] == settings
    assert decode_query(encode_query(settings)) == (settings, [])


def test_experiment_file_does_not_require_removed_setting(monkeypatch):
    monkeypatch.setattr(experiment_file, "VERSION_1_SETTINGS", VERSION_1_SETTINGS | {"removed"})
    content = encode_experiment(load_builtin_dataset(Settings()), Settings())
    assert decode_experiment(content)[1] == Settings()
