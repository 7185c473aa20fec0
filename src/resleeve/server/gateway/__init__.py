"""The way from a socket to a view and back: the request queue, the middleware and the replies to errors."""
