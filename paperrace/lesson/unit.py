"""Four lessons, from a first game to a track of the pupils' own."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Material = Literal["race", "log", "blank", "exercises", "test", "puzzles"]
TEST_LENGTH = 4  # exercises

_CORE, _GCSE, _AQA = "Common Core ", "GCSE mathematics ", "AQA GCSE physics "
_YEAR_4 = "England, year 4: position and direction"


class Lesson(NamedTuple):
    """Its words are under its name in `unit.toml`. A handout's parts are its front and its back."""

    name: str
    minutes: tuple[int, ...]  # for each step
    options: Mapping[str, object]
    for_groups: tuple[Material, ...]
    for_pupils: tuple[Material, ...]
    standards: Mapping[str, tuple[str, ...]]  # by the band
    puzzles: str | None = None  # their grade; none rises


LESSONS = (
    Lesson(
        "first",
        (10, 20, 10, 10),
        {"first_game": True},
        ("race", "puzzles"),
        (),
        {
            "_young": (_YEAR_4,),
            "": (_GCSE + "G24",),
            "_older": (_CORE + "HSN-VM.A.1", _GCSE + "G24"),
        },
        "easy",
    ),
    Lesson(
        "numbers",
        (7, 13, 12, 18),
        {
            "log": True,
            "crash": "restart",
            "difficulty": "easy",
            "minutes": 25,
            "topic": ("coordinates", "vectors", "lengths"),
        },
        ("race",),
        ("exercises",),
        {
            "_young": (_CORE + "5.G.A.1–2", _YEAR_4),
            "": (_CORE + "6.NS.6c, 7.NS.1, 8.G.8", _GCSE + "G24, G25", _AQA + "4.5.6.1.1–2"),
            "_older": (_CORE + "HSN-VM.A.1–2, B.4", _GCSE + "G25", _AQA + "4.5.6.1.1–3"),
        },
    ),
    Lesson(
        "braking",
        (10, 15, 8, 17),
        {"minutes": 15, "topic": ("patterns", "graphs", "braking", "reasoning")},
        ("race",),
        ("exercises", "puzzles"),
        {
            "_young": (_CORE + "4.OA.C.5",),
            "": (_CORE + "7.NS.1", _AQA + "4.5.6.1.2"),
            "_older": (_CORE + "HSN-VM.A.3", _AQA + "4.5.6.1.5"),
        },
    ),
    Lesson(
        "design",
        (5, 18, 12, 15),
        {},
        ("blank",),
        ("test",),
        {
            "_young": (_CORE + "5.G.A.2", _YEAR_4),
            "": (_CORE + "7.NS.1", _GCSE + "G24, G25"),
            "_older": (_CORE + "HSN-VM.A.3, B.4", _GCSE + "G25"),
        },
    ),
)
