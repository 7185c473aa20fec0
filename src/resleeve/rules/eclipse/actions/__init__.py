"""The actions of an Eclipse Phase game. `listing` names them all."""
