"""The paper and the squares that a sheet gets."""

from dataclasses import replace

from paperrace.formats.track_source import Source
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.messages import Message
from paperrace.option_kinds import FIT
from paperrace.options import OPTIONS, SQUARES, Wishes, wished
from paperrace.paper import Paper
from paperrace.region import local_paper
from paperrace.sets.refusals import paper_words, too_large
from paperrace.sets.spec import TrackSpec

SQUARE_FOR_LAPS = {1: 5, 2: 6, 3: 7}  # mm
FIRST_GAME_SQUARE = 7
WORTH_TURNING = 1.05  # how much larger the squares must get


def asked_paper(wishes: Wishes) -> Paper:
    """Return the paper and squares that were asked for, or the usual ones."""
    square = wished(wishes, "square")
    if square == FIT:
        square = OPTIONS["square"].usual
    return Paper(wishes.get("paper") or local_paper(), square)


def for_new_track(track: TrackSpec, players: int) -> Paper:
    """Return the paper, with larger squares if the track is short: trails are then clearer."""
    largest = FIRST_GAME_SQUARE if track.first_game else SQUARE_FOR_LAPS[track.rules.laps]
    for halves in range(2 * largest, round(2 * track.paper.square), -1):
        paper = replace(track.paper, square=halves / 2)
        if replace(track, paper=paper).request(players, track.difficulty).has_room(spare=1):
            return paper
    return track.paper


def drawn_square(paper: Paper, track: Track, rules: Rules) -> float | str:
    """Return the largest squares that leave room for the words: about those it was drawn on."""
    for halves in range(2 * FIRST_GAME_SQUARE, 2 * SQUARES.low - 1, -1):
        columns, rows = replace(paper, square=halves / 2).board(
            len(track.starts), rules, oil=bool(track.oil), crossing=track.gated
        )
        if track.size[0] <= columns and track.size[1] <= rows:
            return halves / 2
    return FIT


def for_given_track(
    paper: Paper, wishes: Wishes, source: Source
) -> tuple[Paper, Source, list[Message]]:
    """Return paper that holds the track, the track as it lies on that, and notes about both.

    The track is turned if only that makes it fit.
    """
    large_print = wished(wishes, "large_print")
    paper = replace(paper, large_print=large_print)
    columns, rows = source.track.size
    notices = []
    left_open = "paper" not in wishes and "square" not in wishes
    if wishes.get("square") == FIT:
        upright = _largest_holding(paper, (columns, rows))
        turned = _largest_holding(paper, (rows, columns))
        paper = turned if turned.square > WORTH_TURNING * upright.square else upright
    elif left_open and "paper" in source.remembered and not paper.holds((columns, rows)):
        paper = replace(asked_paper(source.remembered), large_print=large_print)
        notices.append(Message("note.own_paper", paper=paper_words(paper)))
    if not paper.holds((columns, rows)):
        if not paper.holds((rows, columns)):
            raise too_large(source, paper)
        source = replace(source, track=source.track.turned())
        notices.append(Message("note.turned"))
    return replace(paper, large_print=False), source, notices


def _largest_holding(paper: Paper, size: tuple[int, int]) -> Paper:
    """Return the paper with the largest squares that hold a board, or else with the smallest."""
    for tenths in range(10 * SQUARES.high, 10 * SQUARES.low, -1):
        larger = replace(paper, square=tenths / 10)
        if larger.holds(size):
            return larger
    return replace(paper, square=float(SQUARES.low))
