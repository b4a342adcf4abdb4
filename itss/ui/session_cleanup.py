"""Releasing the memory of closed tabs. Streamlit does so only when another tab closes later."""

import gc
from functools import cache
from typing import Any

import pyarrow as pa

from itss.ui import streamlit_compat

# A session is released at the first check after server.disconnectedSessionTTL has passed.
CHECK_INTERVAL_S = 10


@cache
def start_session_cleanup() -> None:
    # Without the imported objects, full garbage collections are fast.
    gc.freeze()
    streamlit_compat.schedule_on_server(0, _release_expired_sessions, {})


def _release_expired_sessions(previous: dict[str, Any]) -> None:
    sessions = streamlit_compat.list_sessions()
    streamlit_compat.schedule_on_server(CHECK_INTERVAL_S, _release_expired_sessions, sessions)
    if expired_ids := previous.keys() - sessions.keys():
        for session_id in expired_ids:
            streamlit_compat.release_session(previous[session_id])
        gc.collect()  # cached runs and their dataset refer to each other
        for pool in (pa.default_memory_pool(), pa.system_memory_pool()):
            pool.release_unused()  # return free pages to the operating system
