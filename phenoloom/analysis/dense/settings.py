"""The defaults of DENSE, conservation and GO enrichment. It imports nothing, for `--help`."""

DENSITY = 0.75
ENRICHMENT = 0.1
MIN_SIZE = 5
WORK_LIMIT = 30_000_000
SIMILARITY = 0.75
QUORUM = 1.0
GO_ALPHA = 0.05
