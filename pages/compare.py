"""The five methods and Auto side by side, and then over many seeds."""

import streamlit as st

from itss.player.film import iteration_film
from itss.study.many_runs.budget import affordable, sample_note
from itss.study.many_runs.methods import run_methods, tell_panels
from itss.study.run import FCM_ALONE, baselines
from itss.ui import controls, navigation, state
from itss.ui.compare import panels, show_contest
from itss.ui.messages import explaining_errors, progress_bar, show_notices
from itss.ui.player_component import show_player
from itss.ui.views import note

navigation.enter()
controls.sidebar()
show_notices()
settings = state.settings()

with explaining_errors():
    data = affordable(state.data(), settings)
    with st.container():
        note(sample_note(data), tell_panels(data))
        with progress_bar("Running the methods") as report:
            runs = run_methods(data, settings, report=report)
    shown = panels(runs, baselines(data, settings)[FCM_ALONE])
    film = iteration_film(settings, shown, "; ".join(panel.title for panel in shown))
    show_player(film | {"reserved": 7 if state.is_presenting() else 12}, "compare_player")

    if not state.is_presenting():
        label = "Is it luck? Scores over many seeds"
        box = st.expander(label, key="contest", icon=":material/casino:", on_change="rerun")
        if box.open:
            with box:
                show_contest(data, settings)
