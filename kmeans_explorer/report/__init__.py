"""The analysis as one HTML page, and the pieces of it that the Clusters page shows too."""

from kmeans_explorer.report.fragments import fragment
from kmeans_explorer.report.page import report_page

__all__ = ["fragment", "report_page"]
