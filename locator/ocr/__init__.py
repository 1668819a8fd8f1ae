"""From a screenshot alone to teasers: text lines, pictures, and their links."""
