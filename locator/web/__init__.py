"""The local web apps: the dashboard with its HTTP API, and the labelling page."""
