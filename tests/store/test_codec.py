import pytest
from pydantic import TypeAdapter

from bot.fight.history import Replay
from bot.fight.state import Fight


@pytest.mark.parametrize("stored", [Fight, Replay])
def test_a_none_that_is_left_out_of_the_json_comes_back_as_none(stored):
    schema = TypeAdapter(stored).json_schema()
    optional = {
        (name, key): field.get("default", "required")
        for name, kind in {**schema["$defs"], "": schema}.items()
        for key, field in kind.get("properties", {}).items()
        if {"type": "null"} in field.get("anyOf", ())
    }
    assert optional and optional == dict.fromkeys(optional)
