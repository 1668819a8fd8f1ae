"""Pages in the homepage's place are refused in any language, and small homepages are not."""

import pytest

from locator.errors import CaptureError
from locator.model.faults import Mishap
from tests.browser.pages import CARD, OTHERS, document, picture_top

MENU = "<nav>" + "".join(f"<a href=/s{n}>A section with a long name, number {n}</a> " for n in range(15)) + "</nav>"
WELCOME = "<h1>The Courier</h1><p>Witamy na stronie naszej gazety, którą od trzydziestu lat piszą mieszkańcy gminy.</p>"
TITLES = ["Nowy most będzie gotowy wiosną", "Szkoła dostanie nową salę sportową", "Strażacy mają nowy samochód"]


def links(pattern, count=3):
    return "".join(pattern.format(n=n, title=title) for n, title in enumerate(TITLES[:count]))


STAND_INS = {
    "bot check": "<h1>Czy jesteś człowiekiem?</h1><p>Rozwiąż zagadkę, aby przejść dalej.</p><a href=/pomoc/dlaczego-widze-te-strone>Dlaczego widzę tę stronę?</a>",
    "bot check without a sentence": "<h1>確認</h1><input type=checkbox><a href=/riyuu>このページが表示された理由について</a>",
    "consent form with a list": "<h1>Sinun valintasi</h1><p>Me ja kumppanimme käsittelemme tietojasi, jotta voimme näyttää sinulle mainoksia ja mitata niitä.</p><button>Hyväksy</button><ul>"
    + "".join(f"<li><a href=/tietoa/{n}>Lue lisää tietojesi käytöstä, osa {n}</a>" for n in range(6)) + "</ul>",
    "outage within the site's menus": f"{MENU}<h1>Przerwa techniczna</h1><p>Wrócimy za godzinę. Przepraszamy.</p>",
    "outage with a note": "<h1>Технические работы</h1><p>Сайт скоро снова заработает. Приносим извинения.</p><h3><a href=/2027/03/09/pismo>Письмо нашим читателям о сбое</a></h3>",
    "outage known by its title": "<h1>Down for maintenance</h1><h3><a href=/news/a-note-on-the-outage>A note to our readers on the outage</a></h3>",
    "consent form with two offers": "<p>Wij en onze partners verwerken gegevens om u advertenties te tonen en die te meten.</p><h2><a href=/gratis-lezen>Gratis verder lezen met advertenties</a></h2><button>Akkoord</button><h2><a href=/betaald-lezen>Lezen zonder advertenties voor 3 euro</a></h2>",
    "outage with links in its text": "<p>Voltamos em breve. Enquanto isso, <a href=/2027/03/09/ao-vivo>acompanhe as notícias ao vivo</a> ou <a href=/2027/03/09/nota>leia a nossa nota aos leitores</a>.</p>",
    "bot check by another firm": "<p>Devam etmek için insan olduğunuzu doğrulayın.</p><a href=https://shield.example/neden?ray=8812345671>Neden engellendim ve ne yapabilirim?</a>",
    "the site's own advert": "<a href=/angebot/winter><img src=/story.svg><h2>Winterschlussverkauf bei Mode Mayer</h2></a><a href=/>Weiter</a>",
    "consent form with a card": "<h1>Wie möchten Sie lesen?</h1><p>Wir und unsere Partner verarbeiten Daten, um Ihnen Anzeigen zu zeigen.</p><button>Ja</button><a href=/plus/jetzt-testen><img src=/story.svg><h2>Werbefrei lesen für 3 Euro im Monat</h2></a>",
    "consent form with many partners": "<p>Vi och våra partner lagrar och använder information på din enhet.</p><button>Godkänn</button>"
    + "".join(f"<li><a href=https://partner{n}.example/integritet>Integritetspolicy för partner {n}</a>" for n in range(20)),
    "outage with links to services": "<h1>Störung</h1><p>Wir arbeiten an einer Lösung.</p><h3><a href=/epaper>Lesen Sie solange unser E-Paper</a></h3><h3><a href=/newsletter>Bestellen Sie unseren Newsletter</a></h3>",
    "outage with only a heading": "<h1>Estamos en obras</h1><h3><a href=/noticias/una-nota-a-nuestros-lectores>Una nota a nuestros lectores</a></h3>",
    "consent form with its buttons last": "<h1>Vos choix</h1><p>Nous et nos partenaires utilisons des traceurs.</p>" + links("<li><a href=/pages/info-{n}>Notre politique, partie {n}</a>") + "<button>Accepter</button>",
    "bot check in an article": "<article><h1>Bạn có phải là người?</h1><p>Hãy giải câu đố để tiếp tục.</p><a href=/tai-sao-toi-bi-chan>Tại sao tôi bị chặn khỏi trang này?</a></article>",
    "advert with a number in its address": "<a href=https://shop.example/sale/20270309><img src=/story.svg></a><p>広告</p>",
    "advert in words": "<h2><a href=https://tienda.example/rebajas-de-invierno>Rebajas de invierno en abrigos</a></h2><a href=/?skip=1>Saltar</a>",
    "advert": "<a href=https://shop.example/winter><img src=/story.svg><h2>Soldes d'hiver sur tous les manteaux</h2></a><a href=/>Continuer vers le site du journal</a>",
}  # fmt: skip
HOMEPAGES = {
    "one story": WELCOME + CARD,
    "one story at a plain slug": WELCOME + links("<article><h2><a href=/nowy-most>{title}</a></h2></article>", 1),
    "one story and a button": "<h1>The Courier</h1><button>Menu</button>" + links("<h2><a href=/nowy-most>{title}</a></h2>", 1),
    "one card under another name": "<h1>Głos Doliny</h1><p>Wspieraj naszą redakcję.</p><button>Wpłać</button>" + links("<article><a href=/most><img src=/story.svg></a><h2><a href=/most>{title}</a></h2></article>", 1),
    "one story under the word news": "<h1>Aktualności</h1>" + links("<p><a href=/nowy-most>{title}</a>", 1),
    "three stories and a button": WELCOME + "<button>Zapisz się</button>" + links("<li><a href=/tekst-{n}>{title}</a>"),
    "one bare link": "<h1>The Courier</h1>" + links("<a href=/a/nowy-most-{n}>{title}</a><p>Prace ruszyły w maju.</p>", 1),
    "cards with a plain title and a short link": links("<div><img src=/p{n}.png width=300 height=170><div>{title}</div><p>Prace ruszyły w maju i potrwają do zimy.</p><a href=/a/ax{n}Kq>Dalej</a></div>", 5),
    "one heading": WELCOME + links("<h2><a href=/2027/03/09/most-{n}>{title}</a></h2>", 1),
    "a cookie bar on top": "<p>We use cookies to count our readers and to remember your settings.</p><button>OK</button>" + links("<h2><a href=/2027/03/09/t-{n}>{title}</a></h2>", 2),
    "links in sentences": links("<p>Dziś piszemy, że <a href=/2027/03/09/t-{n}>{title}</a> mimo kłopotów.</p>"),
    "cards that end in a short link": links("<div><img src=/story.svg><h2>{title}</h2><a href=/t{n}>Czytaj dalej</a></div>"),
    "a law section": links("<h2><a href=/legal/tekst-{n}>{title}</a></h2>") + "<button>Menu</button>",
    "transparent links over the cards": links("<div style='position: relative'><h2>{title}</h2><a href=/2027/03/09/t-{n} style='position: absolute; inset: 0; opacity: 0'>{title}</a></div>"),
    "two headings": WELCOME + links("<h2><a href=/a/tekst-{n}>{title}</a></h2>", 2) + "<button>Zapisz się</button>",
    "a list of two": WELCOME + links("<li><a href=/a/tekst-{n}>{title}</a>", 2),
    "two bare links": "<p>Wieści z doliny od 1921 roku.</p>" + links("<p><a href=/a/tekst-{n}>{title}</a>", 2),
    "dates before the links": WELCOME + links("<p>9 marca: <a href=/tekst-{n}.html>{title}</a>"),
    "bare links": WELCOME + links("<p><a href=/tekst-{n}.html>{title}</a>"),
    "a search form": WELCOME + "<form><input name=q><button>Szukaj</button></form>" + links("<li><a href=/t{n}>{title}</a>"),
    "short titles": WELCOME + links("<p><a href=/czytaj.php?id={n}>Most {n}</a>"),
    "only pictures": WELCOME + links("<a href=/t{n}><img src=/story.svg></a>"),
    "news of cookies": "<h1>The Courier</h1><p>We use cookies.</p>" + links("<h2><a href=/a{n}>Are you a robot? Maintenance, part {n}</a></h2>", 2),
}  # fmt: skip
DOUBTFUL = {
    "a welcome and an undated story": WELCOME + links("<h2><a href=/nowy-most>{title}</a></h2>", 1),
    "an outage of the same shape": "<h1>The Courier</h1><p>Wrócimy za godzinę.</p><h2><a href=/list-do-was>List do naszych czytelników</a></h2>",
    "an outage with a picture": "<div><img src=/story.svg><h2>Ups, algo ha fallado</h2><p>Vuelve en unos minutos.</p><a href=/estado-de-hoy>Consulta el estado del servicio</a></div>",
    "an outage with three links": "<h1>Leht on suletud</h1><p>Oleme varsti tagasi.</p>" + links("<li><a href=/info/teade-{n}>Teade meie lugejatele, osa {n}</a>"),
    "an advert set as a story": "<article><a href=/kampagne/udsalg><img src=/story.svg>Stort udsalg i alle butikker</a></article><p>Videre om <b>7</b> sekunder</p>",
}  # fmt: skip


