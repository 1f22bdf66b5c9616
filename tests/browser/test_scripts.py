import pytest
import requests

from kmeans_explorer.web.scripts import FOLDER, SCRIPTS


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_script_is_served_whole_under_any_prefix_and_may_be_kept(app_url, encoding):
    reply = requests.get(f"{app_url}/class/{FOLDER}/web/plotly.min.js", headers={"Accept-Encoding": encoding})
    assert reply.content == SCRIPTS["web/plotly.min.js"]
    assert reply.headers.get("Content-Encoding", "identity") == encoding
    assert "immutable" in reply.headers["Cache-Control"]


def test_nothing_but_scripts_is_served(app_url):
    assert requests.get(f"{app_url}/{FOLDER}/web/scripts.py").status_code == 404
