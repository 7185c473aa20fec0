"""The English and German texts of Phase Six and its rulebook import."""
