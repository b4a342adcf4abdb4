"""Queries and actions on an AppTest page."""

from itss.datasets.tabular.upload import Upload
from tests.fixtures.datasets import UPLOAD_SETTINGS


def get_page_session(page):
    return page.session_state.session


def rerun_page(page):
    page.run()
    assert not page.exception
    return page


def select_upload(page, dataset):
    session = get_page_session(page)
    session.user_data.set_upload(Upload(dataset=dataset))
    session.settings = UPLOAD_SETTINGS


def open_data_tab(page, name):
    get_page_session(page).view_choices["data_tab"] = name
    return rerun_page(page)
