"""From a source (URL, saved page, archive) to a settled, uncovered and frozen browser tab."""
