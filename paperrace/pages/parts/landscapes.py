"""What a track's name brings to mind."""

from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.pages.parts import plants
from paperrace.pages.parts import props as p
from paperrace.pages.parts.sketch import Sketch


class Landscape(NamedTuple):
    """Each of the `sights` is drawn once, and the `plants` fill the room that is left."""

    sights: tuple[Sketch, ...]
    plants: tuple[Sketch, ...]


_PARK = Landscape((p.POND, p.HOUSE, p.BALLOON), (plants.TREE, plants.TREE, plants.FLOWER))
_COAST = Landscape((p.BOAT, p.LIGHTHOUSE, p.CRAB), (plants.PALM, plants.FISH, plants.WAVE))
_HILLS = Landscape((p.MOUNTAINS, p.HOUSE, p.POND), (plants.FIR, plants.FIR, plants.ROCKS))
_DESERT = Landscape((p.PYRAMIDS, p.CAMEL), (plants.CACTUS, plants.PALM, plants.ROCKS))
_JUNGLE = Landscape((p.PARROT, p.POND, p.BUTTERFLY), (plants.PALM, plants.PALM, plants.FLOWER))
_SPACE = Landscape((p.ROCKET, p.PLANET, p.MOON), (plants.STAR, plants.STAR, plants.ROCKS))
_FOREST = Landscape((p.CASTLE, p.POND), (plants.FIR, plants.TREE, plants.TOADSTOOL))
_FAIR = Landscape((p.GUITAR, p.BALLOON), (plants.TREE, plants.NOTES, plants.FLOWER))

# The sight that the words stand for, and where it is at home.
_MEANINGS = (
    (p.BOAT, _COAST, "azul cala costa harbour isla lido mare marina porto riva trident"),
    (p.LIGHTHOUSE, _COAST, "capo faro"),
    (p.DOLPHIN, _COAST, "delfino dolphin onda seahorse whirlpool"),
    (p.CRAB, _COAST, "coral crab"),
    (p.MOUNTAINS, _HILLS, "alta aquila cima colle condor cristal falco granito monte passo peaks"),
    (p.MOUNTAINS, _HILLS, "cedro pico rocca serra sierra valle"),
    (p.VOLCANO, _HILLS, "basalto fenix lava onix"),
    (p.STORM, _HILLS, "bora lightning tornado"),
    (p.PYRAMIDS, _DESERT, "ambra arena cobra dorado mesa sol"),
    (p.CAMEL, _DESERT, "camel duna safari"),
    (plants.CACTUS, _DESERT, "cactus gecko iguana pampa"),
    (p.PARROT, _JUNGLE, "bambu canela colibri koala mango palma panda papaya selva tucano vanilla"),
    (p.CAT, _JUNGLE, "jaguar lince puma tigre"),
    (p.ROCKET, _SPACE, "astra cometa meteor nova orion pegaso polaris sirius stella vega zenit"),
    (p.PLANET, _SPACE, "nebula terra"),
    (p.MOON, _SPACE, "alba aurora luna"),
    (p.CASTLE, _FOREST, "forte labyrinth ponte torre tricorn"),
    (p.DRAGON, _FOREST, "drago dragon"),
    (p.GUITAR, _FAIR, "allegro andante bolero eco guitar piano presto samba tango viola vivace"),
    (p.POND, _PARK, "delta flamingo fonte lago laguna lotus rio"),
    (p.HOUSE, _PARK, "casa horseshoe via villa"),
    (p.WINDMILL, _PARK, "brisa campo mistral prado vento"),
    (p.BUTTERFLY, _PARK, "bella butterfly iris lavanda limone menta oliva verde"),
    (p.CUP, _PARK, "argento brava bronzo first gran"),
)
_BY_WORD = {word: (sight, home) for sight, home, words in _MEANINGS for word in words.split()}


def landscape(name: str, chance: Chance) -> Landscape:
    """The first word that means something sets the scene, and each such word adds its sight."""
    meant = [_BY_WORD[word] for word in name.casefold().split() if word in _BY_WORD]
    home = meant[0][1] if meant else chance.pick((_PARK, _HILLS, _FOREST))
    sights = dict.fromkeys((*(sight for sight, _ in meant), *home.sights))
    return Landscape(tuple(sights), home.plants)
