"""Starting centres placed by hand, and the textbook's own numbers to run them on."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Features, Scaler
from kmeans_explorer.model import as_points
from kmeans_explorer.projection import Projection
from kmeans_explorer.replay import PlacedCentres, is_small
from kmeans_explorer.web.player import Placing, PlacingMessage
from kmeans_explorer.web.state import workspace

SWITCH = "placing"  # a widget's state ends with its page, so nobody comes back to a replay that waits for centres
CENTRES = "placed_centres"  # but the centres stay in the workspace's views until they are run


def is_placing(analysis: Analysis) -> bool:
    """A saved model's picture is in its own scaling, which a new run would not share."""
    return bool(st.session_state.get(SWITCH)) and not analysis.model


def by_hand(analysis: Analysis, view: Projection) -> Placing | None:
    """Once run, the placed centres are the workspace's start, so that every page shows the run that they lead to."""
    saved, features = bool(analysis.model), analysis.features
    hint = "Cluster afresh first: these centres are saved." if saved else "Click, pick or type the starting centres."
    st.toggle("By hand", key=SWITCH, help=hint, disabled=saved)
    if not is_placing(analysis):
        return None

    def receive(message: PlacingMessage) -> None:
        centres = _placed(analysis).edited(features, view, message.edits, message.revision)
        workspace().views[CENTRES] = centres
        if message.run and centres.values and not centres.problem:
            _run_from(centres, features)

    return Placing(_placed(analysis).shown(features, view), receive)


def no_scaling_offer(analysis: Analysis) -> Callable[[], None] | None:
    """For a table small enough to work by hand. Given centres keep their places in the columns' own units."""
    features, start = analysis.features, analysis.choices.start
    if analysis.model or not is_small(features) or not features.preparation.step(Scaler):
        return None

    def switch_off() -> None:
        space = workspace()
        space.set_recipe(replace(space.recipe, scaling="none"))
        if start:
            _start_from(PlacedCentres.at(features, np.array(start)), space.features())

    return switch_off


def _placed(analysis: Analysis) -> PlacedCentres:
    centres: PlacedCentres | None = workspace().views.get(CENTRES)
    if centres and centres.coordinates == analysis.features.names:
        return centres
    return PlacedCentres.at(analysis.features, np.array(analysis.choices.start or ()))


def _run_from(centres: PlacedCentres, features: Features) -> None:
    k, views = len(centres.values), workspace().views
    if features.dataset.distinct_rows(k) < k:
        views[CENTRES] = replace(centres, problem="There are more centres than distinct rows. Remove some.")
        return
    del views[CENTRES]
    _start_from(centres, features)
    st.session_state[SWITCH] = False


def _start_from(centres: PlacedCentres, features: Features) -> None:
    workspace().choose(start=as_points(centres.points(features)))
