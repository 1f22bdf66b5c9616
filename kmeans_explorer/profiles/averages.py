"""Each cluster's true averages. A centre is not one: it counts filled gaps, and a saved model's comes from old rows."""

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.naming import Profile


def row_profile(analysis: Analysis) -> Profile:
    return Profile.of(analysis.features, analysis.run, analysis.averages)
