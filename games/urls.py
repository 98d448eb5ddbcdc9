"""Routes for games, profiles and the leaderboard."""

from django.urls import path

from games.views import play, standings

urlpatterns = [
    path("play/cpu/", play.new_cpu_game, name="new_cpu_game"),
    path("play/local/", play.new_local_game, name="new_local_game"),
    path("games/<slug:game_id>/", play.game, name="game"),
    path("players/<str:name>/", standings.profile, name="profile"),
    path("leaderboard/", standings.leaderboard, name="leaderboard"),
]
