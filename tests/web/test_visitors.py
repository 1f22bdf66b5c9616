import pytest

from kmeans_explorer.errors import InputError
from kmeans_explorer.web.visitors import Visitors
from kmeans_explorer.web.workspace import Source


@pytest.fixture
def source(customers_csv):
    return Source("customers.csv", customers_csv)


def arrive_with(visitors, token, source):
    visitors.arrive(token)
    visitors.workspace(token).load(source)
    return visitors.workspace(token).loaded.bytes_held


def test_a_workspace_expires_only_after_its_last_tab_has_closed(source):
    visitors = Visitors(keep_seconds=0, max_bytes=10**9)
    arrive_with(visitors, "a", source)
    visitors.arrive("a")
    visitors.leave("a")
    visitors.expire()
    assert visitors.workspace("a").loaded
    visitors.leave("a")
    visitors.expire()
    assert not visitors.workspace("a").loaded


def test_a_workspace_is_kept_for_a_while(source):
    visitors = Visitors(keep_seconds=600, max_bytes=10**9)
    arrive_with(visitors, "a", source)
    visitors.leave("a")
    visitors.expire()
    assert visitors.workspace("a").loaded
    assert not visitors.workspace("b").loaded


def test_at_the_limit_the_absent_give_way_and_the_present_do_not(source):
    size = arrive_with(Visitors(600, 10**9), "any", source)
    visitors = Visitors(600, max_bytes=2 * size)
    arrive_with(visitors, "a", source)
    arrive_with(visitors, "b", source)
    with pytest.raises(InputError, match="KMEANS_EXPLORER_MEMORY_MB"):
        arrive_with(visitors, "c", source)
    visitors.leave("b")
    visitors.workspace("c").load(source)
    assert [bool(visitors.workspace(token).loaded) for token in "abc"] == [True, False, True]
