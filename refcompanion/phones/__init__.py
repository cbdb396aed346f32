"""Views to web pages, for the players' phones."""
