"""From an open tab to placements: joins teasers, templates and vision."""
