"""The meaning of the tree. Every line and witness that cardproof shows is replayed here first."""
