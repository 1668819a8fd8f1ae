"""Building blocks for test pages. The story's picture has a colour of its own, so a screenshot tells where it shows."""

import base64

import cv2

HOME = "https://courier.example/"
STORY = "/2027/03/09/river-locks-reopen-to-barges"
PICTURE = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="300" height="150"><path d="M0 0h300v150H0z" fill="#f0a"/></svg>'
)
PINK = (0xAA, 0, 0xFF)  # its colour in a screenshot
SVG = (200, {"Content-Type": "image/svg+xml"}, PICTURE)
STYLE = """<style>body { margin: 0; font: 18px sans-serif } article { width: 300px; height: 200px; margin-left: 50px }
img { display: block; width: 300px; height: 150px }</style>"""
CARD = f'<article><a href="{STORY}"><img src="/story.svg">River locks reopen to barges</a></article>'
OTHERS = "".join(
    f'<article><a href="/2027/03/09/other-{n}">Another story of the day, number {n}</a></article>' for n in (1, 2)
)
BELOW_OTHERS = 400
NARROW = 640, 900


def gap(height):
    return f'<div style="height: {height}px"></div>'


def document(body):
    return f'<!doctype html><meta charset="utf-8"><title>The Courier</title>{STYLE}{body}'


def picture_top(tab):
    """Where the screenshot shows the story's whole picture, once and uncovered; else None."""
    is_picture = cv2.inRange(tab.screenshot(), PINK, PINK)
    _, top, *size = cv2.boundingRect(is_picture)
    return top if size == [300, 150] and cv2.countNonZero(is_picture) == 300 * 150 else None


def links(tab):
    return tab.evaluate("[...document.links].map(link => link.href)")


def mhtml(body):
    picture = base64.b64encode(PICTURE).decode()
    return (
        f"From: <Saved by Blink>\nSnapshot-Content-Location: {HOME}\nDate: Mon, 06 May 2019 09:08:09 +0200\n"
        'MIME-Version: 1.0\nContent-Type: multipart/related;\n\ttype="text/html";\n\tboundary="part"\n\n\n'
        f"--part\nContent-Type: text/html\nContent-Transfer-Encoding: binary\nContent-Location: {HOME}\n\n{document(body)}\n"
        f"--part\nContent-Type: image/svg+xml\nContent-Transfer-Encoding: base64\nContent-Location: {HOME}story.svg\n\n"
        f"{picture}\n\n--part--\n"
    ).replace("\n", "\r\n").encode()  # fmt: skip
