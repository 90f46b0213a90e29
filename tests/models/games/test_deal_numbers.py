"""The solitaires' deals are those of PySolFC, as the package pysol-cards deals them, and FreeCell's are Microsoft's."""

import pytest
from pysol_cards import deal_game
from pysol_cards.cards import CardRenderer

from cardproof.models import numbered_deal, parse_deal

from ...solitaires import SOLITAIRES

PYSOLFC, MICROSOFT = 1, 2


@pytest.mark.parametrize("name", [name for name in SOLITAIRES if name not in ("canfield", "spider")])
def test_a_number_gives_the_deal_of_other_programs(name):
    numbering = MICROSOFT if name in ("freecell", "bakers-game") else PYSOLFC
    for number in 1, 32_000, 32_001, 2**31, 2**33 - 1:
        board = deal_game.Game(name.replace("-", "_"), number, numbering).calc_layout_string(CardRenderer(True))
        ours, theirs = numbered_deal(number, game=name), parse_deal(board, game=name)
        assert {zone: cards for zone, cards in ours.zones.items() if zone not in ("cells", "foundation")}.items() <= (
            theirs.zones.items()
        )
        assert sorted(ours.cards) == sorted(theirs.cards)
