"""Native code from the tree: one walk for expressions, one for statements, and the functions built from them."""
