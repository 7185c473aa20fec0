"""The files of GCS (GURPS Character Sheet): reading them, converting their characters, and writing them."""
