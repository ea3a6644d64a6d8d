"""Pushing Boxes (POJ 1475): push one box to its target, in the fewest pushes and then the fewest moves."""

from pushbox._collection import Collection
from pushbox.puzzle import Puzzle

__all__ = ["Maze", "convert", "generate", "load", "read", "solve_many"]


class Maze(Puzzle):
    """A Pushing Boxes maze, or a position in one.

    Its text has `#` rock, `.` floor, `S` player, `B` box and `T` target. Its routes walk with `n s w e`, and push with
    `N S W E`.

    Its codes are those of a Sokoban level.
    """

    __slots__ = ()
    _game = "pushbox"


_collection = Collection(Maze)
load = _collection.load
read = _collection.read
generate = _collection.generate
solve_many = _collection.solve_many
convert = _collection.convert
