"""Eclipse Phase's own pages of advice: the sanity forecast and the morph finder."""
