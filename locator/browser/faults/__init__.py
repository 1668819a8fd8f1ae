"""What went wrong with a page: the requests that it lost, and pages that come in its place."""
