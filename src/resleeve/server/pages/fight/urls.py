"""The addresses of a campaign's fight."""

from django.urls import path

from resleeve.server.pages.fight import commands, views

urlpatterns = [
    path("fight", views.page),
    path("fight/shared", views.shared),
    path("fight/start", views.start),
    path("fight/combatant", views.combatant),
    path("fight/next", commands.next_turn),
    path("fight/delay", commands.delay),
    path("fight/leave", commands.leave),
    path("fight/attack", commands.attack),
    path("fight/answer", commands.answer),
    path("fight/reveal", commands.reveal),
    path("fight/automatic", commands.automatic),
    path("fight/end", commands.end),
]
