import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from locator.text.words import fold, letter_positions, letters, terms, words


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("", ""),
        ("lodz", "Łódź"),
        ("thang dep", "THẮNG ĐẸP"),
        ("istanbul", "İSTANBUL"),
        ("diyarbakir", "Diyarbakır"),
        ("tromso", "Tromsø"),
        ("coeur", "Cœur"),
        ("οδος", "ΟΔΌΣ"),
        ("елка", "Ёлка"),
        ("آمريكا", "آمریکا"),
        ("احمد", "أَحْمَـــد"),
        ("حكومه", "والحكومة"),
        ("می خواهد", "می\u200cخواهد"),
        ("1404", "۱۴۰۴"),
        ("שלום", "שָׁלוֹם"),
        ("nhk ニュース", "ＮＨＫ ﾆｭｰｽ"),
        ("bundestag", "Bundes\xadtag"),
        ("us", "U.S."),
    ],
)
def test_what_people_type_gives_the_words_that_were_printed(typed, printed):
    assert words(typed) == words(printed)


@pytest.mark.parametrize(("one", "other"), [("パン", "バン"), ("कम", "काम"), ("कल", "कुल"), ("ข้าว", "ขาว")])
def test_marks_that_make_another_word_are_kept(one, other):
    assert len(words(one)) == len(words(other)) == 1
    assert words(one) != words(other)
    assert letters(one) != letters(other)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_terms_hold_no_space_and_nothing_that_a_query_language_would_read(text):
    for term in terms(text):
        assert term
        assert all(letter.isalnum() or not letter.isascii() for letter in term)
    assert fold(text.swapcase()) == fold(text)
    assert len(letter_positions(text)) == len(letters(text))
