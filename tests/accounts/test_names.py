import pytest
from django.core.exceptions import ValidationError

from accounts.names import clean_address, clean_name, clean_text


@pytest.mark.parametrize(
    "name", ["李明", "مريم", "می\u200cنا", "हिन्दी", "👩\u200d🚀", "🫨", "x" * 24]
)
def test_names_of_every_script_are_kept(name):
    assert clean_name(name) == name


def test_spaces_fold_and_accents_compose():
    assert clean_name("\u00a0Zoe\u0308 \t\n B ") == "Zoë B"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *[(name, "required") for name in ("", " ", "\u200b\u200d", "\u3164", "\u2800", "\u0301")],
        *[(name, "control") for name in ("a\0", "a\x1b[0m", "a\u202eb", "a\u2066", "a\ud800")],
        ("x" * 25, "too_long"),
        pytest.param("a" + "\u0301\u0316" * 30_000, "too_long", id="a tower of accents"),
        ("x" + "\u0316" * 9, "stacked"),
    ],
)
def test_a_name_that_would_mislead_is_refused(name, code):
    with pytest.raises(ValidationError) as refusal:
        clean_name(name)
    assert refusal.value.code == code


def test_text_with_nothing_to_see_is_empty():
    assert clean_text(" \u200b\n", 10) == ""


def test_an_address_has_one_spelling():
    assert clean_address("Ａda＠Bücher.example") == "ada@xn--bcher-kva.example"
