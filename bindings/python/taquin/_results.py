"""What the calls return. Attributes are named as in the command's JSON.

A field's default is its value where that JSON leaves it out.

Pickles of these open in every later release: give any new field a default. It must be a plain
one, since an old pickle finds it on the class.
"""

from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._core import Board, Puzzle
from ._types import Limit, Metric, Notation

_VERSION = 1


class _Result:
    def __init_subclass__(cls) -> None:
        cls.__module__ = "taquin"

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return _VERSION, vars(self)

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, fields = state
        if version != _VERSION:
            raise ValueError(f"this pickle is in version {version}, which needs a later taquin")
        vars(self).update(fields)


@dataclass(frozen=True, kw_only=True)
class Instruction(_Result):
    """One thing to do in a step."""

    text: str
    slides: int
    """How many of the step's slides carry it out. The warning of a trap has none."""


@dataclass(frozen=True, kw_only=True)
class Step(_Result):
    """One step of the human method."""

    kind: str
    """`tile`, `row-end`, `column`, `corner` or `gap`."""
    tiles: list[Any]
    """The tiles that it puts in place."""
    moves: str
    text: str
    """Its summary and its instructions, as one paragraph."""
    summary: str = field(default="", compare=False)
    instructions: tuple[Instruction, ...] = field(default=(), compare=False)

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> "Step":
        instructions = tuple(Instruction(**each) for each in fields.pop("instructions"))
        return cls(instructions=instructions, **fields)


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(_Result):
    """A solution and what is proven of it, or that there is none. It is true if solvable."""

    board: Board | Puzzle
    goal: Board | Puzzle
    """With walls, identical tiles or `?`: the puzzle as the solution leaves it."""
    metric: Metric = "single"
    """What lengths count."""
    notation: Notation
    """Whose way the letters name."""
    solvable: bool
    length: int | None
    """-1 for an impossible board, and None where a limit came before any solution."""
    moves: str | None = None
    """A letter for each slide."""
    tiles: list[Any] | None = None
    """The tiles to push: numbers, or strings for other labels."""
    shortest: bool = False
    """True only where that is proven."""
    lower_bound: int | None = None
    steps: list[Step] = field(default_factory=list)
    """In mode `human`."""
    solutions: list[str]
    """The solutions that are proven shortest: at most one, unless `all` asked for more."""
    complete: bool
    """Whether `solutions` is proven to be all of them."""
    limit: Limit | None = None
    """What ended the search before the proof that was asked for."""
    nodes: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)
    _summary: str = field(compare=False)

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> "Answer":
        fields["steps"] = [Step._of(step) for step in fields.get("steps", ())]
        return cls(_summary=fields.pop("summary"), **fields)

    def __bool__(self) -> bool:
        return self.solvable

    def __repr__(self) -> str:
        moves = self.moves and (self.moves if len(self.moves) <= 120 else self.moves[:120] + "...")
        return (
            f"Answer(length={self.length}, moves={moves!r}, shortest={self.shortest}, "
            f"lower_bound={self.lower_bound})"
        )

    def __str__(self) -> str:
        if not self.solvable:
            reason = _core.check(self.board, self._options())["reason"]
            return f"{self.board}\nImpossible. {reason}"
        lines = [str(self.board), self._summary]
        lines += [f"{n}. {step.text} ({step.moves})" for n, step in enumerate(self.steps, 1)]
        if self.tiles:
            lines.append(f"Tiles to push: {' '.join(map(str, self.tiles))}")
        return "\n".join(lines)

    def _repr_svg_(self) -> str | None:
        if self.moves is None:
            return None
        return _core.draw(self.board, self.moves, self._summary, bool(self.steps), self._options())

    def _options(self) -> _core.Options:
        goal = self.goal if isinstance(self.goal, Board) else None
        return _core.Options(goal=goal, metric=self.metric, notation=self.notation)


@dataclass(frozen=True, kw_only=True)
class Check(_Result):
    """Whether a board can be solved, and the count that decides it. It is true where it can."""

    solvable: bool
    inversions: int = 0
    """The pairs that are not in the goal's reading order, the gap left out. Only a plain
    board of numbers has this and `gap_row`."""
    gap_row: int = 0
    """From the bottom, as 1."""
    swap: tuple[int, int] | None = None
    """Two tiles whose exchange makes an impossible board solvable."""
    reason: str

    def __bool__(self) -> bool:
        return self.solvable

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True, kw_only=True)
class Hint(_Result):
    """The next slide, and its purpose."""

    solvable: bool
    move: str | None
    """A letter for each of its slides, or None on a solved or impossible board."""
    tile: Any
    """The tile to push, which is the last of a run."""
    reason: str
    plan: str | None = field(default=None, compare=False)
    """Where the slide is the human method's: the words of its step."""
    remaining: int | None = None
    """The shortest length, where that is proven."""
    limit: Limit | None = None


@dataclass(frozen=True, kw_only=True)
class Lesson(_Result):
    """One lesson on the human method. Its words are about the 15-puzzle."""

    name: str
    title: str
    introduction: str
    instructions: list[str]
    afterword: str
    why: str | None = None
    """A proof of what it teaches."""

    def __str__(self) -> str:
        numbered = (f"{number}. {text}" for number, text in enumerate(self.instructions, 1))
        return "\n".join([self.title, self.introduction, *numbered, self.afterword])


@dataclass(frozen=True, kw_only=True)
class Split(_Result):
    """The slides spent on one part of the board, beside others from the same position."""

    kind: str
    """`row`, `column`, `corner`, or `rest` where the goal's gap is not last."""
    number: int | None = None
    """Which row or column, from 1."""
    length: int
    method_length: int
    best_length: int
    shortest: bool
    """Whether `best_length` is proven to be the fewest that move no finished tile."""


@dataclass(frozen=True, kw_only=True)
class Review(_Result):
    """Someone's moves, set beside the best ones."""

    legal: bool
    solved: bool
    length: int
    """As far as the moves are legal."""
    illegal_move: int | None = None
    """Its number, from 1."""
    reason: str | None = None
    """Why it is illegal."""
    shortest_length: int | None = None
    """Where it is proven."""
    best_length: int | None
    wasted: list[int] | None
    """The numbers, from 1, of the moves that brought the goal no nearer, where that is known."""
    better: list[str | None] | None = None
    """For each of those, a move that would have."""
    distances: list[int] | None = None
    """From the goal, at the start and after each move."""
    limit: Limit | None = None
    splits: tuple[Split, ...] = field(default=(), compare=False)
    """Where the slides of a solved game went."""
    lesson: str | None = field(default=None, compare=False)
    """The name of the lesson that would have saved most."""

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> "Review":
        return cls(splits=tuple(Split(**each) for each in fields.pop("splits", ())), **fields)
