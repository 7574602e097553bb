"""The jobs, as plain functions: the public API calls them directly, and the flows call them under Prefect."""
