import pytest
from streamlit.testing.v1 import AppTest

from itss import ITSSFPCM
from itss.experiments import comparison
from itss.experiments.runner import build_estimator, load_builtin_dataset, run_itss, stack_dataset
from itss.experiments.settings import Settings
from tests.fixtures.datasets import (
    CUSTOM_PARAMS,
    CUSTOM_POINTS,
    CUSTOM_UPLOAD_SETTINGS,
    build_uploaded_dataset,
    make_upload_table,
)


def _run_page_script(name):
    # AppTest runs this function's source as a script, so it needs its own imports.
    import runpy

    from itss.paths import APP_DIRECTORY
    from itss.ui.session import get_session

    get_session().has_navigation = True  # AppTest does not support st.navigation
    runpy.run_path(str(APP_DIRECTORY / "pages" / f"{name}.py"))


@pytest.fixture
def open_app():
    """Open a page without a browser: `open_app("compare", alpha="3")`.

    Pass another page's `session` to navigate within that session.
    """

    def open_page(name="playground", session=None, **query):
        page = AppTest.from_function(_run_page_script, args=(name,), default_timeout=60)
        page.query_params.update(query)
        if session:
            page.session_state.session = session
        return page.run()

    return open_page


@pytest.fixture
def six_seeds(monkeypatch):
    monkeypatch.setattr(comparison, "MIN_SEEDS", 6)
    monkeypatch.setattr(comparison, "MAX_SEEDS", 6)


def _load_generated_experiment(**overrides):
    settings = Settings().replace_values(**overrides)
    return load_builtin_dataset(settings), settings


EXPERIMENT_BUILDERS = {
    "default": _load_generated_experiment,
    "custom": lambda: _load_generated_experiment(**CUSTOM_PARAMS, **CUSTOM_POINTS),
    "no_labels": lambda: _load_generated_experiment(label_ratio=0),
    "alpha_0": lambda: _load_generated_experiment(alpha=0),
    "upload": lambda: (build_uploaded_dataset(), CUSTOM_UPLOAD_SETTINGS),
    "no_source": lambda: (
        build_uploaded_dataset(make_upload_table().iloc[:, :2]),
        CUSTOM_UPLOAD_SETTINGS,
    ),
}


@pytest.fixture(params=EXPERIMENT_BUILDERS)
def fitted_experiment(request):
    """A run, the equivalent fitted estimator, and their settings."""
    dataset, settings = EXPERIMENT_BUILDERS[request.param]()
    model = build_estimator(ITSSFPCM, dataset, settings).fit(*stack_dataset(dataset, settings))
    return run_itss(dataset, settings), model, settings
