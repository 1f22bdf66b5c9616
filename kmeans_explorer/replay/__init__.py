"""The replay: Python works out every frame, and the JavaScript in `static` draws it."""

from kmeans_explorer.replay.assets import STYLES
from kmeans_explorer.replay.comparison import other_seed
from kmeans_explorer.replay.narration import START_NAMES
from kmeans_explorer.replay.offline import offline_page
from kmeans_explorer.replay.payload import replay_payload
from kmeans_explorer.replay.placed_centres import CentreEdit, PlacedCentres
from kmeans_explorer.replay.working import is_small

__all__ = [
    "START_NAMES",
    "STYLES",
    "CentreEdit",
    "PlacedCentres",
    "is_small",
    "offline_page",
    "other_seed",
    "replay_payload",
]
