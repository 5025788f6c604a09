"""The drawings that stand beside every circuit."""

from paperrace.pages.parts.doodle import (
    RED,
    SAND,
    STONE,
    SUN,
    WATER,
    Doodle,
    DoodleLayer,
    line,
    shape,
    tube,
)
from paperrace.render.marks import BLACK, WHITE


def _faces(xs: range, y: float) -> tuple[DoodleLayer, ...]:
    """Return a row of faces: the heads, the eyes and the smiles."""
    return (
        tube(SAND, 3.2, "; ".join(f"{x},{y}" for x in xs)),
        tube(BLACK, 0.45, "; ".join(f"{x - 0.6},{y + 0.3}; {x + 0.6},{y + 0.3}" for x in xs)),
        line("; ".join(f"{x - 0.6},{y - 0.5} {x},{y - 0.8} {x + 0.6},{y - 0.5}" for x in xs)),
    )


def _far_crowd(xs: range, y: float) -> tuple[DoodleLayer, ...]:
    """Return a row of people who are too far away to have faces."""
    return (
        tube(WHITE, 2.2, "; ".join(f"{x},{y - 1.6}" for x in xs)),
        tube(SAND, 1.5, "; ".join(f"{x},{y}" for x in xs)),
    )


def _grandstand(*crowd: DoodleLayer) -> Doodle:
    return Doodle(
        shape(WATER, "1,3 1,12 27,12 27,3"),
        *crowd,
        shape(WHITE, "0,0 0,3.6 28,3.6 28,0"),
        shape(RED, "; ".join(f"{x},3.6 {x + 2},1 {x + 4},3.6" for x in range(0, 28, 4))),
        line("4,14 4,17.5; 14,14 14,17.5; 24,14 24,17.5"),
        shape(SUN, "; ".join(f"{x},17.6 {x + 3.2},16.6 {x},15.6" for x in (4, 14, 24))),
        shape(WHITE, "-1,11.2 2,14.4 26,14.4 29,11.2"),
        shape(
            RED,
            "-1,11.2 2,14.4 5.4,14.4 3.3,11.2; 7.6,11.2 8.9,14.4 12.3,14.4 11.9,11.2;"
            "16.1,11.2 15.7,14.4 19.1,14.4 20.4,11.2; 24.7,11.2 22.6,14.4 26,14.4 29,11.2",
        ),
    )


SMILING_GRANDSTAND = _grandstand(
    line("1,7.2 27,7.2"), *_faces(range(8, 21, 6), 8.7), *_faces(range(5, 24, 6), 5.1)
)
GRANDSTAND = _grandstand(
    *_far_crowd(range(5, 24, 3), 9.4),
    shape(WATER, "1,3 1,7.6 27,7.6 27,3"),
    *_far_crowd(range(4, 25, 4), 5.5),
)
_RACER = (
    tube(WHITE, 2.6, "6.4,4.4"),
    shape(RED, "0.6,1.2 0.6,3.4 0,5.4 2.6,5.4 2.6,3.6 8.4,3.6 ~13,3.4 14.6,1.2"),
    tube(BLACK, 0.7, "6.7,4.6 7.5,4.6"),
    tube(BLACK, 3.2, "3.2,1.5; 11,1.5"),
    tube(WHITE, 1.6, "3.2,1.5; 11,1.5"),
)
RACER = Doodle(*_RACER, line("-4,3.6 -1.2,3.6; -3,2.3 -1,2.3; -4.4,1 -1.2,1"))
PITS = Doodle(
    shape(SAND, "-3,0 -3,9.4 23,9.4 23,0"),
    shape(WHITE, "-1.4,0 -1.4,7.4 16,7.4 16,0"),
    shape(WATER, "17.6,0 17.6,6 21.4,6 21.4,0"),
    shape(WHITE, "-4,9.4 -4,12 24,12 24,9.4"),
    tube(BLACK, 0.5, "20.5,3"),
    shape(
        BLACK,
        "; ".join(
            f"{x},{y} {x + 2},{y} {x + 2},{y + 1.3} {x},{y + 1.3}"
            for x, y in ((2 * n - 4, 9.4 + n % 2 * 1.3) for n in range(14))
        ),
    ),
    *_RACER,
)
TYRES = Doodle(
    tube(STONE, 4, "0,0; 4.2,0; 2.1,3.6"),
    tube(BLACK, 2.2, "0,0; 4.2,0; 2.1,3.6"),
    tube(WHITE, 1.3, "0,0; 4.2,0; 2.1,3.6"),
)
TUFT = Doodle(line("-1.3,1.2 -0.6,0; 0,1.8 0,0; 1.3,1.2 0.6,0"))
