"""Eight short lessons, each a guess and a live run, and then the method in full."""

import streamlit as st

from itss.ui import lesson, navigation

navigation.enter()
number = lesson.choose_lesson()

words, picture = st.columns([1, 2], gap="medium")
with words:
    lesson.ask(number)
    lesson.ways_on(number)
with picture, st.container(gap="xsmall"):
    lesson.experiment(number)

st.divider()
with st.container(width=760):
    st.markdown(lesson.METHOD)
