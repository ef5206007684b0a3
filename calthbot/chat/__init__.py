"""Discord: the connection, posting, and the commands and controls that every game shares."""
