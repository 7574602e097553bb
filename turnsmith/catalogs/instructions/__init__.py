"""Making up requests for a catalog: draw related APIs, word a request for them, and check it."""
