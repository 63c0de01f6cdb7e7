"""The tournament service: it coordinates every hosted tournament that the log says is running."""
