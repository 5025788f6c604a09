"""What a set of a league holds besides its heats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from paperrace.game.track import Track
from paperrace.season.honours import Certificate, certificates_after
from paperrace.season.record import Season
from paperrace.season.wall import Wall, wall_of


@dataclass(frozen=True)
class League:
    round: int | None  # the one that the set prints, or None after the last
    length: int
    wall: Wall | None
    certificates: tuple[Certificate, ...] = ()
    tracks: tuple[Track, ...] = ()  # that the certificates show, round by round
    season: Season | None = None  # Only the teacher's file holds it.

    def pupils_share(self, new_places: Mapping[int, int], *, for_everyone: bool) -> "League":
        """Return what the pages of some drivers show. The wall is for the whole class alone."""
        certificates = tuple(
            replace(certificate, driver=new_places[certificate.driver])
            for certificate in self.certificates
            if certificate.driver in new_places
        )
        wall = self.wall if for_everyone else None
        return replace(self, wall=wall, certificates=certificates, season=None)


def league_of(season: Season, names: Sequence[str]) -> League:
    """Return the league as it stands. After the last round, it has certificates."""
    wall = wall_of(season.scored, names, season.leaders)
    league = League(season.round, season.length, wall, season=season)
    if season.round:
        return league
    tracks = tuple(raced.track for raced in season.scored)
    return replace(
        league, certificates=certificates_after(season.scored, len(names)), tracks=tracks
    )
