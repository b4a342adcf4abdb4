"""The player as a Streamlit component."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from itss.player.bundle import CSS, HTML, JS
from itss.player.schema import PlayerPayload
from itss.ui.session import get_session


def render_player(
    payload: PlayerPayload, key: str, reserved_height_rem: int, **handlers: Callable[[Any], None]
) -> None:
    """Draw the payload. `handlers` receive the player's messages, by name.

    `reserved_height_rem` is the part of the window's height that the rest of the page needs.
    """
    counts = get_session().ack_counts

    def handle_message() -> None:
        counts[key] += 1  # the acknowledgment that lets the player send its next message
        if (message := st.session_state[key]["message"]) and message["name"] in handlers:
            handlers[message["name"]](message["value"])

    # Registered on each use: the registry belongs to the server, and this module outlives it.
    component = st.components.v2.component("itss_player", html=HTML, css=CSS, js=JS)
    data = {
        "payload": payload,
        "reserved_height_rem": reserved_height_rem,
        "ack_count": counts[key],
    }
    component(key=key, data=data, on_message_change=handle_message)
