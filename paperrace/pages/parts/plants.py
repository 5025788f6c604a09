"""The small drawings that fill a landscape: plants, or what takes their place."""

from paperrace.pages.parts.doodle import (
    LEAF,
    PINE,
    RED,
    SAND,
    STONE,
    SUN,
    WOOD,
    Doodle,
    line,
    shape,
    tube,
)
from paperrace.render.marks import BLACK, WHITE

TREE = Doodle(
    shape(WOOD, "-1.3,0 -0.7,1.2 -0.7,5 0.7,5 0.7,1.2 1.3,0"),
    tube(LEAF, 4.6, "-2.6,6; 0,5.6; 2.6,6; 2.2,8.6; 0,9.9; -2.2,8.6; 0,8"),
    tube(RED, 1.1, "-2.2,6.4; 0.2,9.4; 2.1,6.8"),
)
FIR = Doodle(
    shape(WOOD, "-0.7,0 -0.7,2 0.7,2 0.7,0"),
    shape(PINE, "-4,2 -1.6,5.2 -3,5.2 -1,8.2 -2.1,8.2 0,12 2.1,8.2 1,8.2 3,5.2 1.6,5.2 4,2"),
)
PALM = Doodle(
    shape(WOOD, "-2,0 ~-1.8,5 -0.4,9 0.5,9 ~-0.3,5 0.2,0"),
    shape(
        LEAF,
        "0,8.6 ~-2.6,8 -4.4,5.4 ~-5.2,9 -1.8,9.8 -5,10.8 ~-2.4,13.8 0,10.6 ~2.4,13.8 5,10.8"
        " 1.8,9.8 ~5.2,9 4.4,5.4 ~2.6,8 0,8.6",
    ),
    tube(WOOD, 1.4, "-0.7,8.3; 0.8,8.3"),
)
CACTUS = Doodle(
    tube(LEAF, 2.2, "0,1 0,10; 0,4 -2.2,4 -3,4.8 -3,7; 0,5.4 2.2,5.4 3,6.2 3,8.2"),
    shape(SAND, "-3.6,-0.3 ~0,2.4 3.6,-0.3"),
    line("0,3 0,4.4; 0,7.6 0,9"),
)
FLOWER = Doodle(
    line("0,0 0,3; -1.5,2 -0.9,1 0,0.7; 0,1.1 0.9,1.3 1.5,2.2"),
    tube(RED, 1.7, "0,5.6; 1.2,4.7; 0.8,3.3; -0.8,3.3; -1.2,4.7"),
    tube(SUN, 1.3, "0,4.3"),
)
TOADSTOOL = Doodle(
    shape(SAND, "-1,0 -0.7,2.4 0.7,2.4 1,0"),
    shape(RED, "-2.8,2.2 ~-2.4,5.2 0,5.2 ~2.4,5.2 2.8,2.2"),
    tube(WHITE, 1, "-1.1,3.4; 0.9,3.9"),
)
ROCKS = Doodle(
    shape(STONE, "0,0 0.6,2.4 2.4,3.6 4.4,2.8 5.2,0"),
    shape(STONE, "3.8,0 4.4,1.5 6,1.8 7,0"),
)
NOTES = Doodle(
    line("0.9,0 0.9,5; 4.5,0.8 4.5,5.8"),
    tube(BLACK, 0.7, "1.1,4.8 4.3,5.6"),
    tube(SUN, 1.9, "0,0; 3.6,0.8"),
)
WAVE = Doodle(line("0,1 ~1.2,-0.4 2.4,1 ~3.6,-0.4 4.8,1"))
FISH = Doodle(
    shape(SUN, "0,0.4 0.6,2.4 0,4.4 2.4,2.9 ~6,7 9.4,2.4 ~6,-2.2 2.4,1.9"),
    line("6,3.8 ~5,2.4 6,1"),
    tube(BLACK, 0.6, "7.4,2.8"),
)
STAR = Doodle(
    shape(SUN, "0,3 0.8,1.1 2.9,0.9 1.3,-0.4 1.8,-2.4 0,-1.3 -1.8,-2.4 -1.3,-0.4 -2.9,0.9 -0.8,1.1")
)
