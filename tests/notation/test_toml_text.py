import tomllib
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.notation.toml_text import read_toml

KEYS = ("name", "rounds")
TEXT = '''name = "Tex’s last stand" # it's “his”
rounds = 6
story = """
One.
True."""

[[cast]]
hidden = true
at = ["A1", "B2"]
'''
FORMS = {
    "curly quotes": TEXT.replace('= "', "= “").replace('["', "[“").replace('"', "”"),
    "German quotes": TEXT.replace('"A1", "B2"', "„A1“, „B2“"),
    "single quotes": TEXT.replace('"Tex’s last stand"', "‘Tex’s last stand’"),
    "one curly quote": TEXT.replace('stand"', "stand”"),
    "no-break spaces": TEXT.replace(" = ", "\xa0=\u202f").replace(", ", ",\xa0"),
    "True": TEXT.replace("= true", "= True"),
    "fence": f"```toml\n{TEXT}```",
    "tight fence": f"```{TEXT.strip()}```",
    "title": f"Tex's mission: part 2\n=====\n\n{TEXT}",
    "title and fence": f"Name of the game\r\n```\r\n{TEXT}\r\n```\r\n",
}


def refusal(text):
    with pytest.raises(UserError) as refused:
        read_toml(text, KEYS)
    return refused.value.message


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_it_is_saved(form):
    assert read_toml(FORMS[form], KEYS) == tomllib.loads(TEXT)


def test_quotes_inside_curly_quotes_are_text():
    assert read_toml('name = “The “Kid”, at 6" tall”', KEYS) == {"name": 'The “Kid”, at 6" tall'}


def test_a_key_may_have_spaces():
    assert read_toml("Winner at limit = 1", KEYS) == {"winner_at_limit": 1}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hp = nine", "text in double quotes"),
        ("hp: 9", "a key, then =, then its value"),
        ("hp = 9 or so", "more after the value"),
        ('hp = "nine', "quote is not closed"),
        ("hp = “nine", "text in double quotes"),
        (r'hp = "C:\maps"', "backslash"),
        ("rounds = 2", "given twice"),
        ("hp = [1 2]", "a comma is missing"),
        ('hp = "\x07"', "can't be seen"),
    ],
)
def test_a_slip_is_named_by_its_line(line, cause):
    message = refusal(f"A title\n```\nrounds = 1\n{line}\n\n")
    assert message.startswith("At line 4, “") and cause in message


def test_a_try_at_a_key_is_no_title():
    assert refusal(f"rounds: 3\n{TEXT}").startswith("At line 1, “rounds: 3”")


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000])
def test_a_huge_number_is_refused(number):
    assert "far too" in refusal(f"rounds = {number}")


@given(st.text("“”‘’\"'\\#`\xa0\n =,[]True"), st.booleans())
def test_what_is_toml_already_is_not_changed(text, lines):
    document = {"name": text, "cast": [{"at": [text, text]}]}
    assert read_toml(tomli_w.dumps(document, multiline_strings=lines), KEYS) == document


@given(st.text("“”‘\"'\\#`\xa0\n\r =,.[]{}a1"))
def test_any_text_is_read_or_refused(text):
    with suppress(UserError):
        read_toml(f"name = {text}", KEYS)
