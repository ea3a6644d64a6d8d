"""Exact solvers and Gymnasium environments for Sokoban, Bloxorz and Pushing Boxes.

The modules `sokoban`, `bloxorz` and `maze` have the same shape. If Gymnasium is installed, importing this package
registers `pushbox/Sokoban-v0` and `pushbox/Bloxorz-v0`.
"""

from importlib.util import find_spec

from pushbox import _native, bloxorz, maze, sokoban
from pushbox.errors import ParseError, PuzzleWarning
from pushbox.reports import Analysis, Answer, Judgement, Rating

__all__ = ["Analysis", "Answer", "Judgement", "ParseError", "PuzzleWarning", "Rating", "bloxorz", "maze", "sokoban"]
__version__: str = _native.VERSION

if find_spec("gymnasium"):
    from pushbox import envs

    envs.register()
