import pytest

from locator.urls import picture_key

A, B = "kD3v9QxLm2Tz7Rb1YhWc0aPuE5s", "Zp8Jn4FgA6oXe1Ut3MiKy7BwS2d"
HEX_A, HEX_B = "d19102fe05ad43b8122e5bd7916cac9b6dbabeee", "c64e985ec0bde7cacb33a0eb6dffbaed2a49fa84"
SAME = [
    (f"/img/{A}=/640x0/photos/0.jpg", f"/img/{B}=/960x0/photos/0.jpg"),
    (f"/{A}/rs:fit:640:0/plain/photos/0.jpg", f"/{B}/rs:fit:960:0/plain/photos/0.jpg"),
    (f"/{A}=/fit-in/640x360/filters:quality(80)/ferry.jpg", f"/{B}=/960x0/ferry.jpg"),
    (f"/-mm-/{HEX_A}/c=0-194-3819-2352/media/ferry.JPG?width=80", f"/-mm-/{HEX_B}/c=0-0-900-600/media/ferry.JPG"),
    (f"/{A}/photos/2027/ferry.jpg", f"/{B}/photos/2027/ferry.jpg"),
    ("/upload/s--kD3v9QxL--/w_640,c_fill/ferry.jpg", "/upload/s--Zp8Jn4Fg--/w_960/ferry.webp"),
    (f"/{A}=/640x0/https://store.example/0.jpg", "/resize?url=https%3A%2F%2Fstore.example%2F0.jpg&w=90"),
    ("/2027/01/ferry-300x200.jpg", "/2027/01/ferry-scaled.jpg.webp"),
    ("/ferry@2x.png", "/ferry.png?expires=1799050000&sig=a41be07c"),
    ("/ferry.jpg;jsessionid=5D1A", "/ferry.jpg?v=1799050000"),
    (f"/news/480/live/{HEX_A}.jpg", f"/news/1024/live/{HEX_A}.jpg"),
    (f"/media/{HEX_A}/0_0_5000_3000/master/5000.jpg?width=460&s={HEX_B}", f"/media/{HEX_A}/0_0_5000_3000/master/5000.jpg?width=220"),
    (f"/{A}/640x0/ferry.jpg", f"/{B}/960x0/ferry.jpg"),
    (f"/{A}=/ferry.jpg", f"/{B}=/ferry.jpg"),
    (f"/{HEX_A}/photos/2027/ferry.jpg", f"/{HEX_B}/photos/2027/ferry.jpg"),
]  # fmt: skip
DIFFERENT = [
    (f"/img/{A}=/640x0/photos/0.jpg", f"/img/{A}=/640x0/photos/1.jpg"),
    (f"/{HEX_A}/640x360/image.jpg", f"/{HEX_B}/640x360/image.jpg"),
    (f"/media/{HEX_A}/master/5000.jpg", f"/media/{HEX_B}/master/5000.jpg"),
    (f"/media/{HEX_A}/lead.jpg", f"/media/{HEX_B}/lead.jpg"),
    (f"/media/{A}/640x360.jpg", f"/media/{B}/640x360.jpg"),
    (f"/media/{A}/w_640", f"/media/{B}/w_640"),
    ("/2026/01/ferry.jpg", "/2027/01/ferry.jpg"),
    ("/photos/480/1.jpg", "/photos/640/1.jpg"),
    ("/ferry-1.jpg", "/ferry-2.jpg"),
    ("/picture.php?id=7&w=640", "/picture.php?id=8&w=640"),
    (f"/picture?key={HEX_A}", f"/picture?key={HEX_B}"),
    ("/photos/id=7/lead.jpg", "/photos/id=8/lead.jpg"),
    ("/photos/480/ferry-at-dawn.jpg", "/photos/640/ferry-at-dawn.jpg"),
    (f"/news/live/{HEX_A}.jpg", f"/sport/live/{HEX_A}.jpg"),
    ("/picture.jpg?n=7", "/picture.jpg?n=8"),
    (f"/picture.jpg?id={HEX_A}", f"/picture.jpg?id={HEX_B}"),
    ("/ferry.jpg?on=/news", "/storm.jpg?on=/news"),
    ("/ferry.jpg?fallback=blank.png", "/storm.jpg?fallback=blank.png"),
    ("/c475a84539a6/640x0/ferry.jpg", "/9a6c475a8453/640x0/ferry.jpg"),
    ("/harbour-and-the-coast/640x0/ferry.jpg", "/islands-and-the-coast/640x0/ferry.jpg"),
]


@pytest.mark.parametrize(("a", "b", "is_same"), [(*pair, pair in SAME) for pair in SAME + DIFFERENT])
def test_a_size_or_a_signature_makes_no_new_picture(a, b, is_same):
    assert (picture_key(f"https://img.example{a}") == picture_key(f"https://img.example{b}")) == is_same
