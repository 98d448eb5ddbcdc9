import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts import friends
from accounts.models import User
from games.records.reader import read
from games.services import play
from honeycomb_site import personal_data
from matchmaking.arenas import entries, lifecycle, organising
from matchmaking.arenas.sockets import ArenaTopic
from matchmaking.arenas.views.tags import arena_results, coming_arenas
from matchmaking.models import Arena
from matchmaking.notices import notices_for
from matchmaking.notices.kinds import Kind
from matchmaking.notices.wording import news_in
from tests.matchmaking.arenas.evening import Evening, new_arena
from tests.playing import refused, send

FORM = {"name": "Club night", "pace": "3+5", "minutes": "30", "starts_in": "0"}


@pytest.fixture
def played(evening, host, ann, bob):
    evening.join(ann, bob)
    evening.wait()
    evening.lose(ann)
    evening.wait(3)
    organising.end_now(evening.arena.pk, host)
    evening.wait(1)
    evening.lose(bob)
    return evening.arena


def test_one_who_aborted_is_told_to_wait_and_not_that_they_were_removed(evening, client, ann, bob):
    evening.join(ann, bob)
    evening.wait()
    send(play.abort, evening.game_of(ann), ann)
    evening.wait()
    evening.join(ann)
    client.force_login(ann)
    page = client.get(evening.arena.get_absolute_url()).text
    assert ("After an abort you wait" in page, "has removed you" in page) == (True, False)


def test_four_fields_make_a_casual_unlisted_arena_with_the_swap_rule(organiser, clock):
    response = organiser.post("/arenas/", FORM | {"name": " １２/２６　例会 ", "minutes": "３０"})
    arena = Arena.objects.get()
    assert response.url == f"/arenas/{arena.pk}/"
    assert (arena.name, arena.status) == ("12/26 例会", "running")
    assert (arena.swap_rule, arena.rated, arena.listed, arena.weekly) == (True, False, False, False)
    assert arena.ends_at - timezone.now() == timedelta(minutes=30)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("name", "\u200b"), ("name", "x" * 51), ("pace", ""), ("pace", "3d")],
        *[("minutes", "4"), ("minutes", "181"), ("starts_in", "-1"), ("starts_in", "")],
        *[("starts_in", "9" * 20), ("starts_at", "2001-01-01T19:00"), ("swap_rule", "maybe")],
        *[("starts_at", "9999-12-31T23:59"), ("time_zone", "../etc"), ("time_zone", "Asia")],
    ],
)
def test_a_bad_field_is_named_and_makes_nothing(organiser, field, value):
    response = organiser.post("/arenas/", FORM | {field: value})
    assert list(response.context["form"].errors) == [field]
    assert "errorlist" in response.text
    assert not Arena.objects.exists()


def test_one_player_has_five_arenas_open_and_creates_ten_a_day(organiser, host):
    for expected in (5, 10, 10):
        for _ in range(6):
            organiser.post("/arenas/", FORM)
        assert Arena.objects.count() == expected
        Arena.objects.update(finished=True)


@pytest.mark.parametrize(
    ("first", "hours_in_utc"),
    [("2027-03-21T19:00", [18, 17, 17]), ("2027-03-21T02:30", [1, 1, 0])],  # 02:30 is skipped once.
)
def test_a_weekly_arena_keeps_its_local_time(client, host, time_machine, first, hours_in_utc):
    time_machine.move_to(datetime(2027, 3, 20, tzinfo=UTC), tick=False)
    client.force_login(host)
    form = {"starts_at": first, "time_zone": "Europe/Berlin", "weekly": "on"}
    page = client.post("/arenas/", FORM | form).url
    calendar = Calendar.from_ical(client.get(f"{page}calendar.ics").content)
    [event] = calendar.events
    assert (event["rrule"]["freq"], event["url"]) == (["WEEKLY"], f"http://testserver{page}")
    assert f"{event.start:%Y-%m-%dT%H:%M} {event.start.tzinfo}" == f"{first} Europe/Berlin"
    assert not calendar.get_missing_tzids()
    starts = []
    for _ in range(3):
        arena = Arena.objects.unfinished().get()
        starts.append((arena.starts_at.day, arena.starts_at.hour))
        for action in ("start", "extend", "end"):
            client.post(f"/arenas/{arena.pk}/{action}/")
    assert starts == list(zip([21, 28, 4], hours_in_utc, strict=True))
    assert Arena.objects.unfinished().get().get_absolute_url() in client.get(page).text


