"""What is told of a track that somebody drew."""

from typing import Any

from paperrace.circuits.proof import Circuit
from paperrace.formats.track_file import track_to_json
from paperrace.game.track import Track
from paperrace.messages import Message
from paperrace.sets.proving import flaws


def circuit_report(circuit: Circuit, track: Track) -> dict[str, Any]:
    """Return the keys of the JSON. `track` is the circuit's, perhaps with a handwritten title."""
    return {
        "difficulty": circuit.grade,
        "par": circuit.pars,
        "clean_par": circuit.clean_pars,
        "minutes": circuit.minutes,
        "track": track_to_json(track),
    }


def unmarked_flaws(circuit: Circuit) -> list[Message]:
    """Return a drawn track's flaws, but for unequal pars, which are marked on the drawing."""
    return [notice for notice in flaws(circuit) if notice.key != "note.unfair"]
