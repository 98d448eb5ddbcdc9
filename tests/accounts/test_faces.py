from xml.etree import ElementTree as ET

from accounts import faces
from accounts.models import User
from accounts.templatetags.faces import face


def test_a_name_has_one_face_however_it_is_typed():
    assert faces.draw("Ann") == faces.draw("ＡＮＮ") != faces.draw("Bob")


def test_faces_are_varied_small_and_well_formed():
    drawn = {faces.draw(f"<b>player{number}") for number in range(200)}
    assert len(drawn) > 195
    for svg in drawn:
        assert len(svg) < 1300
        assert {shape.tag for shape in ET.fromstring(svg)} == {"path", "circle"}


def test_a_bot_does_not_look_like_a_person_of_its_name():
    assert face(User(name="Ann")) == face("Ann") != face(User(name="Ann", owner_id=1))


def test_a_face_does_not_give_away_a_deactivated_players_name():
    assert face(User(name="Ann", is_active=False)) == face(None) == faces.draw_nameless()
