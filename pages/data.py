"""Upload, generate, draw or choose the data."""

import streamlit as st

from itss.ui import navigation, state
from itss.ui.data_page.draw import show_draw
from itss.ui.data_page.generate import show_generate
from itss.ui.data_page.samples import show_samples
from itss.ui.data_page.upload import show_upload
from itss.ui.handover import experiment_opener
from itss.ui.messages import show_notices

TABS = {
    "Upload": show_upload,
    "Generate": show_generate,
    "Draw": show_draw,
    "Samples": show_samples,
    "Experiment file": experiment_opener,
}

navigation.enter()
show_notices()

# The visitor comes back to the tab that they left.
left_open = st.session_state.get("open_data_tab", "Upload")
bound = state.bound("data_tab", left_open, lambda new: st.session_state.update(open_data_tab=new))
for tab, show in zip(st.tabs(list(TABS), **bound), TABS.values(), strict=True):
    if tab.open:
        with tab:
            show()
