"""The start points: each ring with its number, and for a race its driver's mark and car."""

from paperrace.pages.parts.board import START_RING
from paperrace.pages.parts.cars import CAR_BOX, draw_car, driver_mark
from paperrace.pages.parts.shapes import line_of, outlines
from paperrace.pages.parts.signs import Signs, forward_on_page
from paperrace.render.marks import WHITE, Box, around, bounds

MARK = 0.43  # squares, across a driver's mark


def draw_starting_grid(signs: Signs, *, cars: bool) -> None:
    """Draw the numbered rings. With `cars`, add the drivers' marks, and their cars if they fit."""
    board = signs.board
    page = board.page
    track = board.track
    places = board.path(track.starts)
    ahead = forward_on_page(track.start)
    ahead /= abs(ahead)
    square_ahead = ahead * board.unit
    parked = cars and page.setup.scenery and _cars_fit(signs, square_ahead)
    if parked:
        for driver, place in enumerate(places):
            draw_car(page, driver, place, square_ahead)
        signs.taken += [_car_box(place, square_ahead) for place in places]
        to_number = ahead * 0.475 * board.unit
    else:
        to_number = ahead * (START_RING / 2 * board.pen + 0.5 * signs.letter_height + 0.4)
    board.draw_start_rings()

    finish_is_one_square_behind = track.finish.lead(track.starts[0]) == track.finish.span.length
    if finish_is_one_square_behind:  # The chequers are in the way, so the number goes ahead.
        to_mark = square_ahead * 1.5
    else:
        to_number = -to_number
        to_mark = square_ahead * 0.5
    numbers: list[Box] = []
    for driver, place in enumerate(places):
        box = signs.box_of(place + to_number, str(driver + 1), signs.size)
        # On a very small board there is room for only every other number.
        if not box.overlaps_any(numbers):
            numbers.append(box)
            _write_number(signs, place + to_number, driver + 1, on_car=parked)
        if cars:
            driver_mark(page, driver, place + to_mark, MARK * board.unit)
            signs.take_square(place + to_mark, MARK * board.unit)
        signs.take_square(place, START_RING * board.pen)
    signs.taken += numbers


def _write_number(signs: Signs, centre: complex, number: int, *, on_car: bool) -> None:
    if not on_car:
        clearing = around(centre, 0.9 * signs.letter_height, 1.25 * signs.letter_height)
        signs.page.fill([clearing.corners], WHITE)
    signs.page.label(centre, str(number), signs.size, signs.board.style.accent, bold=True)


def _car_box(place: complex, square_ahead: complex) -> Box:
    return bounds(place + square_ahead * corner for corner in CAR_BOX)


def _cars_fit(signs: Signs, square_ahead: complex) -> bool:
    """Whether cars would stand between the dots, and clear of walls, chequers and oil."""
    board = signs.board
    track = board.track
    forward = track.start.forward
    if forward.across != 0 and forward.up != 0:
        return False
    finish = line_of(board.path(track.finish))
    boxes = [_car_box(place, square_ahead) for place in board.path(track.starts)]
    return all(
        board.road.contains(shape)
        and finish.distance(shape) > 0.6 * board.unit
        and signs.is_free(box)
        for box, shape in zip(boxes, outlines(boxes), strict=True)
    )
