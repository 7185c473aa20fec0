"""The database: its tables, transactions, upgrades and backups."""
