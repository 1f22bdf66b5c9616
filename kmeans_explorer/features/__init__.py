"""Table + Recipe -> Features, as a short chain of steps. chain.py lists them, and step.py gives their one shape."""

from kmeans_explorer.features.advice import Advice, advise
from kmeans_explorer.features.averages import Averages, averages
from kmeans_explorer.features.capping import Capping, ExtremeRows
from kmeans_explorer.features.category_scaling import CategoryScaler
from kmeans_explorer.features.chain import AllLeftOutError, AnyStep, Preparation
from kmeans_explorer.features.distance_shares import distance_shares
from kmeans_explorer.features.emphasis import Emphasis
from kmeans_explorer.features.encoded import AnswerColumn, CategoryColumn, NumberColumn
from kmeans_explorer.features.encoding import Encoding
from kmeans_explorer.features.fences import fences
from kmeans_explorer.features.gaps import Filled, GapFilling
from kmeans_explorer.features.globe import Globe, arc_km
from kmeans_explorer.features.histograms import histogram
from kmeans_explorer.features.learned_distance import LearnedDistance
from kmeans_explorer.features.logarithm import Logarithm, signed_log
from kmeans_explorer.features.logs import Grouping
from kmeans_explorer.features.matching import numbers_in
from kmeans_explorer.features.ordering import AnswerSet, answer_sets
from kmeans_explorer.features.prepared import LARGEST_COORDINATE, Features, apply_preparation, fit_features
from kmeans_explorer.features.recipe import Recipe, Scaling
from kmeans_explorer.features.row_scaling import RowScaler
from kmeans_explorer.features.scaling import Scaler, summaries_of
from kmeans_explorer.features.selecting import named, roles_of, with_roles
from kmeans_explorer.features.spelling import clustered_table, in_file_order, kept_for, spelled_for
from kmeans_explorer.features.step import Coordinate, Draft

__all__ = [
    "LARGEST_COORDINATE",
    "Advice",
    "AllLeftOutError",
    "AnswerColumn",
    "AnswerSet",
    "AnyStep",
    "Averages",
    "Capping",
    "CategoryColumn",
    "CategoryScaler",
    "Coordinate",
    "Draft",
    "Emphasis",
    "Encoding",
    "ExtremeRows",
    "Features",
    "Filled",
    "GapFilling",
    "Globe",
    "Grouping",
    "LearnedDistance",
    "Logarithm",
    "NumberColumn",
    "Preparation",
    "Recipe",
    "RowScaler",
    "Scaler",
    "Scaling",
    "advise",
    "answer_sets",
    "apply_preparation",
    "arc_km",
    "averages",
    "clustered_table",
    "distance_shares",
    "fences",
    "fit_features",
    "histogram",
    "in_file_order",
    "kept_for",
    "named",
    "numbers_in",
    "roles_of",
    "signed_log",
    "spelled_for",
    "summaries_of",
    "with_roles",
]
