"""Four lessons, from a first game to a track of the pupils' own, and what each asks at each age."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from paperrace.language import band_of

Material = Literal["race", "log", "blank", "exercises", "test", "puzzles"]
YOUNG, MIDDLE, OLDER = map(band_of, (7, 11, 15))

# Each standard's code, by the name of the words in `unit.toml` that say what it asks.
STANDARDS = {
    "year_4": "England, year 4 mathematics",
    "patterns": "Common Core 4.OA.C.5",
    "first_quadrant": "Common Core 5.G.A.1–2",
    "signed_numbers": "Common Core 7.NS.1",
    "pythagoras": "Common Core 8.G.8",
    "vectors": "Common Core HSN-VM.A.1",
    "velocity": "Common Core HSN-VM.A.3",
    "vector_algebra": "Common Core HSN-VM.B.4–5",
    "sequences": "GCSE mathematics A24",
    "translations": "GCSE mathematics G24",
    "vector_sums": "GCSE mathematics G25",
    "speed": "AQA GCSE physics 4.5.6.1.2",
    "acceleration": "AQA GCSE physics 4.5.6.1.5",
    "stopping": "AQA GCSE physics 4.5.6.3",
}


class Plan(NamedTuple):
    """A lesson for one band of ages. Exercises are named by their kinds."""

    steps: Mapping[str, int]  # the minutes of each, in order
    starter: str  # known, or easy enough to learn from working it together
    examples: tuple[str, ...]  # that the teacher works on the projector
    exit_question: str
    checks: tuple[str, ...]  # for each aim, the question of the test that checks it
    standards: tuple[str, ...]
    paper: tuple[str, ...] = ()  # each pupil's exercises or test


class Lesson(NamedTuple):
    """Its words are under its name in `unit.toml`. A handout's parts are its front and its back."""

    name: str
    options: Mapping[str, object]
    for_groups: tuple[Material, ...]
    for_pupils: tuple[Material, ...]
    plans: Mapping[str, Plan]  # by the band
    puzzles: str | None = None  # their grade; none rises

    @property
    def has_race(self) -> bool:
        return "race" in self.for_groups

    def plan_at(self, age: int) -> Plan:
        return self.plans[band_of(age)]


def _steps(**minutes: int) -> Mapping[str, int]:
    """Return these steps, between the starter and the exit question that every lesson has."""
    return {"starter": 3, **minutes, "exit": 3}


