import threading
import time

import pytest

from rollwise.solvers import cores


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(cores, "core_count", lambda: 3)


def test_every_core_works_and_the_caller_is_told():
    together, done, tellers = threading.Barrier(3, timeout=30), [], set()

    def work(job):
        together.wait()
        done.append(job)

    cores.on_every_core(work, range(30), lambda _: tellers.add(threading.current_thread()))
    assert sorted(done) == list(range(30))
    assert tellers == {threading.current_thread()}


def test_a_failure_on_another_thread_stops_the_rest_and_is_raised():
    caller, done = threading.current_thread(), []

    def work(job):
        if threading.current_thread() is not caller:
            raise MemoryError
        time.sleep(0.01)
        done.append(job)

    with pytest.raises(MemoryError):
        cores.on_every_core(work, range(1000))
    assert len(done) < 900


def test_where_threads_cannot_start_the_caller_does_every_job(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    done = []
    cores.on_every_core(done.append, range(30))
    assert done == list(range(30))
