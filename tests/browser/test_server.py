"""Downloads and uploads while several visitors are there."""

import sys
import time
from pathlib import Path

import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.client import connected
from tests.browser.server import running_app

APP = Path(__file__).parents[2] / "app.py"
# Starts the app as for a class, but on loopback, and with a note in place of each thing that must not happen.
WATCHED_APP = """
import sys, tempfile
from pathlib import Path
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server.starlette import starlette_server

app, folder, _, port, _ = sys.argv[1:]
note = lambda name: lambda *arguments, **options: Path(folder, name).touch()
net_util.get_external_ip, net_util.get_internal_ip = note("outside address"), note("inside address")
tempfile.SpooledTemporaryFile.rollover = note("written to disk")
bind = starlette_server._bind_socket
starlette_server._bind_socket = lambda address, *rest: bind("127.0.0.1", *rest)
cli.main(["run", app, f"--server.port={port}", "--server.address=0.0.0.0", "--server.headless=true"])
"""


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """Its address, and the folder of notes. It has 8 MB for all visitors, and keeps nothing for those who leave."""
    notes = tmp_path_factory.mktemp("notes")
    command = [sys.executable, "-c", WATCHED_APP, APP, notes]
    with running_app(command, KMEANS_EXPLORER_KEEP_MINUTES="0", KMEANS_EXPLORER_MEMORY_MB="8") as (address, _):
        yield address, notes


def padded(megabytes):
    return "\n".join(["x,remark", *(f"{row % 7}.5,{row} {'z' * 10_000 * megabytes}" for row in range(100))]).encode()


def export(client, data):
    client.upload("data.csv", data)
    client.open("export")
    return client.click_download()


def test_large_files_that_differ_in_one_cell_are_not_mixed_up(app_url):
    rows = [f"{row % 7}.5,{row} {'padding ' * 700}" for row in range(300)]
    with connected(app_url) as one, connected(app_url) as other:
        for client, word in (one, "mine"), (other, "hers"):
            path = export(client, "\n".join(["x,remark", *rows[:75], f"1.5,{word}", *rows[75:]]).encode())
            assert client.fetch(path).splitlines()[76].startswith(f"1.5,{word},".encode())


def test_a_download_waits_for_its_browser_while_others_work_and_is_not_compressed(app_url, customers_csv):
    with connected(app_url) as one, connected(app_url) as other:
        path = export(one, customers_csv)
        for _ in range(4):
            other.open()
        assert len(one.fetch(path).splitlines()) == 601
        assert "content-encoding" not in one.http.get(app_url + path).headers


def test_only_its_own_browser_can_fetch_a_download(app_url, customers_csv):
    with connected(app_url) as one, connected(app_url) as other, connected(app_url, cookie=False) as nobody:
        path = export(one, customers_csv)
        assert [client.http.get(app_url + path).status_code for client in (other, nobody, one)] == [404, 404, 200]


def test_a_browser_that_has_the_page_but_has_lost_its_cookie_gets_a_new_one(app_url):
    with requests.Session() as http:
        http.trust_env = False
        first = http.get(app_url)
        http.cookies.clear()
        again = http.get(app_url, headers={"If-None-Match": first.headers["ETag"]})
    assert "kmeans_explorer_visitor" in again.cookies


def test_streamlit_keeps_no_upload_and_nothing_of_a_visitor_who_has_left(hosted, customers_csv):
    address, _ = hosted
    with connected(address) as client:
        path = export(client, customers_csv)
        assert b"UploadedFileManager" not in client.fetch("/_stcore/metrics?families=cache_memory_bytes")
    deadline = time.monotonic() + 40
    while client.http.get(address + path).ok:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_visitors_without_a_cookie_are_inside_the_limit(hosted):
    address, _ = hosted
    with connected(address, cookie=False) as one, connected(address, cookie=False) as other:
        one.upload("data.csv", padded(3))
        other.upload("data.csv", padded(3))
        assert "MEMORY_MB" in other.elements["alert"].body
        one.open("export")
        assert len(one.fetch(one.click_download()).splitlines()) == 101


def test_hosting_looks_up_no_address_and_writes_no_upload_to_disk(hosted):
    address, notes = hosted
    with connected(address) as client:
        client.upload("data.csv", padded(2))
    with pytest.raises(InvalidStatus):
        connect(f"{address.replace('http', 'ws')}/_stcore/stream", origin="http://elsewhere.invalid", proxy=None)
    assert [note.name for note in notes.iterdir()] == []
