"""Tools for the author of a domain: start one, import one, have one drafted, and check it."""
