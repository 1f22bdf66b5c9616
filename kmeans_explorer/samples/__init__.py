"""Tables to try the app on. Each is a CSV file's bytes, so it takes the same way in as an upload."""

from kmeans_explorer.samples import generated
from kmeans_explorer.samples.listing import SAMPLES, Sample

__all__ = ["SAMPLES", "Sample", "generated"]
