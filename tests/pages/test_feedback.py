import pytest

from kmeans_explorer.web.feedback import literal


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Gaps in Year_Birth, line 3.", "Gaps in Year_Birth, line 3."),
        ("Income (k$) is missing", "Income ` (k$) ` is missing"),
        ("![a b](c)\n\n# d", "` ![a ` ` b](c) ` ` # ` d"),
        ("1. `x`", "` 1. ` `` `x` ``"),
    ],
)
def test_only_words_that_markdown_would_act_on_are_fenced(text, shown):
    assert literal(text) == shown
