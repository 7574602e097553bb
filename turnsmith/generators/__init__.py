"""From domains to candidate tasks: the graph, the walk that plans a conversation, and its wording."""
