"""A number with its noun."""


def counted(number: float, one: str, many: str = "") -> str:
    """The number, rounded, and the noun in the form that fits. `many` is needed only where it is not `one` and an s.

    >>> counted(1.2, "click"), counted(1200, "story", "stories")
    ('1 click', '1,200 stories')
    """
    return f"1 {one}" if round(number) == 1 else f"{number:,.0f} {many or one + 's'}"
