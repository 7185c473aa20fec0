"""The Eclipse Phase house rules on top of GURPS: ego, morph, backups and sanity."""
