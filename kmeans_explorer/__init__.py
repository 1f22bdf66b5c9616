"""K-Means Explorer: files, charts and the app around `kmeans_core`."""
