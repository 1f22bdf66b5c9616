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
MAX_ONE_HOT_WIDTH = 1_000  # matrix columns made from categories, all together
