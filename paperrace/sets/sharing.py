"""The pupils' share of a set: all that their own pages need, and no more."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from paperrace.formats.cards import Card
from paperrace.formats.class_list import Pupil
from paperrace.sets.content import Group, PaperSet, Part, Roster
from paperrace.sets.spec import Spec

_FREE_RING = Pupil("")


def pupils_share(paper_set: PaperSet, served: Collection[int]) -> PaperSet:
    """Return the papers of the pupils at these places, with no answers, levels or absences."""
    roster = paper_set.roster
    served = set(served)
    groups = [group for group in roster.groups if not served.isdisjoint(group.places)]
    seated = {place for group in groups for place in group.places}
    # Nobody who is not on a page is kept, so the others get new places.
    kept = [place for place in sorted(served | seated) if roster.pupils[place].is_present]
    readers = served & _places_with_own_papers(paper_set)
    pupils = [_as_printed(roster.pupils[place], has_papers=place in readers) for place in kept]
    new_places = {place: n for n, place in enumerate(kept)}
    free_rings = seated - new_places.keys()
    if free_rings:
        new_places |= dict.fromkeys(free_rings, len(pupils))
        pupils.append(_FREE_RING)
    parts = [_share_of(part, served, new_places) for part in paper_set.parts]
    if roster.is_levelled:
        parts = [_without_grades(part) for part in parts]
    league = paper_set.league
    if league:
        league = league.pupils_share(new_places, for_everyone=served == roster.present_places)
    return replace(
        paper_set,
        league=league,
        spec=_public(paper_set.spec),
        roster=Roster(tuple(pupils), tuple(_moved(group, new_places) for group in groups)),
        parts=tuple(parts),
    )


def _places_with_own_papers(paper_set: PaperSet) -> set[int | None]:
    places: set[int | None] = set()
    if paper_set.league:
        places.update(certificate.driver for certificate in paper_set.league.certificates)
    for part in paper_set.parts:
        places.update(worksheet.place for worksheet in part.worksheets)
        places.update(page.place for page in part.puzzle_pages)
    return places


def _as_printed(pupil: Pupil, *, has_papers: bool) -> Pupil:
    """Return what the pages show of a pupil: their name, and on their own papers their needs."""
    named = Pupil(pupil.name, number=pupil.number)
    return named._replace(lang=pupil.lang, large_print=pupil.large_print) if has_papers else named


def _without_grades(part: Part) -> Part:
    races = [replace(race, course=replace(race.course, grade="")) for race in part.races]
    puzzle_pages = [page.without_grades() for page in part.puzzle_pages]
    return replace(part, races=tuple(races), puzzle_pages=tuple(puzzle_pages))


def _moved(group: Group, new_places: Mapping[int, int]) -> Group:
    return replace(group, places=tuple(new_places[place] for place in group.places))


def _share_of(part: Part, served: set[int], new_places: Mapping[int, int]) -> Part:
    races = [
        replace(
            race,
            group=_moved(race.group, new_places),
            seed=None if part.spec.assessed else race.seed,
            course=replace(race.course, findings=None),
        )
        for race in part.races
        if not race.group.places or not served.isdisjoint(race.group.places)
    ]
    worksheets = [
        replace(worksheet.unanswered(), place=new_places[worksheet.place])
        for worksheet in part.worksheets
        if worksheet.place in served
    ]
    puzzle_pages = [
        replace(
            page,
            place=None if page.place is None else new_places[page.place],
            puzzles=tuple(puzzle.unsolved() for puzzle in page.puzzles),
        )
        for page in part.puzzle_pages
        if page.place is None or page.place in served
    ]
    return Part(_public(part.spec), tuple(races), tuple(worksheets), tuple(puzzle_pages), part.name)


def _public(spec: Spec) -> Spec:
    """Return a spec without what is for the teacher alone."""
    card = spec.card
    source = spec.track.source
    if source:  # A file may be named after its seed, and may hold the names of the absent.
        source = replace(source, names=(), label="" if spec.assessed else source.label)
    return replace(
        spec,
        seed="" if spec.assessed else spec.seed,
        track=replace(spec.track, source=source),
        card=Card(card.title, card.rules, card.questions),
        class_options={},
        key=False,
    )
