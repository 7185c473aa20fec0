"""What changes hands at the table: handouts, loot and shares of money."""
