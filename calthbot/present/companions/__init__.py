"""The companions as words and tracker cards. `common` is what they share."""
