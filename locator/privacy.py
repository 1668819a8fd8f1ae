"""Keeping secrets, and characters that would steer a terminal, out of what is shown."""

import json
import re

_LOGIN = re.compile(
    r"""
      (?<=://) [^/\s]* @                                     # between the scheme and the host
    | (?<=://) [^/\s:@\[]+ : (?!\d*(?:[/?\#]|$)) \S* @       # the same, with a slash in the password
    | (?<![^\s'"]) (?!mailto:) [\w.-]+ : [^/\s]+ @ (?=\w)    # typed without a scheme
    """,
    re.VERBOSE,
)
_SECRET_PARAMETER = re.compile(
    r"([?&;](?:\w*token|\w*secret|pass(?:word|wd)?|api_?key|auth|signature|\w*sess(?:ion)?_?id)=)[^&#;\s]+",
    re.IGNORECASE,
)
# The folders of a file: URL, or of an absolute path that starts a text or follows a blank, a quote or a bracket.
_FOLDERS = re.compile(r"""(?<![^\s'"(])(?:file:|~|[A-Za-z]:)?[/\\]+(?:[^/\\:]+[/\\]+)*(?=\S)""")
# Control characters, and those that turn the direction of the text that follows.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_UNSAFE_IN_JSON = re.compile("[\x80-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def without_passwords(text: str) -> str:
    """`text` without the `user:password@` of any URL in it.

    >>> without_passwords("no answer from https://ann:p@ss@example.com/@ann")
    'no answer from https://example.com/@ann'
    """
    return _LOGIN.sub("", text)


def without_secrets(text: str) -> str:
    """Like `without_passwords`, and without the values of the parameters that hold a token or a session.

    >>> without_secrets("https://ann:pw@example.com/?id=7&access_token=a1b2")
    'https://example.com/?id=7&access_token='
    """
    return _SECRET_PARAMETER.sub(r"\1", without_passwords(text))


def without_paths(text: str) -> str:
    r"""`text` with only the name of each file on this machine.

    >>> without_paths("/home/ann/My study/a.png: unreadable"), without_paths(r"cannot open C:\Users\ann\a.png")
    ('a.png: unreadable', 'cannot open a.png')
    >>> without_paths("https://example.com/news/ and monday/page.mhtml")
    'https://example.com/news/ and monday/page.mhtml'
    """
    return _FOLDERS.sub("", text)


def without_controls(text: str) -> str:
    r"""`text` on one line, with a blank for each character that would steer a terminal.

    >>> without_controls("Red\x1b[31m\nalert")
    'Red [31m alert'
    """
    return _CONTROLS.sub(" ", text)


def safe_json(text: str) -> str:
    r"""The same JSON, with an escape for each character that would steer a terminal, or is no character.

    >>> print(safe_json('"Café\u202e"'))
    "Café\u202e"
    """
    return _UNSAFE_IN_JSON.sub(lambda found: json.dumps(found[0])[1:-1], text)
