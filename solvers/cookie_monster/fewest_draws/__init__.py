"""The fastest search for par. It covers the standard readings and those close to them."""
