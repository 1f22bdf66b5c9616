"""The replay: Python works out every frame, and the JavaScript in `static` draws it."""

from kmeans_explorer.replay.offline import offline_page
from kmeans_explorer.replay.payload import replay_payload

__all__ = ["offline_page", "replay_payload"]
