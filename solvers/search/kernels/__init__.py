"""The native code of the searches."""
