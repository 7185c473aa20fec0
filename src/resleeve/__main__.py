"""`python -m resleeve` is the `resleeve` command."""

from resleeve.cli import main

raise SystemExit(main())
