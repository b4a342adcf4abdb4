"""What every tab shows of its dataset: a heading with a button, and the points."""

import streamlit as st

from itss.datasets.dataset import Dataset
from itss.player.payload import build_preview_payload
from itss.ui.messages import escape_markdown
from itss.ui.navigation import open_playground
from itss.ui.player_component import render_player
from itss.ui.session import get_session


def render_heading(dataset: Dataset, choice: str) -> None:
    """Render the sizes, and a button that opens the Playground with the data `choice`."""
    counts = [
        (len(dataset.target), "target row", "target rows"),
        (len(dataset.source), "source row", "source rows"),
        (len(dataset.class_names), "class", "classes"),
    ]
    sizes = ", ".join(f"{n:,} {one if n == 1 else many}" for n, one, many in counts if n)
    left, right = st.columns([5, 3], vertical_alignment="center")
    left.markdown(f"**{escape_markdown(dataset.name)}:** {sizes or 'no points yet'}.")
    if right.container(horizontal_alignment="right").button(
        "Run in the Playground",
        key="to_playground",
        type="primary",
        icon=":material/play_arrow:",
        disabled=not len(dataset.target),
    ):
        open_playground(get_session().get_data_settings(choice))


def render_preview(dataset: Dataset, reserved_height_rem: int) -> None:
    payload = build_preview_payload(dataset, get_session().settings)
    render_player(payload, "preview", reserved_height_rem)
