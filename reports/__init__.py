"""Views of results. They compute nothing.

`as_json` gives objects for `json.dumps`, `as_text` gives Rich renderables, and `as_file` gives files to read back.
They are not imported here, so that `--help` never waits for Rich.
"""
