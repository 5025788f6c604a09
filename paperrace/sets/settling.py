"""From wishes to a spec and a look. Every choice that was left open is made here, and only here."""

from dataclasses import replace
from textwrap import shorten
from typing import Any, NamedTuple

from paperrace import idle
from paperrace.call import Call
from paperrace.errors import OptionError, about
from paperrace.file import File
from paperrace.formats import track_source
from paperrace.formats.cards import Card, parse_card
from paperrace.formats.text import encoding_notes, one_line
from paperrace.formats.track_source import Source
from paperrace.game.rules import RULE_SETS, Rules
from paperrace.house_rules import ruled
from paperrace.language import band_of
from paperrace.lesson.own_words import fit_card
from paperrace.messages import Message, Way
from paperrace.option_kinds import FIT
from paperrace.options import FOR_EXERCISES, LOOK, MOST_PLAYERS, OPTIONS, RULING, Wishes, wished
from paperrace.sets.paper_choice import asked_paper, for_given_track, for_new_track
from paperrace.sets.proving import start_points
from paperrace.sets.refusals import refusal
from paperrace.sets.seeds import printable
from paperrace.sets.spec import EASY, FITTING, Look, Spec, TrackSpec
from paperrace.version import VERSION

MOST_QUOTED = 5  # parts of a card, in one note
MOST_DOUBTS, LONGEST_DOUBT = 50, 100  # that are quoted in all, and the characters of each


class Settled(NamedTuple):
    spec: Spec
    look: Look
    notices: list[Message]


def settle(call: Call, *, to_scale: bool = False, source: Source | None = None) -> Settled:
    """Return what a call's options come to, with their files read.

    If the pages are `to_scale`, the paper must hold a given track. A `source` stands for one.
    """
    source = source or _given_track(call)
    notices = list(source.notices) if source else []
    rules = _rules(call.wishes, source)
    wishes = {**_first_game_wishes(call.wishes), **call.wishes}
    card_file = call.files.get("template")
    card = _card(card_file)
    players = wishes.get("players") or _usual_players(source)
    track = _track_spec(wishes, rules, source, players)
    paper_notices = list[Message]()
    if to_scale:
        track, paper_notices = _to_scale(track, call.wishes)
    assessed = call.product.assessed or wished(wishes, "exercises")
    spec = Spec(
        version=VERSION,
        seed=printable(call.seed),
        track=track,
        players=players,
        sheet=wishes.get("sheet"),
        most_players=wishes.get("players") or _most_players(source, players),
        same_track=source is not None or wished(wishes, "same_track"),
        age=wished(wishes, "age"),
        title=one_line(wishes.get("title", "")),
        card=card,
        card_file=card_file.label if card_file else "",
        encoding=wishes.get("encoding", ""),
        also_lang=wished(wishes, "also_lang"),
        log=wished(wishes, "log"),
        exercises=wished(wishes, "exercises"),
        topics=wished(wishes, "topic"),
        kinds=wished(wishes, "kind"),
        versions=wishes.get("versions"),
        assessed=assessed,
        key=wishes.get("key", call.product.key),
        class_options=_class_options(call) if assessed else {},
    )
    look = Look(
        paper=track.paper.name,
        lang=wished(wishes, "lang"),
        style=wished(wishes, "style"),
        notation=wished(wishes, "notation"),
        large_print=wished(wishes, "large_print"),
        scenery=wished(wishes, "scenery"),
        duplex=wished(wishes, "duplex"),
        font=call.files.get("font"),
    )
    if card_file:
        notices += _card_notices(card_file, spec, look)
    notices += paper_notices
    if not assessed:
        idle_names = [name for name in FOR_EXERCISES if name in wishes]
        notices += [Message("note.no_exercises", option=name) for name in idle_names]
    elif spec.kinds and spec.topics:
        notices.append(Message("note.kinds_only"))
    return Settled(spec, look, notices)


def look_changed_by(call: Call, look: Look) -> Look:
    """Return a stored look with just those of its options changed that the call has."""
    changes = {name: call.wishes[name] for name in LOOK if name in call.wishes}
    return replace(look, **changes, font=call.files.get("font"))


def _class_options(call: Call) -> dict[str, tuple[str, ...] | bool]:
    """Return the options that say who is in the class, as a command would have them."""
    options: dict[str, tuple[str, ...] | bool] = {}
    for name, value in call.wishes.items():
        if name == "class_list":
            options[name] = (call.files[name].label,)
        elif OPTIONS[name].part == "pack" and name != "duplex" and value is not False:
            options[name] = value if isinstance(value, tuple | bool) else (str(value),)
    return options


