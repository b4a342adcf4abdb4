"""The invisible component that exchanges snapshots with the tab's sessionStorage.

A snapshot carries the token of the session that wrote it. A browser that meets another token, or
has reconnected, sends an offer of what it holds, and writes nothing until that is acknowledged.
"""

import json
from pathlib import Path
from typing import Any

import streamlit as st

from itss.ui.session import Session
from itss.ui.storage.blobs import OVERSIZE_ID
from itss.ui.storage.snapshot import encode_session, restore_session

KEY = "browser_storage"
JS = "\n".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.js")))
CSS = (Path(__file__).parents[1] / "page.css").read_text("utf-8")


def synchronize_storage(session: Session, needs_offer: bool) -> None:
    """Send the snapshot, or restore a new session from the browser's offer and rerun.

    With `needs_offer`, the browser answers even if it holds nothing.
    """
    store = session.blob_store
    data: dict[str, Any] = {
        "token": session.token,
        "offer_id": session.offer_id,
        "has_offer": bool(st.session_state.get(KEY, {}).get("offer")),
        "needs_offer": needs_offer,
        "snapshot": json.dumps(encode_session(session)),
        "blobs": store.flush_blobs(),
        "oversize_id": OVERSIZE_ID,
    }
    # Registered on each use: the registry belongs to the server, and this module outlives it.
    component = st.components.v2.component("itss_storage", css=CSS, js=JS, isolate_styles=False)
    # An interrupted run may not deliver its blobs, and then the browser asks for them again.
    result = component(
        key=KEY, data=data, on_offer_change=lambda: None, on_resend_change=store.mark_unsent
    )
    offer = result.get("offer")
    if offer and offer["id"] != session.offer_id:
        if session.offer_id is None and offer["token"] != session.token:
            session.notices += restore_session(
                session, json.loads(offer["snapshot"]), offer["blobs"]
            )
        session.offer_id, store.sent_ids = offer["id"], set(offer["blobs"])
        st.rerun()
