"""A set again, out of one of its PDFs: all of it or a part, for other pupils or in another look."""

from importlib import import_module
from typing import Any

from paperrace.call import Call, Output
from paperrace.errors import OptionError, about
from paperrace.file import File
from paperrace.formats import track_source
from paperrace.messages import Message
from paperrace.options import LOOK, wished
from paperrace.product_list import PRODUCTS
from paperrace.products import module_of
from paperrace.sets.changing import with_absent, with_added, with_attendance, with_everyone_seated
from paperrace.sets.content import PaperSet, Roster
from paperrace.sets.drivers import drivers_of
from paperrace.sets.older_pdfs import set_of_tracks
from paperrace.sets.roster import numbered_papers, places_meant, served
from paperrace.sets.settling import look_changed_by
from paperrace.sets.sharing import pupils_share
from paperrace.sets.spec import Look
from paperrace.sets.storing import Stored, stored_in


def run(call: Call) -> Output:
    stored, notices = opened(call)
    return print_again(stored, call).after(notices)


def print_again(stored: Stored, call: Call) -> Output:
    """Print a set with the pupils and the look that a call asks for."""
    paper_set, changes = _for_today(stored.paper_set, call)
    look = look_changed_by(call, stored.look)
    output = print_set(paper_set, look, call)
    if "seating" in call.outputs and "seating" not in output.files:
        raise OptionError.of("stored.no_groups", option="seating")
    return output.after(changes)


def opened(call: Call) -> tuple[Stored, list[Message]]:
    """Return the set in the call's file, and a note if that is too old to hold all of it."""
    with about("file"):
        if stored := stored_in(call.file("file")):
            return stored, []
        return set_of_tracks(call)


def contents(stored: Stored, file: File) -> dict[str, Any]:
    """Return what a teacher can choose from in a file: its papers, its look and its tracks."""
    paper_set = stored.paper_set
    return {
        "product": paper_set.product,
        "title": paper_set.spec.title or paper_set.spec.card.title,
        "is_key": paper_set.spec.key,
        "has_exercises": any(part.worksheets for part in paper_set.parts),
        "look": {name: getattr(stored.look, name) for name in LOOK},
        "league": _league_in(paper_set),
        "papers": _papers(paper_set.roster),
        "tracks": [
            {"sheet": source.number, "name": source.track.name}
            for source in track_source.all_in(file)
        ],
    }


def _league_in(paper_set: PaperSet) -> dict[str, Any] | None:
    """Return how far a league has come, if the set is the teacher's file of one."""
    if not paper_set.league or not paper_set.league.season:
        return None
    season = paper_set.league.season
    drivers = drivers_of(paper_set.roster, season)
    return {
        "round": season.round,
        "rounds": season.length,
        "leaders": season.leaders,
        "leavers": [drivers.pupils[place].shown for place in drivers.leavers],
    }


def _papers(roster: Roster) -> list[dict[str, Any]]:
    """Return the papers that have only a number, and then the pupils who have a name."""
    sheet_at = {place: group.number or 1 for group in roster.groups for place in group.places}
    papers = []
    for number, places in numbered_papers(roster).items():
        pupils = [roster.pupils[place] for place in places]
        if not any(pupil.name for pupil in pupils):
            absent = not any(pupil.is_present for pupil in pupils)
            sheet = sheet_at.get(places[0])
            papers.append({"label": number, "is_named": False, "absent": absent, "sheet": sheet})
    for place, pupil in enumerate(roster.pupils):
        if pupil.name:
            facts = {"absent": pupil.absent, "sheet": sheet_at.get(place)}
            papers.append({"label": pupil.shown, "is_named": True, **facts})
    return papers


def print_set(paper_set: PaperSet, look: Look, call: Call) -> Output:
    """Print a set as the product that made it does."""
    product = import_module(module_of(PRODUCTS[paper_set.product]))
    output: Output = product.print_set(paper_set, look, call)
    return output


def _for_today(paper_set: PaperSet, call: Call) -> tuple[PaperSet, list[Message]]:
    """Return the set with today's pupils, and notes on those who have come."""
    wishes = call.wishes
    for name in ("add", "key"):
        if wishes.get(name) and not paper_set.spec.key:
            raise OptionError.of("stored.needs_key", option=name, file=call.files["file"].name)
    if "add" in wishes and paper_set.league and not paper_set.league.round:
        raise OptionError.of("league.ended", option="add")
    paper_set, notices = with_added(paper_set, wished(wishes, "add"))
    for name in wished(wishes, "only"):
        places = places_meant(name, paper_set.roster, "only")
        # A pupil who is asked for is here. A sheet stays as it was, unless it was left out.
        if not any(paper_set.roster.pupils[place].is_present for place in places):
            paper_set = with_attendance(paper_set, places, absent=False)
    paper_set = with_everyone_seated(with_absent(paper_set, wished(wishes, "absent")))
    wanted = served(paper_set.roster, call)
    if not wanted:
        raise OptionError.of("stored.nobody", option="absent")
    if not wishes.get("key", True):
        paper_set = pupils_share(paper_set, wanted)
    return paper_set, notices
