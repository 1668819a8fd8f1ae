collect_ignore = ["released"]  # its script runs only with the release that it is for
