"""What both games are made of: a character, its sheet, actions and rolls."""
