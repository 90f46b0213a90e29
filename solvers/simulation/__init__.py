"""Random play in native code. It can find a failure, but it proves nothing."""
