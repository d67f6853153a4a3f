"""An amount reads as its typist meant it, or is refused for a stated reason."""

from contextlib import suppress
from itertools import product

import pytest

from games.amounts import read_amount
from games.errors import Invalid

AS_TYPED = {
    0: ["0", "00", "0.00", "$0"],
    50: [
        *("50", " 50\t", "050", "+50", "+ 50", "$50", "$ 50", "50$", "+$50", "50 €", "£50.00"),
        *("50.0", "50.00", "50,00", "50.", "50,-", "50 bucks", "50Bucks.", "50 rent", "USD 50"),
        *("５０", "＄５０", "٥٠", "۵۰", "५०", "๕๐", "٥٠٫٠٠", "\u200f50\u200e", "\ufeff50"),
    ],
    1_200: [
        *("1200", "1,200", "1 200", "1\u00a0200", "1\u202f200", "1'200", "1’200"),
        *("$1,200.00", "1.200,00 €", "1 200,0", "1200.00", "١٬٢٠٠", "１，２００"),
    ],
    1_200_000: ["1,200,000", "1.200.000", "12,00,000"],
}
REFUSED = {
    "Type a number first": ["", " ", "\u200b"],
    "less than 0": ["-50", "−50", "$-50", "50-", "(50)"],
    "not a whole number": [
        *("12.5", "1,2", "1.50", ".5", "0.500", "0,050", "1,200.500", "1,200,00", "1,2345"),
        *("12 00", "1e3", "0x10", "5+5", "10-20", "1/2", "fifty", "五十", "$", "1.2k", "5\x000"),
    ],
    "can’t read the": ["2k", "5 hundred", "50%", "50¢", "5²", "1½", "5O", "about 50", "++50"],
    "could be a fraction or 1200": ["1.200", "$1.200"],
    "too large": ["1234567890", "1,234,567,890"],
    "too long": ["9" * 5000, "5" + " " * 100 + "0"],
}


def test_an_amount_reads_the_same_however_it_is_typed():
    for amount, texts in AS_TYPED.items():
        assert {text: read_amount(text) for text in texts} == dict.fromkeys(texts, amount)


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause_and_the_field(cause):
    for text in REFUSED[cause]:
        with pytest.raises(Invalid, match=cause) as refused:
            read_amount(text, "pledge")
        assert refused.value.field == "pledge"


def test_only_the_fields_own_unit_is_passed_over():
    assert read_amount("80 %", unit="percent") == 80
    assert read_amount("12 rounds", unit="rounds") == 12
    for text, unit in ("$80", "percent"), ("2 days", "minutes"), ("12 bucks", "rounds"):
        with pytest.raises(Invalid, match="can’t read the"):
            read_amount(text, unit=unit)


def test_no_digit_is_lost_or_made_up():
    for text in map("".join, product("10 ,.$k²", repeat=4)):
        with suppress(Invalid):
            amount = read_amount(text)
            assert int("".join(filter(str.isdecimal, text))) in (amount, amount * 10, amount * 100)
            assert not set(text) & set("k²")
