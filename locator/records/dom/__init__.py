"""HTML as a `ParsedPage`: a tree of nodes, their texts and images, and a tag string by which parts are compared."""