def test_a_weekly_arena_that_no_one_plays_in_stops(host):
    new_arena(host, weekly=True)
    for _ in range(lifecycle.EMPTY_WEEKS):
        organising.end_now(Arena.objects.unfinished().get().pk, host)
    assert not Arena.objects.unfinished().exists()


def test_the_organiser_starts_early_and_extends_within_bounds(organiser, host, clock):
    arena = new_arena(host, starts_in=60, minutes=180)
    organiser.post(f"/arenas/{arena.pk}/start/")
    for minutes in ("", "0", "x", "171", "20"):
        organiser.post(f"/arenas/{arena.pk}/extend/", {"minutes": minutes})
    arena.refresh_from_db()
    assert arena.starts_at == timezone.now()
    assert arena.ends_at - arena.starts_at == timedelta(minutes=210)


def test_the_csv_opens_in_a_spreadsheet_with_its_names_as_text(client, evening, cho):
    evening.join(cho, formula := User.objects.create_user('=1+1,"x"'))
    evening.wait()
    evening.lose(formula)
    content = client.get(f"/arenas/{evening.arena.pk}/standings.csv").content
    assert content.startswith(b"\xef\xbb\xbfrank,name,points,games,wins,draws,losses\r\n")
    assert list(csv.reader(io.StringIO(content.decode())))[1:] == [
        ["1", "蜂子", "2", "1", "1", "0", "0"],
        ["2", '\'=1+1,"x"', "0", "1", "0", "0", "1"],
    ]


def test_the_record_file_has_the_games_that_count(client, played):
    [record] = read(client.get(f"/arenas/{played.pk}/games.txt").getvalue().decode())
    assert record.tags[record.result.title()] == "Bob"


def test_the_end_brings_a_podium_a_crosstable_and_a_line_on_the_profile(client, played, ann):
    context = client.get(played.get_absolute_url()).context
    assert [row.name for row in context["podium"]] == ["Bob", "Ann"]
    cells = [line for _row, line in context["crosstable"]["lines"]]
    assert [[cell and [s.points for s in cell] for cell in line] for line in cells] == [
        [None, [2]],
        [[0], None],
    ]
    assert "Place 1 of 2" in client.get("/players/Bob/").text


def test_only_those_in_an_unlisted_arena_are_shown_its_link(client, played, ann):
    pages = ["/arenas/", "/players/Bob/", played.pairings.first().game.get_absolute_url()]
    assert not any(played.pk in client.get(page).text for page in pages)
    client.force_login(ann)
    assert all(played.pk in client.get(page).text for page in pages)


def test_the_socket_has_the_boards_and_a_revision_that_follows_the_standings(evening, ann, bob):
    evening.join(ann, bob)
    before = ArenaTopic.read(evening.arena.pk)
    evening.wait(2)
    playing = ArenaTopic.read(evening.arena.pk)
    assert [game["id"] for game in playing["games"]] == [evening.game_of(ann).pk]
    assert (playing["players"], playing["revision"]) == (2, before["revision"])
    evening.lose(ann)
    evening.wait(2)
    assert ArenaTopic.read(evening.arena.pk)["revision"] != before["revision"]


