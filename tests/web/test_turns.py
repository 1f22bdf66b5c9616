from concurrent.futures import ThreadPoolExecutor

import pytest

from kmeans_explorer.web.turns import taking_turns


def short_job(progress=None):
    with taking_turns(progress):
        return "done"


def test_a_long_job_lets_a_short_one_through(monkeypatch):
    monkeypatch.setattr("kmeans_explorer.web.turns.TURN_SECONDS", 0.01)
    with ThreadPoolExecutor(1) as pool, taking_turns(None) as progress:
        short = pool.submit(short_job)
        while not short.done():
            progress()
    assert short.result() == "done"


def test_a_job_can_be_stopped_while_it_waits():
    def stop():
        raise InterruptedError

    with taking_turns(None), pytest.raises(InterruptedError):
        short_job(stop)
    assert short_job() == "done"
