"""Mark a car's choices, and count those that leave the road."""

from paperrace.lesson.exercises.exercise import Drawing, Exercise, Material, arrow_of
from paperrace.lesson.phrase import Phrase
from paperrace.solver.foresight import on_the_road


def exercise(material: Material) -> Exercise | None:
    game, found = material.game, []
    for car in material.chance.shuffled(material.cars):
        onward = on_the_road(material.solver, car)
        ends = [car.point.after(move) for move in game.offered(car)]
        if not any(map(game.finished, onward)) and all(map(game.track.on_board, ends)):
            good = {moved.point for moved in onward}
            found.append((arrow_of(car), ends, [point for point in ends if point not in good]))
    if not found:
        return None
    arrow, ends, bad = max(found, key=lambda f: (2 <= len(f[2]) <= 5, f[0].span.length > 2))
    question = Phrase(
        f"exercises.choices_{game.rules.mishap}",
        {"count": Phrase(f"diagram.count_{game.rules.choices}")},
    )
    return Exercise(
        question, [*arrow, *ends], Drawing([arrow]), Drawing(rings=ends, crosses=bad), [len(bad)]
    )
