"""Puzzles of each kind, and the daily one, against real workers."""

from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from cpu.puzzles.collection import daily, select
from cpu.puzzles.daily import day_of
from games.rules import Position
from tests.browser.person import PHONE
from tests.browser.phones import SAFARIS_CLIPBOARD, SHARE_SHEET
from tests.cpu.puzzles.solving import judge, wrong_moves

AHEAD, BEHIND = "Pacific/Kiritimati", "Pacific/Pago_Pago"  # Never on the same date.
BOXES = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"


def solve(person, puzzle):
    cell = puzzle.solutions[0]
    while True:
        with person.page.expect_response(lambda r: "/try/" in r.url and r.status == 200) as reply:
            person.play(cell.name)
        if (answer := reply.value.json())["finished"]:
            return
        cell = judge().position(Position.after(answer["line"][0]["moves"]), 800_000).move


def test_a_slip_is_refuted_a_shown_move_solves_nothing_and_a_defence_holds(visit):
    puzzle = next(puzzle for puzzle in select(grade="1") if not day_of(puzzle))
    defence = select(theme="defence")[0]
    guest = visit(PHONE)
    guest.go(f"/puzzles/{puzzle.id}/")
    guest.sees("Your rating: 1000?")
    guest.play(wrong_moves(puzzle)[0].name)
    guest.sees("This is how.")
    guest.sees("First try: −")
    expect(guest.page.locator("[data-numbered]").nth(1)).to_be_visible()
    guest.control("Try again").dblclick()
    guest.control("Show the move").click(trial=True)  # It takes taps again.
    guest.sees("Find the move that wins")
    guest.sees_stones(len(puzzle.position.moves))
    guest.control("Show the move").press("Enter")
    guest.sees("Hint:")
    expect(guest.page.locator(".board :focus")).to_have_count(1)
    solve(guest, puzzle)
    guest.sees("does not count as solved")
    guest.press("Next puzzle")
    guest.sees("Find the move")

    guest.go(f"/puzzles/{defence.id}/")
    solve(guest, defence)
    guest.sees("holds. Solved!")
    guest.sees("First try: +")
    guest.page.reload()
    guest.press("Show the move")
    guest.sees("Hint:")
    solve(guest, defence)
    guest.sees("holds. You solved this puzzle earlier")


def test_a_daily_result_is_copied_if_the_share_sheet_is_refused(visit):
    guest = visit(PHONE, timezone_id="UTC")
    guest.context.add_init_script(f"{SHARE_SHEET}{SAFARIS_CLIPBOARD}self.forbidden = true")
    puzzle = daily(datetime.now(ZoneInfo("UTC")).date())
    guest.go(f"/puzzles/{puzzle.id}/")
    solve(guest, puzzle)
    guest.press("Share")
    guest.sees("Copied")


def test_the_daily_puzzle_is_that_of_the_devices_date_and_its_result_can_be_shared(visit):
    for zone in (BEHIND, AHEAD):
        guest = visit(timezone_id=zone, permissions=["clipboard-read", "clipboard-write"])
        guest.post("/tutorial/", done=1)  # A first visit's home page has no puzzle.
        page = guest.go("/")
        puzzle = daily(datetime.now(ZoneInfo(zone)).date())
        expect(guest.control("Solve it")).to_have_attribute("href", f"/puzzles/{puzzle.id}/")
        boxes = page.eval_on_selector_all(".daily", BOXES)
        assert boxes[0] == boxes[1], "the page would shift as the date turns"
    guest.press("Solve it")
    guest.press("Show the move")
    guest.sees("not count for your streak", within="#confirm")
    guest.press("Cancel", within="dialog")
    solve(guest, puzzle)
    guest.press("Share")
    guest.sees("Copied")
    copied = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert copied[1:] == ["🟩 Solved at the first try", "🐝 Streak: 1 day", page.url]
    guest.go("/")
    expect(page.locator(".daily:visible")).to_contain_text("Streak: 1 day")
