"""Every word list of the teaser rules. All are in lower case.

A list is one piece of evidence among several, so a language that it lacks costs a little accuracy and no more.
"""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


# Tags and roles.
FURNITURE_TAGS = _words("nav footer")
FURNITURE_ROLES = _words("navigation contentinfo menu menubar search")
EMPHASIS_TAGS = _words("em i cite q abbr sub mark")
RUBY_TAGS = _words("rt rp")

# Words of a class or an id.
TITLE_HINTS = _words("headline title hed heading titulo titre titel")
REGION_HINTS = _words("title heading header")
KICKER_HINTS = _words("kicker eyebrow rubric overline topline dachzeile antetitulo surtitre chapeu badge flag")
NOTE_HINTS = _words("timestamp date time ago meta metadata comment comments count counter duration rank number")
SUMMARY_HINTS = _words("summary description desc dek standfirst excerpt")
BYLINE_HINTS = _words("byline author authors avatar profile")
CREDIT_HINTS = _words("credit credits copyright photographer")
DECORATION_HINTS = _words("icon logo avatar sprite emoji badge")
FURNITURE_HINTS = _words("nav navbar navigation menu submenu footer foot breadcrumb breadcrumbs toolbar masthead")
NEGATING_HINTS = _words("tag no non not free has with without hide hidden after before above below between next near")
# Whole class names or ids, with their words joined by hyphens.
PAID_HINT = re.compile(
    r"(ads?|adv|advert)(-(slot|unit|box|container|wrapper|banner|block|card|item|teaser|native|text|links?|area)\b.*)?"
    r"|.*\b(native|text|teaser|card|item|is|banner)-ads?"
    r"|.*\b(sponsored|advertorial|advertisement|paid-?(post|content)|taboola|outbrain|anzeige|publicidad)\b.*"
    r"|syndicated-item|(mgid|revcontent|dianomi|zergnet|plista)(-.*)?"  # the widgets of ad networks
)
SIGN_UP_HINT = re.compile(r".*\bnewsletter(-(sign|promo|card|box|form).*)?")

