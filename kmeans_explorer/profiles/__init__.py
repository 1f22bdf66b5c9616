"""What each cluster is."""
