"""What the Eclipse Phase house rules change in GURPS: ego, morph, backups and sanity."""