_FIRST_STEPS = _steps(show=8, examples=8, race=25, talk=5, puzzles=8)
_FIRST = {
    YOUNG: Plan(
        _FIRST_STEPS,
        starter="count-moves",
        examples=("read-moves", "safe-choice"),
        exit_question="read-moves",
        checks=("read-moves", "safe-choice"),
        standards=("year_4",),
    ),
    MIDDLE: Plan(
        _FIRST_STEPS,
        starter="read-points",
        examples=("read-moves", "changes"),
        exit_question="changes",
        checks=("read-moves", "changes"),
        standards=("translations",),
    ),
    OLDER: Plan(
        _FIRST_STEPS,
        starter="work-backward",
        examples=("count-choices", "changes"),
        exit_question="changes",
        checks=("changes", "changes"),
        standards=("vectors", "translations"),
    ),
}
_NUMBERS = {
    YOUNG: Plan(
        _steps(examples=9, show=3, race=24, log=5, practise=13),
        starter="read-moves",
        examples=("read-points", "end-point", "count-choices"),
        paper=("count-moves", "read-points", "read-moves", "end-point", "count-choices"),
        exit_question="end-point",
        checks=("read-points", "end-point"),
        standards=("first_quadrant", "year_4"),
    ),
    MIDDLE: Plan(
        _steps(show=3, pythagoras=6, examples=7, race=20, log=5, practise=13),
        starter="end-point",
        examples=("sum-and-difference", "speed"),
        paper=("read-points", "read-moves", "sum-and-difference", "changes", "speed"),
        exit_question="speed",
        checks=("sum-and-difference", "speed"),
        standards=("signed_numbers", "pythagoras", "vector_sums"),
    ),
    OLDER: Plan(
        _steps(show=3, pythagoras=6, examples=7, race=17, log=5, practise=16),
        starter="steady-drive",
        examples=("scalar-multiples", "magnitude-and-direction"),
        paper=(
            *("work-backward", "scalar-multiples", "count-choices"),
            *("changes", "magnitude-and-direction"),
        ),
        exit_question="magnitude-and-direction",
        checks=("scalar-multiples", "magnitude-and-direction"),
        standards=("vectors", "vector_algebra", "vector_sums"),
    ),
}
_BRAKING = {
    YOUNG: Plan(
        _steps(find=6, examples=9, race=21, talk=5, practise=13),
        starter="next-moves",
        examples=("braking-distance", "speeding-up", "read-graph"),
        paper=("next-moves", "read-graph", "safe-choice", "speeding-up", "braking-distance"),
        exit_question="braking-distance",
        checks=("braking-distance", "read-graph"),
        standards=("patterns",),
    ),
    MIDDLE: Plan(
        _steps(find=5, roads=3, examples=10, race=18, talk=4, practise=14),
        starter="read-graph",
        examples=("braking-distance", "triangular-numbers", "average-speed"),
        paper=("end-point", "average-speed", "braking-distance", "triangular-numbers"),
        exit_question="braking-distance",
        checks=("braking-distance", "average-speed"),
        standards=("sequences", "speed", "stopping"),
    ),
    OLDER: Plan(
        _steps(find=4, roads=3, examples=12, race=15, talk=4, practise=16),
        starter="braking-distance",
        examples=("square-law", "graph-acceleration", "par-bound"),
        paper=("steady-drive", "graph-acceleration", "square-law", "par-bound"),
        exit_question="graph-acceleration",
        checks=("square-law", "graph-acceleration"),
        standards=("sequences", "acceleration", "stopping"),
    ),
}
_DESIGN_STEPS = _steps(examples=5, task=2, draw=14, swap=13, test=20)
_DESIGN = {
    YOUNG: Plan(
        _DESIGN_STEPS,
        starter="read-points",
        examples=("safe-speed",),
        paper=(
            *("read-points", "read-moves", "read-graph"),
            *("end-point", "safe-choice", "braking-distance"),
        ),
        exit_question="safe-speed",
        checks=("read-points",),
        standards=("first_quadrant", "year_4"),
    ),
    MIDDLE: Plan(
        _DESIGN_STEPS,
        starter="braking-distance",
        examples=("safe-speed",),
        paper=(
            *("read-moves", "sum-and-difference", "changes"),
            *("speed", "average-speed", "braking-distance"),
        ),
        exit_question="safe-speed",
        checks=("braking-distance",),
        standards=("sequences", "vector_sums"),
    ),
    OLDER: Plan(
        _steps(examples=5, task=2, draw=13, swap=10, test=24),
        starter="scalar-multiples",
        examples=("par-bound",),
        paper=(
            *("scalar-multiples", "graph-acceleration", "changes"),
            *("magnitude-and-direction", "square-law", "par-bound"),
        ),
        exit_question="braking-distance",
        checks=("par-bound",),
        standards=("velocity", "sequences"),
    ),
}

# Only an easy track is short enough for beginners to finish within a lesson.
LESSONS = (
    Lesson("first", {"first_game": True}, ("race", "puzzles"), (), _FIRST, "easy"),
    Lesson(
        "numbers",
        {"log": True, "crash": "restart", "difficulty": "easy"},
        ("race",),
        ("exercises",),
        _NUMBERS,
    ),
    Lesson("braking", {"difficulty": "easy"}, ("race",), ("exercises", "puzzles"), _BRAKING),
    Lesson("design", {}, ("blank",), ("test",), _DESIGN),
)
