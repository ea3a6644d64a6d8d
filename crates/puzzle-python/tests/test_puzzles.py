"""Puzzles and reports as Python objects."""

import copy
import os
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from pushbox import ParseError, PuzzleWarning, bloxorz, maze, sokoban
from pushbox.bloxorz import Stage
from pushbox.maze import Maze
from pushbox.sokoban import Level

HALL = "#######\n#@ $ .#\n#     #\n#######\n"


@pytest.fixture
def puzzles(root):
    stage = bloxorz.load(root / "fixtures/bloxorz/crossing.blox")[0]
    return [
        Level(HALL, title="<b>\n"),
        Level(HALL).after("rR"),
        Level("+ + + + +\n+ * @ X +\n+ + + + +", tiles="reasoning-gym"),
        *sokoban.load(root / "fixtures/check/saved.sok"),
        Maze("SB.T").after("E"),
        Maze.from_array([[1, 6, 4, 1], [1, 1, 1, 1]]),
        Stage("X..O"),
        stage,
        stage.after("RDURRRRRDS"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        HALL.splitlines(),
        HALL.splitlines(keepends=True),
        HALL.replace("\n", "\r\n"),
        "\ufeff" + HALL,
        f"; 1\n\n{HALL}\n",
        "\n" + HALL,
    ],
)
def test_a_level_is_read_as_people_paste_it(text):
    assert str(Level(text)) == HALL


def test_bad_text_names_its_line_and_column(tmp_path):
    with pytest.raises(ParseError, match="line 2, column 4") as caught:
        Level("#####\n#@$?#\n#####")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError)
    assert (error.line, error.column, str(error)) == (2, 4, str(caught.value))

    path = tmp_path / "two.xsb"
    path.write_text(f"{HALL}\n{HALL.replace('.', ' ')}")
    with pytest.raises(ParseError, match=r"two\.xsb.*line 6"):
        sokoban.load(path)
    with pytest.warns(PuzzleWarning, match="line 6"):
        assert sokoban.load(path, skip_invalid=True) == [Level(HALL)]
    for kind, text in (Level, ""), (Level, f"{HALL}\n{HALL}"), (Maze, "SB?T"), (Stage, "X.."):
        with pytest.raises(ParseError):
            kind(text)


def test_a_pickle_keeps_all_about_a_puzzle(puzzles):
    for puzzle in puzzles:
        again = pickle.loads(pickle.dumps(puzzle))
        assert (type(again), again, hash(again), repr(again)) == (type(puzzle), puzzle, hash(puzzle), repr(puzzle))
        answer = puzzle.solve(threads=1)
        assert again.solve(threads=1) == answer == pickle.loads(pickle.dumps(answer))
        assert copy.deepcopy(puzzle) is puzzle


def test_the_first_version_of_pickles_opens():
    level = Level.__new__(Level)
    level.__setstate__({"version": 1, "start": [b"\5\1\4\2"], "labels": (3, "Row", [], None, None), "played": "r"})
    assert (level.title, level.played, level.solve().route, level.solve().index) == ("Row", "r", "R", 3)
    with pytest.raises(ValueError, match="later version"):
        level.__setstate__({"version": 2})


def test_a_hash_is_the_same_in_every_process():
    script = f"from pushbox.sokoban import Level; print(hash(Level({HALL!r})))"
    for seed in "12":
        assert int(
            subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        ) == hash(Level(HALL))


def test_puzzles_are_equal_if_they_look_the_same(puzzles):
    level = Level(HALL)
    assert level.after("drul") == level == Level(HALL, title="Hall") == Level.from_array(level.to_array())
    assert level.after("rR") == Level(str(level.after("rR")))
    assert len(set(puzzles)) == len({str(puzzle) for puzzle in puzzles})
    with pytest.raises(AttributeError):
        level.title = "Hall"


def test_repr_makes_the_puzzle_again(puzzles):
    for puzzle in [*puzzles[:5], *puzzles[-3:]]:
        assert eval(repr(puzzle)) == puzzle
    assert repr(sokoban.generate(size=(30, 30), count=1)[0]) == "<Level of 30x30>"
    assert repr(Maze("SB.T").solve()) == "Answer(index=1, status='solved', route='EE', moves=2, pushes=2, optimal=True)"


def test_a_notebook_gets_a_picture_and_an_animation(puzzles):
    for puzzle in puzzles:
        answer = puzzle.solve()
        picture, animation = (ElementTree.fromstring(each._repr_svg_()) for each in (puzzle, answer))
        assert picture.tag.endswith("svg")
        assert (len(ElementTree.tostring(animation)) > len(ElementTree.tostring(picture))) == bool(answer.route)


