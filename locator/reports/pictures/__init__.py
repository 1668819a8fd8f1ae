"""Pictures of stored captures: one front page, a contact sheet, and a film of one story."""
