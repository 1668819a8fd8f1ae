"""The words in which a consent dialog speaks, in the languages that we have met."""

import re

_CONSENT_WORDS = re.compile(
    # Cookies and their like.
    r"cookie|\btraceurs\b|eväste|çerez|\bкуки\b|ملفات تعريف|الارتباط|الكوكيز|کوکی|クッキー|쿠키"
    # Consent.
    r"|\bconsent|before you continue|\baccept all\b|\byou (agree|accept)\b|zustimm|einwillig|\bakzeptieren\b"
    r"|\baccepter\b|\bacept(ar|o)\b|\baceit(ar|o)\b|\baccett[aio]\b|toestemming|\baccepteren\b|samty[ck]k|souhlas"
    r"|zgod[aęy]|\bсоглас(и|ен|н)|соглашае|同意|동의"
    # Privacy.
    r"|\bprivacy\b|\bpersonal (data|information)\b|\bdatenschutz|\bdonnées personnelles\b|\bconfidentialité"
    r"|\bprivacidade?\b|конфиденциальност|\bперсональных данных\b|الخصوصية|プライバシー|隐私"
    # "We use", and "our partners".
    r"|\bwe use\b|\bwir (verwenden|nutzen)\b|\bnous utilisons\b|\b(utilizamos|usamos|utilizziamo)\b"
    r"|\b(wij|we) gebruiken\b|\bмы используем\b|我们使用"
    r"|our partners|unsere partner|\bpartenaires\b|nuestros socios|nostri partner|nossos parceiros|onze partners"
    r"|vår[ae] partner|vores partnere|kumppanimme|nasi partnerzy|naši partneři|наши партн",
    re.IGNORECASE,
)


def consent_words(text: str) -> set[str]:
    """The different things that a text says which a consent dialog would say. A headline seldom has two.

    >>> sorted(consent_words("We use cookies")), consent_words("Cookie maker buys its rival")
    (['cookie', 'we use'], {'cookie'})
    >>> consent_words("Ferry returns")
    set()
    """
    return {found[0].casefold() for found in _CONSENT_WORDS.finditer(text)}