# What a page says to its readers.
AD_LABELS = _phrases(  # these also stand over an empty slot, with news right below
    """ad, ads, advert, advertisement, advertising, anzeige, anzeigen, werbung, publicidad, publicité, pubblicità,
    publicidade, advertentie, annons, annonse, annonce, mainos, reklam, reklama, hirdetés, publicitate, iklan, реклама,
    διαφήμιση, 广告, 廣告, 広告, 광고, إعلان, آگهی, تبلیغات, פרסומת, विज्ञापन, โฆษณา, quảng cáo"""
)
PAID_LABEL = re.compile(
    r"(sponsor(ed)?|paid|partner|promoted|branded|commercial|advertiser) (content|posts?|links?|stories|program|offers)"
    r"|sponsored|promoted|advertorial|ad feature|advertisement feature|paid partner content|from our (partn|spons)\w+"
    r"|contains affiliated? (content|links)|brand(ed)? (studio|voice|connect)"
    r"|(sponsored|promoted|paid for|paid post|paid content|advertiser content) (by|from) .*|(sponsor|ad): .*"
    r"|(contenido|espacio|conteúdo) de marca|ofrecido por .*|contenu partenaire|partnerbijdrage"
    r"|(conte(nido|údo) )?patrocinado( por .*)?|(contenu )?sponsorisé( par .*)?|(contenuto )?sponsorizzato( da .*)?"
    r"|publi-?reporta[gj]e|publieditorial|informe publicitário|gesponser?[td]( von .*| door .*)?|verlagsangebot"
    r"|sponsrat( innehåll)?|annonsørinnhold|(materiał|artykuł) (sponsorowany|partnera)|sponsorlu( içerik)?"
    r"|на правах рекламы|партн[её]рский материал|спонсорский материал|pr|推广|赞助|贊助|スポンサー"
    r"|ממומן|תוכן שיווקי|בשיתוף( \S+){1,3}"
    r"|محتوى (مدفوع|ممول)|رپورتاژ( آگهی)?|tin tài trợ"
)
CALL_TO_ACTION = re.compile(
    r"^(sign (up|in)|log ?in|download (the|our)|get (the|our) app|follow us|join us|shop now"
    r"|(subscribe|register|advertise)(?! (of|or)\b)|contact us|become a (member|subscriber)|(see|view|show) (all|more)"
    r"|play (today|this|now)|enter (this|our)|(play|solve|enter) the (\S+ ){0,3}(crossword|puzzle|mini|quiz|contest)"
    r"|enter to win|send us|donate (now|today)|add to (your |my )?calendar|take (our|the|this) (\S+ ){0,3}quiz"
    r"|download (\S+ ){1,5}app|meld je aan|zapisz się"
    r"|abonnez|inscrivez|téléchargez|suscríbete|regístrate|descarga|assine|cadastre|abbonati|iscriviti|scarica"
    r"|подпи[сш]\w+ на|скачайте|اشترك)\b"
    r"|\b(our|the|free|daily|weekly) (\w+ ){0,3}newsletters?\b"
    r"|\bjetzt (\w+ ){0,6}(abonnieren|bestellen|anmelden|testen)"
    r"|\d ?[%％] ?(off|オフ)|クーポン|扫描二维码|客户端下载"
)
WARES = re.compile(  # what a call to action is for, or who makes it, in its text or its address
    r"\b(our|your|my|us|unser\w*|notre|nos|nuestr\w+|nostr\w|noss\w+|onze|nasz\w*|наш\w*|free|up to|sales?|deals?"
    r"|shop\w*|news-?letters?|e-?mails?|briefing|alerts|podcast|channel|canale?|канал|bolet[ií][nm]|nieuwsbrief"
    r"|whatsapp|telegram|apps?|subscri\w+|suscr\w+|abon\w+|abbona\w+|members?(hip)?|games?|puzzle|contest)\b"
    r"|最大|セール|扫描|客户端"
)
OFFER = re.compile(  # news has these words too, but seldom
    r"\b(your|our) (\w+ )?(free|support|tips?|feedback|newsroom|journalism)\b|\bsupport (our|independent)\b"
    r"|\b(for free|free trial|(a|per) month|win (a|an|\w+) (trip|tickets?)|giveaway|promo code|we['’]re hiring|webinar"
    r"|quiz(zes)?|sudoku|crosswords?|anagram|puzzles|horoscopes?|calculator"
    r"|kostenlos|gratis|gewinnspiel|gutscheine?|\w*rätsel|\w*rechner|m/w/d|pro monat"
    r"|gratuit\w*|découvrez|profitez|testez|jouez|gagnez|mots croisés|par mois"
    r"|descubre|participa en|sorteo|horóscopo|al mes|grátis|confira|aproveite|concorra|ouça|baixe"
    r"|scopri|partecipa|al mese|бесплатно|скидк\w+|промокод|розыгрыш|مجانا)\b"
    r"|無料|お得|月額|募集|受付中|申し?込|プレゼント|キャンペーン|見放題|今すぐ|お知らせ|ください|はこちら"
    r"|免费|免費|优惠|優惠|有奖|抽奖|征文|点击|立即|무료|할인|이벤트|모집|구독"
)
READ_ON = _phrases(  # a link that says only this has its headline elsewhere
    """more, read more, read on, read the full story, full story, continue reading, learn more, see all, view all,
    see more, comments, comment, share, mehr, weiterlesen, mehr lesen, kommentare, lire la suite, leer más, ver más,
    leia mais, saiba mais, veja mais, leggi, leggi tutto, continua, commenta, lees meer, läs mer, więcej, подробнее,
    читать далее, المزيد, ادامه, 更多, 详细, 详情, 全文, 评论, もっと見る, 続きを読む, 一覧, 더보기, xem thêm"""
)
BADGES = _phrases(
    """new, update, updated, breaking, exclusive, premium, plus, neu, exklusiv, nuevo, exclusiva, nouveau, abonnés,
    nuovo, novo, 新, 新着, 独家, 速報, 단독, 속보"""
)
BYLINE_STARTS = _words("by von par por di door av af przez")
CREDIT = re.compile(
    r"^(©|\(c\) |(photo(graph)?|foto|image|illustration|credit|фото)( by |: ?| ?/ ?))"
    r"|(/ ?|via )(getty|afp|ap|reuters|dpa|epa|efe|imago|shutterstock|alamy|bloomberg)( images| photo)?$|getty images$"
)
_CURRENCY = r"[$€£¥￥₹₩₪₺₽฿]|r\$|us\$|rs\.?|eur|usd|chf|zł|kč|kr\.?|tl|руб\.?|грн|円|元|원|đ|บาท"
_SUM = r"\d[\d., ]*-?"
PRICE = re.compile(rf"(\w{{1,5}} )?(({_CURRENCY}) ?{_SUM}|{_SUM} ?({_CURRENCY}))\*?")
# What follows the number in an age, a length or a count.
UNITS = (
    r"[smhd]|sec\w*|seg\w*|sek\w*|min\w*|hrs?|hours?|days?|weeks?|std|stunden?|tag(en)?|heures?|jours?|horas?|d[ií]as?"
    r"|or[ae]|giorn[oi]|uur|tim\w*|godz\w*|saat|dakika|jam|menit|giờ|phút|мин\w*|ч|час\w*|дн\w+|دق\w+|ساع\w+|דקות|שעות"
    r"|(秒|分钟|分鐘|分|小时|小時|時間|天|日)前?|분|시간|일|[ck]omm?ent\w*|коммент\w*|views?|replies|shares?|photos|fotos"
    r"|条?评论|件|コメント|bình luận"
)
AGE_WORDS = _words(
    """ago read listen watch updated posted published about vor il y a depuis hace há fa geleden sedan temu önce lalu
    yang trước назад منذ قبل پیش לפני 전 uhr am pm at lesezeit lecture de"""
)
TIMES = _phrases(
    "now, just now, today, yesterday, an hour ago, a minute ago, heute, gestern, hier, ayer, ieri, вчера, 刚刚, 昨天"
)