def test_a_reminder_leads_to_its_arena(host, ann, clock, sockets):
    evening = Evening(new_arena(host, starts_in=1), clock, sockets)
    evening.join(ann)
    evening.wait(30)
    [reminder] = news_in(notices_for(ann.pk))
    assert (reminder.kind, reminder.path) == (Kind.ARENA_STARTING, evening.arena.get_absolute_url())


def test_an_operator_renames_a_reported_arena_and_closes_it(client, host, ann):
    arena = new_arena(host, name="Rude name", weekly=True, listed=True)
    change = f"/admin/matchmaking/arena/{arena.pk}/change/"
    User.objects.filter(pk=ann.pk).update(is_staff=True, is_superuser=True)
    client.force_login(ann)
    client.post(f"/arenas/{arena.pk}/report/")
    assert change in client.get("/admin/accounts/report/").text
    assert client.get(change).status_code == 200
    client.post(change, {"name": "Renamed"})
    assert "Renamed" in client.get(arena.get_absolute_url()).text
    assert [each["kind"] for each in notices_for(host.pk)["notices"]] == ["arena_renamed"]
    client.post(change, {"name": "Renamed", "hidden": "on"})
    assert client.get(arena.get_absolute_url()).status_code == 404
    assert not Arena.objects.unfinished().exists()
    client.force_login(host)
    assert "operator removed" in client.post("/arenas/", FORM | {"name": "RUDE n4me"}).text


def test_a_deleted_organisers_evening_goes_on_and_nothing_follows_it(client, host):
    running = new_arena(host, weekly=True, listed=True)
    new_arena(host, starts_in=60, weekly=True, time_zone="Asia/Tokyo", revoked_names=["Rude"])
    assert len(personal_data.export(host)["arenas_organised"]) == 2
    personal_data.delete(host)
    assert list(Arena.objects.unfinished().values_list("pk", "weekly", "listed")) == [
        (running.pk, False, False)
    ]
    assert list(Arena.objects.values_list("time_zone", "revoked_names")) == [("UTC", [])] * 2
    assert "Former player" in client.get(running.get_absolute_url()).text


def test_off_means_off_and_an_offset_is_kept(organiser):
    start = (timezone.now() + timedelta(days=1)).replace(microsecond=0)
    switches = dict.fromkeys(["rated", "listed", "weekly", "swap_rule"], "off")
    when = {"starts_at": start.isoformat(), "time_zone": "asia/tokyo"}
    organiser.post("/arenas/", FORM | switches | when)
    assert Arena.objects.values_list("starts_at", *switches).get() == (start, *[False] * 4)
    assert Arena.objects.get().time_zone == "Asia/Tokyo"


def test_a_calendar_from_the_week_of_a_skipped_hour_keeps_the_usual_time(client, host):
    first = datetime(2027, 3, 21, 1, 30, tzinfo=UTC)
    arena = new_arena(host, starts_at=first, time_zone="Europe/Berlin", weekly=True, week=1)
    file = client.get(f"/arenas/{arena.pk}/calendar.ics").text
    assert "DTSTART;TZID=Europe/Berlin:20270328T023000" in file


def test_a_name_makes_no_formula_where_cells_are_split_at_semicolons(client, evening):
    evening.join(User.objects.create_user("a;=1+1;b"))
    assert "1,a;'=1+1;b,0" in client.get(f"/arenas/{evening.arena.pk}/standings.csv").text


def test_a_removal_holds_for_later_weeks_and_the_organisers_block_keeps_out(host, ann, bob):
    arena = new_arena(host, weekly=True)
    entries.join(arena.pk, ann)
    organising.remove(arena.pk, host, arena.entries.get().pk)
    organising.end_now(arena.pk, host)
    friends.block(host, bob)
    for player, reason in [(ann, "removed"), (bob, "arena_unavailable")]:
        with refused(reason):
            entries.join(Arena.objects.unfinished().get().pk, player)


