import sys
import threading

import pytest

from lm.threads import together


def test_the_second_threads_progress_is_reported_by_the_first():
    heard, reports = threading.Event(), set()

    def second(progress):
        progress("Counting", 0.5)
        return heard.wait(30)

    def progress(*report):
        reports.add((*report, threading.current_thread()))
        heard.set()

    assert together(lambda: 1, second, progress) == (1, True)
    assert reports == {("Counting", 0.5, threading.current_thread())}


def test_an_inner_call_that_ends_last_leaves_the_interpreter_as_it_was():
    has_begun, usual = threading.Event(), sys.getswitchinterval()

    def first():
        has_begun.wait(30)
        raise KeyboardInterrupt

    def outer(progress):
        def endless():
            has_begun.set()
            while True:
                progress("Counting", 0)

        together(endless, lambda _: None)

    with pytest.raises(KeyboardInterrupt):
        together(first, outer)
    assert sys.getswitchinterval() == usual


def test_an_interruption_stops_both():
    def first():
        raise KeyboardInterrupt

    def endless(progress):
        while True:
            progress("Counting", 0)

    usual = sys.getswitchinterval()
    with pytest.raises(KeyboardInterrupt):
        together(first, endless, print)
    assert sys.getswitchinterval() == usual
