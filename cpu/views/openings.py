"""The opening table's page, and its drill."""

from dataclasses import asdict
from functools import cache
from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from cpu.engine.openings import DISTINCT_FIRST_MOVES, balanced_first_moves
from cpu.puzzles.drill import draw_round
from cpu.study.openings import Entry, entries
from cpu.verdicts import Verdict
from games.rendering.geometry import draw
from games.rules import CELLS, Cell, Position
from infra.unicode import fold


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "cpu/openings/page.html", opening_table(request.GET.get("first", "")))


@never_cache
def drill(request: HttpRequest) -> HttpResponse:
    questions = draw_round(Random(), begin_with=_cell(request.GET.get("first", "")))
    context = {
        "position": Position.after([questions[0].first]),
        "data": {"round": [asdict(question) for question in questions]},
    }
    return render(request, "cpu/openings/drill.html", context)


def opening_table(chosen: str) -> dict[str, Any]:
    """Every first move, and every reply to the chosen one, or else to a balanced one."""
    cell = _cell(chosen)
    return _table(cell.name if cell else None)


def _cell(typed: str) -> Cell | None:
    name = fold(typed)
    return next((cell for cell in CELLS if cell.name == name), None)


@cache
def _table(chosen: str | None) -> dict[str, Any]:
    balanced = [cell.name for cell in balanced_first_moves()]
    first_moves = entries(Position())
    chosen = chosen or next(name for name in DISTINCT_FIRST_MOVES if name in balanced)
    opened = Position().play(Cell.named(chosen))
    replies = entries(opened)
    return {
        "first_moves": _board(Position(), first_moves),
        "distinct": [first_moves[name] for name in DISTINCT_FIRST_MOVES],
        "balanced": balanced,
        "chosen": chosen,
        "replies": _board(opened, replies),
        "replies_by_verdict": {
            verdict.value: [entry for entry in replies.values() if entry.verdict is verdict]
            for verdict in Verdict
        },
    }


def _board(position: Position, shown: dict[str, Entry]) -> dict[str, Any]:
    drawing = draw(position)
    cells = [(cell, shown.get(cell.name)) for cell in drawing.cells]
    return {"row_letters": drawing.row_letters, "cells": cells}
