import pytest
import reference
from courses import RULES, gallery

from paperrace.formats.track_file import track_to_json
from paperrace.options import GRADES
from paperrace.paper import Paper


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", gallery())
def test_each_track_is_fair_and_can_be_raced(run, name, rules):
    found = run(f"solve {name} --rules {rules} --json").json
    game = reference.Game(track_to_json(gallery()[name]), rules)
    assert len(found["laps"]) == 4
    assert len({lap["par"] for lap in found["laps"]}) == 1
    assert all(game.finishes([lap["points"]]) for lap in found["laps"])
    assert game.finishes(found["race"])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_track_fits_the_page_with_its_words(run, paper):
    assert all(Paper(paper, 5).holds(track.size) for track in gallery().values())
    for rules in RULES:
        made = run(f"make --track trident --rules {rules} --paper {paper} --json").json
        assert made["notices"] == []
    assert len({track.size for track in gallery().values()}) == 1


def test_the_list_spans_the_grades_and_vector_laps_are_no_short_cuts(run):
    classic, vector = (run(f"tracks --rules {rules} --json").json["tracks"] for rules in RULES)
    assert len(classic) >= 12
    assert {track["difficulty"] for track in classic} == set(GRADES)
    pars = {track["name"]: track["par"][0] for track in classic}
    assert all(track["par"][0] >= 0.75 * pars[track["name"]] for track in vector)


def test_a_misspelt_name_gets_a_suggestion(run):
    assert "Did you mean first-oval?" in run("make --track frist-oval").err
    assert run("solve", "First Oval").status == 0
