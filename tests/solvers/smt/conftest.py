from pathlib import Path

import pytest

from cardproof.models import load_game


@pytest.fixture
def edited(tmp_path):
    """Loads a copy of a shipped rules file with one passage changed."""

    def load(name, old, new):
        source = Path(load_game(name).book.origin.file).read_text(encoding="utf-8")
        assert source.count(old) == 1
        (path := tmp_path / "rules.py").write_text(source.replace(old, new), encoding="utf-8")
        return load_game(path)

    return load
