"""Put a survey's answers in order, so that they count as a scale."""

import streamlit as st

from kmeans_explorer.features import AnswerSet
from kmeans_explorer.web.recipe_widgets import change_recipe
from kmeans_explorer.web.state import workspace
from kmeans_explorer.wording import counted

MOST_SETS = 6


def answer_order(sets: tuple[AnswerSet, ...]) -> None:
    for place, answers in enumerate(sets[:MOST_SETS]):
        _one_set(answers, f"answers_{place}_{hash(answers.answers)}")


def _one_set(answers: AnswerSet, key: str) -> None:
    questions, words = counted(len(answers.columns), "question"), answers.answers

    def picked() -> None:
        order = tuple(st.session_state[key])
        if len(order) == len(words):
            others = (each for each in workspace().recipe.order if set(each) != set(words))
            change_recipe(order=(*others, order))

    st.text(
        f"{questions}: {' < '.join(words)}" if answers.ordered else f"The answers to {questions} have no order yet."
    )
    hint = "Pick them all, lowest first"
    st.multiselect(
        hint, words, placeholder=hint, key=key, on_change=picked, label_visibility="collapsed", select_all=False
    )
