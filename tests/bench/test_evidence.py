from random import Random

from bench.evidence.games import ENGINE, Pool, Style
from bench.evidence.site import Kind, Subject


def test_no_one_draws_a_game_twice_and_the_log_keeps_its_judgement(tmp_path):
    log, styles = tmp_path / "games.jsonl", (Style(1), Style(1, aided=True))
    first = Pool(1, 1, log).draw(*styles, set(), Random(1))
    again = Pool(1, 1, log)
    assert again.draw(*styles, set(), Random(2)) == first
    assert again.draw(*styles, {first.name}, Random(2)).name != first.name
    assert len(log.read_text().splitlines()) == 2


def test_a_cheat_is_honest_at_first_and_then_uses_the_engine_in_one_game_of_three():
    cheat, aided = Subject(3, kind=Kind.THIRD, honest_games=4), []
    for game in range(11):
        aided += [game] if cheat.style == ENGINE else []
        cheat.performances.append(None)
    assert aided == [4, 7, 10]
