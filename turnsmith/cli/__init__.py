"""Argument parsing and display. Each command imports what it needs when it runs, so that the help is quick."""
