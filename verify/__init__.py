"""Questions about rules, put to the solvers."""
