from kmeans_explorer.wording import counted, listed, number, percent, shortened

__all__ = ["counted", "listed", "number", "percent", "shortened"]
