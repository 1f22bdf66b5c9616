"""Each setting is declared once, as a field. Its check, flag, keyword, link and saved field follow from that."""

from kmeans_explorer.settings.declaration import Setting, setting
from kmeans_explorer.settings.declared_group import Declared, declared

__all__ = ["Declared", "Setting", "declared", "setting"]
