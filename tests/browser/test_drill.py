import json

from playwright.sync_api import expect

from tests.browser.person import PHONE


def test_a_round_refuses_a_lost_reply_and_scores_only_what_has_an_answer(visit):
    red = visit(PHONE)
    red.go("/openings/?first=a1")
    red.press("Practise the reply")
    red.choose("a2")
    red.sees("a2 is proved lost")
    red.play("c3")
    red.sees("Red's chance at 45%. It prefers d4, at 79%.")
    for question in json.loads(red.page.text_content("#data"))["round"][1:]:
        red.control("Next first move").dblclick()  # "Show the move" takes its place.
        red.sees("not scored" if question["toughest"] else "Find a reply")
        red.play([*question["replies"], *question["toughest"]][0])
    red.sees("Right at the first try: 6 of 7")
    expect(red.control("Another round")).to_be_visible()
