"""Downloads and uploads while several visitors are there."""

import time

from tests.browser.client import connected
from tests.browser.server import running_app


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


def test_streamlit_keeps_no_upload_and_nothing_of_a_visitor_who_has_left(customers_csv):
    with running_app(KMEANS_EXPLORER_KEEP_MINUTES="0") as (address, _):
        with connected(address) as client:
            path = export(client, customers_csv)
            assert b"UploadedFileManager" not in client.fetch("/_stcore/metrics?families=cache_memory_bytes")
        deadline = time.monotonic() + 40
        while client.http.get(address + path).ok:
            assert time.monotonic() < deadline
            time.sleep(0.1)
