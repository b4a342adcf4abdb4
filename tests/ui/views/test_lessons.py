import pytest

from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import Settings
from itss.lessons.catalog import LESSONS
from tests.ui.helpers import get_page_session

FUZZY_LESSON, OMEGA_LESSON = LESSONS[0], LESSONS[4]


def get_markdown_text(page):
    return " ".join(each.value for each in page.markdown)


def click_button(page, label):
    next(button for button in page.button if button.label == label).click().run()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_lesson_opens_from_link_and_hides_answer_until_choice(open_app, lesson):
    page = open_app("lessons", lesson=str(LESSONS.index(lesson) + 1))
    assert page.subheader[0].value == lesson.question
    assert lesson.answer not in get_markdown_text(page)
    (correct_text,) = (choice.text for choice in lesson.choices if choice.is_correct)
    click_button(page, correct_text)
    assert f"You guessed it. **{correct_text}.** {lesson.answer}" in get_markdown_text(page)
    assert not page.exception


def test_lesson_shows_answer_after_incorrect_choice(open_app):
    page = open_app("lessons")
    click_button(page, "The same everywhere")
    assert "Not quite. **Where u is split.**" in get_markdown_text(page)


@pytest.mark.parametrize("number", ["0", "9", "two", ""])
def test_invalid_lesson_number_shows_warning_and_first_lesson(open_app, number):
    page = open_app("lessons", lesson=number)
    assert "from 1 to 8" in page.warning[0].value
    assert page.subheader[0].value == FUZZY_LESSON.question


def test_lesson_slider_updates_metrics_but_not_session_settings(open_app):
    page = open_app("lessons", lesson="5", alpha="3")
    page.select_slider("lesson5_omega").set_value(3.0).run()
    settings = OMEGA_LESSON.initial_settings.replace_values(omega=3)
    expected = run_itss(load_builtin_dataset(settings), settings).scores["accuracy"]
    assert f"Accuracy: **{expected:.0%}**" in get_markdown_text(page)
    assert get_page_session(page).settings == Settings(alpha=3)
