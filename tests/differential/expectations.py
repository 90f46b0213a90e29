"""How a comparison says that it has failed."""


class Disagreement(Exception):
    """An engine says one thing, and the executor another."""


def expect(holds, *what):
    if not holds:
        raise Disagreement(" ".join(map(str, what)))


def same(said, true, *what):
    if isinstance(said, dict) and isinstance(true, dict):
        differing = [key for key in {**said, **true} if said.get(key, "nothing") != true.get(key, "nothing")]
        said, true = ({key: each.get(key, "nothing") for key in differing} for each in (said, true))
    expect(said == true, *what, "gives", said, "but the truth is", true)
