"""One sheet: with a track, or blank."""

from dataclasses import replace
from pathlib import Path

from paperrace.circuits.chance import fresh_seed
from paperrace.errors import OptionError
from paperrace.files.output import PDF_OR_PNG, check_targets, key_target, target, write_all
from paperrace.files.track_file import track_bytes
from paperrace.options import RISING, USUAL_PLAYERS, FilePath, Options
from paperrace.printing import remake
from paperrace.printing.job import prepare, unprintable
from paperrace.printing.orders import OVERFLOW, Order, produce
from paperrace.printing.press import Press
from paperrace.printing.results import Printed
from paperrace.sheets.blank_page import blank_page
from paperrace.sheets.document import Document


def make(
    options: Options | None = None,
    output: FilePath | None = None,
    *,
    save_track: FilePath | None = None,
) -> Printed:
    """Write one proven sheet to a .pdf or .png file, as `paperrace make` does."""
    options = options or Options()
    if options.difficulty == RISING:
        raise OptionError("--difficulty rising is for a pack. Pick easy, medium or hard.")
    job, notices = prepare(replace(options, key=bool(options.key)))
    if source := job.source:
        # A sheet of a pack comes out again as it was, unless its group has changed.
        names = source.names if len(source.names) <= (options.players or len(source.names)) else ()
        order = Order(None, options.players, None, source.number, names)
        notices += unprintable(job.look, names)
    else:
        seed = fresh_seed() if options.seed is None else options.seed
        order = Order(seed, options.players, options.difficulty)
    stem = source.track.name if source else remake.printable(order.seed or "")
    path = target(output, f"racetrack {stem}", PDF_OR_PNG)
    key = key_target(path) if options.key else None
    saved = None if save_track is None else Path(save_track)
    check_targets(filter(None, (path, key, saved)), job.inputs)

    press = Press(job)
    press.add(made := produce(job, order))
    contents = {path: press.pupils.as_file(path.suffix)}
    if key:
        contents[key] = press.keys.pdf()
    if saved:
        contents[saved] = track_bytes(made.track)
    write_all(contents)
    return Printed(list(map(str, contents)), press.sheets, [*notices, *press.notices])


def blank(options: Options, output: FilePath | None) -> Printed:
    job, notices = prepare(options)
    path = target(output, "racetrack blank", PDF_OR_PNG)
    check_targets([path], job.inputs)
    players = options.players or USUAL_PLAYERS
    command = remake.command(job, "blank", {"players": players})
    pages = blank_page(job.look, job.card, job.rules, players, command)
    if len(pages) > 1:
        notices.append(OVERFLOW)
    write_all({path: Document.of(job.look, job.card.title, pages).as_file(path.suffix)})
    return Printed([str(path)], [], notices)
