"""What to write instead, for the errors that Python itself raises in a rules file."""

_INSTEAD = {
    **dict.fromkeys(["append", "add", "extend", "insert", "push"], "card.move_to(zone)"),
    **dict.fromkeys(["remove", "discard", "pop", "clear"], ".move_to(zone) on the cards, to say where they go"),
    **dict.fromkeys(
        ["draw", "shuffle"], "stock.deal(count, to=zone), cards.move_to(stock), or for a drawn game game.tie()"
    ),
    "deal": "pile.top(count).move_to(zone); only the stock has .deal",
    **dict.fromkeys(["first", "last", "top"], "game.pile(...) for cards in order, and then .first or .last"),
    **dict.fromkeys(["index", "sort"], "game.pile(...) for cards in order, or .highest(key) and .lowest(key)"),
    "value": "it by itself: a counter stands for its number",
}


def advice_on(error: BaseException) -> str:
    """To add to the error's own words; often nothing."""
    if isinstance(error, UnboundLocalError):
        return ". To change a counter, write counter.add(...) or counter.set(...)"
    if isinstance(error, AttributeError) and error.name and type(error.obj).__module__.startswith(__package__):
        if error.name in _INSTEAD:
            return f". Use {_INSTEAD[error.name]}"
        words = [word for word in dir(error.obj) if not word.startswith("_")]
        return f". It has: {', '.join(words)}"
    if isinstance(error, TypeError) and "unexpected keyword argument" in str(error):
        return ". docs/language.md lists the options of each word"
    return ""
