"""Exact solvers and Gymnasium environments for Sokoban, Bloxorz and Pushing Boxes.

The modules `sokoban`, `bloxorz` and `maze` have the same shape. If Gymnasium is installed, importing this package
registers `pushbox/Sokoban-v0` and `pushbox/Bloxorz-v0`.
"""

from importlib.util import find_spec

from pushbox import _arguments, _native, bloxorz, maze, sokoban
from pushbox.errors import ParseError, PuzzleWarning
from pushbox.reports import Analysis, Answer, Judgement, Rating

__all__ = ["Analysis", "Answer", "Judgement", "ParseError", "PuzzleWarning", "Rating", "bloxorz", "maze", "sokoban"]
__version__: str = _native.VERSION

# The environments are imported only when one is made, so that the solvers work beside a Gymnasium that is too old.
if find_spec("gymnasium"):
    import gymnasium

    for _game in ("Sokoban", "Bloxorz"):
        if f"pushbox/{_game}-v0" not in gymnasium.registry:
            gymnasium.register(
                f"pushbox/{_game}-v0",
                entry_point=f"pushbox.envs:{_game}Env",
                vector_entry_point=f"pushbox.envs:{_game}VectorEnv",
                max_episode_steps=_arguments.MAX_STEPS,
            )
