"""The tuned search for par, the fewest draws. It covers the standard readings and those close to them."""
