"""From a Table with added columns to each format's bytes."""

from kmeans_explorer.tables.writing.typed import stored_cells
from kmeans_explorer.tables.writing.write import Format, write_table, writing_notes

__all__ = ["Format", "stored_cells", "write_table", "writing_notes"]
