"""What the questions about a puzzle give.

A report has the fields of the command line's JSON as attributes, and one that does not apply is `None`. Puzzles,
steps, rows and columns count from 1, as they do there. `str` gives the report in words.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Protocol, TypeVar

__all__ = ["Analysis", "Answer", "Devices", "Judgement", "NextStep", "Rating", "Reason", "Report", "Stats", "Unused"]

R = TypeVar("R", bound="Report")


class _Drawable(Protocol):
    """The puzzle that a report is about."""

    def to_svg(self, route: str) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Stats:
    """The effort that a search took."""

    algorithm: str
    states: int
    work: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class NextStep:
    """The best total from a position with one legal step first, that step included."""

    step: str
    status: Literal["solved", "impossible", "unknown"]
    optimal: bool
    moves: int | None = None
    pushes: int | None = None
    lower_bound: int | None = None


@dataclass(frozen=True, kw_only=True)
class Reason:
    """Why a position has no solution."""

    kind: str
    message: str
    cells: list[list[int]]


@dataclass(frozen=True, kw_only=True)
class Devices:
    """The letters of some of a stage's switches and bridges."""

    switches: list[str]
    bridges: list[str]


@dataclass(frozen=True, kw_only=True)
class Unused:
    """What a route never touches. Only a stage has switches and bridges."""

    cells: list[list[int]]
    switches: list[str] | None = None
    bridges: list[str] | None = None


_PARTS: dict[str, Callable[[Any], object]] = {
    "stats": lambda part: Stats(**part),
    "next": lambda steps: [NextStep(**step) for step in steps],
    "reason": lambda part: Reason(**part),
    "unused": lambda part: Unused(**part),
    "needless": lambda part: Devices(**part),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """What every report has."""

    index: int
    """The puzzle's number in its file or pack."""
    title: str | None = None
    warnings: list[str] = field(default_factory=list)
    """What reading the puzzle warned of."""
    _puzzle: _Drawable = field(compare=False)
    _json: str = field(compare=False)
    _text: str = field(compare=False)

    @classmethod
    def _of(cls: type[R], puzzle: _Drawable, native: tuple[str, str, list[int] | None]) -> R:
        line, text, actions = native
        values = json.loads(line)
        for name in values.keys() & _PARTS.keys():
            values[name] = _PARTS[name](values[name])
        if actions is not None:
            values["actions"] = actions
        # A frozen class's constructor is slow, and a field that is not set reads as its default.
        report = object.__new__(cls)
        vars(report).update({"warnings": [], **values}, _puzzle=puzzle, _json=line, _text=text)
        return report

    def to_dict(self) -> dict[str, Any]:
        """The object that the command line prints with `--format json`."""
        return dict(json.loads(self._json))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.name[0] != "_")
        shown = (f"{name}={value!r}" for name, value in values if value not in (None, []) and name != "actions")
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(Report):
    """What solving a position comes to. It is ground truth only if `optimal` is true, or `status` is "impossible"."""

    status: Literal["solved", "impossible", "unknown"]
    goal: str | None = None
    """Sokoban: what was to be the fewest."""
    route: str | None = None
    """The best route that was found, in the game's letters."""
    actions: list[int] | None = None
    """That route in numbers: 0 up, 1 down, 2 left, 3 right, and 4 to swap cubes."""
    moves: int | None = None
    pushes: int | None = None
    optimal: bool | None = None
    """Whether the route is proved to be the best."""
    lower_bound: int | None = None
    """If a limit came first: what no route beats, in the first figure that the goal counts."""
    limit: Literal["time", "work", "memory", "cancelled"] | None = None
    """The limit that came before a proof."""
    given_moves: int | None = None
    """The moves of the solution that the search started from."""
    given_pushes: int | None = None
    stats: Stats | None = None

    def to_svg(self) -> str:
        """The route as an animation, or the position alone if there is none."""
        return self._puzzle.to_svg(self.route or "")

    def _repr_svg_(self) -> str:
        return self.to_svg()


@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis(Answer):
    """An answer, and all else that is known of its position. What a limit left open is `None`."""

    next: list[NextStep]
    """What each legal step leads to."""
    unique: bool | None = None
    """Whether no other solution is as good."""
    other_route: str | None = None
    unused: Unused | None = None
    needless: Devices | None = None
    """Bloxorz: what can go without changing the fewest moves."""
    reason: Reason | None = None
    lost_at: int | None = None
    """The step of those that were played that lost the game."""
    lost_by: int | None = None
    """In place of that, if a limit came first: a step after which it was certainly lost."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Judgement(Report):
    """The verdict on a route, and the figures to build a reward from."""

    verdict: Literal["accepted", "illegal", "incomplete", "suboptimal", "wrong", "malformed", "missing", "undecided"]
    message: str
    moves: int | None = None
    """The route's moves, bumps included, if it is legal."""
    pushes: int | None = None
    best_moves: int | None = None
    """The moves of a route that is proved to be the best, if the verdict needed one."""
    best_pushes: int | None = None
    failed_step: int | None = None
    """The step that breaks the rules."""
    bumps: int | None = None
    """If bumps are allowed: how many moves were blocked."""
    boxes_on_goals: int | None = None
    """Sokoban: how many there are where the route ends, or before its illegal step."""
    moves_left: int | None = None
    """Under a goal, if the route stops short: the moves of the best route from there."""
    pushes_left: int | None = None
    lost: bool | None = None
    """In place of those: it is true if no route wins from there."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Rating(Report):
    """How hard a puzzle is for a person, if it is solved, and those of the measures behind that which its game has."""

    status: Literal["solved", "impossible", "unknown"]
    difficulty: float | None = None
    """From 0 to 100."""
    tier: Literal["easy", "medium", "hard", "expert"] | None = None
    estimated: bool | None = None
    """Whether the puzzle was too large to search whole, so that the figure rests on one route."""
    moves: int | None = None
    pushes: int | None = None
    runs: int | None = None
    dead: float | None = None
    detour: int | None = None
    presses: int | None = None
    turns: int | None = None
