"""The SQL of research: exports, attention to a subject, topics and audits."""
