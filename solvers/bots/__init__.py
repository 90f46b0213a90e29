"""Players for any game, who act on what they have seen and on nothing else."""