def test_codes():
    level = Level(HALL)
    assert level.to_array().dtype == np.uint8
    assert level.after("rRR").to_array()[1].tolist() == [0, 1, 1, 1, 5, 3, 0]
    assert Level.from_array(np.asfortranarray([[1, 5, 4, 1]])).to_array().tolist() == [[1, 6, 4, 1]]
    assert Stage("X.EO").after("R").to_array().tolist() == [[1, 19, 21, 2]]
    assert Stage.from_array([[19, 19, 3, 2]]) == Stage("XXEO")


@pytest.mark.parametrize(
    ("kind", "codes", "error", "message"),
    [
        (Level, [5, 4, 2], ValueError, r"shape is \(3,\)"),
        (Level, [[5.0, 4, 2]], TypeError, "float64"),
        (Level, [["5", "4", "2"]], TypeError, "whole numbers"),
        (Level, [[5, 4, 258]], ValueError, "258 at row 1, column 3"),
        (Level, [[5, -252, 2]], ValueError, "-252 at row 1, column 2"),
        (Level, [[5, 4, 7]], ValueError, "7 at row 1, column 3"),
        (Level, [[5, 4, 2, 5]], ValueError, "one player"),
        (Level, [[5, 1]], ValueError, "no box"),
        (Level, [[5, 4, 2, 2]], ValueError, "goals"),
        (Level, np.zeros((0, 0), int), ValueError, "one player"),
        (Level, [[5, 4, 2] + [1] * 100], ValueError, "100"),
        (Maze, [[5, 4, 2, 3]], ValueError, "one box"),
        (Stage, [[10, 6, 2]], ValueError, "legend"),
        (Stage, [[19, 1, 19, 2]], ValueError, "two that touch"),
    ],
)
def test_a_bad_array_is_a_clear_error(kind, codes, error, message):
    with pytest.raises(error, match=message):
        kind.from_array(codes)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Level(np.ones((3, 3), int)), TypeError, "from_array"),
        (lambda: Level(HALL, tiles="nethack!"), ValueError, "tiles="),
        (lambda: Level(HALL).after("u"), ValueError, "step 1"),
        (lambda: Level(HALL).after([4]), ValueError, "no action 4"),
        (lambda: Level(HALL).after([0.5]), TypeError, "integer"),
        (lambda: Level(HALL).after("24999999(rl)"), ValueError, "too long"),
        (lambda: Level(HALL).improve("r"), ValueError, "not solved"),
        (lambda: Level(HALL).solve(optimize="steps"), ValueError, "optimize="),
        (lambda: Level(HALL).solve(time_limit=float("nan")), ValueError, "time_limit"),
        (lambda: Level(HALL).solve(threads=0), ValueError, "threads"),
        (lambda: Level(HALL).action_values(actions="udlrs"), ValueError, "Bloxorz"),
        (lambda: Maze("SB.T").solve(optimize="moves"), ValueError, "only Sokoban"),
        (lambda: sokoban.solve_many([Maze("SB.T")]), TypeError, "Level"),
        (lambda: sokoban.generate(size=7), TypeError, "pair"),
        (lambda: sokoban.generate(size=(2, 2)), ValueError, "too small"),
        (lambda: sokoban.generate(size=(200, 200)), ValueError, "100"),
        (lambda: sokoban.generate(seed=-1), ValueError, "seed"),
        (lambda: sokoban.generate(moves=(9, 3)), ValueError, "rising"),
        (lambda: sokoban.generate(difficulty="brutal"), ValueError, "expert"),
        (lambda: sokoban.generate(difficulty="easy", hard=True), ValueError, "no choice"),
        (lambda: maze.generate(boxes=2), ValueError, "Sokoban only"),
        (lambda: maze.generate(walls=2), ValueError, "walls"),
    ],
)
def test_a_bad_option_is_a_clear_error(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_values_and_routes_in_numbers():
    level = Level(HALL)
    assert level.action_values().tolist() == [4, 5, 4, 3]
    assert level.after("drrruL").action_values().tolist() == [8, 7, np.inf, 9]
    assert level.after(np.array([0, 3]), bumps=True).solve().actions == [3, 3]
    assert level.check([0, 4, 4, 4], actions="gym-sokoban", optimize="moves").verdict == "suboptimal"
    improved = level.improve([1, 3, 0, 3, 3])
    assert (improved.given_moves, improved.route) == (5, "rRR")


def test_reasoning_gym_gets_capitals():
    answer = Level("+ + + + + +\n+ * - @ X +\n+ + + + + +\n", tiles="reasoning-gym").solve()
    assert (answer.route, answer.moves, answer.pushes) == ("RR", 2, 1)
