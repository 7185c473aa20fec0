"""Everything that can be seen or done on the server. The API and the pages call these and nothing below.

Each function takes the `Visitor` or the `CampaignAccess` that asks, and checks the permission itself.
"""
