"""Deal numbers must mean the same cards for ever."""

import pytest

from cardproof.models import InputError, numbered_deal
from cardproof.models.numbering import MAX_DEAL


def order(number):
    return " ".join(map(str, numbered_deal(number).cards))


def test_deal_one_in_full():
    assert order(1) == (
        "JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C "
        "TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H"
    )


@pytest.mark.parametrize(
    ("number", "start"),
    [
        (617, "7D AD 5C 3S 5S 8C 2D AH"),
        (11982, "AH AS 4H AC 2D 6S TS JS"),
        (2**31, "QH QC 2H 6S 2S 3D KS 8C"),
        (2**32, "TS 5S 2S TD 3C AD JC 6D"),
        (MAX_DEAL, "TC 2S JS 5S 4D 6H 3H 7C"),
    ],
)
def test_each_stretch_of_numbers(number, start):
    assert order(number).startswith(start)


@pytest.mark.parametrize("size", [1, 5, 25])
def test_size_only_cuts_the_same_order(size):
    deal = numbered_deal(7, size)
    assert [len(deal[zone]) for zone in ("row", "hand", "stock")] == [size, size, 52 - 2 * size]
    assert deal.cards == numbered_deal(7).cards


@pytest.mark.parametrize("number", [0, -1, MAX_DEAL + 1, 1.5, "1", True, None])
def test_a_bad_number_gets_the_range(number):
    with pytest.raises(InputError, match="from 1 to 8,589,934,591"):
        numbered_deal(number)


@pytest.mark.parametrize("size", [0, 26, 2.0])
def test_a_bad_size_gets_the_range(size):
    with pytest.raises(InputError, match="from 1 to 25"):
        numbered_deal(1, size)
