"""Views of results. They compute nothing."""
