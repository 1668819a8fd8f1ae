"""Pages in the world's scripts, with nobody naming the language."""

from functools import cache

import cv2
import numpy as np
import pytest
from rapidfuzz import fuzz

from locator import InputError, Screenshot, SetupError
from locator.ocr.engines import tesseract
from locator.ocr.engines.scripts import CYRILLIC
from locator.ocr.layout.zoom import zoom_of
from tests.screenshots import STYLE, placements

RUSSIAN = "Парламент одобрил строительство новой дамбы|Паром снова ходит на остров после ремонта|Медсестры приняли предложение и отменили забастовку|Старый мост закроют для грузовых машин"
HEADLINES = {
    "ru": RUSSIAN,
    "ru-capitals": RUSSIAN.upper(),
    "ar": "البرلمان يوافق على بناء الجدار البحري الجديد|العبارة تعود إلى الجزيرة بعد تسعة أيام|الممرضات يقبلن العرض وينهين الإضراب العام|المجلس يغلق الجسر القديم أمام الشاحنات",
    "zh": "议会经过整夜辩论批准修建新的海堤工程|渡轮停航九天之后今天恢复前往海岛的航线|护士接受加薪方案并宣布取消本周罢工|市议会决定禁止货车通过这座老桥",
    "ko": "국회가 밤샘 토론 끝에 방파제 건설을 승인했다|여객선이 아흐레 만에 섬으로 다시 운항한다|간호사들이 임금안을 받아들이고 파업을 철회했다|도서관이 일요일 아침에도 AI 강좌를 연다",
    "el": "Η Βουλή ενέκρινε το νέο θαλάσσιο τείχος|Το πλοίο επιστρέφει στο νησί μετά από εννέα ημέρες|Οι νοσηλευτές δέχονται την αύξηση μισθών|Κλείνει η παλιά γέφυρα για τα φορτηγά",
    "he": "הכנסת אישרה את בניית חומת הים החדשה|המעבורת חוזרת לאי אחרי תשעה ימים במספנה|האחיות קיבלו את ההצעה וביטלו את השביתה|הספרייה נפתחת שוב בימי ראשון בבוקר",
    "th": "รัฐสภาอนุมัติการสร้างกำแพงกันคลื่นแห่งใหม่|เรือข้ามฟากกลับมาให้บริการอีกครั้งในวันนี้|พยาบาลยอมรับข้อเสนอและยกเลิกการประท้วง|ห้องสมุดเปิดให้บริการในเช้าวันอาทิตย์",
    "hi": "संसद ने नई समुद्री दीवार को मंजूरी दे दी|नौ दिन बाद द्वीप के लिए नौका सेवा फिर शुरू|नर्सों ने वेतन प्रस्ताव माना और हड़ताल खत्म की|पुराना पुल अब भारी ट्रकों के लिए बंद होगा",
    "ka": "პარლამენტმა ახალი კედლის მშენებლობა დაამტკიცა|ბორანი კუნძულზე ცხრა დღის შემდეგ დაბრუნდა|ექთნებმა გაფიცვა შეწყვიტეს|ძველი ხიდი სატვირთოებისთვის დაიკეტება",
}
UNKNOWN = "ka"


@pytest.fixture(scope="module")
def page_in(locator, tmp_path_factory):
    """Two rows of two teasers, 640 px wide."""

    @cache
    def photograph(language):
        picture = "<div style='height: 110px; background: linear-gradient(70deg, #257, #c84)'></div>"
        cards = "".join(f"<div>{picture}<h3>{each}</h3></div>" for each in HEADLINES[language].split("|"))
        direction = "rtl" if language in ("ar", "he") else "ltr"
        style = (
            "width: 560px; margin-top: 40px; grid-template-columns: 1fr 1fr; font-family: Noto Sans, Noto Sans Arabic"
        )
        page = tmp_path_factory.mktemp(language) / "page.html"
        page.write_text(
            f"{STYLE}<style>:lang(ko) {{ word-break: keep-all }}</style><main lang={language} dir={direction} style='{style}'>{cards}</main>",
            "utf-8",
        )
        with locator.browser.open(str(page), homepage=False) as tab:
            return tab.screenshot()[:480, :640]

    return photograph


@pytest.mark.parametrize("language", [each for each in HEADLINES if each != UNKNOWN])
def test_a_script_is_read_without_being_named(language, page_in):
    read = [each.headline for each in placements(Screenshot(page_in(language)).locate())]
    written = HEADLINES[language].split("|")
    assert len(read) == 4 and all(fuzz.ratio(*pair) > 90 for pair in zip(read, written, strict=True)), read
    assert len(set(read) & set(written)) >= (4 if language == "ru-capitals" else 3), read


@pytest.mark.parametrize("language", ["ar", "zh"])
def test_a_phones_screenshot_is_told_from_a_desktops_in_any_script(language, page_in):
    desktop = page_in(language)
    assert zoom_of(np.vstack([desktop] * 2)) == 1
    assert 2.4 < zoom_of(cv2.resize(desktop[:, :320], None, fx=3.5, fy=3.5)) < 3.9


def test_a_script_that_cannot_be_read_is_refused(page_in):
    with pytest.raises(InputError, match="script other than"):
        Screenshot(page_in(UNKNOWN)).locate()


def test_without_tesseract_cyrillic_is_refused_and_not_garbled(page_in, monkeypatch):
    monkeypatch.setattr(tesseract, "installed_models", tesseract.installed_models.__wrapped__)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SetupError, match="tesseract-ocr-script-cyrl"):
        Screenshot(page_in("ru")).locate()


@pytest.mark.parametrize("listed", ["Cyrillic", "script/Cyrillic", "script\\Cyrillic"])
def test_a_model_is_found_however_the_system_lists_it(listed, monkeypatch):
    monkeypatch.setattr(tesseract, "installed_models", tesseract.installed_models.__wrapped__)
    monkeypatch.setattr(tesseract, "_run", lambda _: f"List of available languages (2):\r\neng\r\n{listed}\r\n")
    assert CYRILLIC.installed_name == listed
