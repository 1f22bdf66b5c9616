"""Plotly figures on a page."""

from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from kmeans_explorer.charts.theme import PLOT_CONFIG


def chart(figure: Figure, key: str, **options: Any) -> Any:
    return st.plotly_chart(figure, key=key, config=PLOT_CONFIG, **options)
