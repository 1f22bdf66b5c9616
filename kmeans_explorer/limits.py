"""How much the product takes on. Input past a limit is refused at once, with the limit named."""

MAX_FILE_BYTES = 2_000_000_000
MAX_UNPACKED_BYTES = 4_000_000_000  # of a gzip or zip file, a workbook or a Parquet file
# Tables pack to a tenth or so. A small file that unpacks to far more is refused without waiting for the limit above.
MAX_UNPACKED_RATIO = 100
ALWAYS_UNPACKED_BYTES = 200_000_000  # whatever the ratio
MAX_ROWS = 50_000_000
MAX_COLUMNS = 50_000
MAX_CELLS = 500_000_000  # rows times columns
MAX_SHEET_CELLS = 30_000_000  # the rectangle that a workbook's sheet spans, empty cells included
ALWAYS_SHEET_CELLS = 5_000_000  # above this, a sheet spans at most one cell for each byte that it unpacks to
MAX_CELLS_A_BYTE = 25  # of Parquet or sparse ARFF, which store a run of equal values in next to nothing
ALWAYS_PACKED_CELLS = 30_000_000  # whatever the file's size
MAX_ONE_HOT_WIDTH = 1_000  # matrix columns made from categories, all together
