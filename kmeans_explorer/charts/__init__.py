"""Pure functions that describe charts: as Plotly figures, or as the plain specs behind them, which are far quicker."""

from kmeans_explorer.charts.closer_look import row_fit_spec, starts_spec
from kmeans_explorer.charts.cluster_map import cluster_map, map_by_k, map_spec
from kmeans_explorer.charts.elbow import elbow_by_k, elbow_chart, inertia_spec
from kmeans_explorer.charts.flow import flow_range, flow_spec
from kmeans_explorer.charts.measures import measures_spec, silhouette_by_k
from kmeans_explorer.charts.profiles import PROFILE_LEGEND, curves_spec, profile_plot, profile_spec, spread_spec
from kmeans_explorer.charts.theme import PLOT_CONFIG, ChartByK, Spec, plain

__all__ = [
    "PLOT_CONFIG",
    "PROFILE_LEGEND",
    "ChartByK",
    "Spec",
    "cluster_map",
    "curves_spec",
    "elbow_by_k",
    "elbow_chart",
    "flow_range",
    "flow_spec",
    "inertia_spec",
    "map_by_k",
    "map_spec",
    "measures_spec",
    "plain",
    "profile_plot",
    "profile_spec",
    "row_fit_spec",
    "silhouette_by_k",
    "spread_spec",
    "starts_spec",
]
