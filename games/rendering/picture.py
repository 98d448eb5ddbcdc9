"""A board as a PNG, for link previews and for keeping. It has no words, so it needs no fonts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from games.rendering.geometry import ROW_LETTER_SHIFT, centre
from games.rules import CELLS, ROWS, Cell, Ending, Position, Side

SIZE = (1200, 630)  # What link previews expect.
OVERSAMPLING = 2  # Pillow's shapes have jagged edges, so they are drawn large and then shrunk.
SCALE = 0.72  # Pixels of the picture for a unit of the drawing.
UNIT = SCALE * OVERSAMPLING  # The same, while it is enlarged.
PAGE, WALL, WAX, INK = "#fbf4e4", "#eaa722", "#fde8ad", "#6d5836"
LINE_CELLS = {Ending.FOUR: "#ffc533", Ending.THREE: "#b9ab94"}
STONES = {Side.BLUE: "#1a56bd", Side.RED: "#dd3f2a"}

Point = tuple[float, float]


def png(position: Position) -> bytes:
    image = _empty_board().copy()
    if outcome := position.outcome:
        for line in outcome.lines:
            with _enlarged(image, line, margin=56) as (pen, centres):
                for at in centres:
                    fill = LINE_CELLS[outcome.ending]
                    pen.regular_polygon((*at, 54 * UNIT), 6, rotation=30, fill=fill)
    for ply, cell in enumerate(position.moves):
        with _enlarged(image, [cell], margin=48) as (pen, [at]):
            _draw_stone(pen, at, Side.to_move_after(ply), last=cell == position.moves[-1])
    if outcome:
        edge, core = ("black", "white") if outcome.ending is Ending.FOUR else ("white", "black")
        for width, colour in [(11, edge), (7, core)]:
            for line in outcome.lines:
                with _enlarged(image, [line[0], line[-1]], margin=width) as (pen, ends):
                    pen.line(ends, colour, round(width * UNIT))
                    for end in ends:
                        pen.circle(end, width * UNIT / 2, colour)
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


@cache
def _empty_board() -> Image.Image:
    image = Image.new("RGB", SIZE, PAGE)
    with _enlarged(image, CELLS, margin=100) as (pen, centres):
        for radius, colour in [(64, WALL), (54, WAX)]:
            for at in centres:
                pen.regular_polygon((*at, radius * UNIT), 6, rotation=30, fill=colour)
        font = ImageFont.load_default(34 * UNIT)
        for first, *_rest in ROWS:
            x, y = centres[first.index]
            pen.text((x + ROW_LETTER_SHIFT * UNIT, y), first.name[0], INK, font, anchor="mm")
    return image


def _draw_stone(pen: ImageDraw.ImageDraw, at: Point, side: Side, *, last: bool) -> None:
    if last:
        pen.circle(at, 45 * UNIT, outline="#2b1700", width=round(5 * UNIT))
    pen.circle(at, 37 * UNIT, STONES[side])
    if side is Side.BLUE:
        pen.circle(at, 15 * UNIT, outline="white", width=round(5 * UNIT))
    else:
        pen.regular_polygon((*at, 15 * UNIT), 4, rotation=45, fill="white")


@contextmanager
def _enlarged(
    image: Image.Image, cells: Sequence[Cell], margin: int
) -> Iterator[tuple[ImageDraw.ImageDraw, list[Point]]]:
    """A pen for the part of the picture around these cells, and their centres in that part."""
    points = [(x * SCALE + SIZE[0] / 2, y * SCALE + SIZE[1] / 2) for x, y in map(centre, cells)]
    left, top = (round(min(axis) - margin * SCALE) for axis in zip(*points, strict=True))
    right, bottom = (round(max(axis) + margin * SCALE) for axis in zip(*points, strict=True))
    size = (right - left) * OVERSAMPLING, (bottom - top) * OVERSAMPLING
    part = image.crop((left, top, right, bottom)).resize(size, Image.Resampling.NEAREST)
    centres = [((x - left) * OVERSAMPLING, (y - top) * OVERSAMPLING) for x, y in points]
    yield ImageDraw.Draw(part), centres
    image.paste(part.reduce(OVERSAMPLING), (left, top))
