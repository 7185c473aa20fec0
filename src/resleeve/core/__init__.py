"""What every layer shares: immutable models, messages, explained numbers and errors."""
