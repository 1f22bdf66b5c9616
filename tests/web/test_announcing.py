import pytest
from streamlit.testing.v1.util import patch_config_options

from kmeans_explorer.web.internals import announce


@pytest.mark.parametrize(("headless", "expected"), [(False, ["http://127.0.0.1:8600"]), (True, [])])
def test_the_address_is_printed_and_opened_unless_no_browser_is_wanted(monkeypatch, capsys, headless, expected):
    opened = []
    monkeypatch.setattr("streamlit.cli_util.open_browser", opened.append)
    with patch_config_options({"server.address": "127.0.0.1", "server.port": 8600, "server.headless": headless}):
        announce()
    assert "http://127.0.0.1:8600" in capsys.readouterr().out
    assert opened == expected
