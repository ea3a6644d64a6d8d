"""Gymnasium environments for Sokoban and Bloxorz. Make them with `gymnasium.make` and `gymnasium.make_vec`."""

import gymnasium

from pushbox.envs._single import BloxorzEnv, PuzzleEnv, SokobanEnv
from pushbox.envs._vector import MAX_STEPS, BloxorzVectorEnv, PuzzleVectorEnv, SokobanVectorEnv

__all__ = [
    "BloxorzEnv",
    "BloxorzVectorEnv",
    "PuzzleEnv",
    "PuzzleVectorEnv",
    "SokobanEnv",
    "SokobanVectorEnv",
    "register",
]


def register() -> None:
    """Registers the environments with Gymnasium. Importing `pushbox` does this."""
    for game in ("Sokoban", "Bloxorz"):
        if (name := f"pushbox/{game}-v0") not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point=f"{__name__}:{game}Env",
                vector_entry_point=f"{__name__}:{game}VectorEnv",
                max_episode_steps=MAX_STEPS,
            )
