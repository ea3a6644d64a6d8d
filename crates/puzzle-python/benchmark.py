"""Times the package on one core, beside gym-sokoban, jumanji and envpool if they are installed.

    python benchmark.py [LEVELS PUZZLE]

With a file of levels and the path of the command line, it also times `solve_many` beside that.
"""

import contextlib
import io
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec

import gymnasium
import numpy as np

from pushbox import sokoban

ROUNDS = 5
GAMES = 1024
LEVELS = sokoban.generate(size=(10, 10), boxes=4, count=1000)
DICE = np.random.default_rng(1)

# It does some work, and says how many things it did.
Work = Callable[[], int]


def one_env(observation: str) -> Work:
    env = gymnasium.make("pushbox/Sokoban-v0", levels=LEVELS, observation=observation, actions="gym-sokoban")
    actions = DICE.integers(9, size=200_000).tolist()
    env.reset(seed=1)

    def work() -> int:
        for action in actions:
            _, _, is_won, is_truncated, _ = env.step(action)
            if is_won or is_truncated:
                env.reset()
        return len(actions)

    return work


def one_env_of_gym_sokoban() -> Work:
    from gym_sokoban.envs import SokobanEnv

    # It is never reset, as making a level would take most of the time.
    env, actions = SokobanEnv(dim_room=(10, 10), num_boxes=4), DICE.integers(9, size=3000).tolist()
    return lambda: len([env.step(action, observation_mode="tiny_rgb_array")[1] for action in actions])


def many_envs() -> Work:
    envs, actions = gymnasium.make_vec("pushbox/Sokoban-v0", GAMES, levels=LEVELS), DICE.integers(4, size=(5000, GAMES))
    envs.reset(seed=1)
    return lambda: sum(len(envs.step(row)[1]) for row in actions)


def many_envs_of_jumanji() -> Work:
    import jax
    from jumanji.environments.routing.sokoban import Sokoban, generator
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(Sokoban(generator=generator.ToyGenerator()))
    step, actions = jax.jit(jax.vmap(env.step)), jax.numpy.asarray(DICE.integers(4, size=(240, GAMES)))
    start, _ = jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(1), GAMES))

    def work() -> int:
        state = start
        for row in actions:
            state, _ = step(state, row)
        jax.block_until_ready(state)
        return int(actions.size)

    return work


def many_envs_of_envpool() -> Work:
    import envpool

    envs = envpool.make_gymnasium("Sokoban-v0", num_envs=GAMES, num_threads=1)
    actions = DICE.integers(4, size=(240, GAMES), dtype=np.int32)
    envs.reset()
    return lambda: sum(len(envs.step(row)[1]) for row in actions)


def making() -> int:
    levels = sokoban.generate(size=(7, 7), boxes=2, count=5000, threads=1)
    return len(sokoban.solve_many(levels, optimize="moves", threads=1))


def making_of_gym_sokoban() -> Work:
    from gym_sokoban.envs import SokobanEnv

    env = SokobanEnv(dim_room=(7, 7), num_boxes=2)
    return lambda: len([env.reset(render_mode="tiny_rgb_array") for _ in range(30)])


def rate(work: Work) -> float:
    began = time.perf_counter()
    return work() / (time.perf_counter() - began)


def race(name: str, ours: Work, peer: str, make_theirs: Callable[[], Work] | None) -> None:
    """Prints the best rate of each, which take turns."""
    # gym-sokoban prints each level that it gives up on.
    with contextlib.redirect_stdout(io.StringIO()):
        works = [ours, make_theirs()] if make_theirs else [ours]
        mine, *theirs = np.max([[rate(work) for work in works] for _ in range(ROUNDS)], axis=0)
    beside = f"{peer} {theirs[0]:,.0f}, which is {mine / theirs[0]:.2f} times" if theirs else f"{peer} is not installed"
    print(f"{name}: {mine:,.0f} a second; {beside}", flush=True)


def main() -> None:
    has_gym, has_jumanji = find_spec("gym_sokoban"), find_spec("jumanji")
    for observation in "rgb", "codes":
        race(
            f"steps of one, {observation}",
            one_env(observation),
            "gym-sokoban",
            one_env_of_gym_sokoban if has_gym else None,
        )
    race(f"steps of {GAMES}", many_envs(), "jumanji", many_envs_of_jumanji if has_jumanji else None)
    race(f"steps of {GAMES}", many_envs(), "envpool", many_envs_of_envpool if find_spec("envpool") else None)
    race("levels with their fewest moves", making, "gym-sokoban", making_of_gym_sokoban if has_gym else None)
    if len(sys.argv) == 3:
        path, puzzle = sys.argv[1:]
        command = [puzzle, "sokoban", path, "--optimize", "moves", "--threads", "1", "--format", "json"]
        race(
            "levels read and solved",
            lambda: len(sokoban.solve_many(sokoban.load(path), optimize="moves", threads=1)),
            "the command line",
            lambda: lambda: subprocess.run(command, capture_output=True, check=True).stdout.count(b"\n"),
        )


if __name__ == "__main__":
    main()
