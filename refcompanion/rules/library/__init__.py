"""Taking what is in the library into a game in progress."""
