"""The Lessons page. Each lesson has its own settings, so the session's are not changed."""

import re
from functools import partial
from typing import Any

import streamlit as st

from itss.experiments.evaluation import list_warnings
from itss.experiments.settings import Settings
from itss.lessons.catalog import LESSONS
from itss.paths import APP_DIRECTORY
from itss.player.payload import PlayerOptions, RunPanel, build_iteration_payload
from itss.ui.navigation import LESSON_PARAMETER, open_playground
from itss.ui.player_component import render_player
from itss.ui.session import Session, get_session
from itss.ui.streamlit_compat import is_history_navigation
from itss.ui.widgets import render_setting, render_widget

# The manual's page on the method, with its headings two levels lower.
METHOD_TEXT = re.sub("(?m)^#", "###", (APP_DIRECTORY / "docs/method.md").read_text("utf-8"))
LESSONS_BY_NUMBER = {str(number): lesson for number, lesson in enumerate(LESSONS, start=1)}
SKIP_CHOICE = "Just show me"
SLIDER_WIDTH = 250  # three per row at a window width of 1366 px


def render_page(session: Session) -> None:
    number = _render_lesson_picker(session)
    lesson = LESSONS_BY_NUMBER[number]
    settings = session.lesson_settings.setdefault(number, lesson.initial_settings)
    text_column, run_column = st.columns([1, 2], gap="medium")
    with text_column:
        _render_question(number, session.lesson_answers)
        _render_lesson_navigation(number, settings, is_answered=number in session.lesson_answers)
    with run_column, st.container(gap="xsmall"):
        _render_presets(session, number, settings)
        _render_run(session, number, settings)
    st.divider()
    st.container(width=760).markdown(METHOD_TEXT)


def _render_lesson_picker(session: Session) -> str:
    """Return the number of the lesson that the link names, or else of the last one shown."""
    number = session.lesson_number
    if "lesson_number" not in st.session_state or is_history_navigation():
        number = st.query_params.get(LESSON_PARAMETER, number)  # otherwise it may be stale
    is_valid = number in LESSONS_BY_NUMBER
    _select_lesson(number := number if is_valid else "1")
    render_widget(
        st.pills,
        "Lesson",
        "lesson_number",
        number,
        _select_lesson,
        options=LESSONS_BY_NUMBER,
        format_func=lambda key: f"**{key}** {LESSONS_BY_NUMBER[key].title}",
        required=True,
        label_visibility="collapsed",
    )
    with st.container():  # exists even when empty, so that the player keeps its position
        if not is_valid:
            st.warning(f"The lessons go from 1 to {len(LESSONS)}, so this is the first.")
    return number


def _select_lesson(number: str) -> None:
    get_session().lesson_number = number
    if st.query_params.get(LESSON_PARAMETER) != number:
        st.query_params[LESSON_PARAMETER] = number


def _render_question(number: str, answers: dict[str, str]) -> None:
    """Render the question and, once the user has chosen, the answer."""
    lesson = LESSONS_BY_NUMBER[number]
    st.subheader(lesson.question, anchor=False)
    st.markdown(lesson.background)
    if number not in answers:
        st.caption("Guess first.")
        for text in (*(choice.text for choice in lesson.choices), SKIP_CHOICE):
            kind: Any = "tertiary" if text == SKIP_CHOICE else "secondary"
            record_answer = partial(answers.update, {number: text})
            st.button(text, type=kind, width="stretch", on_click=record_answer)
        return
    correct = next(choice.text for choice in lesson.choices if choice.is_correct)
    feedback = {correct: "You guessed it. ", SKIP_CHOICE: ""}.get(answers[number], "Not quite. ")
    with st.container(border=True, key="lesson_answer"):
        st.markdown(f"{feedback}**{correct}.** {lesson.answer}")
    st.markdown(f":violet[:material/visibility:] **What to notice.** {lesson.observation}")


def _render_lesson_navigation(number: str, settings: Settings, is_answered: bool) -> None:
    with st.container(horizontal=True):
        if (next_number := str(int(number) + 1)) in LESSONS_BY_NUMBER:
            kind: Any = "primary" if is_answered else "secondary"
            st.button("Next lesson", type=kind, on_click=_select_lesson, args=(next_number,))
        if st.button("Open in the Playground", icon=":material/play_circle:"):
            open_playground(settings)


def _render_presets(session: Session, number: str, settings: Settings) -> None:
    lesson = LESSONS_BY_NUMBER[number]
    matching = (k for k in lesson.presets if lesson.apply_preset(k, settings.seed) == settings)
    current = next(matching, None)

    def select_preset(label: str | None, seed: int = settings.seed) -> None:
        new = lesson.apply_preset(label, seed) if label else settings.replace_values(seed=seed)
        session.lesson_settings[number] = new

    with st.container(horizontal=True, vertical_alignment="center"):
        args = "Try", f"lesson{number}_preset", current, select_preset
        render_widget(
            st.segmented_control,
            *args,
            options=lesson.presets,
            wrap=True,
            label_visibility="collapsed",
        )
        st.button(
            "New sample",
            icon=":material/casino:",
            type="tertiary",
            help="New rows. A single sample can go against the rule.",
            on_click=lambda: select_preset(current, settings.get_next_seed()),
        )


def _render_run(session: Session, number: str, settings: Settings) -> None:
    lesson = LESSONS_BY_NUMBER[number]

    def update_settings(**values: Any) -> None:
        session.lesson_settings[number] = session.lesson_settings[number].replace_values(**values)

    with st.container(horizontal=True):
        for name in lesson.sliders:
            with st.container(width=SLIDER_WIDTH):
                key = f"lesson{number}_{name}"
                render_setting(name, getattr(settings, name), update_settings, key)

    run = lesson.run_fit(session.get_builtin_dataset(settings, owner="lesson"), settings)
    values = {metric: metric.format_value(run, settings) for metric in lesson.list_metrics(run)}
    with st.container(horizontal=True, key="lesson_metrics"):
        for metric, value in values.items():
            st.markdown(f"{metric.label}: **{value}**", help=metric.help, width="content")
    description = " ".join(f"{metric.label}: {value}." for metric, value in values.items())
    description = " ".join([description, *list_warnings(run)])
    options = PlayerOptions(visible_layers=lesson.visible_layers)
    payload = build_iteration_payload(settings, [RunPanel(run)], description, options)
    render_player(payload, f"lesson{number}_player", 19)
