"""The dialog in which any action is filled in, previewed and played."""
