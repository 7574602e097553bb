"""Catalogs of thousands of APIs that have no state: reading them, searching them and answering their calls."""
