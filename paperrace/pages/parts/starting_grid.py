"""The start points: each ring with its number."""

from paperrace.pages.parts.board import START_RING
from paperrace.pages.parts.signs import Signs, forward_on_page
from paperrace.render.marks import WHITE, Box, around


def draw_starting_grid(signs: Signs) -> None:
    """Draw the rings, each with its number behind it, clear of the first move."""
    board = signs.board
    track = board.track
    board.draw_start_rings()
    ahead = forward_on_page(track.start)
    ahead /= abs(ahead)
    to_number = -ahead * (START_RING / 2 * board.pen + 0.4 * signs.letter_height + 0.45)
    finish_is_one_square_behind = track.finish.lead(track.starts[0]) == track.finish.span.length
    if finish_is_one_square_behind:  # The chequers are in the way, so the number goes ahead.
        to_number = -to_number
    numbers: list[Box] = []
    for ring, place in enumerate(board.path(track.starts), 1):
        box = signs.box_of(place + to_number, str(ring), signs.size)
        # On a very small board there is room for only every other number.
        if not box.overlaps_any(numbers):
            numbers.append(box)
            _write_number(signs, place + to_number, ring)
        signs.take_square(place, START_RING * board.pen)
    signs.taken += numbers


def _write_number(signs: Signs, centre: complex, number: int) -> None:
    clearing = around(centre, 0.9 * signs.letter_height, 1.2 * signs.letter_height)
    signs.page.fill([clearing.corners], WHITE)
    signs.page.label(centre, str(number), signs.size, signs.board.style.accent, bold=True)
