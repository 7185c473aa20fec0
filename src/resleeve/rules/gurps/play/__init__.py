"""Standard GURPS at the table: success rolls, contests, and the tables of a fight."""
