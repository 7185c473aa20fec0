from tests.library.mirror import mirror

__all__ = ["mirror"]
