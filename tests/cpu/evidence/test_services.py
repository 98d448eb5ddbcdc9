"""From rated games to the operator's page."""

from itertools import count
from unittest.mock import Mock

import pytest
from django.urls import reverse

from accounts import bots
from accounts.models import Report, User
from accounts.moderation import reports
from cpu import tasks
from cpu.evidence import jobs, services
from cpu.findings import Goal, Problem
from cpu.models import Comparison, Weighing
from cpu.reviews import backlog
from cpu.study import idleness
from games.models.choices import Mode
from games.services.play import resign
from honeycomb_site import personal_data
from infra import queues
from infra.queues import Queue
from tests.cpu.study.test_scheduling import waiting, work
from tests.moderating import bar, ratings, told, undo, void
from tests.playing import BLUE_WINS, match, play, send

MISSED_WIN = "g5 f5 d4 e6 i1 a1"


@pytest.fixture
def finds_all(monkeypatch):
    """In each game Blue finds so many hard wins that one game is not enough, and a few are."""
    shapes = count()

    def problems_in(judge, game, side):
        found = [Problem(4, str(next(shapes)), Goal.WIN, 8, "e6", True) for _ in range(4)]
        return found if side == "blue" else []

    monkeypatch.setattr(services, "problems_in", problems_in)


def wins(blue, red, games=4, **options):
    return [play(match(blue, red, **options), BLUE_WINS) for _ in range(games)]


def examine_all(judge):
    while job := jobs.next_job():
        services.examine(judge, *job.arguments)


def open_flags():
    return sorted(Report.objects.open().filter(is_flag=True).values_list("name", "reason"))


def page(client, report):
    operator, _ = User.objects.get_or_create(name="Op", is_staff=True, is_superuser=True)
    client.force_login(operator)
    html = client.get(reverse("admin:accounts_report_change", args=[report.pk])).text
    return " ".join(html.split())


def test_a_flag_is_raised_once_and_does_nothing_to_the_player(judge, finds_all, ann, bob):
    wins(ann, bob, 1)
    examine_all(judge)
    assert open_flags() == []
    wins(ann, bob, 3)
    before = ratings()
    examine_all(judge)
    assert (open_flags(), ratings(), told(ann)) == ([("Ann", "engine")], before, [])
    wins(bob, ann, 1)
    examine_all(judge)
    assert Report.objects.count() == 1


def test_after_a_dismissal_it_takes_new_games_and_each_flag_shows_its_own(
    judge, finds_all, client, ann, bob, cho
):
    first = wins(ann, bob)
    examine_all(judge)
    reports.close(Report.objects.all(), acted_on=False)
    later = wins(ann, cho, 1)
    examine_all(judge)
    assert open_flags() == []
    later += wins(ann, cho, 3)
    examine_all(judge)
    pages = [page(client, flag) for flag in Report.objects.order_by("pk")]
    assert [[g for g in first + later if g.pk in html] for html in pages] == [first, later]


def test_voided_games_are_not_weighed_until_they_count_again(judge, finds_all, ann, bob):
    voiding = void(ann, *wins(ann, bob)[1:])
    examine_all(judge)
    assert open_flags() == []
    undo(voiding)
    examine_all(judge)
    assert open_flags() == [("Ann", "engine")]


def test_bots_casual_games_and_the_barred_are_left_alone(judge, ann, bob, cho):
    wins(bots.create(ann, "Robo"), bots.create(bob, "Mecha"), 1, mode=Mode.BOT)
    wins(ann, bob, 1, rated=False)
    wins(ann, cho, 1)
    bar(cho)
    examine_all(judge)
    assert [each.user for each in Comparison.objects.all()] == [ann]


def test_one_who_gives_games_away_is_flagged_with_whom_they_fed(judge, client, ann, bob):
    for _ in range(5):
        send(resign, play(match(ann, bob), "e5 a1"), bob)
    examine_all(judge)
    assert open_flags() == [("Bob", "losing")]
    assert "<bdi>Ann</bdi></a>: 5 of 5 losses" in page(client, Report.objects.get())
    personal_data.delete(ann)
    assert "Former player" in page(client, Report.objects.get())


def test_a_persons_report_shows_the_positions_and_times(judge, client, clock, ann, bob):
    game = match(ann, bob, pace="3+5")
    for seconds, cell in enumerate(MISSED_WIN.split()):
        clock.shift(seconds / 2)
        play(game, cell)
    send(resign, game, ann)
    examine_all(judge)
    reports.report(bob, ann, "engine", game.pk)
    html = page(client, Report.objects.get())
    assert "5. i1</th> <td>Hard</td> <td>2.0</td>" in html
    assert "board.png?moves=g5f5d4e6i1" in html
    assert "A win with a quiet move: missed" in html


def test_comparisons_are_downloaded_and_go_with_the_account(judge, finds_all, ann, bob):
    [game, *_] = wins(ann, bob)
    examine_all(judge)
    assert game.pk in [each["game"] for each in personal_data.export(ann)["compared_games"]]
    personal_data.delete(ann)
    assert not Report.objects.exists()
    assert {each.user for each in [*Comparison.objects.all(), *Weighing.objects.all()]} == {bob}


def test_what_was_compared_before_giving_way_is_kept(judge, monkeypatch, ann, bob):
    wins(ann, bob, 2)
    with monkeypatch.context() as busy:
        busy.setattr(services, "problems_in", Mock(side_effect=[[], idleness.NotIdleError]))
        with pytest.raises(idleness.NotIdleError):
            services.examine(judge, ann.pk)
    assert (Comparison.objects.count(), jobs.next_job().arguments) == (1, (ann.pk,))


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("redis")
def test_the_worker_compares_only_while_idle_and_after_the_reviews_that_a_reader_awaits(
    monkeypatch, ann, bob
):
    send(resign, play(match(ann, bob), "e5 a1"), bob)
    with monkeypatch.context() as busy:
        busy.setattr(idleness, "is_idle", lambda: False)
        tasks.review_backlog()
    assert waiting(Queue.IDLE) == 0
    backlog.add_games_of(ann.pk)
    compared = []
    for _ in range(3):
        tasks.review_backlog()
        work(Queue.IDLE)
        compared.append(Comparison.objects.count())
    assert (compared, jobs.next_job()) == ([0, 1, 2], None)


@pytest.mark.usefixtures("redis")
def test_a_player_whose_games_keep_failing_is_given_up_for_the_next(monkeypatch, ann, bob):
    wins(ann, bob, 1)
    monkeypatch.setattr(queues, "MOST_TRIES", 0)
    monkeypatch.setattr(queues, "logger", Mock())
    jobs.next_job().retry()
    assert jobs.next_job().arguments == (bob.pk,)


def test_a_flag_that_a_voiding_has_closed_still_shows_its_games(judge, finds_all, client, ann, bob):
    games = wins(ann, bob)
    examine_all(judge)
    void(ann, *games)
    assert open_flags() == []
    assert page(client, Report.objects.get()).count("<b>Voided</b>") == len(games)
