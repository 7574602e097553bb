"""The LLM writer: a model rewords what the grammar wrote, and guards decide whether its words are kept."""
