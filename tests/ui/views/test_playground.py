import pytest

from itss.experiments.settings import SETTING_SPECS, SLIDER_SETTINGS, Settings
from itss.ui.session import Session
from tests.ui.helpers import get_page_session


def get_headline(page):
    assert not page.exception
    return page.main.markdown[0].value


def get_button(page, label):
    return next(each for each in page.button if each.label.startswith(label))


def test_playground_opens_with_evaluation_and_complete_link(open_app):
    page = open_app()
    assert "Transfer helps here" in get_headline(page)
    assert page.query_params.keys() == {"v", *SETTING_SPECS}


@pytest.mark.parametrize("name", [*SLIDER_SETTINGS, "shift", "outliers", "tol"])
def test_playground_runs_at_slider_extremes(open_app, name):
    page = open_app()
    page.session_state.more = True
    page.run()
    for value in (SETTING_SPECS[name].steps[0], SETTING_SPECS[name].steps[-1]):
        page.session_state.more = True
        page.select_slider(name).set_value(type(SETTING_SPECS[name].default)(value)).run()
        assert "% right" in get_headline(page)
        assert getattr(get_page_session(page).settings, name) == value


def test_slider_keeps_value_between_steps(open_app):
    page = open_app(gamma1="0.47")
    page.select_slider("alpha").set_value(3.0).run()
    assert page.select_slider("gamma1").value == get_page_session(page).settings.gamma1 == 0.47


def test_invalid_settings_show_remedy_and_persist(open_app):
    page = open_app(alpha="0", beta="0", omega="3")
    assert "Increase one of them" in page.error[0].value
    page.select_slider("beta").set_value(1.0).run()
    assert "% right" in get_headline(page)
    assert get_page_session(page).settings.omega == 3


def test_upload_link_falls_back_to_default_data_with_notice(open_app):
    page = open_app(session=Session(offer_id="empty storage"), data="upload", alpha="3")
    assert "You are seeing “The opening scene” instead" in page.warning[0].value
    assert get_page_session(page).settings == Settings().replace_values(alpha=3)


def test_reset_keeps_data_and_new_sample_keeps_weights(open_app):
    page = open_app(data="iris", omega="3")
    get_button(page, "New sample").click().run()
    assert get_page_session(page).settings == Settings().replace_values(
        data="iris", omega=3, seed=1
    )
    get_button(page, "Reset").click().run()
    assert get_page_session(page).settings == Settings().replace_values(data="iris")


def test_presentation_mode_keeps_only_sliders(open_app):
    page = open_app()
    page.toggle("presenting").set_value(True).run()
    assert [slider.key for slider in page.select_slider] == list(SLIDER_SETTINGS)
    assert not page.button and not page.expander
