"""The rules for implants, which both games use: strain, energy, slots and surgery (B1–B13)."""
