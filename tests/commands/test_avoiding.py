import pytest


@pytest.mark.parametrize(
    ("commands", "left"),
    [
        (["/avoid nuts", "/allow nuts"], []),
        (["/avoid nuts", "/allow peanuts"], ["nuts"]),
        (["/avoid peanuts", "/avoid nuts", "/allow nuts"], ["peanuts"]),
        (["/avoid seafood", "/avoid shellfish", "/allow seafood"], ["shellfish"]),
        (["/avoid dairy", "/avoid vegan", "/allow vegan"], ["dairy"]),
        (["/avoid fish and shellfish", "/allow seafood"], []),
        (["/avoid vegan, gin", "/allow everything"], []),
        (["/avoid egg", "/allow egg", "/undo"], ["egg"]),
    ],
)
def test_allowing_one_thing_leaves_what_was_listed_separately(ask, commands, left):
    assert all(ask(command).ok for command in commands)
    assert [item.name for item in ask("/avoid").items] == left


def test_a_name_may_hold_and(ask):
    assert len(ask("/avoid half and half").items) == 1


def test_allowing_what_is_not_avoided_names_what_is(ask):
    ask("/avoid egg")
    reply = ask("/allow gin")
    assert not reply.ok
    assert [action.command for action in reply.actions] == ["/allow egg"]


def test_a_long_group_survives_an_export(ask, tmp_path):
    avoided = ask("/avoid fizz, vegan").items
    assert ask(f"/export {tmp_path / 'all.json'}").ok
    assert ask(f"/import {tmp_path / 'all.json'}", who="restored").ok
    assert ask("/avoid", who="restored").items == avoided
