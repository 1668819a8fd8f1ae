"""Pages drawn without a browser, with targets at known places."""

import random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from locator.vision.patch import Patch

WORDS = "council storm votes harbour after new rail plan school prices fall as talks end city wins final over tax"


def headline(text, size=18):
    font = ImageFont.load_default(size)
    image = Image.new("L", (round(font.getlength(text)) + 24, size + 16), 255)
    ImageDraw.Draw(image).text((12, 6), text, font=font, fill=20)
    return Patch(np.array(image), 0, 0)


def plant(page, patch, x, y):
    height, width = patch.pixels.shape
    page[y : y + height, x : x + width] = patch.pixels


def blank(height=300, width=900):
    return np.full((height, width), 255, np.uint8)


def crowded(rows=20):
    """A page of headlines made of the same few words, and each one's patch and place."""
    dice, page, planted = random.Random(0), blank(40 * rows + 20), []
    for row in range(rows):
        for column in range(2):
            patch = headline(" ".join(dice.sample(WORDS.split(), 6)), dice.choice([14, 18, 22]))
            place = 450 * column + dice.randrange(20), 40 * row + dice.randrange(3)
            plant(page, patch, *place)
            planted.append((patch, place))
    return page, planted
