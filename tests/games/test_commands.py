import json

from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.refusals import RefusalError
from games.live import commands

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)
FIELDS = {
    "type": st.sampled_from(["move", "ping", "undo"]) | VALUES,
    **dict.fromkeys(["version", "cell", "lag"], st.integers() | VALUES),
}


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text() | st.fixed_dictionaries({}, optional=FIELDS).map(json.dumps))
def test_any_frame_gives_a_command_or_a_named_error(frame):
    try:
        answer = commands.parse(frame)
    except RefusalError as refusal:
        answer = refusal.reason
    assert answer == "malformed" or isinstance(answer, commands.Message)
