"""A picture of each kind of question, for a teacher to pick from."""

from dataclasses import replace

from paperrace.call import Call, Output
from paperrace.file import File
from paperrace.lesson.exercises import dealt, questions_of
from paperrace.lesson.exercises.kinds import KINDS, kinds_for
from paperrace.pages.screen import screen_question
from paperrace.printing.layout import Layout
from paperrace.sets.settling import settle


def pictured_kinds(call: Call) -> Output:
    """Return a question of each kind as the call would print it, and its usual kinds."""
    spec, look, _ = settle(call)
    # A picture is half as wide as a page, so it needs the larger words.
    setup = Layout(spec, replace(look, paper="a4", large_print=True)).text_setup
    files, kinds = {}, []
    for question in questions_of(list(KINDS), spec.track.rules, spec.age, spec.seed):
        kind, exercise = KINDS[question.kind], dealt(question, 1)
        files[kind.name] = File(f"{kind.name}.svg", screen_question(setup, exercise))
        kinds.append(
            {
                "name": kind.name,
                "topic": kind.topic,
                "suits_age": kind.step_at(spec.age) > 0,
            }
        )
    usual = kinds_for(spec.age, spec.topics, spec.seed)
    return Output(files, {"kinds": kinds, "usual": usual, "age": spec.age})
