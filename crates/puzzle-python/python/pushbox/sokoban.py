"""Sokoban: push every box onto a goal."""

from pushbox._collection import Collection
from pushbox.puzzle import Puzzle

__all__ = ["Level", "convert", "generate", "load", "read", "solve_many"]


class Level(Puzzle):
    """A Sokoban level, or a position in one.

    Its text has `#` wall, `.` goal, `$` box, `*` box on a goal, `@` player and `+` player on a goal. Its routes walk
    with `u d l r`, and push with `U D L R`.

    Its codes are 0 wall, 1 floor, 2 goal, 3 box on a goal, 4 box, 5 player and 6 player on a goal.
    """

    __slots__ = ()
    _game = "sokoban"


_collection = Collection(Level)
load = _collection.load
read = _collection.read
generate = _collection.generate
solve_many = _collection.solve_many
convert = _collection.convert
