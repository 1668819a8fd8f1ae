"""Questions across outlets: who had a subject, which articles are one story, what rivals play, and the digest."""
