"""The JSON API under /api/v1. Each route reads its request, calls a service and shapes the reply."""
