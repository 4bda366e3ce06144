import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.codecs import JSON, MSGPACK, REQUESTS
from solrace_protocol.settings import parse_settings

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def assert_can_be_sent(refusal):
    for codec in (JSON, MSGPACK):
        error = codec.decode_message(codec.encode(tell.Error.of(refusal)))
        assert error.message.isprintable()
        assert len(error.message) < 400


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=lambda codec: codec.name)
def test_messages_survive_both_codecs(codec):
    assert codec.decode_request(codec.encode(ask.Play(1, 2, "3-f"))) == ask.Play(1, 2, "3-f")
    assert codec.decode_message(codec.encode(tell.Ack(1, 2, 3, ()))) == tell.Ack(1, 2, 3, ())


def test_readers_ignore_what_they_do_not_know():
    assert JSON.decode_request(b'{"type": "join", "mood": [1]}') == ask.Join()
    assert JSON.decode_message(b'{"type": "fireworks"}') is None


def test_an_unknown_reason_is_said_in_the_servers_words():
    error = tell.Error("forbidden", "Not on a Tuesday.", "tuesday", {})
    assert error.to_refusal().explain("ru") == "Not on a Tuesday."


@pytest.mark.parametrize(
    ("codec", "frame", "cause"),
    [
        (JSON, b"", "not valid json"),
        (JSON, b"[" * 4000, "not valid json"),
        (JSON, b'{"type": "chat", "text": "\\ud800"}', "not valid json"),
        (JSON, b'{"type": "done", "race": NaN}', "not valid json"),
        (JSON, b'{"type": "done", "race": 1' + b"0" * 30 + b"}", "$.race"),
        (JSON, b'{"type": "done", "race": true}', "$.race"),
        (JSON, b'{"type": "move", "race": 1, "seq": 1}', "`move`"),
        (JSON, b'{"type": 5}', "a map with"),
        (JSON, b'{"type": "\\u001b[2J"}', "no message of type “?[2J”"),
        (JSON, b" " * 4097, "at most 4096 bytes"),
        (
            MSGPACK,
            b"\x82\xa4type\xa6create\xa8settings\x81\xa4game" + b"\x91" * 999 + b"\x01",
            "nested",
        ),
        (MSGPACK, b"\xc1", "not valid msgpack"),
        (MSGPACK, b"\x91" * 4000, "not valid msgpack"),
        (MSGPACK, b"\xdd\xff\xff\xff\xff", "not valid msgpack"),
        (MSGPACK, b"\x81\x90\x01", "not valid msgpack"),
        (MSGPACK, b"\x81\xa4type\xa3\xed\xa0\x80", "not valid msgpack"),
        (MSGPACK, msgpack.packb({"type": "chat", "text": b"bytes"}), "$.text"),
    ],
    ids=lambda value: repr(value)[:30] if isinstance(value, bytes) else "",
)
def test_a_bad_frame_is_refused_with_its_cause(codec, frame, cause):
    with pytest.raises(Refusal) as refused:
        codec.decode_request(frame)
    assert (refused.value.code, cause in str(refused.value)) == ("bad_message", True)
    assert_can_be_sent(refused.value)


@settings(max_examples=300)
@given(st.data())
def test_any_fields_give_a_request_that_can_be_encoded_or_a_refusal_that_can(data):
    kind = data.draw(st.sampled_from(list(REQUESTS)))
    fields = {name: data.draw(values) for name in REQUESTS[kind].__struct_fields__}
    if "settings" in fields:
        keys = st.sampled_from(["game", "rules", "deal", "countdown", "undo", "delay", "x"])
        fields["settings"] = data.draw(st.dictionaries(keys, values, max_size=2))
    try:
        request = JSON.decode_request(json.dumps({"type": kind, **fields}).encode())
        MSGPACK.encode(parse_settings(request.settings) if "settings" in fields else request)
    except Refusal as refusal:
        assert_can_be_sent(refusal)
