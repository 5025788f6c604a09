"""The key's own answers to the built-in questions that a sheet prints."""

from paperrace.game.rules import CHANGES
from paperrace.lesson.debrief import Debrief, Topic, question_topics
from paperrace.pages.parts.heat import Heat
from paperrace.pages.parts.signs import bend_letter
from paperrace.pages.parts.words import Words
from paperrace.render.rich_text import Rich, joined

MOST_BEND_LINES = 9  # more bends run on in one paragraph
SPEED_TO_DOUBLE = 5


def built_in_answers(words: Words, heat: Heat) -> dict[str, list[Rich]]:
    """Return the paragraphs of each answer, by its question."""
    answer = {
        "braking": _where_to_brake,
        "trap": _trap_story,
        "closer": _how_to_make_it_closer,
        "trick": _when_grass_is_faster,
        "doubling": _braking_distances,
    }
    return {question: answer[topic](words, heat) for question, topic in _asked(words, heat).items()}


def shown_debrief(words: Words, heat: Heat) -> Debrief:
    """Return what the key draws, which is no mark that its words leave unexplained."""
    return heat.debrief.about(_asked(words, heat).values())


def trick_legend(words: Words, heat: Heat) -> list[Rich]:
    """Return what the dotted line is, if there is one and no answer tells of it."""
    if heat.debrief.trick and "trick" not in _asked(words, heat).values():
        return _trick_story(words, heat)
    return []


def _asked(words: Words, heat: Heat) -> dict[str, Topic]:
    """Return the built-in questions on the sheet, with their topics."""
    topics = question_topics(heat.course.rules, words.lang, words.band)
    return {text: topics[text] for text in heat.told.card.questions.items if text in topics}


def _where_to_brake(words: Words, heat: Heat) -> list[Rich]:
    debrief = heat.debrief
    # Only the oldest are asked why.
    why = [words("key.braking_why")] if words.band == "_older" else []
    if not debrief.brakes_after:
        return [*why, words("key.no_braking")]
    bends = [
        words(f"key.{one.way}", bend=bend_letter(n), turn=one.after_move, speed=one.speed_before)
        for n, one in enumerate(debrief.brakings)
    ]
    if len(bends) > MOST_BEND_LINES:
        bends = [joined(bends, " ")]
    return [*why, words("key.braking_lead"), *bends]


def _trap_story(words: Words, heat: Heat) -> list[Rich]:
    # The young are asked how to keep safe, and not how early it was too late.
    advice = [words("key.look_ahead")] if words.young else []
    trap = heat.debrief.trap
    if not trap:
        return [*advice, words("key.no_trap")]
    key = f"key.trap_{heat.course.rules.mishap}"
    return [*advice, words(key, move=trap.move, turn=trap.turn, n=trap.moves_later)]


def _how_to_make_it_closer(words: Words, heat: Heat) -> list[Rich]:
    """Advise a bend where the car is fast and has yet to brake, so never on the run to the line."""
    debrief = heat.debrief
    braked = {
        n: braking
        for n, braking in enumerate(debrief.brakings)
        if braking.way == "brake" and braking.turn < debrief.lap.turns
    }
    if not braked:
        return [words("key.closer_plain")]
    fastest = max(braked.values(), key=lambda braking: braking.speed_before)
    slowest_bend = min(braked, key=lambda n: braked[n].slowest)
    return [words("key.closer_bends", turn=fastest.after_move, bend=bend_letter(slowest_bend))]


def _when_grass_is_faster(words: Words, heat: Heat) -> list[Rich]:
    return [words("key.trick_when"), *_trick_story(words, heat)]


def _trick_story(words: Words, heat: Heat) -> list[Rich]:
    debrief = heat.debrief
    if debrief.trick:
        return [words("key.trick_story", par=debrief.trick.turns, clean=debrief.lap.turns)]
    if heat.course.clean_pars == heat.course.pars:
        return [words("key.no_trick")]
    return []


def _braking_distances(words: Words, heat: Heat) -> list[Rich]:
    hardest = max(change.across for change in CHANGES[heat.course.rules.choices])
    slow, fast = SPEED_TO_DOUBLE, 2 * SPEED_TO_DOUBLE
    near, far = (sum(range(speed - hardest, 0, -hardest)) for speed in (slow, fast))
    return [words("key.doubling", slow=slow, fast=fast, near=near, far=far)]
