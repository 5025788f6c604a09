"""Say which of three cars can still keep to the road."""

from itertools import combinations

from paperrace.game.driving import Car
from paperrace.game.geometry import NINE, REST, Line, Move
from paperrace.game.rules import Rules
from paperrace.lesson.exercises.exercise import Drawing, Exercise, Material, arrow_of
from paperrace.lesson.exercises.stopping import braking
from paperrace.lesson.phrase import Phrase
from paperrace.solver.foresight import moves_until_off

LONGEST_DOOM = 3  # moves that a pupil can be asked to think ahead
CARS_TRIED = 60


def exercise(material: Material) -> Exercise | None:
    """One safe car and two doomed ones near a fast part of the lap, with arrows that stay apart."""
    solver, game, cars, chance = material.solver, material.game, material.cars, material.chance
    track, top = game.track, solver.masks.space.top
    # Near the finish line, a car that is not on the lap might or might not have gone round.
    cars = [car for car in cars if min(car.point.to(p).length for p in track.finish) > 9] or cars
    # The picture shows no lines, so the safe car must not owe its safety to finishing.
    behind = 0 if game.gated else -1
    for model in sorted(cars, key=lambda car: -(car.last or REST).length)[:12]:
        safe, doomed = [], []
        for _ in range(CARS_TRIED):
            point = model.point.after(Move(chance.below(7) - 3, chance.below(7) - 3))
            last = chance.pick(game.offered(model))
            arrow = arrow_of(car := Car(point, last, model.progress))
            if last.length < 2 or max(map(abs, last)) >= top:
                continue
            if not all(map(track.on_road, arrow)) or track.first_touch(*arrow) is not None:
                continue
            if later := moves_until_off(solver, car):
                doomed += [(later, arrow)] * (later <= LONGEST_DOOM)
            elif moves_until_off(solver, car._replace(progress=behind)) is None:
                safe.append(arrow)
        # The safe car should be a fast one, and the others should not give themselves away.
        for winner in sorted(safe, key=lambda arrow: -arrow.span.length):
            others = [a for _, a in sorted(doomed, reverse=True) if _apart(a, winner)]
            for pair in combinations(others, 2):
                if _apart(*pair):
                    arrows = chance.shuffled([winner, *pair])
                    return _asked(game.rules, arrows, arrows.index(winner))
    return None


def _asked(rules: Rules, arrows: list[Line], safe: int) -> Exercise:
    # Show all the road on which a car might try to save itself.
    shown = [point for arrow in arrows for point in (*arrow, braking(arrow, rules)[-1])]
    given, answer = Drawing(arrows, tails_tagged=arrows), Phrase("exercises.car", {"n": safe + 1})
    return Exercise(
        Phrase(f"exercises.cars_{rules.mishap}"), shown, given, answer=[answer], margin=2
    )


def _apart(one: Line, other: Line) -> bool:
    close = any(one.a.after(change) == other.a for change in NINE if not all(change))
    close |= one.b.to(other.b).length < 1.5
    return not close and one.touch(*other) is None
