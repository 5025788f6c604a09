"""The pupils of a call: its class list read, and its absences marked."""

from collections.abc import Sequence

from paperrace.call import Call
from paperrace.errors import OptionError, about
from paperrace.file import File
from paperrace.formats.class_list import ClassList, Pupil, parse_class_list
from paperrace.formats.text import folded, one_line
from paperrace.language import LANGUAGES
from paperrace.messages import Message
from paperrace.options import COLUMNS, GRADES, LONGEST_NAME, MOST_SHEETS, wished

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
    for name in wished(wishes, "absent"):
        place = place_of(name, pupils)
        pupils[place] = pupils[place]._replace(absent=True)
    absences = sum(pupil.absent for pupil in pupils)
    if absences:
        if absences == len(pupils):
            raise OptionError.of("server.nobody", option="class_list")
        notices.append(Message("seating.absent", n=absences, total=len(pupils)))
    return tuple(pupils), notices


def nameless(count: int) -> tuple[Pupil, ...]:
    return (Pupil(""),) * count


def read_class_list(call: Call, file: File) -> ClassList:
    columns = {name: call.wishes.get(name) for name in COLUMNS if name in call.product.options}
    with about("class_list"):
        return parse_class_list(file, wished(call.wishes, "name_column"), columns)


def pupils_on_screen(call: Call) -> list[Pupil]:
    """Return the pupils as the teacher has checked them in the browser, if they come that way.

    There is a line for each, with tabs between the name, group, level, language and absence.
    """
    if "names" not in call.fields:
        return []
    pupils = []
    for line in call.fields["names"].split("\n")[: 2 * MOST_SHEETS]:
        cells = [one_line(cell)[:LONGEST_NAME] for cell in line.split("\t")]
        name, group, level, lang, absent, *_ = *cells, "", "", "", ""
        if name:
            difficulty = level if level in GRADES else None
            known_lang = lang if lang in LANGUAGES else None
            pupils.append(Pupil(name, group, difficulty, known_lang, bool(absent)))
    if not pupils:
        raise OptionError.of("server.nobody", option="class_list")
    return pupils


def place_of(name: str, pupils: Sequence[Pupil]) -> int:
    """Return the place of the pupil who is meant. Part of a name will do, if it fits only one."""
    wanted = set(folded(name).split())
    known = [set(folded(pupil.name).split()) for pupil in pupils]
    places = [place for place, words in enumerate(known) if words == wanted]
    if wanted and not places:
        places = [place for place, words in enumerate(known) if words >= wanted]
    if len(places) == 1:
        return places[0]
    names = [pupils[place].name for place in places[:MOST_QUOTED]]
    key = "seating.several" if names else "seating.unknown"
    raise OptionError.of(key, option="absent", name=name, names=names)


def served(pupils: Sequence[Pupil], *, sample: bool) -> list[int]:
    """Return the places of those whose papers are printed: all who are present, or the first."""
    places = [place for place, pupil in enumerate(pupils) if not pupil.absent]
    return places[:1] if sample else places
