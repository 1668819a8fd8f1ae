"""The type of an image, which names NumPy without importing it."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[np.uint8]"  # height x width x 3 in OpenCV's order (BGR), or height x width if grey
