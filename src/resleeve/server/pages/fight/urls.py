"""The addresses of a campaign's fight."""

from django.urls import path

from resleeve.server.pages.fight import commands

urlpatterns = [
    path("fight/next", commands.next_turn),
    path("fight/delay", commands.delay),
    path("fight/leave", commands.leave),
    path("fight/settle", commands.settle),
]
