"""Rules L2 to L5, each against a plain second statement."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import ceil

import pytest

from paperrace.formats.track_source import load
from paperrace.season.honours import certificates_after
from paperrace.season.record import Finish, Round, Season
from paperrace.season.standings import standings_after
from paperrace.season.wall import wall_of
from paperrace.sets.rounds import heats_to_come

TRACK = load("first-oval").track
PAR = 20


def raced(heats, finishes=()):
    return Round("seed", "CODE", TRACK, (PAR,) * 8, heats, tuple(finishes))


def random_finishes(chance, heats):
    """Results with absences, ties, crashes, and turns that are missing or below par."""
    for heat in heats:
        started = [driver for driver in heat if chance.random() > 0.15]
        turns = {driver: chance.randint(PAR - 1, PAR + 4) for driver in started}
        home = {driver: n for driver, n in turns.items() if chance.random() > 0.2}
        for driver in started:
            if driver in home:
                rank = 1 + sum(other < home[driver] for other in home.values())
                yield Finish(driver, rank, chance.choice([home[driver], None]))
            else:
                yield Finish(driver, None, None)


def random_season(seed):
    """Return some rounds and the number of drivers, of whom some join late."""
    chance = random.Random(seed)
    drivers, size = chance.randint(2, 30), chance.randint(2, 8)
    rounds = []
    for _ in range(chance.randint(1, 12)):
        drivers += chance.random() < 0.2
        order = chance.sample(range(drivers), drivers)
        heats = tuple(tuple(order[first : first + size]) for first in range(0, drivers, size))
        rounds.append(raced(heats, random_finishes(chance, heats)))
    return rounds, drivers


def plain_standings(rounds, drivers):
    points = {1: 10, 2: 7, 3: 5, 4: 4, 5: 3, 6: 2, 7: 2, 8: 2, None: 1}
    totals = {}
    for driver in range(drivers):
        scores = [
            sum(points[rank] for who, rank, _ in one.finishes if who == driver) for one in rounds
        ]
        totals[driver] = sum(sorted(scores)[1:] if len(rounds) >= 3 else scores)
    return {
        driver: (total, 1 + sum(other > total for other in totals.values()))
        for driver, total in totals.items()
    }


@pytest.mark.parametrize("seed", range(4))
def test_points_and_standings_follow_l3_and_l4(seed):
    for n in range(50):
        rounds, drivers = random_season(f"{seed} {n}")
        standings = standings_after(rounds, drivers)
        expected = plain_standings(rounds, drivers)
        assert {row.driver: (row.total, row.rank) for row in standings} == expected
        assert [row.rank for row in standings] == sorted(rank for _, rank in expected.values())
        before = plain_standings(rounds[:-1], drivers)
        for row in wall_of(rounds, [str(driver) for driver in range(drivers)]).table:
            assert row.gained == (before[int(row.name)][1] - row.rank if len(rounds) > 1 else 0)


def test_every_certificate_is_true():
    kinds = set()
    for seed in range(60):
        rounds, drivers = random_season(seed)
        standings = plain_standings(rounds, drivers)
        for driver, certificate in enumerate(certificates_after(rounds, drivers)):
            total, rank = standings[driver]
            races = {
                number: finish
                for number, one in enumerate(rounds, 1)
                for finish in one.finishes
                if finish.driver == driver
            }
            timed = [race.turns for race in races.values() if (race.turns or 0) >= PAR]
            assert certificate.points == total
            assert certificate.podium_rank == (rank if rank <= 3 and races else None)
            assert certificate.honours
            for key, values in certificate.honours:
                kind, race = key.removeprefix("league."), races.get(values.get("round"))
                kinds.add(kind)
                if kind in ("at_par", "near_par"):
                    assert (
                        race.turns == values["turns"] == min(timed) == PAR + values.get("over", 0)
                    )
                elif kind == "best_rank":
                    assert race.rank == values["rank"] and not timed
                elif kind == "record":
                    all_turns = [turns for *_, turns in rounds[values["round"] - 1].finishes]
                    assert race.turns == min(turns for turns in all_turns if (turns or 0) >= PAR)
                elif kind == "wins":
                    assert values["n"] <= sum(race.rank == 1 for race in races.values())
                elif kind == "climb":
                    ranks = [
                        plain_standings(rounds[:number], drivers)[driver][1]
                        for number in (values["round"] - 1, values["round"])
                    ]
                    assert ranks[0] - ranks[1] == values["n"]
                elif kind == "every_round":
                    assert len(races) == len(rounds)
                elif kind == "member":
                    assert not races
    assert len(kinds) == 10


def heats_of_a_season(drivers, players, length, away=lambda number: ()):
    season = Season(length)
    members = list(range(drivers))
    chance = random.Random(drivers)
    while season.round:
        present = [driver for driver in members if driver not in away(season.round)]
        heats, *planned = heats_to_come(season, present, members, players, "seed")
        assert sorted(driver for heat in heats for driver in heat) == present
        sizes = [len(heat) for heat in heats]
        assert len(heats) == ceil(len(present) / players)
        assert sizes == sorted(sizes, reverse=True) and sizes[0] - sizes[-1] <= 1
        scored = raced(heats, random_finishes(chance, heats))
        season = replace(season, scored=(*season.scored, scored), planned=tuple(planned))
    return season.scored


def most_meetings(rounds):
    pairs = [pair for one in rounds for heat in one.heats for pair in combinations(sorted(heat), 2)]
    return max(Counter(pairs).values())


@pytest.mark.parametrize("drivers", range(2, 41))
def test_the_heats_follow_l2_and_l5(drivers):
    *rounds, final = heats_of_a_season(drivers, 4, length=5)
    if drivers >= 16:
        assert most_meetings(rounds) == 1
    elif drivers > 4:
        assert most_meetings(rounds) < 4
    rings = Counter(seat for one in rounds for heat in one.heats for seat in enumerate(heat))
    # Where some heats are smaller, the last ring cannot go round.
    assert max(rings.values()) <= (1 if drivers % 4 == 0 else 2)

    standings = plain_standings(rounds, drivers)
    totals = [
        sorted((standings[driver][0] for driver in heat), reverse=True) for heat in final.heats
    ]
    in_order = [total for heat in totals for total in heat]
    assert in_order == sorted(in_order, reverse=True)


@pytest.mark.parametrize(("drivers", "length"), [(24, 12), (26, 5), (27, 8), (32, 6)])
def test_nobody_meets_again_in_four_rounds_whoever_is_away(drivers, length):
    def away(number):
        return random.Random(number).sample(range(drivers), min(drivers - 24, number))

    assert most_meetings(heats_of_a_season(drivers, 4, length, away)[:4]) == 1


@pytest.mark.parametrize("players", [1, 2, 3, 8])
def test_heats_of_other_sizes(players):
    rounds = heats_of_a_season(18, players, length=3)
    if players in (2, 3):
        assert most_meetings(rounds[:2]) == 1
