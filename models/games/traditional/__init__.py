"""Traditional games, and two small pokers from the study of games."""
