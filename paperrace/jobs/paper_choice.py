"""The squares that a sheet gets when they are not simply those that were asked for."""

from collections.abc import Callable
from dataclasses import replace

from paperrace.formats.track_source import Source
from paperrace.game.rules import Rules
from paperrace.game.track import Track
from paperrace.jobs.refusals import paper_words, too_large
from paperrace.messages import Message
from paperrace.option_kinds import FIT
from paperrace.options import OPTIONS, SQUARES, Options
from paperrace.paper import Paper
from paperrace.region import local_paper

LAP_SQUARES = {1: 5, 2: 6, 3: 7}  # mm
FIRST_SQUARE = 7
WORTH_TURNING = 1.05


def paper_of(options: Options) -> Paper:
    square = options.square if isinstance(options.square, float) else OPTIONS["square"].usual
    return Paper(options.paper or local_paper(), square, options.large_print)


def for_new_track(paper: Paper, options: Options, has_room: Callable[[Paper], bool]) -> Paper:
    """A short track gets larger squares, in which trails are easier to draw and to follow."""
    wish = FIRST_SQUARE if options.first_game else LAP_SQUARES[options.settled("laps")]
    larger = (replace(paper, square=half / 2) for half in range(2 * wish, 10, -1))
    return paper if options.square else next(filter(has_room, larger), paper)


def drawn_square(paper: Paper, track: Track, rules: Rules) -> float | str:
    """The largest squares that leave room for the words: about those that it was drawn on."""
    for half in range(2 * FIRST_SQUARE, 2 * SQUARES.low - 1, -1):
        columns, rows = replace(paper, square=half / 2).board(
            len(track.starts), rules, oil=bool(track.oil), crossing=track.gated
        )
        if track.size[0] <= columns and track.size[1] <= rows:
            return half / 2
    return FIT


def for_given_track(
    paper: Paper, options: Options, source: Source
) -> tuple[Paper, Source, list[Message]]:
    """Paper that holds the track, which is turned if only that makes it fit."""
    size, notices = source.track.size, []
    if options.square == FIT:
        tenths = range(10 * SQUARES.high, 10 * SQUARES.low - 1, -1)
        papers = [replace(paper, square=n / 10) for n in tenths]
        upright, turned = (
            next((p for p in papers if p.holds(own)), papers[-1]) for own in (size, size[::-1])
        )
        paper = turned if turned.square > WORTH_TURNING * upright.square else upright
    elif source.options.paper and not (options.paper or options.square or paper.holds(size)):
        paper = replace(paper_of(source.options), large_print=paper.large_print)
        notices.append(Message("note.own_paper", paper=paper_words(paper)))
    if paper.holds(size):
        return paper, source, notices
    if not paper.holds(size[::-1]):
        raise too_large(source, paper)
    return paper, replace(source, track=source.track.turned()), [*notices, Message("note.turned")]
