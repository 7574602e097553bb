"""Converters from other benchmarks into turnsmith datasets."""
