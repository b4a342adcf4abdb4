import logging
from unittest.mock import Mock

import pytest

from itss.exceptions import InvalidInputError

# A function that each page calls inside `catch_input_errors`.
PAGE_FUNCTIONS = {
    "playground": "itss.ui.views.playground.page.run_itss",
    "compare": "itss.ui.views.compare.subsample_dataset",
    "sensitivity": "itss.ui.views.sensitivity.subsample_dataset",
}


@pytest.fixture
def get_logged_exceptions(caplog, monkeypatch):
    # Streamlit's loggers do not propagate to the root logger, where caplog listens.
    logger = logging.getLogger("streamlit.error_util")
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    return lambda: [record.exc_info[1] for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("name", PAGE_FUNCTIONS)
def test_page_shows_invalid_input_error_as_advice(
    open_app, monkeypatch, get_logged_exceptions, name
):
    monkeypatch.setattr(PAGE_FUNCTIONS[name], Mock(side_effect=InvalidInputError("Add rows.")))
    page = open_app(name)
    assert [error.value for error in page.error] == ["Add rows."]
    assert not page.exception
    assert get_logged_exceptions() == []


@pytest.mark.parametrize("name", PAGE_FUNCTIONS)
def test_page_raises_and_logs_plain_value_error(open_app, monkeypatch, get_logged_exceptions, name):
    error = ValueError("shape mismatch")
    monkeypatch.setattr(PAGE_FUNCTIONS[name], Mock(side_effect=error))
    page = open_app(name)
    assert [exception.message for exception in page.exception] == ["shape mismatch"]
    assert not page.error
    assert get_logged_exceptions() == [error]
