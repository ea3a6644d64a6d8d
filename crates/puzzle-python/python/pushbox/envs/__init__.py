"""Gymnasium environments for Sokoban and Bloxorz. Make them with `gymnasium.make` and `gymnasium.make_vec`."""

import gymnasium

if not hasattr(gymnasium.vector, "AutoresetMode"):
    raise ImportError(f"pushbox's environments need Gymnasium 1.1 or later, but this is {gymnasium.__version__}")

from pushbox.envs._single import BloxorzEnv, PuzzleEnv, SokobanEnv
from pushbox.envs._vector import BloxorzVectorEnv, PuzzleVectorEnv, SokobanVectorEnv

__all__ = ["BloxorzEnv", "BloxorzVectorEnv", "PuzzleEnv", "PuzzleVectorEnv", "SokobanEnv", "SokobanVectorEnv"]
