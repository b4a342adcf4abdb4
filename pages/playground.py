from itss.ui.navigation import run_page
from itss.ui.views.playground.page import render_page

run_page(render_page)
