"""Deal files and line files, read as people write and save them."""
