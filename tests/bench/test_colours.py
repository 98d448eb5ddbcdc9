from itertools import cycle, islice
from random import Random

from accounts.advantage import LONGEST_LEAD, blue_lead
from bench.simulation.games import Stock
from bench.simulation.site import Member, Site
from games.rules import Position
from tests.playing import BLUE_LOSES, BLUE_WINS


def gain_by_taking_blue(advantage):
    """Among equals, of whom Blue wins three games in five. That is worth 70 points."""
    members = [Member(1, always_blue=n < 10) for n in range(40)]
    games = [Position.after(moves.split()) for moves in [BLUE_WINS, BLUE_LOSES] * 2 + [BLUE_WINS]]
    turns = {member: islice(cycle(games), n, None) for n, member in enumerate(members)}
    site = Site(members, advantage, lambda blue, red: next(turns[blue]), Random(1), False)
    played = list(site.rounds(100))
    assert not any(game.red.always_blue for game in played)
    ratings = [member.rating.value for member in members]
    return sum(ratings[:10]) / 10 - sum(ratings[10:]) / 30


def test_always_taking_blue_pays_with_no_advantage_and_costs_with_too_much():
    assert gain_by_taking_blue(0) > 50
    assert gain_by_taking_blue(140) < -50


def test_the_limit_is_counted_as_the_real_site_counts_it():
    members, won = (
        [Member(1, always_blue=n < 2) for n in range(8)],
        Position.after(BLUE_WINS.split()),
    )
    played = list(Site(members, 0, lambda blue, red: won, Random(1)).rounds(40))
    for member in members:
        had_blue = [game.blue is member for game in played if member in (game.blue, game.red)]
        assert member.blue_lead == blue_lead(reversed(had_blue))
        assert (member.blue_lead >= LONGEST_LEAD - 1) == member.always_blue
        assert member.blue_lead <= LONGEST_LEAD + 1


def test_a_game_is_played_once_and_then_read_from_the_log(tmp_path):
    log = tmp_path / "games.jsonl"
    first, again = (Stock(1, 1, log).draw(1, 2, Random(seed)) for seed in (1, 2))
    assert first.outcome
    assert (again, len(log.read_text().splitlines())) == (first, 1)
