"""The clusters' colours."""

# Six colours after Okabe and Ito. Each later one is as far as can be from all before it, for full colour vision and
# the three dichromacies alike, at a lightness that shows on white and on near-black.
PALETTE = (
    *("#1f77c4", "#e69f00", "#009e73", "#d5500a", "#cc79a7", "#6cc0f0", "#a02078", "#90e090"),
    *("#9080f8", "#885040", "#98b088", "#6048b0", "#807090", "#d8a8c0", "#28a0d0", "#d8d000"),
    *("#288800", "#58c858", "#f05868", "#10e0e8", "#9050a0", "#b04868", "#b09020", "#b01808"),
    *("#90a0f0", "#e870d0", "#b0c8a8", "#789050", "#6860e0", "#487060", "#c850a8", "#006888"),
)


def cluster_colour(slot: int) -> str:
    return PALETTE[slot % len(PALETTE)]
