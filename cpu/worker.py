"""The tasks that search. Only a worker imports this module, and with it the engine."""

import gc
import logging
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from celery import shared_task
from celery.signals import heartbeat_sent, worker_init

from cpu import engines
from cpu.engine.geometry import cell_of
from cpu.engine.searcher import Report
from cpu.engine.warmup import warm_up
from cpu.evidence import services as evidence
from cpu.evidence.jobs import EVIDENCE_TASK
from cpu.models import Question, Review, WorkRequest
from cpu.opponents import thinking
from cpu.opponents.fair_start import balanced_opening, is_better_to_swap
from cpu.opponents.hints import reason_for
from cpu.opponents.jobs import HINT_TASK, MOVE_TASK
from cpu.reviews import backlog, mistakes
from cpu.study import analysis, heat_map, idleness, scheduling, services
from cpu.study.jobs import QUESTION_TASK, REVIEW_TASK, job_for
from cpu.study.judge import Judge
from cpu.study.review import review_game
from games.levels import TOP_RUNG
from games.models import Game
from games.models.actors import CPU
from games.models.choices import HintReason
from games.models.loaded_game import LoadedGame
from games.rules import Cell
from games.services import cpu_failures, guard, hints, play
from infra import scheduler
from infra.queues import JobTask, Queue
from infra.refusals import RefusalError

logger = logging.getLogger(__name__)


@worker_init.connect
def load_engine(**kwargs: Any) -> None:
    """So that no player waits for Numba."""
    try:
        warm_up(lambda: logger.warning("Compiling the engine with Numba. This happens once."))
    except OSError as error:  # Celery would log it with a traceback, and go on.
        sys.exit(f"honeycomb: Cannot save the compiled engine: {error.strerror}")
    gc.freeze()  # Or the collector would walk Numba's many objects, while every thread waits.


@heartbeat_sent.connect
def drop_unused_engines(**kwargs: Any) -> None:
    engines.drop_unused()


# A search holds no lock. If the game moves on meanwhile, the service refuses the answer.


@shared_task(name=MOVE_TASK, base=JobTask)
def move(game_id: str, version: int) -> None:
    with suppress(Game.DoesNotExist, RefusalError):
        loaded = LoadedGame.read(game_id)
        game = loaded.game
        if game.play_version == version and game.awaits_cpu and game.rung and not loaded.paused:
            # Here, so that the player's move does not wait.
            is_guarded = game.rung > guard.HARMLESS_RUNG and guard.is_guarded(loaded.position)
            rung = guard.HARMLESS_RUNG if is_guarded else game.rung
            if is_guarded and not game.guarded:  # Until its player has chosen to play on.
                cpu_failures.give_up(game_id, version, guarded=True)
            elif is_better_to_swap(loaded):
                play.swap(game_id, CPU, version)
            else:
                cell = balanced_opening(loaded) or cell_of(
                    _think(loaded, rung, game.turn_began_at).move
                )
                play.move(game_id, CPU, version, cell.name)


@shared_task(name=HINT_TASK, base=JobTask)
def hint(game_id: str, version: int) -> None:
    with suppress(Game.DoesNotExist, RefusalError):
        loaded = LoadedGame.read(game_id)
        asked = loaded.hint
        if loaded.game.play_version == version and asked and not (asked.cell or loaded.paused):
            hints.deliver(game_id, version, *_advise(loaded, asked.asked_at))


@shared_task(name=REVIEW_TASK, base=JobTask)
def review(review_id: int) -> None:
    with scheduling.serving(WorkRequest.objects.filter(review=review_id)):
        if awaited := Review.objects.filter(pk=review_id, requests__isnull=False).first():
            game = LoadedGame.read(awaited.game_id).position
            progress = partial(services.note_progress, review_id)
            with engines.borrowed(Queue.REVIEW) as engine:
                services.store_findings(review_id, review_game(Judge(engine), game, progress))


@shared_task(name=backlog.BACKLOG_TASK, base=JobTask)
def review_backlog(game_id: str) -> None:
    _while_idle(lambda judge: mistakes.review_waiting(judge, game_id))


@shared_task(name=EVIDENCE_TASK, base=JobTask)
def examine(user_id: int) -> None:
    _while_idle(lambda judge: evidence.examine(judge, user_id))


@shared_task(name=QUESTION_TASK, base=JobTask)
def question(question_id: int) -> None:
    with scheduling.serving(WorkRequest.objects.filter(question=question_id)):
        asked = Question.objects.filter(pk=question_id, requests__isnull=False).first()
        if not asked or not asked.needs_work:
            return
        with engines.borrowed(job_for(asked).queue) as engine:
            judge, position = Judge(engine), asked.position
            if asked.is_heat_map:
                deeper = heat_map.deepen(judge, position, asked.heat_map, scheduling.spare_time())
                services.store_answer(question_id, deeper)
            else:
                services.store_answer(question_id, analysis.best_play(judge, position))


def _while_idle(work: Callable[[Judge], None]) -> None:
    """Work that gives way waits for the scheduler's sweep, to leave a site in use in peace."""
    with suppress(Game.DoesNotExist, idleness.NotIdleError):
        with engines.borrowed(Queue.IDLE) as engine:
            work(Judge(engine, idleness.watch()))
        scheduler.wake(backlog.TIMED_TASK)


def _advise(loaded: LoadedGame, asked_at: datetime) -> tuple[Cell, HintReason]:
    if cell := balanced_opening(loaded):
        return cell, HintReason.BALANCED
    report = _think(loaded, TOP_RUNG, asked_at)
    if is_better_to_swap(loaded):
        return cell_of(report.move), HintReason.SWAP
    with engines.borrowed(Queue.DEEP) as engine:
        return cell_of(report.move), reason_for(Judge(engine), loaded.position, report)


def _think(loaded: LoadedGame, rung: int, asked_at: datetime) -> Report:
    seed = secrets.randbits(31)
    if rung == TOP_RUNG:
        with engines.borrowed(Queue.DEEP) as engine:
            return thinking.think(engine, loaded.position, seed, asked_at)
    with engines.borrowed(Queue.QUICK) as engine:
        return engine.think(loaded.position, rung, seed)
