from itss.experiments.comparison import KMEANS_NAME
from tests.fixtures.datasets import make_target_only_dataset, make_unlabeled_target_dataset
from tests.ui.helpers import rerun_page, select_upload


def open_comparison(page, dataset=None):
    if dataset:
        select_upload(page, dataset)
    page.session_state["comparison"] = True
    assert not rerun_page(page).error
    return " ".join(element.value for element in [*page.markdown, *page.caption])


def test_comparison_runs_only_when_expanded(open_app, six_seeds):
    page = open_app("compare")
    assert not page.table
    assert "over 6 seeds:** ITSS-FPCM beats" in open_comparison(page)
    assert len(page.table[0].value) == 8
    assert len(page.get("download_button")) == 2


def test_comparison_has_no_winner_without_target_labels(open_app, six_seeds):
    page = open_app("compare")
    text = open_comparison(page, make_unlabeled_target_dataset())
    assert "No winner" in text
    assert "The rows are fixed" in text
    assert "Verdict" not in page.table[0].value


def test_comparison_omits_transfer_methods_without_source(open_app, six_seeds):
    page = open_app("compare")
    assert "no source" in open_comparison(page, make_target_only_dataset())
    assert list(page.table[0].value.index) == ["FCM", "FPCM", KMEANS_NAME]


def test_presentation_mode_shows_only_player(open_app):
    page = open_app("compare").toggle(key="presenting").set_value(True).run()
    assert not (page.exception or page.caption or page.expander)
