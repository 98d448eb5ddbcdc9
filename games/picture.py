"""A board as a PNG, for link previews and for keeping. It has no words, so it needs no fonts."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from games.drawing import ROW_LETTER_SHIFT, centre
from games.rules import CELLS, ROWS, Cell, Ending, Position, Side

SIZE = (1200, 630)  # What link previews expect.
OVERSAMPLING = 2  # Pillow's shapes have jagged edges, so they are drawn large and then shrunk.
UNIT = 0.72 * OVERSAMPLING  # Pixels for a unit of the drawing.
PAGE, WALL, WAX, INK = "#fbf4e4", "#d99a23", "#fadf97", "#6d5836"
STONES = {Side.BLUE: "#1a56bd", Side.RED: "#dd3f2a"}


def png(position: Position) -> bytes:
    image = Image.new("RGB", (SIZE[0] * OVERSAMPLING, SIZE[1] * OVERSAMPLING), PAGE)
    pen = ImageDraw.Draw(image)
    for radius, colour in [(64, WALL), (54, WAX)]:
        for cell in CELLS:
            pen.regular_polygon((*_at(cell), radius * UNIT), 6, rotation=30, fill=colour)
    font = ImageFont.load_default(34 * UNIT)
    for first, *_rest in ROWS:
        pen.text(_at(first, ROW_LETTER_SHIFT), first.name[0], INK, font, anchor="mm")
    for ply, cell in enumerate(position.moves):
        _draw_stone(pen, cell, Side.to_move_after(ply), last=cell == position.moves[-1])
    if outcome := position.outcome:
        edge, core = ("black", "white") if outcome.ending is Ending.FOUR else ("white", "black")
        for width, colour in [(21, edge), (15, core)]:
            for line in outcome.lines:
                ends = [_at(line[0]), _at(line[-1])]
                pen.line(ends, colour, round(width * UNIT))
                for end in ends:
                    pen.circle(end, width * UNIT / 2, colour)
    file = BytesIO()
    image.reduce(OVERSAMPLING).save(file, "PNG")
    return file.getvalue()


def _draw_stone(pen: ImageDraw.ImageDraw, cell: Cell, side: Side, *, last: bool) -> None:
    at = _at(cell)
    if last:
        pen.circle(at, 45 * UNIT, outline="#2b1700", width=round(5 * UNIT))
    pen.circle(at, 37 * UNIT, STONES[side])
    if side is Side.BLUE:
        pen.circle(at, 15 * UNIT, outline="white", width=round(5 * UNIT))
    else:
        pen.regular_polygon((*at, 15 * UNIT), 4, rotation=45, fill="white")


def _at(cell: Cell, shift: int = 0) -> tuple[float, float]:
    x, y = centre(cell)
    return (x + shift) * UNIT + SIZE[0] * OVERSAMPLING / 2, y * UNIT + SIZE[1] * OVERSAMPLING / 2
