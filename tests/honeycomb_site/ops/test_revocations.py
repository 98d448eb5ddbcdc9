"""A restore over a site. Django's serializers stand in for the backup's file."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts import bots, friends
from accounts.models import Block, DeletedAccount, Friendship, Report, Sanction, User
from accounts.moderation import reports
from games.models import Game
from games.models.actors import Actor
from games.rules import Position
from games.services import announcements, holidays, outages, plans
from honeycomb_site import personal_data
from honeycomb_site.ops import revocations
from matchmaking.arenas import entries, organising
from matchmaking.models import Arena, Challenge, Entry, Subscription
from tests.moderating import bar, ratings, undo, void, warn
from tests.offering import cancel, new_room
from tests.playing import BLUE_WINS, match, plan, play, state

pytestmark = pytest.mark.django_db(transaction=True)


def back_up():
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    return serializers.serialize("python", rows)


def replace_rows(backup):
    tables = connection.introspection.django_table_names(only_existing=True)
    with transaction.atomic():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        for row in serializers.deserialize("python", backup):
            row.save()


def restore(backup):
    with transaction.atomic(), revocations.kept():
        replace_rows(backup)


def names():
    return set(User.objects.values_list("name", flat=True))


def signed_in(player, endpoint=""):
    client = Client()
    client.force_login(player)
    if endpoint:
        player.subscriptions.create(session_id=client.session.session_key, endpoint=endpoint)
    return client


def new_arena(organiser, name, **terms):
    soon = timezone.now() + timedelta(hours=1)
    return organising.create(organiser, starts_at=soon, minutes=30, name=name, pace="3+5", **terms)


def test_a_site_that_revoked_nothing_gets_exactly_its_backup(ann, bob, cho):
    friends.accept_invitation(ann, bob)
    friends.block(ann, cho)
    bots.create_with_token(ann, "Robo")
    signed_in(ann, "https://push.example/1")
    entries.join(new_arena(ann, "Club", weekly=True).pk, bob)
    backup = back_up()
    play(match(ann, bob), "e5")
    User.objects.create_user("Newcomer")
    restore(backup)
    assert back_up() == backup


def test_a_deleted_account_stays_deleted_with_its_bots_through_every_restore(ann, bob):
    bots.create(ann, "Robo")
    game = play(match(ann, bob), "e5 a1")
    before_joining, backup = [], back_up()
    personal_data.delete(ann)
    for each in (backup, before_joining, backup):
        restore(each)
    assert names() == {"Bob"}
    assert Game.objects.get(pk=game.pk).result == "red"


def test_tokens_stay_revoked_and_a_new_one_works(ann):
    (one, revoked), (other, replaced) = (bots.create_with_token(ann, name) for name in "AB")
    backup = back_up()
    bots.revoke_token(one)
    new = bots.issue_token(other)
    restore(backup)
    admitted = [bots.holders(bots.digest_of(token)).first() for token in (revoked, replaced, new)]
    assert admitted == [None, None, other]


def test_sessions_and_subscriptions_stay_ended(ann):
    left, muted, staying = (signed_in(ann, f"https://push.example/{n}") for n in range(3))
    backup = back_up()
    left.logout()
    Subscription.objects.filter(endpoint__endswith="1").delete()
    restore(backup)
    keys = {client.session.session_key for client in (muted, staying)}
    assert set(Session.objects.values_list("pk", flat=True)) == keys
    assert Subscription.objects.get().endpoint == "https://push.example/2"


def test_rights_links_and_names_stay_taken_away(ann, bob, cho):
    User.objects.filter(pk=ann.pk).update(is_staff=True, is_superuser=True)
    game = play(match(ann, cho), "e5 a1")
    Report.objects.create(reporter=ann, player=bob, name="Bob")
    backup = back_up()
    User.objects.filter(pk=cho.pk).update(is_active=False)
    bob.revoked_names.create(name="Bob")
    bob.name = "Player"
    bob.save()
    ann.name, ann.invite_token = "Bob", "renewed"
    ann.save()
    Report.objects.all().delete()
    restore(backup)
    for player in (ann, bob, cho):
        player.refresh_from_db()
    assert (ann.is_staff, ann.is_superuser, ann.invite_token) == (False, False, "renewed")
    assert (ann.name, bob.name, bob.revoked_names.get().name) == ("Bob", "Player", "Bob")
    assert (cho.is_active, Game.objects.get(pk=game.pk).result) == (False, "blue")
    assert not Report.objects.exists()


def test_blocks_stay_and_friendships_and_offers_stay_ended(ann, bob, cho):
    friends.accept_invitation(ann, bob)
    friends.accept_invitation(ann, cho)
    friends.block(bob, cho)
    room = new_room(ann)
    ann.challenges.create(pace="1d", expires_at=timezone.now() + Challenge.OPEN_FOR)
    backup = back_up()
    friends.block(ann, bob)
    friends.remove(ann, cho)
    friends.unblock(bob, cho)
    cancel(room, ann)
    Challenge.objects.public().delete()
    restore(backup)
    assert list(Block.objects.values_list("blocker", "blocked")) == [(ann.pk, bob.pk)]
    assert [*Friendship.objects.all(), *Challenge.objects.open()] == []


def test_arenas_stay_hidden_renamed_called_off_and_closed_to_the_removed(ann, bob):
    hidden, rude, off = (new_arena(ann, name) for name in ("Spam", "Rude", "Off"))
    backup = back_up()
    organising.close(hidden.pk)
    organising.rename(rude.pk, "Polite")
    organising.end_now(off.pk, ann)
    entries.join(rude.pk, bob)
    organising.remove(rude.pk, ann, rude.entries.get(user=bob).pk)
    restore(backup)
    left = Arena.objects.visible().unfinished().get()
    assert (left.name, left.revoked_names) == ("Polite", ["Rude"])
    assert Arena.objects.get(pk=hidden.pk).hidden
    assert Entry.objects.kept_out().get().user == bob


def test_another_sites_backup_is_whole_though_its_ids_are_the_same(ann, bob):
    bots.create_with_token(bob, "Robo")
    signed_in(ann, "https://push.example/1")
    friends.accept_invitation(ann, bob)
    foreign = back_up()
    replace_rows([])
    User.objects.create(pk=ann.pk, name="Gone", password="!").delete()
    User.objects.create(pk=bob.pk, name="Banned", password="!", is_active=False)
    restore(foreign)
    DeletedAccount.objects.all().delete()
    assert back_up() == foreign


def test_restoring_too_old_a_backup_first_loses_no_one_and_frees_no_name(ann):
    monday = back_up()
    User.objects.create_user("Tue")
    wednesday = back_up()
    restore(monday)
    ann.name = "Tue"
    ann.save()
    restore(wednesday)
    assert names() == {"Tue", "Tue 2"}


def test_a_deleted_line_is_not_played_after_a_restore(ann, bob):
    game = play(match(ann, bob, pace="1d"), "e5")
    for line in ("a1 e6", "a2 e4"):
        plan(game, ann, line)
    backup = back_up()
    plans.delete_line(game.pk, Actor(ann.pk), Position.after(["e5", "a1", "e6"]))
    restore(backup)
    assert ann.plans.get().lines == ["e5a2e4"]


def test_a_holiday_that_began_after_the_backup_still_stops_the_time(clock, ann, bob):
    game = play(match(ann, bob, pace="1d"), "e5 a1")
    outages.record_alive()
    backup = back_up()
    holidays.begin(ann, 7)
    clock.shift(timedelta(days=2))
    restore(backup)
    outages.record_alive(starting=True)
    game.refresh_from_db()
    assert state(game)["players"]["blue"]["holiday_until"]
    assert game.deadline == timezone.now() + timedelta(days=6)


def test_a_withdrawn_announcement_stays_withdrawn_and_a_planned_restart_planned():
    announcements.announce({"en": "A mistake"}, timedelta(days=1))
    backup = back_up()
    announcements.withdraw()
    announcements.plan_restart(timedelta(minutes=5))
    announced = announcements.read()
    restore(backup)
    assert announcements.read() == announced


def test_sanctions_and_refunds_hold_through_every_restore(ann, bob, cho):
    bots.create(bob, "Robo")
    untouched = ratings()
    game = play(match(bob, ann), BLUE_WINS)
    reports.report(ann, bob, "engine", game.pk)
    backup = back_up()
    later = play(match(bob, cho), BLUE_WINS)
    reports.report(cho, bob, "stalling", later.pk)
    undo(warn(bob))
    bar(bob)
    void(bob, game, later, operator=User.objects.create_user("Newcomer"))
    for _ in range(2):
        restore(backup)
        assert ratings() == untouched
    assert set(User.objects.filter(is_barred=True).values_list("name", flat=True)) == {
        "Bob",
        "Robo",
    }
    assert (Sanction.objects.count(), Sanction.objects.standing().count()) == (3, 2)
    assert set(Report.objects.values_list("game", "acted_on")) == {(game.pk, True), (None, True)}


def test_a_report_outlives_a_game_and_a_reporter_that_are_newer_than_the_backup(ann, bob):
    backup = back_up()
    for reporter in (ann, ann, User.objects.create_user("Newcomer")):
        reports.report(reporter, bob, "engine", play(match(bob, reporter), BLUE_WINS).pk)
    for _ in range(2):
        restore(backup)
        left = Report.objects.open().values_list("reporter", "player", "game")
        assert sorted(left, key=str) == [(ann.pk, bob.pk, None), (None, bob.pk, None)]


def test_a_sanction_that_was_undone_stays_undone(ann, bob):
    game = play(match(bob, ann), BLUE_WINS)
    played = ratings()
    taken = [bar(bob), void(bob, game)]
    backup = back_up()
    for sanction in taken:
        undo(sanction)
    restore(backup)
    assert (ratings(), User.objects.get(pk=bob.pk).is_barred) == (played, False)


def test_a_refund_holds_though_the_cheat_has_since_left(ann, bob):
    game = play(match(bob, ann), BLUE_WINS)
    backup = back_up()
    void(bob, game)
    personal_data.delete(bob)
    restore(backup)
    assert ratings() == {"Ann": (1500, 0)}
