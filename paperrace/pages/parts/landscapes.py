"""What a track's name brings to mind, and how that grows up with the pupils."""

from typing import NamedTuple

from paperrace.chance import Chance
from paperrace.language import band_of
from paperrace.pages.parts import plants, props, site_plan, trackside
from paperrace.pages.parts.doodle import Doodle


class Landscape(NamedTuple):
    """Each of the `sights` is drawn once, and the `plants` fill the room that is left."""

    sights: tuple[Doodle, ...]  # two or more
    plants: tuple[Doodle, ...]
    # These stand near the finish.
    grandstand: Doodle = trackside.GRANDSTAND
    pits: Doodle = trackside.PITS
    small_pits: Doodle = trackside.RACER  # where the others have no room
    spares: Doodle = trackside.TYRES


_PARK = Landscape(
    (props.POND, props.HOUSE, props.BALLOON), (plants.TREE, plants.TREE, plants.FLOWER)
)
_COAST = Landscape(
    (props.BOAT, props.LIGHTHOUSE, props.CRAB), (plants.PALM, plants.FISH, plants.WAVE)
)
_HILLS = Landscape(
    (props.MOUNTAINS, props.HOUSE, props.POND), (plants.FIR, plants.FIR, plants.ROCKS)
)
_DESERT = Landscape((props.PYRAMIDS, props.CAMEL), (plants.CACTUS, plants.PALM, plants.ROCKS))
_JUNGLE = Landscape(
    (props.PARROT, props.POND, props.BUTTERFLY), (plants.PALM, plants.PALM, plants.FLOWER)
)
_SPACE = Landscape(
    (props.ROCKET, props.PLANET, props.MOON), (plants.STAR, plants.STAR, plants.ROCKS)
)
_FOREST = Landscape((props.CASTLE, props.POND), (plants.FIR, plants.TREE, plants.TOADSTOOL))
_FAIR = Landscape((props.GUITAR, props.BALLOON), (plants.TREE, plants.NOTES, plants.FLOWER))
_SITE_PLAN = Landscape(
    (site_plan.LAKE, site_plan.CAR_PARK, site_plan.LODGE, site_plan.COMPASS),
    (site_plan.TREE, site_plan.FIR, site_plan.TREE, site_plan.HEDGE),
    site_plan.GRANDSTAND,
    site_plan.PITS,
    small_pits=site_plan.TENTS,
    spares=site_plan.TENTS,
)

# The sight that the words stand for, and where it is at home.
_MEANINGS = (
    (props.BOAT, _COAST, "azul cala costa harbour isla lido mare marina porto riva trident"),
    (props.LIGHTHOUSE, _COAST, "capo faro"),
    (props.DOLPHIN, _COAST, "delfino dolphin onda seahorse whirlpool"),
    (props.CRAB, _COAST, "coral crab"),
    (props.MOUNTAINS, _HILLS, "alta aquila cedro cima colle condor cristal falco granito"),
    (props.MOUNTAINS, _HILLS, "monte passo peaks pico rocca serra sierra valle"),
    (props.VOLCANO, _HILLS, "basalto fenix lava onix"),
    (props.STORM, _HILLS, "bora lightning tornado"),
    (props.PYRAMIDS, _DESERT, "ambra arena cobra dorado mesa sol"),
    (props.CAMEL, _DESERT, "camel duna safari"),
    (plants.CACTUS, _DESERT, "cactus gecko iguana pampa"),
    (
        props.PARROT,
        _JUNGLE,
        "bambu canela colibri koala mango palma panda papaya selva tucano vanilla",
    ),
    (props.CAT, _JUNGLE, "jaguar lince puma tigre"),
    (
        props.ROCKET,
        _SPACE,
        "astra cometa meteor nova orion pegaso polaris sirius stella vega zenit",
    ),
    (props.PLANET, _SPACE, "nebula terra"),
    (props.MOON, _SPACE, "alba aurora luna"),
    (props.CASTLE, _FOREST, "forte labyrinth ponte torre tricorn"),
    (props.DRAGON, _FOREST, "drago dragon"),
    (
        props.GUITAR,
        _FAIR,
        "allegro andante bolero eco guitar piano presto samba tango viola vivace",
    ),
    (props.POND, _PARK, "delta flamingo fonte lago laguna lotus rio"),
    (props.HOUSE, _PARK, "casa horseshoe via villa"),
    (props.WINDMILL, _PARK, "brisa campo mistral prado vento"),
    (props.BUTTERFLY, _PARK, "bella butterfly iris lavanda limone menta oliva verde"),
    (props.CUP, _PARK, "argento brava bronzo first gran"),
)
_BY_WORD = {word: (sight, home) for sight, home, words in _MEANINGS for word in words.split()}


def landscape(name: str, band: str, chance: Chance) -> Landscape:
    """Return the landscape for a track and a band of ages. The oldest get a plan of the grounds."""
    if band == band_of(18):
        return _SITE_PLAN._replace(sights=tuple(chance.shuffled(_SITE_PLAN.sights)))
    named = _named_landscape(name, chance)
    if band == band_of(7):
        return named._replace(grandstand=trackside.SMILING_GRANDSTAND)
    return named


def _named_landscape(name: str, chance: Chance) -> Landscape:
    """Return the landscape for a track's name.

    The first word that means something sets the scene, and each such word adds its sight.
    """
    meanings = [_BY_WORD[word] for word in name.casefold().split() if word in _BY_WORD]
    if not meanings:
        return chance.pick((_PARK, _HILLS, _FOREST))
    _, home = meanings[0]
    named = [sight for sight, _ in meanings]
    return Landscape(tuple(dict.fromkeys((*named, *home.sights))), home.plants)
