"""From a Capture to its teasers: which links are news items, and the headline and picture of each."""
