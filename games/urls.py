"""Routes for games, profiles and the leaderboard."""

from django.urls import path

from games.views import downloads, ladder, offline, play, standings, watch

urlpatterns = [
    path("play/cpu/", play.new_cpu_game, name="new_cpu_game"),
    path("ladder/", ladder.ladder, name="ladder"),
    path("play/local/", play.new_local_game, name="new_local_game"),
    path("play/offline/", offline.offline_game, name="offline_game"),
    path("play/next/", play.next_game, name="next_game"),
    path("games/<slug:game_id>/", play.game, name="game"),
    path("games/<slug:game_id>/record.txt", downloads.record, name="game_record"),
    path("games/<slug:game_id>/board.png", downloads.board_picture, name="game_picture"),
    path("games/mine.txt", downloads.own_records, name="own_records"),
    path("players/<str:name>/", standings.profile, name="profile"),
    path("watch/", watch.watch, name="watch"),
    path("leaderboard/", standings.leaderboard, name="leaderboard"),
]
