"""Which parameter matters, and where does transfer help?"""

from itss.study.many_runs.budget import affordable, sample_note
from itss.study.many_runs.scales import tell_what_is_missing
from itss.ui import controls, navigation, state
from itss.ui.messages import explaining_errors, show_notices
from itss.ui.sensitivity import VIEWS
from itss.ui.views import note, open_tab

navigation.enter()
controls.sidebar()
show_notices()
settings = state.settings()

view, tab = open_tab("view", list(VIEWS))
with tab, explaining_errors():
    data = affordable(state.data(), settings)
    note(sample_note(data), tell_what_is_missing(data, settings))
    VIEWS[view](data, settings)
