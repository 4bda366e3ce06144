import pytest

from solrace_cli.wording.times import local_zone


@pytest.mark.parametrize(
    ("variable", "zone"),
    [
        ("Asia/Omsk", "Asia/Omsk"),
        (":/usr/share/zoneinfo/Europe/Moscow", "Europe/Moscow"),
        ("MSK-3", "UTC"),
        ("/nowhere", "UTC"),
    ],
)
def test_the_local_zone_is_one_that_a_server_knows(monkeypatch, variable, zone):
    monkeypatch.setenv("TZ", variable)
    assert local_zone() == zone
