"""Whether a text shows a price."""

import re

_SIGN = r"[$¢£¤¥֏؋৳฿៛\u20a0-\u20c0﷼＄￠￡￥￦]"
_CODE = (
    r"(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|RUB|UAH|TRY|INR|BRL|MXN|ZAR|KRW|VND|IDR"
    r"|HKD|SGD|AED|SAR|DM|TL|Rs|Rp|RM|[Kk]r|zł|Kč|Ft|lei|руб|грн|лв|[Ee]uros?|đ)"
)
_WORD = r"(?:円|元|원|تومان|ریال|ريال|درهم|บาท)"
_PRICE = re.compile(rf"(?:{_SIGN}|\b{_CODE}\.?)\s?\.?\d|\d(?:[.,][-–])?\s?(?:{_SIGN}|{_WORD}|{_CODE}\b)")


def has_price(text: str) -> bool:
    """Whether a text has a number next to a currency's sign, code or name.

    >>> has_price("from 12,50 €"), has_price("12 pages")
    (True, False)
    """
    return bool(_PRICE.search(text))