def _given_track(call: Call) -> Source | None:
    if "track" not in call.wishes:
        return None
    with about("track"):
        given = call.files.get("track") or str(call.wishes["track"])
        return track_source.load(given, call.wishes.get("sheet"))


def _rules(wishes: Wishes, source: Source | None) -> Rules:
    """Return the rules. What is left open is as a given PDF had it, or else as usual."""
    passed_on = dict(source.remembered) if source else {}
    if wishes.get("first_game"):
        passed_on["crash"] = "restart"
    ruling = {name: wishes.get(name) or wished(passed_on, name) for name in RULING}
    base = RULE_SETS[ruling["rules"]]
    if wishes.get("crash") == "restart" and not base.walls_crash:
        ways: list[Way] = [{"crash": "out"}, {"rules": base.walled.name}]
        raise refusal("fit.no_crash", ways, kind=OptionError)
    if ruling["laps"] > 1 and source and not source.track.holes:
        raise refusal("fit.no_circuit", [{"laps": 1}], file=source.label)
    return ruled(base, ruling)


def _first_game_wishes(wishes: Wishes) -> dict[str, Any]:
    """Return what a first game takes in place of the usual values."""
    if wishes.get("first_game"):
        return {"age": 8, "width": 6, "difficulty": EASY}
    return {}


def _usual_players(source: Source | None) -> int:
    if source and len(source.track.starts) <= MOST_PLAYERS:
        return len(source.track.starts)
    return int(OPTIONS["players"].usual)


def _most_players(source: Source | None, players: int) -> int:
    """Return how many cars a sheet could hold, if a teacher's own group needed that."""
    if source is None:
        return MOST_PLAYERS
    return min(max(len(start_points(source.track)), players), MOST_PLAYERS)


def _track_spec(wishes: Wishes, rules: Rules, source: Source | None, players: int) -> TrackSpec:
    track = TrackSpec(
        rules=rules,
        source=source,
        paper=asked_paper(wishes),
        width=wished(wishes, "width"),
        difficulty=wishes.get("difficulty", FITTING),
        minutes=wishes.get("minutes"),
        logged="minutes" in wishes and wished(wishes, "log"),
        oil=wished(wishes, "oil"),
        crossing=wished(wishes, "crossing"),
        first_game=wished(wishes, "first_game"),
    )
    if source or "square" in wishes:
        return track
    return replace(track, paper=for_new_track(track, players))


def _to_scale(track: TrackSpec, wishes: Wishes) -> tuple[TrackSpec, list[Message]]:
    """Return the track on paper that holds it, and what the user should hear about that."""
    if track.source:
        paper, source, notices = for_given_track(track.paper, wishes, track.source)
        return replace(track, paper=paper, source=source), notices + idle.on_given_track(wishes)
    if wishes.get("square") == FIT:
        return track, [Message("note.no_fit")]
    return track, []


def _card(file: File | None) -> Card:
    if file is None:
        return Card()
    with about("template"):
        return parse_card(file)


def _card_notices(file: File, spec: Spec, look: Look) -> list[Message]:
    card = spec.card
    notices = encoding_notes(file)
    fitted = fit_card(card, spec.track, look.lang, band_of(spec.age))
    if fitted.gained_house_rules:
        notices.append(Message("note.house_rules", file=file.name))
    if fitted.misfits:
        texts = (text.replace("**", "") for text in fitted.misfits[:MOST_QUOTED])
        parts = "; ".join(shorten(text, 40, placeholder="…") for text in texts)
        notices.append(Message("card.misfit", file=file.name, parts=parts))
    if card.unused:
        parts = "; ".join(card.unused[:MOST_QUOTED])
        notices.append(Message("note.unused", file=file.name, parts=parts))
    if card.answers:
        notices.append(Message("card.in_key" if spec.key else "card.no_key", file=file.name))
    for key, passages in (("card.doubt", card.doubts), ("card.guess", card.guesses)):
        for first in range(0, min(len(passages), MOST_DOUBTS), MOST_QUOTED):
            quoted = (text[:LONGEST_DOUBT] for text in passages[first : first + MOST_QUOTED])
            notices.append(Message(key, file=file.name, parts=" | ".join(quoted)))
    return notices
