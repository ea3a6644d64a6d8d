"""Long work lets other threads run, stops at Ctrl-C, and survives a panic."""

import signal
import threading

import gymnasium
import numpy as np
import pytest

from pushbox import _native, sokoban

# No search gets near a proof for this, so with no time limit only a signal ends one.
HARD = sokoban.generate(size=(30, 30), boxes=60, count=1)[0]
FOREVER = {"time_limit": float("inf"), "memory_limit": 1e12}


@pytest.mark.parametrize(
    "work",
    [
        lambda: HARD.solve(threads=1, **FOREVER),
        lambda: HARD.solve(threads=3, **FOREVER),
        lambda: HARD.analyze(**FOREVER),
        lambda: HARD.action_values(**FOREVER),
        lambda: HARD.check("", optimize="moves", **FOREVER),
        lambda: sokoban.solve_many([HARD] * 5, **FOREVER),
        lambda: sokoban.convert([HARD] * 10**4, "xsb", sort="difficulty"),
        lambda: sokoban.generate(difficulty="expert", boxes=4, count=10**6),
        lambda: gymnasium.make("pushbox/Sokoban-v0", levels=[HARD], oracle=True, **FOREVER).reset(),
        lambda: gymnasium.make_vec("pushbox/Sokoban-v0", 10**4, difficulty="expert").reset(),
    ],
)
def test_ctrl_c_from_another_thread_stops_it(work):
    # The tests may be run with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread could not run if the search held the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_a_panic_is_an_exception():
    with pytest.raises(RuntimeError, match="the test asked for it"):
        _native.panic_in_a_search()


def test_a_limit_is_reported_and_not_raised():
    answer = HARD.solve(work_limit=1000)
    assert (answer.limit, answer.optimal is True) == ("work", False)
    assert not np.isfinite(HARD.action_values(work_limit=1000)).any()


def test_a_result_under_a_work_limit_does_not_depend_on_earlier_calls():
    level = sokoban.generate(size=(10, 10), boxes=4, difficulty="hard", count=1)[0]
    assert np.isnan([level.action_values(work_limit=2e4) for _ in range(200)]).any(axis=1).all()


def test_a_short_text_cannot_stand_for_a_long_wait():
    assert HARD.check("24000000(du)", bumps=True).verdict == "undecided"


def test_solve_many_keeps_the_order_and_reports_progress():
    levels, calls = sokoban.generate(size="6x6..9x9", count=200), []
    answers = sokoban.solve_many(iter(levels), threads=4, progress=lambda *call: calls.append(call))
    assert [(answer.index, answer.moves) for answer in answers] == [
        (n + 1, level.solve().moves) for n, level in enumerate(levels)
    ]
    assert calls == sorted(set(calls))
    assert calls[-1] == (200, 200)
    assert sokoban.solve_many([]) == sokoban.generate(count=0, distinct=True) == []


def test_an_error_in_the_progress_callback_stops_the_work():
    with pytest.raises(ZeroDivisionError):
        sokoban.solve_many([HARD], progress=lambda done, total: total / done, **FOREVER)
