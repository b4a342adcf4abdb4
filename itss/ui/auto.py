"""Applying Auto's choice, and the sentence and the table that explain it."""

from contextlib import suppress
from typing import Any

import streamlit as st

from itss.exceptions import InvalidInputError
from itss.experiments.auto_selection import select_settings, summarize_auto_settings
from itss.ui.messages import catch_input_errors, track_progress
from itss.ui.session import AutoChoice, Session
from itss.ui.widgets import render_expander

AUTO_HELP = (
    "Auto sets ω, γ1, γ2, a source offset and the start, without target labels. It is our "
    "extension, not the paper's."
)
RANK_CAPTION = (
    "The rank says how well a candidate's clusters agree with Gaussian mixtures fitted to the "
    "target. The mixtures can be wrong, so even the first may be inaccurate."
)


def apply_pending_auto(session: Session) -> None:
    """Open an upload with Auto's choice."""
    if session.is_auto_pending and session.settings.data == "upload":
        with suppress(InvalidInputError):  # the page's own fit raises it again
            _apply_auto(session)


def render_auto_button(session: Session) -> None:
    if st.button("Choose for me", icon=":material/wand_stars:", help=AUTO_HELP):
        with catch_input_errors():
            _apply_auto(session)


def render_auto_summary(session: Session) -> None:
    if session.is_auto_applied and not session.is_presenting:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            summary = summarize_auto_settings(session.dataset, session.settings)
            st.markdown(f":violet[:material/wand_stars:] {summary}", width="content")
            label = "Use the plain weights" if len(session.dataset.source) else "Use a random start"
            st.button(f":violet[{label}]", "undo_auto", type="tertiary", on_click=session.undo_auto)


def render_candidates(session: Session) -> None:
    if not (session.auto_choice and session.is_auto_applied and len(session.dataset.source)):
        return
    if not (expander := render_expander("What Auto tried", "candidates", "wand_stars")).open:
        return
    columns: dict[str, Any] = {
        "strength": "Transfer strength",
        "omega": st.column_config.NumberColumn("ω", format="%g"),
        "gamma1": "γ1",
        "gamma2": "γ2",
        "shifted": "Source offset",
        "score": st.column_config.NumberColumn("Rank", format="%d"),
        "chosen": "Chosen",
    }
    table = select_settings(session.dataset, session.auto_choice.chosen).candidates
    # A score of 0.98 would be read as an accuracy, which it is not.
    table = table.assign(score=table["score"].rank(method="min", ascending=False))
    expander.caption(f"{AUTO_HELP} {RANK_CAPTION}")
    expander.dataframe(table, hide_index=True, height="content", column_config=columns)


def _apply_auto(session: Session) -> None:
    previous, dataset = session.manual_settings, session.dataset
    with track_progress("Auto is trying each strength"):
        chosen = select_settings(dataset, previous).settings
    session.set_settings(chosen)
    session.is_auto_pending &= chosen.data != "upload"
    session.auto_choice = AutoChoice(dataset.fingerprint, previous, chosen)
    st.rerun()  # to write the link and the snapshot
