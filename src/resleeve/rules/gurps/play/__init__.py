"""The rolls and tables of standard GURPS: success rolls, contests, ranged attacks and wounds."""
