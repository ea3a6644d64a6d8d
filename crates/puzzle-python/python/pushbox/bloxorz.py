"""Bloxorz (POJ 3322, and the game with switches): roll a block until it stands on the hole."""

from pushbox._collection import Collection
from pushbox.puzzle import Puzzle

__all__ = ["Stage", "convert", "generate", "load", "read", "solve_many"]


class Stage(Puzzle):
    """A Bloxorz board or stage, or a position in one.

    Its text has `#` void, `.` floor, `E` fragile floor, `X` block and `O` hole, and a legend for any other letters. Its
    routes roll with `U D L R`, and swap cubes with `S`.

    A cell's code is its tile's: 0 void, 1 floor, 2 hole, 3 fragile, 4 bridge that is on, 5 bridge that is off, 6 soft
    switch, 7 hard switch or 8 splitter. To that is added 9 for the standing block, 18 for each half of the lying block,
    27 for the cube that moves, or 36 for the other cube.
    """

    __slots__ = ()
    _game = "bloxorz"


_collection = Collection(Stage)
load = _collection.load
read = _collection.read
generate = _collection.generate
solve_many = _collection.solve_many
convert = _collection.convert
