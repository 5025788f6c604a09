"""A circuit's grounds as an architect would draw them, from above, for the oldest pupils."""

from cmath import rect
from collections.abc import Iterable
from math import tau

from paperrace.pages.parts.doodle import (
    LEAF,
    PINE,
    SAND,
    STONE,
    WATER,
    WOOD,
    Doodle,
    line,
    shape,
    tube,
)
from paperrace.render.marks import BLACK, WHITE


def _block(x: float, y: float, width: float, height: float) -> str:
    return f"{x},{y} {x + width},{y} {x + width},{y + height} {x},{y + height}"


def _path(places: Iterable[complex]) -> str:
    return " ".join(f"{place.real:.1f},{place.imag:.1f}" for place in places)


GRANDSTAND = Doodle(
    shape(STONE, _block(0, 0, 30, 6)),
    line("; ".join(f"0,{y} 30,{y}" for y in (1.2, 2.4, 3.6, 4.8))),
    shape(WHITE, "; ".join(_block(x, 0, 1.4, 6) for x in (6.4, 14.3, 22.2))),
    shape(WHITE, _block(-0.8, 6, 31.6, 3.6)),
    line(" ".join(f"{3.95 * n - 0.8:.1f},{6 + n % 2 * 3.6}" for n in range(9))),
)
PITS = Doodle(
    shape(STONE, _block(0, 3.4, 24, 4.6)),
    line("; ".join(f"{x},8 {x},0" for x in range(0, 25, 4))),
    shape(WHITE, _block(24, 2, 5, 7.4)),
    line("24,2 26.5,4.5 29,2; 24,9.4 26.5,6.9 29,9.4; 26.5,4.5 26.5,6.9"),
)
LODGE = Doodle(
    shape(SAND, "0,0 14,0 14,10 9,10 9,5 0,5"),
    line("0,0 2.5,2.5 0,5; 2.5,2.5 11.5,2.5 11.5,7.5; 9,5 14,0; 9,10 11.5,7.5 14,10"),
)
TENTS = Doodle(
    shape(WHITE, "; ".join(_block(x, 0, 4, 4) for x in (0, 5, 10))),
    line("; ".join(f"{x},0 {x + 4},4; {x},4 {x + 4},0" for x in (0, 5, 10))),
)
CAR_PARK = Doodle(
    shape(STONE, _block(0, 0, 18, 12)),
    line("; ".join(f"{x},0 {x},4.6; {x},7.4 {x},12" for x in range(3, 18, 3))),
    tube(WHITE, 1.7, "1.5,1.5 1.5,3.2; 7.5,1.5 7.5,3.2; 4.5,8.8 4.5,10.5; 13.5,8.8 13.5,10.5"),
)
LAKE = Doodle(
    shape(WATER, "0,5 ~0,11 7,10.4 ~10,10 13,11.6 ~23,15 23,7 ~23,1 16,1.6 ~12,2 9,0.6 ~0,-2 0,5"),
    line("5,6.6 8,6.6; 6.4,5.4 9.4,5.4; 15,9.4 18,9.4; 16.4,8.2 19.4,8.2"),
    shape(WOOD, "13.4,0 14.6,0 14.6,4 16.6,4 16.6,5.2 11.4,5.2 11.4,4 13.4,4"),
)
COMPASS = Doodle(
    tube(WHITE, 7, "0,0"),
    shape(WHITE, "0,5.6 1.1,1.1 5.6,0 1.1,-1.1 0,-5.6 -1.1,-1.1 -5.6,0 -1.1,1.1"),
    shape(
        BLACK, "0,0 0,5.6 1.1,1.1; 0,0 5.6,0 1.1,-1.1; 0,0 0,-5.6 -1.1,-1.1; 0,0 -5.6,0 -1.1,1.1"
    ),
)

TREE = Doodle(
    tube(LEAF, 3.6, "0,0; " + _path(rect(1.8, tau * n / 7) for n in range(7)).replace(" ", "; ")),
    line("-0.2,1.8 0,0 1.6,-0.9; 0,0 -1.5,-1"),
)
FIR = Doodle(
    tube(PINE, 5.6, "0,0"),
    line("; ".join(_path(rect(radius, tau * n / 10) for radius in (0.9, 2.7)) for n in range(10))),
)
HEDGE = Doodle(tube(LEAF, 2.6, "0,0; 1.8,0.3; 3.6,-0.1; 5.4,0.3; 7.2,0"))
