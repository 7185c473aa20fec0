"""The English and German texts of Eclipse Phase, GURPS and GCS files."""
