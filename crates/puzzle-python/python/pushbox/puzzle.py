"""What the puzzles of all three games have in common."""

import hashlib
import warnings
from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pushbox import _arguments, _native
from pushbox._arguments import Goal, Route, route_text
from pushbox.errors import PuzzleWarning
from pushbox.reports import Analysis, Answer, Judgement, Rating

__all__ = ["Puzzle"]

P = TypeVar("P", bound="Puzzle")

_PICKLE_VERSION = 1
# The most cells of a board that `repr` writes out.
_MAX_SHOWN = 400


class Puzzle:
    """A puzzle, with any steps that have been played in it. It is immutable, hashable and picklable.

    Two are equal if they look the same, whatever their titles and whichever steps led to them.

    The methods that search take these limits. One that is met is never an error: the report says what is not proved.

    - `time_limit` is in seconds.
    - `work_limit` is counted work, of which 5e7 is about a second. Unlike a time, it ends alike on every machine.
    - `memory_limit` is in bytes, and is 2 GiB by default.
    """

    __slots__ = ("_position",)
    _game: ClassVar[str]
    _position: _native.Position

    def __init__(self, text: str | Iterable[str], *, tiles: str | None = None, title: str | None = None) -> None:
        """Reads one puzzle from its text, or from a list of its rows. For several, use the module's `read`.

        A bad puzzle raises `ParseError`.
        `tiles` is another alphabet: "gym", "ragen", "reasoning-gym", or "FROM=TO" with a character for each.
        """
        if not isinstance(text, str):
            rows = list(text) if isinstance(text, Iterable) else [text]
            if not all(isinstance(row, str) for row in rows):
                raise TypeError("a puzzle is a string or a list of strings: for an array of codes, use from_array")
            text = "\n".join(row.rstrip("\r\n") for row in rows)
        position = _native.Position.parse(self._game, text, tiles)
        for warning in position.warnings:
            warnings.warn(warning, PuzzleWarning, stacklevel=2)
        if title is not None:
            position = position.labelled(1, title, position.warnings, tiles, position.notes)
        self._position = position

    @classmethod
    def _of(cls: type[P], position: _native.Position) -> P:
        puzzle = object.__new__(cls)
        puzzle._position = position
        return puzzle

    @classmethod
    def from_array(cls: type[P], codes: ArrayLike) -> P:
        """The puzzle that has these codes, as `to_array` or an environment gives them.

        gym-sokoban writes 5 for the player even on a goal, so the player is on a goal if one is missing. Codes do not
        say what a switch does, so a Bloxorz stage must have none.
        """
        return cls._of(_native.Position.from_codes(cls._game, _arguments.codes(codes)))

    def to_array(self) -> NDArray[np.uint8]:
        """A code for each cell. The class says what they are."""
        return self._position.codes()

    def to_svg(self, route: Route = "") -> str:
        """A picture or, with a route, an animation."""
        return self._position.svg(route_text(route))

    @property
    def title(self) -> str | None:
        """Its title, if it has one."""
        return self._position.title

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._position.size

    @property
    def played(self) -> str:
        """The steps that have led here from the start."""
        return self._position.played

    @property
    def is_won(self) -> bool:
        """Whether the puzzle is solved here."""
        return self._position.is_won

    def after(self: P, route: Route, *, bumps: bool = False, actions: str | None = None) -> P:
        """The position after a route in letters, words or numbers. Questions about such positions share their work.

        An illegal step raises `ValueError`, unless `bumps` is true. `bumps` and `actions` are as in `check`.
        """
        return self._of(self._position.after(route_text(route), bumps, actions))

    def solve(
        self,
        *,
        optimize: Goal = None,
        improve: Route | None = None,
        ignore_saved: bool = False,
        stats: bool = False,
        seed: int = 0,
        threads: int | None = None,
        time_limit: float = 60,
        work_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Answer:
        """The best route from here, or a proof that there is none.

        In Sokoban, `optimize` says what is to be the fewest: by default the pushes, and then the moves. The search
        starts from the solution to `improve`, and from those that were saved with the level unless `ignore_saved`. A
        hard level uses all cores, or so many `threads`. With another `seed`, its searches go other ways.
        """
        given, limits = None if improve is None else route_text(improve), (time_limit, work_limit, memory_limit)
        report = _native.solve(self._position, optimize, given, ignore_saved, stats, seed, threads, limits)
        return Answer._of(self, report)

    def improve(
        self,
        route: Route,
        *,
        optimize: Goal = None,
        threads: int | None = None,
        time_limit: float = 60,
        work_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Answer:
        """Shortens a solution. Whatever the limits, a Sokoban level gets a route that is no worse."""
        limits = time_limit, work_limit, memory_limit
        return Answer._of(
            self, _native.solve(self._position, optimize, route_text(route), False, False, 0, threads, limits)
        )

    def analyze(
        self,
        *,
        optimize: Goal = None,
        threads: int | None = None,
        time_limit: float = 60,
        work_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Analysis:
        """The best route, what each step leads to, and whether another route is as good; or why the game is lost."""
        limits = time_limit, work_limit, memory_limit
        return Analysis._of(self, _native.analyze(self._position, optimize, threads, limits))

    def check(
        self,
        route: Route,
        *,
        optimize: Goal = None,
        bumps: bool = False,
        actions: str | None = None,
        time_limit: float = 60,
        work_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Judgement:
        """Judges a route as a person or a model wrote it, or the word "Impossible". Bad text is a verdict too.

        In Sokoban any route that wins is accepted, unless there is a goal to `optimize`. With `bumps`, a blocked step
        counts as a move and does nothing, and the game ends at the first win. `actions` says what numbers stand for:
        a letter for each, of "udlr", "s" to swap cubes and "-" to wait; or "gym-sokoban" for its nine.
        """
        limits = time_limit, work_limit, memory_limit
        return Judgement._of(self, _native.check(self._position, route_text(route), optimize, bumps, actions, limits))

    def rate(
        self, *, time_limit: float = 60, work_limit: float | None = None, memory_limit: float | None = None
    ) -> Rating:
        """How hard it is for a person."""
        return Rating._of(self, _native.rate(self._position, (time_limit, work_limit, memory_limit)))

    def action_values(
        self,
        *,
        actions: str | None = None,
        time_limit: float = 60,
        work_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> NDArray[np.float64]:
        """The fewest moves that win with each action first: `inf` if that loses, and `nan` if a limit came first.

        By default the actions are up, down, left and right, and in Bloxorz then the swap of cubes, which is no move. A
        blocked action is a bump, whose value is one more than the position's.
        """
        return _native.action_values(self._position, actions, (time_limit, work_limit, memory_limit))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._position.fingerprint() == other._position.fingerprint()

    def __hash__(self) -> int:
        # The hash of bytes would differ from one process to the next.
        digest = hashlib.blake2b(self._position.fingerprint(), digest_size=8).digest()
        return int.from_bytes(digest, "little", signed=True)

    def __str__(self) -> str:
        """Its text. A maze's hides a target that is covered, and a stage in play is a picture, with cubes 1 and 2."""
        return self._position.text()

    def __repr__(self) -> str:
        name, (rows, columns) = type(self).__name__, self.size
        title = "" if self.title is None else f", title={self.title!r}"
        if rows * columns + len(self.played) > _MAX_SHOWN:
            return f"<{name} of {rows}x{columns}{title}" + (f", at step {len(self.played)}>" if self.played else ">")
        return f"{name}({self._position.start().text()!r}{title})" + (f".after({self.played!r})" if self.played else "")

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __deepcopy__(self: P, memo: object) -> P:
        return self

    def __getstate__(self) -> dict[str, Any]:
        position, start = self._position, self._position.start()
        return {
            "version": _PICKLE_VERSION,
            # Only text has a stage's legend, and only codes can put a maze's box on its target.
            "start": start.text() if self._game == "bloxorz" else [bytes(row) for row in start.codes()],
            "labels": (position.index, position.title, position.warnings, position.tiles, position.notes),
            "played": position.played,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise ValueError("this puzzle was pickled by a later version of pushbox")
        if isinstance(state["start"], str):
            start = _native.Position.parse(self._game, state["start"], None)
        else:
            start = _native.Position.from_codes(self._game, np.array([list(row) for row in state["start"]], np.uint8))
        position = start.labelled(*state["labels"])
        self._position = position.after(state["played"], False, None) if state["played"] else position
