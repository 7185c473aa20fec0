"""Phase Six with the body-modification extension (rules P and B)."""
