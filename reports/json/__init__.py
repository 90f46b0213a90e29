"""Results as JSON objects. Users script against these keys: add to them, and never rename one."""
