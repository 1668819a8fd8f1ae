"""Recognise a picture at any size and in any crop, by SIFT keypoints (Lowe, 2004)."""

from typing import NamedTuple

import cv2
import numpy as np

from locator.vision.arrays import Floats, Gray

ORIGINAL_SIDE = 720  # the longer side at which the original is described
CROP_SIDES = (200, 400)  # the least and the greatest for a crop: a thumbnail has few keypoints unless it is enlarged
FAINT = 0.015  # SIFT's contrast threshold; its default finds too little on a smooth photo
RATIO = 0.85  # Lowe's test: the best match must be this much nearer than the next
MIN_INLIERS = 5
MAX_TILT = 0.04  # pages scale and crop a picture, but don't turn it
MIN_SHARED = 0.4  # of the crop that the original must cover
MIN_OF_ORIGINAL = 0.08  # that the crop must show; less may be only a logo that both have
MOST_KEYPOINTS = 2000
COMPARED_SIDE = 96


class Described(NamedTuple):
    """An image with its keypoints."""

    image: Gray
    points: Floats  # n x 2: x, y
    descriptors: Floats  # n x 128


def describe_original(image: Gray) -> Described:
    """The picture that is looked for."""
    return _describe(image, min(ORIGINAL_SIDE, max(image.shape)))


def describe_crop(image: Gray) -> Described:
    """A picture on a page, which may show a part of an original."""
    return _describe(image, int(np.clip(max(image.shape), *CROP_SIDES)))


def crop_likeness(crop: Described, original: Described) -> float:
    """From 0 to 1: how well the two agree in their details, once their keypoints are laid on each other."""
    if min(len(crop.points), len(original.points)) < MIN_INLIERS:
        return 0
    nearest = cv2.BFMatcher().knnMatch(crop.descriptors, original.descriptors, k=2)
    matches = [best for best, second in nearest if best.distance < RATIO * second.distance]
    if len(matches) < MIN_INLIERS:
        return 0
    sources = original.points[[match.trainIdx for match in matches]]
    targets = crop.points[[match.queryIdx for match in matches]]
    transform, inliers = cv2.estimateAffinePartial2D(sources, targets, ransacReprojThreshold=3)
    if transform is None or len(np.unique(sources[inliers.ravel() > 0], axis=0)) < MIN_INLIERS:
        return 0
    scale = float(transform[0, 0])
    if scale <= 0 or abs(transform[1, 0]) > MAX_TILT * scale:
        return 0
    return _correlation(crop.image, original.image, scale, float(transform[0, 2]), float(transform[1, 2]))


def _correlation(crop: Gray, original: Gray, scale: float, x: float, y: float) -> float:
    """Of the part that the two share, where the original is scaled by `scale` and starts at `x`, `y` of the crop."""
    left, top = max(0, x), max(0, y)
    right, bottom = min(crop.shape[1], x + scale * original.shape[1]), min(crop.shape[0], y + scale * original.shape[0])
    area = max(0, right - left) * max(0, bottom - top)
    if area < MIN_SHARED * crop.size or area < MIN_OF_ORIGINAL * original.size * scale**2:
        return 0
    rows = slice(round((top - y) / scale), round((bottom - y) / scale))
    columns = slice(round((left - x) / scale), round((right - x) / scale))
    ours, theirs = crop[round(top) : round(bottom), round(left) : round(right)], original[rows, columns]
    return max(0, float(cv2.matchTemplate(_details(ours), _details(theirs), cv2.TM_CCOEFF_NORMED)[0, 0]))


def _details(image: Gray) -> Floats:
    """Without broad shading, which any two landscapes share and which pages add behind a headline."""
    small = cv2.resize(image, (COMPARED_SIDE, COMPARED_SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), 1) - cv2.GaussianBlur(small, (0, 0), 6), np.float32)


def _describe(image: Gray, side: int) -> Described:
    scale = side / max(image.shape)
    size = [max(1, round(each * scale)) for each in image.shape[::-1]]
    resized = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    keypoints, descriptors = cv2.SIFT.create(MOST_KEYPOINTS, contrastThreshold=FAINT).detectAndCompute(resized, None)
    points = np.array([keypoint.pt for keypoint in keypoints], np.float32)
    return Described(np.asarray(resized, np.uint8), points, np.asarray(descriptors, np.float32))
