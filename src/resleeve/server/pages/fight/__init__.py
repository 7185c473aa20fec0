"""The GM's fight screen, and the view of a fight for a shared screen."""
