"""A finished picture, and the files that it can become."""

import base64
import io
from dataclasses import dataclass
from pathlib import Path

import PIL.Image

from locator.errors import InputError
from locator.files import replacing
from locator.inputs import Location
from locator.model.image import LONGEST_SIDE, Image, encode_image
from locator.model.marking import BLUE, RED, WHITE

FILM_FORMATS = {".gif": "GIF", ".webp": "WEBP"}
GIF_COLOURS = 255  # the last one marks the pixels that stay as they were
MARK_COLOURS = BLUE, RED, WHITE
SAMPLE_STEP = 8  # pixels
FRAME_MS = 600  # long enough to see where a story went
LAST_FRAME_MS = 2500  # a pause, before the film starts again


@dataclass(frozen=True, repr=False)
class Picture:
    """A still image or a film. `save` writes it to a file, and a notebook shows it."""

    frames: list[Image]  # height x width x 3, BGR; all of one size
    is_film: bool = False

    def __repr__(self) -> str:
        height, width, _ = self.frames[0].shape
        return f"<Picture of {width} x {height}{f', in {len(self.frames)} frames' if self.is_film else ''}>"

    def save(self, path: Location) -> None:
        """Write it in the format of the name's ending: .png, .jpg or .webp, and for a film .gif or .webp."""
        file = Path(path)
        content = self.encode(file.suffix)
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as stream:
            stream.write(content)

    def encode(self, ending: str) -> bytes:
        """The content of a file with this ending, such as `.png`."""
        ending = ending.lower()
        check_ending(ending, is_film=self.is_film)
        if not self.is_film:
            if max(self.frames[0].shape) > LONGEST_SIDE[ending]:
                raise InputError(f"the picture is too large for {ending}; save it as .png")
            return encode_image(self.frames[0], ending)
        first, *others = map(_in_gif_colours if ending == ".gif" else _in_full_colour, self.frames)
        durations = [FRAME_MS] * len(others) + [LAST_FRAME_MS]
        file = io.BytesIO()
        first.save(file, FILM_FORMATS[ending], save_all=True, append_images=others, duration=durations, loop=0)
        return file.getvalue()

    def _repr_html_(self) -> str:
        kind = "webp" if self.is_film else "png"
        return f'<img src="data:image/{kind};base64,{base64.b64encode(self.encode(f".{kind}")).decode()}">'


def _in_full_colour(frame: Image) -> PIL.Image.Image:
    return PIL.Image.fromarray(frame[..., ::-1])


def _in_gif_colours(frame: Image) -> PIL.Image.Image:
    """The colours are chosen from a sample of the pixels, which is far quicker. Those of thin marks are always kept."""
    sampled = _in_full_colour(frame[::SAMPLE_STEP, ::SAMPLE_STEP]).quantize(GIF_COLOURS - len(MARK_COLOURS))
    of_marks = [channel for colour in MARK_COLOURS for channel in reversed(colour)]
    sampled.putpalette([*(sampled.getpalette() or []), *of_marks])
    return _in_full_colour(frame).quantize(palette=sampled, dither=PIL.Image.Dither.NONE)


def check_ending(ending: str, *, is_film: bool) -> None:
    """Raise InputError unless a file with this ending can hold the picture."""
    endings = FILM_FORMATS if is_film else LONGEST_SIDE
    if ending.lower() not in endings:
        raise InputError(f"the file's name must end in {', '.join(endings)}")
