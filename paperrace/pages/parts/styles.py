"""The print styles."""

from dataclasses import dataclass, replace

from paperrace.render.marks import BLACK, WHITE, Colour


@dataclass(frozen=True)
class Style:
    """The colour of each thing on a page."""

    grass: Colour
    grid: Colour
    dot: Colour  # on each point of the road
    soft: Colour  # for text and lines that should stand back
    accent: Colour
    tint: Colour  # behind the head of a table
    hairline: float  # mm
    oil: Colour
    dot_size: float = 0.85  # in pens
    wall: float = 0.65  # its thickness, in pens
    kerb: Colour = BLACK
    cars: tuple[Colour, ...] = (BLACK,)

    @property
    def faint(self) -> Colour:
        """For walls and arrows that should stand back."""
        return BLACK if self.white_grass else (0.35,)

    @property
    def white_grass(self) -> bool:
        """Whether grass has no shade of its own, so that only the road is ruled in squares."""
        return self.grass == WHITE

    @property
    def painted(self) -> bool:
        """Whether it has colours, and not only greys."""
        return len(self.grass) > 1

    @property
    def model_car(self) -> Colour:
        """The colour of the key's lap, which is not that of the accents on it."""
        return self.car(1)

    def for_low_vision(self) -> "Style":
        """Return the style with a strong grid, heavy dots and walls, and no pale words."""
        grid = tuple(0.6 * part for part in self.grid)
        return replace(self, grid=grid, hairline=0.22, dot_size=1.2, wall=0.95, soft=self.dot)

    def car(self, number: int) -> Colour:
        """Return the colour of a car, counted from 0."""
        return self.cars[number % len(self.cars)]


STYLES = {
    "grey": Style(
        grass=(0.94,),
        grid=(0.72,),
        dot=(0.2,),
        soft=(0.33,),
        accent=BLACK,
        tint=(0.95,),
        hairline=0.13,
        oil=(0.8,),
        kerb=(0.58,),
    ),
    "photocopy": Style(
        grass=WHITE,
        grid=BLACK,
        dot=BLACK,
        soft=BLACK,
        accent=BLACK,
        tint=WHITE,
        # At 150 dpi a line must be this wide to fill half a pixel wherever it falls.
        hairline=0.18,
        oil=WHITE,
        dot_size=1,
        wall=0.75,
    ),
    "colour": Style(
        grass=(0.92, 0.98, 0.86),
        grid=(0.68, 0.78, 0.81),
        dot=(0.16, 0.22, 0.3),
        soft=(0.28, 0.33, 0.38),
        accent=(0.72, 0.11, 0.11),
        tint=(0.91, 0.96, 0.88),
        hairline=0.13,
        oil=(0.74, 0.68, 0.86),
        kerb=(0.96, 0.4, 0.35),
        cars=(
            (0.78, 0.1, 0.1),
            (0, 0.35, 0.75),
            (0, 0.48, 0.25),
            (0.85, 0.45, 0),
            (0.5, 0.2, 0.65),
            (0, 0.5, 0.58),
            (0.45, 0.3, 0.15),
            BLACK,
        ),
    ),
}
