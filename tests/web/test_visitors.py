import pytest

from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe
from kmeans_explorer.tables import ReadOptions
from kmeans_explorer.web.memory import NoRoomError
from kmeans_explorer.web.visitors import Visitors
from kmeans_explorer.web.work import Refused, Source

DATA, EXPORT = ("Data", {}), ("Export", {})
MB = 1_000_000


class Server:
    """Stands in for Streamlit's sessions. A tab called "a1" belongs to the browser "a"."""

    def __init__(self, keep_seconds=600, max_bytes=1000 * MB):
        self.connected, self.visitors = set(), Visitors(keep_seconds, max_bytes, self)

    def is_connected(self, session):
        return session in self.connected

    def close(self, session):
        self.connected.discard(session)

    def open(self, session, source=None, address=DATA):
        self.connected.add(session)
        workspace = self.visitors.arrive(session, session[0], address).workspace
        if source:
            workspace.load(source)
        return workspace

    def holds(self, *sessions):
        return [self.visitors.tab(session) is not None for session in sessions]


def file(name="a.csv", megabytes=0, sample=None):
    """It holds about twice its size: as it came, and as cells."""
    padding = "z" * (megabytes * 10_000)
    lines = ["x,remark", *(f"{row % 7}.5,{name} {row} {padding}" for row in range(100))]
    return Source(name, "\n".join(lines).encode(), sample)


def test_work_expires_only_after_the_browsers_last_tab_has_closed():
    server = Server(keep_seconds=0)
    server.open("a1", file())
    server.open("a2")
    server.close("a1")
    server.visitors.tidy()
    assert server.holds("a1", "a2") == [True, True]
    server.close("a2")
    server.visitors.tidy()
    assert server.visitors.bytes_held == 0


def test_work_is_kept_for_a_while_and_for_its_own_browser_only():
    server = Server()
    server.open("a1", file())
    server.close("a1")
    server.visitors.tidy()
    assert not server.open("b1").loaded
    assert server.open("a2", address=EXPORT).loaded


def test_each_refreshed_tab_gets_its_own_work_back():
    server = Server()
    first, second = server.open("a1", file("first.csv")), server.open("a2", file("second.csv"))
    first.choose(k=3)
    second.choose(k=4)
    for old, new, expected in ("a1", "a3", ("first.csv", 3)), ("a2", "a4", ("second.csv", 4)):
        server.close(old)
        workspace = server.open(new)
        assert (workspace.table.name, workspace.choices.k) == expected


def test_a_tab_that_only_looked_never_hides_the_work_done_in_another():
    server = Server()
    worker = server.open("a1", file(), EXPORT)
    server.open("a2")
    worker.choose(k=3)
    server.close("a1")
    server.close("a2")
    assert server.open("a3").choices.k == 3


def test_a_link_starts_afresh_and_an_upload_comes_before_it():
    server = Server()
    server.open("a1", file("mine.csv"))
    linked = server.open("a2", address=("Data", {"sample": "iris"}))
    assert not linked.loaded
    linked.load(file("iris.csv", sample="iris"))
    assert server.open("a3").table.name == "mine.csv"


def test_at_the_limit_the_absent_give_way_and_the_present_do_not():
    server = Server(max_bytes=5 * MB)
    server.open("a1", file(megabytes=1))
    server.open("b1", file(megabytes=1))
    with pytest.raises(NoRoomError, match="KMEANS_EXPLORER_MEMORY_MB"):
        server.open("c1", file(megabytes=1))
    server.close("b1")
    server.open("c2", file(megabytes=1))
    assert server.holds("a1", "b1", "c2") == [True, False, True]


def test_tabs_that_share_a_file_count_it_once():
    server = Server(max_bytes=3 * MB)
    server.open("a1", file(megabytes=1))
    server.open("a2").analysis()
    assert 2 * MB < server.visitors.bytes_held < 3 * MB


@pytest.mark.parametrize("source", [file(megabytes=2), Source("noise.csv", bytes(1_400_000))], ids=["large", "bad"])
def test_a_refusal_evicts_nobody_and_keeps_nothing_past_the_limit(source):
    server = Server(max_bytes=3 * MB)
    server.open("a1", file(megabytes=1))
    server.close("a1")
    workspace = server.open("b1")
    with pytest.raises(InputError) as refusal:
        workspace.load(source)
    workspace.refused = Refused(InputError(str(refusal.value)), source.name, source, ReadOptions(), False)
    server.visitors.tab("b1").unmeasured = True
    server.visitors.tidy()
    assert (server.holds("a1"), workspace.refused.source) == ([True], None)


def test_categories_and_sweeps_count():
    lines = ["x,kind", *(f"{row % 11}.5,kind {row % 40}" for row in range(2000))]
    server = Server(max_bytes=2 * MB)
    workspace = server.open("a1", Source("kinds.csv", "\n".join(lines).encode()))
    workspace.set_recipe(Recipe(use=("x",)))
    before, sweep = server.visitors.bytes_held, workspace.sweep()
    assert server.visitors.bytes_held - before > sum(run.labels.nbytes for run in sweep.runs.values())
    workspace.set_recipe(Recipe(use=("x", "kind")))
    with pytest.raises(NoRoomError):
        workspace.features()


def test_the_way_back_counts_and_is_the_last_to_go():
    server = Server(max_bytes=5 * MB)
    workspace = server.open("a1", file("1.csv", megabytes=1))
    for name in "2.csv", "3.csv":
        workspace.load(file(name, megabytes=1))
    assert [undo.before.table.name for undo in workspace.undos] == ["2.csv"]