@pytest.mark.parametrize(
    ("act", "told"),
    [
        (lambda arena: organising.end_now(arena.pk, arena.organiser), ["arena_called_off"]),
        (lambda arena: organising.close(arena.pk), ["arena_called_off"]),
        (
            lambda arena: organising.remove(arena.pk, arena.organiser, arena.entries.get().pk),
            ["arena_removed"],
        ),
    ],
)
def test_a_reminder_goes_when_there_is_nothing_to_come_to(host, ann, clock, sockets, act, told):
    evening = Evening(new_arena(host, starts_in=1), clock, sockets)
    evening.join(ann)
    evening.wait(30)
    assert len(notices_for(ann.pk)["notices"]) == 1
    act(evening.arena)
    assert [notice["kind"] for notice in notices_for(ann.pk)["notices"]] == told


def test_closing_reaches_a_week_that_was_planned_while_it_waited(host, monkeypatch):
    arena, lock = new_arena(host, weekly=True, listed=True), Arena.objects.lock

    def lock_after_the_sweep(arena_id):
        monkeypatch.setattr(Arena.objects, "lock", lock)
        lifecycle.finish(lock(arena_id))
        return lock(arena_id)

    monkeypatch.setattr(Arena.objects, "lock", lock_after_the_sweep)
    organising.close(arena.pk)
    assert list(Arena.objects.values_list("finished", "hidden")) == [(True, True)] * 2


def test_the_home_page_has_the_viewers_arenas_and_one_of_each_organiser(client, host, ann, bob):
    first, *_more = [new_arena(host, starts_in=n, listed=True) for n in range(5)]
    other, own = new_arena(bob, starts_in=60, listed=True), new_arena(ann, starts_in=90)
    assert coming_arenas(ann) == [own, first, other]
    page = client.get("/").text
    assert (other.pk in page, own.pk in page) == (True, False)


def test_arenas_without_a_game_push_none_off_a_profile(played, host, bob, clock):
    for _ in range(10):
        clock.shift(1)
        entries.join((arena := new_arena(host)).pk, bob)
        organising.end_now(arena.pk, host)
    assert [line["arena"] for line in arena_results(bob, bob)] == [played]


def test_the_forms_switches_are_drawn_as_checkboxes_with_their_help(organiser):
    page = organiser.get("/arenas/").text
    assert page.count('<label class="check">') == 3
    assert "Otherwise only those who have the link can find it." in page


def test_signing_in_to_join_joins(client, evening, settings):
    settings.DEMO_SIGN_IN = True
    page = evening.arena.get_absolute_url()
    sign_in = client.post(f"{page}join/", follow=True)
    assert "not done" not in sign_in.text
    form = {"name": "Late", "next": sign_in.context["next"]}
    assert client.post("/accounts/login/", form, follow=True).redirect_chain[-1][0] == page
    assert evening.points() == [("Late", 0)]


def test_a_link_joins_no_one(client, evening, host, ann):
    client.post(f"/arenas/{new_arena(host).pk}/join/")
    client.force_login(ann)
    page = evening.arena.get_absolute_url()
    assert client.get(f"{page}join/?signed_in").url == page
    assert evening.points() == []


def test_a_waiting_player_is_shown_the_game_that_they_wait_for(client, evening, ann, bob, cho):
    evening.join(ann, bob)
    evening.wait()
    evening.join(cho)
    shown = f'data-awaited="{evening.game_of(ann).pk}"'
    client.force_login(cho)
    assert shown in client.get(evening.arena.get_absolute_url()).text
    entries.pause(evening.arena.pk, cho)
    assert shown not in client.get(evening.arena.get_absolute_url()).text


def test_a_games_page_offers_a_pause_to_its_players_alone(client, evening, ann, bob, cho):
    evening.join(ann, bob)
    evening.wait()
    evening.join(cho)
    for viewer, offered in [(ann, True), (cho, False)]:
        client.force_login(viewer)
        page = client.get(evening.game_of(ann).get_absolute_url()).text
        assert (f"/arenas/{evening.arena.pk}/pause/" in page) == offered