# The kinds of news item, by a badge's whole text or a whole part of the address.
KINDS = {
    "live": _phrases(
        """live, liveblog, live-blog, live blog, live-news, live-updates, live updates, liveticker, live-ticker, direct,
        en direct, en-direct, directo, en directo, en vivo, en-vivo, ao vivo, ao-vivo, diretta, dirette, la diretta,
        онлайн, مباشر, زنده, 直播, ライブ, trực tiếp"""
    ),
    "video": _phrases("video, videos, vidéo, vídeo, vídeos, watch, av, wideo, видео, فيديو, ویدیو, 视频, 動画, 영상"),
    "audio": _phrases("audio, áudio, podcast, podcasts, listen, sounds, подкаст, аудио, بودكاست, پادکست, 音频, 音声"),
    "gallery": _phrases(
        """gallery, galleries, photos, photo, pictures, in pictures, in-pictures, slideshow, slideshows, foto, fotos,
        fotogalerie, fotostrecke, bilder, galerie, galeria, galería, fotogalería, fotogaleria, fotogalleria, le
        immagini, diaporama, фото, صور, 组图, 图集, 写真, 포토"""
    ),
}
ICON_KINDS = {"play": "video", "video": "video", "camera": "gallery", "gallery": "gallery", "headphones": "audio"}

# Whole parts of an address.
LISTING_NAMES = _words(  # some sites keep articles under these too
    """tag tags hub topic topics tema temas thema themen theme themes dossier dossiers temat etiqueta sujet
    category categories series section sections seccion rubrique
    rubrik ressort author authors autor auteur autore profile profiles people contributor contributors columnists by
    staff autoren autores auteurs yazarlar avtor programs programmes shows info weather wetter
    meteo jobs careers games apps"""
)
SERVICE_NAMES = _words(
    """newsletter newsletters subscribe subscription subscriptions abo signup sign-up login signin account register
    privacy privacy-policy terms legal impressum datenschutz agb mentions-legales about about-us contact contact-us
    kontakt contacto help support faq search share sharer intent download schedule puzzles crossword crosswords sudoku
    quiz quizzes spiele jeux juegos jogos giochi horoscope horoscopes shop shopping store deals coupons gutscheine
    classifieds annunci dating donate membership tips contests competitions gewinnspiele calendar icalendar
    licence license nieuwsbrief nieuwsbrieven offerte products produkte produits productos prodotti"""
)
BRANDED_NAMES = _words(
    """brandstudio brand-studio brandvoice branded branded-content brandedcontent paidpost paid-post paid-content
    partner-content advertorial advertorials patrocinado contenido-patrocinado conteudo-patrocinado publireportaje"""
)
SHOP_HOSTS = _words(
    """shop shopping store market markt mall loja tienda boutique sklep classifieds annunci anzeigen ogloszenia auctions
    coupons gutscheine dating abo subscribe assine abonnement suscripciones jobs careers stellenmarkt emploi empleo"""
)
SERVICE_HOSTS = SHOP_HOSTS | _words(  # portals also keep news on some of these
    """help support account login job games spiele jeux juegos jogos giochi game weather wetter meteo mail events about
    corporate policy pr promo campaign lotto"""
)
NEWS_IN_ADDRESS = re.compile(
    r"news(?!letter)|arti(cle|kel|colo|culo)|story|stories|noti[czs]i|nachricht|actu|novosti|haber"
)
SEARCH_PARAMETERS = _words("q query search keyword keywords word wd tag")
SOCIAL_SITES = _words("facebook twitter x instagram linkedin pinterest tiktok whatsapp t bsky threads vk weibo")
APP_STORES = ("apps.apple.com/", "itunes.apple.com/", "play.google.com/")
PAID_ADDRESS = re.compile(
    r"[?&#]aff(iliate)?_?id=|[?&]utm_(source|medium)=(taboola|outbrain|cpc|paid|sponsor|banner|native|display)"
    r"|[?&](tblci|oborigurl|ob_click_id|msclkid|gclid|dclid)="  # what an ad network adds to a click that it bills
)
CAMPAIGN_PARAMETER = re.compile(r"[?&#]([\w.]*(camp|cmp)\w*|utm_medium|wt[_.]mc\w*|xtor)=", re.IGNORECASE)
IMAGE_FILES = (".jpg", ".jpeg", ".png", ".webp")
