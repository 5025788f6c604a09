"""The pupils of a call: its class list read, and its absences marked."""

from collections import Counter
from collections.abc import Sequence

from paperrace.call import Call
from paperrace.errors import OptionError, about
from paperrace.file import File
from paperrace.formats.class_list import ClassList, Pupil, parse_class_list
from paperrace.formats.text import folded, one_line
from paperrace.language import LANGUAGES
from paperrace.messages import Message
from paperrace.options import COLUMNS, GRADES, LONGEST_NAME, MOST_SHEETS, wished
from paperrace.sets.content import Roster

MOST_QUOTED = 5  # names, in one message
_NEED_A_LIST = ("name_column", "shuffle", "absent", *COLUMNS)


def listed_pupils(call: Call) -> tuple[tuple[Pupil, ...], list[Message]]:
    """Return the class, and what the user should hear about it. With no list, it is empty."""
    wishes = call.wishes
    pupils = pupils_on_screen(call)
    notices = list[Message]()
    if (pupils or "class_list" in wishes) and "count" in wishes:
        raise OptionError.of("option.two_counts", option="count")
    if file := call.files.get("class_list"):
        class_list = read_class_list(call, file)
        pupils = list(class_list.pupils)
        notices += class_list.notes
    if not pupils:
        for name in (*_NEED_A_LIST, "seating"):
            if wishes.get(name) or name in call.outputs:
                raise OptionError.of("seating.no_list", option=name)
    pupils = with_namesakes_numbered(pupils)
    for name in wished(wishes, "absent"):
        place = place_of(name, pupils, "absent")
        pupils[place] = pupils[place]._replace(absent=True)
    absences = sum(pupil.absent for pupil in pupils)
    if absences:
        if absences == len(pupils):
            raise OptionError.of("server.nobody", option="class_list")
        notices.append(Message("seating.absent", n=absences, total=len(pupils)))
    return tuple(pupils), notices


def nameless(count: int) -> tuple[Pupil, ...]:
    return tuple(Pupil("", number=number) for number in range(1, count + 1))


def with_namesakes_numbered(pupils: Sequence[Pupil]) -> list[Pupil]:
    """Return the pupils, with those who share a name numbered in the order of the list."""
    counts = Counter(pupil.name.casefold() for pupil in pupils)
    last_numbers = Counter[str]()
    numbered = []
    for pupil in pupils:
        name = pupil.name.casefold()
        if name and counts[name] > 1:
            last_numbers[name] += 1
            while f"{name} ({last_numbers[name]})" in counts:  # The list has that very name.
                last_numbers[name] += 1
            pupil = pupil._replace(number=last_numbers[name])
        numbered.append(pupil)
    return numbered


def read_class_list(call: Call, file: File) -> ClassList:
    columns = {name: call.wishes.get(name) for name in COLUMNS if name in call.product.options}
    with about("class_list"):
        return parse_class_list(file, wished(call.wishes, "name_column"), columns)


def pupils_on_screen(call: Call) -> list[Pupil]:
    """Return the pupils as the teacher has checked them in the browser, if they come that way.

    There is a line for each, with tabs between the name, group, level, language, absence and
    large print.
    """
    if "names" not in call.fields:
        return []
    pupils = []
    for line in call.fields["names"].split("\n")[: 2 * MOST_SHEETS]:
        cells = [one_line(cell)[:LONGEST_NAME] for cell in line.split("\t")]
        name, group, level, lang, absent, large_print, *_ = *cells, "", "", "", "", ""
        if name:
            difficulty = level if level in GRADES else None
            known_lang = lang if lang in LANGUAGES else None
            pupil = Pupil(name, group, difficulty, known_lang, bool(absent))
            pupils.append(pupil._replace(large_print=bool(large_print)))
    if not pupils:
        raise OptionError.of("server.nobody", option="class_list")
    return pupils


def places_called(name: str, pupils: Sequence[Pupil], *, in_full: bool = False) -> list[int]:
    """Return the places of the pupils whom a name fits best: as printed, in full, or in part."""
    words = set(folded(name).split())
    exactly, fully, partly = [], [], []
    for place, pupil in enumerate(pupils):
        if pupil.name and pupil.shown.casefold() == one_line(name).casefold():
            exactly.append(place)
        elif words and words in (_words_of(pupil.name), _words_of(pupil.shown)):
            fully.append(place)
        elif words and not in_full and words <= _words_of(pupil.shown):
            partly.append(place)
    return exactly or fully or partly


def _words_of(name: str) -> set[str]:
    return set(folded(name).split())


def place_of(name: str, pupils: Sequence[Pupil], option: str) -> int:
    """Return the place of the pupil who is meant. Part of a name will do, if it fits only one."""
    places = places_called(name, pupils)
    if len(places) == 1:
        return places[0]
    names = [pupils[place].shown for place in places[:MOST_QUOTED]]
    key = "seating.several" if names else "seating.unknown"
    raise OptionError.of(key, option=option, name=name, names=names)


def numbered_papers(roster: Roster) -> dict[str, Sequence[int]]:
    """Return the places on each sheet by its number. With no sheets, those of nameless pupils."""
    if roster.groups:
        return {str(group.number or 1): group.places for group in roster.groups}
    pupils = enumerate(roster.pupils)
    return {str(pupil.number): [place] for place, pupil in pupils if not pupil.name}


def places_meant(name: str, roster: Roster, option: str) -> Sequence[int]:
    """Return the place of the pupil with this name, or those on the paper with this number."""
    numbered = numbered_papers(roster)
    if name.strip() in numbered and not places_called(name, roster.pupils, in_full=True):
        return numbered[name.strip()]
    if not roster.is_named:
        raise OptionError.of("stored.no_names", option=option, name=name)
    return [place_of(name, roster.pupils, option)]


def served(roster: Roster, call: Call) -> list[int]:
    """Return the places of those whose papers are printed. A sample has only the first seated."""
    places = [place for place, pupil in enumerate(roster.pupils) if pupil.is_present]
    if "only" in call.wishes:
        names = call.wishes["only"]
        wanted = {place for name in names for place in places_meant(name, roster, "only")}
        places = [place for place in places if place in wanted]
    if call.sample:
        seated = [place for group in roster.groups for place in group.places]
        wanted = set(places)
        return [next(place for place in seated or places if place in wanted)]
    return places


def provided_for(roster: Roster, call: Call) -> Sequence[int]:
    """Return the places of those who get papers in the set: the absent too, for another day."""
    return served(roster, call) if call.sample else range(len(roster.pupils))
