"""Tasks as trainers take them: chat rows, preference pairs, an RL environment, and adapters for TRL and Inspect."""