@pytest.mark.parametrize("name", STAND_INS)
def test_a_stand_in_is_refused(visit, name):
    with pytest.raises(CaptureError, match="in place of the news"):
        visit(STAND_INS[name])


@pytest.mark.parametrize("name", HOMEPAGES)
def test_a_small_homepage_is_taken(visit, name):
    assert visit(HOMEPAGES[name]).partial is None


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubtful_page_is_listed_as_partial_and_proves_no_absence(browser, visit, site, name):
    assert visit(DOUBTFUL[name]).faults.mishaps == {Mishap.MAY_BE_A_NOTICE}
    with pytest.raises(CaptureError, match="may be a notice"):
        browser.open(site.url, wanted=["/2027/03/09/not-there"])


def test_a_page_that_shows_the_wanted_article_is_no_stand_in(browser, site):
    home = site.add("/", document(STAND_INS["outage with a note"]))
    with browser.open(home, wanted=["/2027/03/09/pismo"]) as tab:
        assert tab.partial is None


def test_an_advert_with_a_countdown_is_sat_out(visit, site):
    site.add("/front", document(CARD + OTHERS))
    countdown = "<b id=n>2</b><script>setInterval(() => --n.textContent || (location = '/front'), 600)</script>"
    assert picture_top(visit(STAND_INS["advert"] + countdown)) == 0


def test_a_lone_story_that_leads_on_by_itself_is_an_advert(visit, site):
    site.add("/front", document(OTHERS + CARD))
    advert = "<a href=/partner/neues-auto><img src=/story.svg><h2>Das neue Modell jetzt probefahren</h2></a>"
    assert visit(advert + "<script>setTimeout(() => location = '/front', 3300)</script>").url == site.url + "/front"
