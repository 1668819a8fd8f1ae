"""Photo-like scenes from a seed: soft skies, rough ridges, and buildings, boats and trees for corners."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

WIDTH, HEIGHT = 1200, 800  # drawn large and then shrunk, which smooths the edges
SAVED_SIZE = (720, 480)
Layer = NDArray[Any]
Colour = Sequence[float] | Layer  # red, green, blue

_ROWS = np.arange(HEIGHT, dtype=np.float32)[:, None]
_DAY_SKIES = (
    ((62, 120, 196), (206, 224, 238)),
    ((70, 92, 150), (250, 196, 140)),
    ((112, 128, 148), (222, 222, 216)),
    ((40, 104, 170), (238, 226, 196)),
)
_NIGHT_SKY = ((10, 16, 44), (150, 84, 84))
_PAINTS = ((178, 52, 42), (30, 84, 140), (222, 160, 44), (226, 226, 220), (38, 116, 96), (54, 56, 66))


class Canvas:
    def __init__(self, seed: int, *, night: bool) -> None:
        self.random = np.random.default_rng(seed)
        self.night = night
        self.horizon = self.between(430, 540)
        zenith, self.haze = np.array(_NIGHT_SKY if night else _DAY_SKIES[seed % len(_DAY_SKIES)], np.float32)
        height = np.clip(_ROWS / self.horizon, 0, 1)[..., None] ** 1.6
        clouds = np.clip(self.noise(4, 9) * 0.4, 0, 0.25 if night else 0.9)[..., None]
        self.pixels: Layer = (zenith + (self.haze - zenith) * height) * (1 - clouds) + (self.haze * 0.4 + 150) * clouds

    def between(self, low: float, high: float) -> int:
        return int(self.random.uniform(low, high))

    def paint(self) -> Layer:
        return np.asarray(np.multiply(_PAINTS[self.between(0, len(_PAINTS))], self.random.uniform(0.7, 1.05)))

    def noise(self, across: int, down: int, octaves: int = 5) -> Layer:
        """Fractal noise over the whole canvas, from a coarsest grid of `across` by `down` cells."""
        total = np.zeros((HEIGHT // 2, WIDTH // 2), np.float32)
        for octave in range(octaves):
            grid = self.random.standard_normal((down << octave, across << octave), np.float32)
            total += cv2.resize(grid, total.shape[::-1], interpolation=cv2.INTER_CUBIC) * 0.55**octave
        return cv2.resize(total, (WIDTH, HEIGHT))

    def hazy(self, colour: Colour, distance: float) -> Layer:
        return np.asarray(np.array(colour) * (1 - distance) + self.haze * distance, np.float32)

    def ground(self, level: float, relief: float, colour: Colour, texture: Layer) -> None:
        """Cover everything below a rough line at `level`."""
        below = level + self.noise(5, 1, 6)[0] * relief < _ROWS
        np.copyto(self.pixels, (1 + texture[..., None]) * np.array(colour, np.float32), where=below[..., None])

    def shape(self, corners: Sequence[tuple[float, float]], colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [np.array(corners, np.int32)], [float(each) for each in colour])

    def block(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        self.shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def water(self) -> None:
        """Below the horizon, a rippled mirror of what is above it."""
        ripples = self.noise(14, 90, 3)
        columns, rows = np.meshgrid(np.arange(WIDTH, dtype=np.float32), _ROWS)
        mirror = cv2.remap(
            self.pixels, columns + ripples * 7, 2 * self.horizon - rows + ripples * 9, cv2.INTER_LINEAR, None, 1
        )
        sea = mirror * 0.52 + np.array((4, 20, 30)) + ripples[..., None] * 8
        self.pixels[self.horizon :] = sea[self.horizon :]


def _ridges(canvas: Canvas, relief: float, colour: Colour) -> None:
    for step, distance in enumerate((0.62, 0.38, 0.14)):
        slopes = np.abs(canvas.noise(9, 5, 6)) * 0.3 - 0.15
        level = canvas.horizon - relief * (3.2 - step * 1.2)
        canvas.ground(level, relief * (1 - step * 0.2), canvas.hazy(colour, distance), slopes * (1.1 - distance))


def _trees(canvas: Canvas, count: int, top: float, tallest: float) -> None:
    for foot in np.sort(canvas.random.uniform(top, HEIGHT + 60, count)):
        nearness = (foot - top) / (HEIGHT + 60 - top)
        x, size = canvas.between(0, WIDTH), tallest * (0.2 + nearness) * canvas.random.uniform(0.6, 1)
        green = canvas.hazy((canvas.between(16, 70), canvas.between(50, 88), 34), 0.4 * (1 - nearness))
        for tier in np.linspace(1, 0.12, 12):
            y, reach = foot - size * (1 - tier), size * tier * canvas.random.uniform(0.16, 0.27)
            for side, light in ((-1, 1.25), (1, 0.7)):
                bough = [(x, y - size * 0.2), (x + side * reach, y + canvas.between(-4, 8)), (x, y - size * 0.03)]
                canvas.shape(bough, green * light * canvas.random.uniform(0.8, 1.2))


def _skyline(canvas: Canvas, foot: float, tallest: float) -> None:
    for distance in (0.6, 0.35, 0.08):
        x = canvas.between(-40, 0)
        while x < WIDTH:
            width, height = canvas.between(45, 120), canvas.between(0.2 * tallest, tallest * (0.6 + distance * 0.7))
            stone = np.array((1, 0.94, canvas.random.uniform(0.75, 1.1))) * canvas.between(90, 200)
            wall = canvas.hazy(stone * (0.2 if canvas.night else 1), distance * (0.5 if canvas.night else 1))
            canvas.block(x, foot - height, width, height, wall)
            canvas.block(x + width, foot - height + 5, 16, height - 5, wall * 0.62)
            canvas.block(x + width / 3, foot - height - 9, width / 4, 9, wall * 0.8)
            storey, bay = canvas.between(13, 22), canvas.between(10, 17)
            for y in range(int(foot - height + 9), int(foot - 12), storey):
                for left in range(x + 5, x + width - bay + 3, bay):
                    lit = canvas.night and canvas.random.random() < 0.4
                    glass = (255, canvas.between(180, 235), 130) if lit else wall * canvas.random.uniform(0.4, 0.8)
                    canvas.block(left, y, bay * 0.5, storey * 0.5, glass)
            x += width + canvas.between(8, 60)


def _mountains(canvas: Canvas) -> None:
    _ridges(canvas, 75, (78, 84, 98))
    canvas.ground(canvas.horizon + 130, 25, (84, 104, 54), canvas.noise(30, 40, 4) * 0.12)
    _trees(canvas, 50, canvas.horizon + 140, 170)


def _forest(canvas: Canvas) -> None:
    _ridges(canvas, 45, (48, 78, 58))
    _trees(canvas, 330, canvas.horizon - 40, 330)


def _fields(canvas: Canvas) -> None:
    _ridges(canvas, 24, (66, 98, 66))
    for step in range(5):
        level = canvas.horizon + 13 * step * (step + 1)
        crop = (canvas.between(90, 205), canvas.between(130, 165), canvas.between(40, 70))
        canvas.ground(level, 5 + 3 * step, crop, canvas.noise(60, 50, 3) * 0.08)
        x, size = canvas.between(40, WIDTH - 160), 22 + 16 * step
        y = level + size * 0.4
        canvas.block(x, y, size * 1.8, size * 0.7, (226, 218, 200))
        canvas.shape([(x - 5, y), (x + size * 0.3, y - size / 2), (x + size * 1.5, y - size / 2), (x + size * 1.9, y)],
                     (128, 62, 46))  # fmt: skip
        for window in (0.2, 0.8, 1.4):
            canvas.block(x + size * window, y + size * 0.2, size * 0.2, size * 0.25, (50, 54, 62))
    _trees(canvas, 14, canvas.horizon + 30, 190)


def _city(canvas: Canvas) -> None:
    canvas.horizon += 130
    _skyline(canvas, canvas.horizon, 560)
    canvas.water()


def _coast(canvas: Canvas) -> None:
    _ridges(canvas, 42, (76, 92, 66))
    canvas.water()
    for y in np.sort(canvas.random.uniform(canvas.horizon + 20, HEIGHT - 40, 7)):
        x, size = canvas.between(60, WIDTH - 60), 25 + (y - canvas.horizon) * 0.55
        keel = y + size * 0.14
        canvas.shape(
            [(x - size / 2, y), (x + size / 2, y), (x + size / 3, keel), (x - size * 0.44, keel)], canvas.paint()
        )
        canvas.shape([(x - 2, y - size * 1.2), (x - 2, y - 6), (x - size * 0.45, y - 9)], (240, 236, 226))
        canvas.shape([(x + 2, y - size * 1.05), (x + 3, y - 6), (x + size * 0.42, y - 5)], (204, 204, 204))


def _harbour(canvas: Canvas) -> None:
    canvas.horizon += 70
    quay = canvas.horizon
    _skyline(canvas, quay, 200)
    for x in canvas.random.integers(40, WIDTH - 200, 3).tolist():
        top, steel = quay - canvas.between(300, 430), canvas.paint()
        canvas.block(x - 110, top + 70, 330, 12, steel)
        for leg in (x, x + 70):
            canvas.block(leg, top + 70, 9, quay - top - 70, steel * 0.8)
        for end in (x - 100, x, x + 70, x + 200):
            canvas.shape([(x + 32, top), (x + 39, top), (end + 7, top + 72), (end, top + 72)], steel)
    bow = canvas.between(100, 400)
    for x in range(bow + 60, bow + 560, 56):
        for tier in range(canvas.between(2, 6)):
            canvas.block(x, quay - 84 - 25 * tier, 52, 22, canvas.paint())
    canvas.block(bow + 580, quay - 220, 64, 160, (228, 228, 222))
    canvas.block(bow + 570, quay - 206, 84, 12, (40, 50, 62))
    canvas.shape([(bow, quay - 72), (bow + 690, quay - 60), (bow + 670, quay), (bow + 50, quay)], (34, 44, 62))
    canvas.water()


def _stadium(canvas: Canvas) -> None:
    roof, touchline = canvas.between(90, 200), canvas.horizon
    canvas.block(0, roof, WIDTH, touchline - roof, (38, 40, 50))
    for y in range(roof + 40, touchline - 30, 11):
        for x in canvas.random.integers(0, WIDTH, 130).tolist():
            canvas.block(x, y, 6, 8, canvas.paint() * (0.4 + 0.5 * (y - roof) / (touchline - roof)))
    for x in range(0, WIDTH, 150):
        canvas.block(x, touchline - 26, 146, 26, canvas.paint())
    mown = np.sign(np.sin(np.sqrt(np.abs(_ROWS - touchline)) * 1.3)) * 0.06
    canvas.ground(touchline, 0, (66, 128, 54), canvas.noise(50, 60, 3) * 0.04 + mown)
    cv2.ellipse(canvas.pixels, (canvas.between(300, 900), touchline + 150), (330, 70), 0, 0, 360, (226, 232, 220), 4)
    kits = canvas.paint(), np.array((238, 238, 238))
    for number, feet in enumerate(sorted(canvas.random.uniform(touchline + 20, HEIGHT - 30, 14).tolist())):
        x, unit = canvas.between(40, WIDTH - 40), 5 + (feet - touchline) / 32
        for stride in canvas.random.uniform(-1.6, 1.6, 2) * unit:
            canvas.shape(
                [(x - unit / 2, feet - 3 * unit), (x + unit / 2, feet - 3 * unit), (x + stride, feet)], (36, 34, 44)
            )
        canvas.block(x - unit * 0.7, feet - 5.2 * unit, unit * 1.4, unit * 2.4, kits[number % 2])
        cv2.circle(canvas.pixels, (x, int(feet - 5.8 * unit)), int(unit / 2), (168, 122, 96), -1)


_SCENES: dict[str, Callable[[Canvas], None]] = {
    "city": _city,
    "coast": _coast,
    "fields": _fields,
    "forest": _forest,
    "harbour": _harbour,
    "mountains": _mountains,
    "night": _city,
    "poster": _stadium,
    "stadium": _stadium,
}


@lru_cache(maxsize=128)
def draw(scene: str, seed: int, caption: str) -> bytes:
    """A scene as WebP. Only a poster shows the caption."""
    canvas = Canvas(seed, night=scene == "night")
    _SCENES[scene](canvas)
    light = 1 + canvas.noise(3, 2, 2) * 0.05 + canvas.noise(150, 100, 2) * 0.02
    pixels = np.clip(canvas.pixels * light[..., None], 0, 255).astype(np.uint8)
    if scene == "poster":
        cv2.rectangle(pixels, (0, 290), (WIDTH, 510), (208, 16, 30), -1)
        cv2.putText(pixels, caption.upper(), (70, 460), (255, 232, 0), cv2.FontFace("sans"), 165, 800)
    small = cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), SAVED_SIZE, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".webp", small, [cv2.IMWRITE_WEBP_QUALITY, 62])[1].tobytes()
