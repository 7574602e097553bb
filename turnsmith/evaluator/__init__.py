"""Running an agent through a task, and scoring what it did."""
