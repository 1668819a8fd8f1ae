SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.alerts (
    id bigint NOT NULL,
    site_id bigint,
    target text NOT NULL,
    events json NOT NULL
);
CREATE SEQUENCE public.alerts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.alerts_id_seq OWNED BY public.alerts.id;
CREATE TABLE public.aliases (
    name text NOT NULL,
    article_id bigint NOT NULL
);
CREATE TABLE public.articles (
    id bigint NOT NULL,
    site_id bigint NOT NULL,
    url text
);
CREATE SEQUENCE public.articles_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.articles_id_seq OWNED BY public.articles.id;
CREATE TABLE public.captures (
    id bigint NOT NULL,
    site_id bigint NOT NULL,
    captured_at bigint NOT NULL,
    slot bigint,
    width integer NOT NULL,
    height integer NOT NULL,
    fold integer NOT NULL,
    cut boolean NOT NULL,
    article_count integer NOT NULL,
    partial text,
    source text,
    rules integer DEFAULT 1 NOT NULL,
    from_pixels boolean DEFAULT false NOT NULL,
    failed text,
    stretch integer DEFAULT 0 NOT NULL
);
CREATE SEQUENCE public.captures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.captures_id_seq OWNED BY public.captures.id;
CREATE TABLE public.click_links (
    id bigint NOT NULL,
    site_id bigint NOT NULL,
    address text NOT NULL,
    key text NOT NULL,
    story text
);
CREATE SEQUENCE public.click_links_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.click_links_id_seq OWNED BY public.click_links.id;
CREATE TABLE public.clicks (
    site_id bigint NOT NULL,
    hour bigint NOT NULL,
    link_id bigint NOT NULL,
    source text NOT NULL,
    span integer NOT NULL,
    total bigint NOT NULL,
    counts bytea NOT NULL
);
CREATE TABLE public.digests (
    id bigint NOT NULL,
    site_id bigint,
    every text NOT NULL,
    timezone text NOT NULL,
    due_at bigint NOT NULL,
    sent_at bigint
);
CREATE SEQUENCE public.digests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.digests_id_seq OWNED BY public.digests.id;
CREATE TABLE public.failed_imports (
    fingerprint text NOT NULL,
    circumstances text NOT NULL,
    cause text NOT NULL
);
CREATE TABLE public.failures (
    id bigint NOT NULL,
    site_id bigint NOT NULL,
    failed_at bigint NOT NULL,
    cause text NOT NULL
);
CREATE SEQUENCE public.failures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.failures_id_seq OWNED BY public.failures.id;
CREATE TABLE public.imports (
    fingerprint text NOT NULL,
    capture_id bigint NOT NULL,
    bodies integer NOT NULL
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    alert_id bigint NOT NULL,
    written_at bigint NOT NULL,
    title text NOT NULL,
    body text NOT NULL,
    failures integer NOT NULL,
    due_at bigint NOT NULL
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.page_texts (
    capture_id bigint NOT NULL,
    text text NOT NULL,
    unread_lines json,
    loose_pictures json
);
CREATE TABLE public.placements (
    capture_id bigint NOT NULL,
    standing integer NOT NULL,
    teaser_id bigint NOT NULL,
    rank integer NOT NULL,
    x integer NOT NULL,
    y integer NOT NULL,
    width integer NOT NULL,
    height integer NOT NULL,
    above_fold boolean NOT NULL,
    prominence double precision NOT NULL,
    font_size double precision,
    region text,
    score double precision NOT NULL,
    method text NOT NULL,
    card_x integer,
    card_y integer,
    card_width integer,
    card_height integer,
    share double precision DEFAULT '0'::double precision NOT NULL
);
CREATE TABLE public.redirects (
    id bigint NOT NULL,
    host text NOT NULL,
    url text NOT NULL,
    headline text NOT NULL,
    target text NOT NULL,
    asked_at bigint NOT NULL
);
CREATE SEQUENCE public.redirects_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.redirects_id_seq OWNED BY public.redirects.id;
CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.sites (
    id bigint NOT NULL,
    key text NOT NULL,
    host text NOT NULL,
    url text NOT NULL,
    device text NOT NULL,
    options json NOT NULL,
    state text NOT NULL,
    every text NOT NULL,
    timezone text NOT NULL,
    ignore_robots boolean NOT NULL,
    added_at bigint NOT NULL,
    due_at bigint NOT NULL,
    wait_until bigint,
    failures_in_a_row integer NOT NULL
);
CREATE SEQUENCE public.sites_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sites_id_seq OWNED BY public.sites.id;
CREATE TABLE public.teasers (
    id bigint NOT NULL,
    article_id bigint,
    url text,
    headline text NOT NULL,
    picture text,
    words text NOT NULL,
    site_id bigint NOT NULL,
    former_url text,
    kicker text,
    summary text,
    kind text,
    external boolean,
    fingerprint bigint,
    unsure_words boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.teasers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.teasers_id_seq OWNED BY public.teasers.id;
CREATE TABLE public.tiles (
    capture_id bigint NOT NULL,
    number integer NOT NULL,
    digest text NOT NULL
);
CREATE TABLE public.unlocated (
    capture_id bigint NOT NULL,
    teaser_id bigint NOT NULL
);
CREATE TABLE public.watches (
    key text NOT NULL,
    url text NOT NULL
);
CREATE TABLE public.word_watches (
    key text NOT NULL,
    words text NOT NULL
);
ALTER TABLE ONLY public.alerts ALTER COLUMN id SET DEFAULT nextval('public.alerts_id_seq'::regclass);
ALTER TABLE ONLY public.articles ALTER COLUMN id SET DEFAULT nextval('public.articles_id_seq'::regclass);
ALTER TABLE ONLY public.captures ALTER COLUMN id SET DEFAULT nextval('public.captures_id_seq'::regclass);
ALTER TABLE ONLY public.click_links ALTER COLUMN id SET DEFAULT nextval('public.click_links_id_seq'::regclass);
ALTER TABLE ONLY public.digests ALTER COLUMN id SET DEFAULT nextval('public.digests_id_seq'::regclass);
ALTER TABLE ONLY public.failures ALTER COLUMN id SET DEFAULT nextval('public.failures_id_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.redirects ALTER COLUMN id SET DEFAULT nextval('public.redirects_id_seq'::regclass);
ALTER TABLE ONLY public.sites ALTER COLUMN id SET DEFAULT nextval('public.sites_id_seq'::regclass);
ALTER TABLE ONLY public.teasers ALTER COLUMN id SET DEFAULT nextval('public.teasers_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0011');
INSERT INTO public.alerts VALUES (1, NULL, 'json://127.0.0.1:9/', '["lead", "watched"]');
INSERT INTO public.aliases VALUES ('92a8db929f659f91bf3c6e78', 9);
INSERT INTO public.aliases VALUES ('6171c85ff95c01def6ba238a', 24);
INSERT INTO public.aliases VALUES ('1f896e7ba2642c994259935c', 23);
INSERT INTO public.aliases VALUES ('e1a4478259e29d3d95aff7d7', 23);
INSERT INTO public.aliases VALUES ('266e701e0ed471a55b7c10b7', 1);
INSERT INTO public.aliases VALUES ('87a29845461fec2eac98fa67', 21);
INSERT INTO public.aliases VALUES ('bc0cb06e9547d804c4e94870', 13);
INSERT INTO public.aliases VALUES ('edee4f21b84fdc6943468d16', 3);
INSERT INTO public.aliases VALUES ('0cb5b5fefb9bf552e2c5a4be', 7);
INSERT INTO public.aliases VALUES ('aa1edd6125f63c40895a3264', 10);
INSERT INTO public.aliases VALUES ('e6a15bb25d1c6a136c94d1d0', 3);
INSERT INTO public.aliases VALUES ('c1a1bc70ce1537233d8bb044', 5);
INSERT INTO public.aliases VALUES ('3ea73713e8322e27cbc9c625', 6);
INSERT INTO public.aliases VALUES ('606e5f1b15615a1d09759686', 22);
INSERT INTO public.aliases VALUES ('92b7d3c66622bb9061152db0', 5);
INSERT INTO public.aliases VALUES ('c54cdc7082f9bd23887067e4', 22);
INSERT INTO public.aliases VALUES ('4cc4373b0be337b545b61096', 7);
INSERT INTO public.aliases VALUES ('122aaa5324e00383d5b850c8', 26);
INSERT INTO public.aliases VALUES ('4257a6f902daa1aecb71cdf4', 25);
INSERT INTO public.aliases VALUES ('d584e07979c41c590b7d9be8', 21);
INSERT INTO public.aliases VALUES ('9acdd6e1019c5abb978cc3c8', 27);
INSERT INTO public.aliases VALUES ('9133f8a9a4fd5ecae24bb3cc', 14);
INSERT INTO public.aliases VALUES ('97fa3f85224042d924222029', 6);
INSERT INTO public.aliases VALUES ('7e4279534ff0b60ab227d6ca', 1);
INSERT INTO public.aliases VALUES ('7582eeb83b4e7147b6fc692d', 9);
INSERT INTO public.aliases VALUES ('6d4ac278e414b0fdda6bd2dd', 28);
INSERT INTO public.aliases VALUES ('85db725f1e90fdf0b16b29c4', 21);
INSERT INTO public.aliases VALUES ('bb4b024dbdec286837f31a96', 24);
INSERT INTO public.aliases VALUES ('c1f70e4e395e31bd3d20b5e6', 9);
INSERT INTO public.aliases VALUES ('b3330178248f56f22ee570c0', 3);
INSERT INTO public.aliases VALUES ('716907d44a06a0103556f295', 8);
INSERT INTO public.aliases VALUES ('cd197b1fcaf9816b65b4d27f', 13);
INSERT INTO public.aliases VALUES ('8e2ab3836d155dfc5e2455e5', 16);
INSERT INTO public.aliases VALUES ('7c6f2c4e68c0ee230ed14ec5', 26);
INSERT INTO public.aliases VALUES ('f798208438cbd1d0fcc74eb8', 16);
INSERT INTO public.aliases VALUES ('8077ee7281f080aa9ba29c11', 15);
INSERT INTO public.aliases VALUES ('73efbb017e97fd20930ebf75', 24);
INSERT INTO public.aliases VALUES ('71ebb52f300f7f9e5f5631be', 14);
INSERT INTO public.aliases VALUES ('3e055d4188d612a225eb58db', 1);
INSERT INTO public.aliases VALUES ('629982d5a3f67eeaecee9fdf', 20);
INSERT INTO public.aliases VALUES ('b8b09b1001420c99c8d46fe7', 20);
INSERT INTO public.aliases VALUES ('970d2eb408bb8ae8113d7f9a', 4);
INSERT INTO public.aliases VALUES ('d6042e85332f8b3d4ff8eabd', 29);
INSERT INTO public.aliases VALUES ('d86f85a1046de5b78a044fd6', 30);
INSERT INTO public.aliases VALUES ('d4538bcb5a9c39ec22b82c8c', 10);
INSERT INTO public.aliases VALUES ('6cf2e3abec65a8e77b1f536d', 11);
INSERT INTO public.aliases VALUES ('2b87e64ac22729bdf2f087ef', 28);
INSERT INTO public.aliases VALUES ('157acf40407b6b9b6d86520d', 4);
INSERT INTO public.aliases VALUES ('0c155b6d77a6ae785e1f9eaf', 19);
INSERT INTO public.aliases VALUES ('887edd2ee8bf594e9f743237', 11);
INSERT INTO public.aliases VALUES ('bac55969413fc7a3c9ed60b3', 23);
INSERT INTO public.aliases VALUES ('d462b01c6f0990f6f5dadfce', 25);
INSERT INTO public.aliases VALUES ('9a9e9704ee51d1d445b5a1a4', 28);
INSERT INTO public.aliases VALUES ('c198f82be3d74777cc3fcaf6', 15);
INSERT INTO public.aliases VALUES ('4710e40afd82f0dfb26c737f', 14);
INSERT INTO public.aliases VALUES ('f091ed024cd0becb5f702ed2', 27);
INSERT INTO public.aliases VALUES ('6d2ad61ad101dd441acf80d0', 20);
INSERT INTO public.aliases VALUES ('4df9cd1d138987efc65a22b6', 17);
INSERT INTO public.aliases VALUES ('3cb3baceb437bdf86099d632', 19);
INSERT INTO public.aliases VALUES ('82b9611c8c4cd821d3372217', 30);
INSERT INTO public.aliases VALUES ('6783453b3a6781ca2b36a0b2', 8);
INSERT INTO public.aliases VALUES ('92667f778283503a2040fa6a', 13);
INSERT INTO public.aliases VALUES ('571bdd17071cb3c1a7cf4f6d', 17);
INSERT INTO public.aliases VALUES ('88cdb0cab0ddccf3c485d71a', 22);
INSERT INTO public.aliases VALUES ('a0e7c36cf9b23257cad19eff', 2);
INSERT INTO public.aliases VALUES ('7b0402f1bcef6d6bb02c301e', 30);
INSERT INTO public.aliases VALUES ('847cbd34b5db1ec07b12523b', 11);
INSERT INTO public.aliases VALUES ('cce318c3554d739eee93c117', 21);
INSERT INTO public.aliases VALUES ('9c61804c9d62ead6f329060f', 15);
INSERT INTO public.aliases VALUES ('05ca7480554fc6812353f347', 13);
INSERT INTO public.aliases VALUES ('255cdd55258a7e6398038530', 18);
INSERT INTO public.aliases VALUES ('fefb3a33a196dfaa83d67e89', 26);
INSERT INTO public.aliases VALUES ('0ad0c8e2380d2da5b92b527c', 16);
INSERT INTO public.aliases VALUES ('9b97bfb7c80d55d224449564', 17);
INSERT INTO public.aliases VALUES ('41ce4f3baac177fc6d34881b', 27);
INSERT INTO public.aliases VALUES ('3ae758fc010bb5a29ad4b91e', 6);
INSERT INTO public.aliases VALUES ('b70154bf438ddd713f244ae2', 8);
INSERT INTO public.aliases VALUES ('b44e8ae30d2808561b022f1b', 2);
INSERT INTO public.aliases VALUES ('fb831c1580f710b86f868cbc', 12);
INSERT INTO public.aliases VALUES ('60e00514d43b580f863610e3', 12);
INSERT INTO public.aliases VALUES ('d85f8518c58a54c5057b5ee9', 25);
INSERT INTO public.aliases VALUES ('0c7b6623e5b57a281e44469a', 2);
INSERT INTO public.aliases VALUES ('c602d3a5af1da6946668805d', 29);
INSERT INTO public.aliases VALUES ('6256fa2502858f971c6ec29b', 19);
INSERT INTO public.aliases VALUES ('83d904997fb9daf4064c6a7f', 7);
INSERT INTO public.aliases VALUES ('a425a6b987c9bd2b7be79058', 10);
INSERT INTO public.aliases VALUES ('8809a0f37587939fdf4e5c66', 12);
INSERT INTO public.aliases VALUES ('36bfc6b968b88cbe4d1e6754', 18);
INSERT INTO public.aliases VALUES ('f4db63bef195fc897d5dda26', 29);
INSERT INTO public.aliases VALUES ('c3c052ae0c571b07de2867ca', 4);
INSERT INTO public.aliases VALUES ('cfd23b66cad6f539e3cce2f9', 5);
INSERT INTO public.aliases VALUES ('984b710931b0e358bb24b022', 18);
INSERT INTO public.aliases VALUES ('75505494091cf530a48317f8', 31);
INSERT INTO public.aliases VALUES ('a8adc27292cb0407d84fe38d', 31);
INSERT INTO public.aliases VALUES ('aa83f2de0ff9f817c2c333ad', 31);
INSERT INTO public.aliases VALUES ('9cfc3c6a200c3d6a444676ca', 31);
INSERT INTO public.articles VALUES (1, 1, 'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a');
INSERT INTO public.articles VALUES (2, 1, 'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth');
INSERT INTO public.articles VALUES (3, 1, 'https://meridian.example/science/2027/01/04/ancient-oaks-are-flowering-a-month-early');
INSERT INTO public.articles VALUES (4, 1, 'https://meridian.example/business/2027/01/04/night-trains-return-to-the-northern-line');
INSERT INTO public.articles VALUES (5, 1, 'https://meridian.example/health/2027/01/04/waiting-lists-fall-for-the-first-time');
INSERT INTO public.articles VALUES (6, 1, 'https://meridian.example/world/2027/01/04/glacier-towns-sign-a-pact-to-share');
INSERT INTO public.articles VALUES (7, 1, 'https://meridian.example/world/2027/01/04/grain-prices-ease-after-record-southern-crop');
INSERT INTO public.articles VALUES (8, 1, 'https://meridian.example/politics/2027/01/04/who-pays-for-the-wall-and-who');
INSERT INTO public.articles VALUES (9, 1, 'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in');
INSERT INTO public.articles VALUES (10, 1, 'https://meridian.example/politics/2027/01/04/five-things-the-flood-bill-changes-for');
INSERT INTO public.articles VALUES (11, 1, 'https://meridian.example/opinion/2027/01/04/a-wall-buys-time-it-does-not');
INSERT INTO public.articles VALUES (12, 1, 'https://meridian.example/opinion/2027/01/04/let-the-high-street-be-a-place');
INSERT INTO public.articles VALUES (13, 1, 'https://meridian.example/p/428061');
INSERT INTO public.articles VALUES (14, 1, 'https://meridian.example/opinion/2027/01/04/we-ask-too-much-of-the-soil');
INSERT INTO public.articles VALUES (15, 1, 'https://meridian.example/world/2027/01/04/container-queues-clear-as-dockers-accept-a');
INSERT INTO public.articles VALUES (16, 1, 'https://meridian.example/world/2027/01/04/mountain-pass-reopens-after-the-heaviest-snow');
INSERT INTO public.articles VALUES (17, 1, 'https://meridian.example/world/2027/01/04/island-grid-runs-for-a-full-week');
INSERT INTO public.articles VALUES (18, 1, 'https://meridian.example/world/2027/01/04/reef-nursery-reports-its-first-wild-spawning');
INSERT INTO public.articles VALUES (19, 1, 'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close');
INSERT INTO public.articles VALUES (20, 1, 'https://meridian.example/culture/2027/01/04/lost-landscapes-found-behind-a-library-wall');
INSERT INTO public.articles VALUES (21, 1, 'https://meridian.example/p/941861');
INSERT INTO public.articles VALUES (22, 1, 'https://meridian.example/science/2027/01/04/inside-the-observatory-above-the-clouds');
INSERT INTO public.articles VALUES (23, 1, 'https://meridian.example/sport/2027/01/04/how-a-village-club-built-a-stadium');
INSERT INTO public.articles VALUES (24, 1, 'https://meridian.example/business/2027/01/04/rents-level-off-outside-the-capital');
INSERT INTO public.articles VALUES (25, 1, 'https://meridian.example/health/2027/01/04/school-meals-trial-lifts-attendance');
INSERT INTO public.articles VALUES (26, 1, 'https://meridian.example/science/2027/01/04/weather-satellite-sends-its-first-pictures');
INSERT INTO public.articles VALUES (27, 1, 'https://meridian.example/politics/2027/01/04/libraries-win-a-reprieve-in-the-budget');
INSERT INTO public.articles VALUES (28, 1, 'https://meridian.example/business/2027/01/04/shipyard-takes-on-600-apprentices');
INSERT INTO public.articles VALUES (29, 1, 'https://meridian.example/sport/2027/01/04/spring-classic-adds-a-cobbled-climb');
INSERT INTO public.articles VALUES (30, 1, 'https://meridian.example/world/2027/01/04/lynx-sighted-in-the-eastern-hills');
INSERT INTO public.articles VALUES (31, 1, 'https://meridian.example/world/quake-in-chile-7654321');
INSERT INTO public.articles VALUES (32, 2, NULL);
INSERT INTO public.articles VALUES (33, 2, NULL);
INSERT INTO public.articles VALUES (34, 2, NULL);
INSERT INTO public.articles VALUES (35, 2, NULL);
INSERT INTO public.articles VALUES (36, 2, NULL);
INSERT INTO public.articles VALUES (37, 2, NULL);
INSERT INTO public.articles VALUES (38, 2, NULL);
INSERT INTO public.articles VALUES (39, 2, NULL);
INSERT INTO public.articles VALUES (40, 2, NULL);
INSERT INTO public.captures VALUES (1, 1, 1798963200, NULL, 1366, 2792, 900, false, 30, NULL, 'page.html', 3, false, NULL, 0);
INSERT INTO public.captures VALUES (2, 1, 1798966800, NULL, 1366, 2792, 900, false, 30, NULL, 'page.html', 3, false, NULL, 0);
INSERT INTO public.captures VALUES (3, 1, 1798970400, NULL, 1366, 2792, 900, false, 30, NULL, 'page.html', 3, false, NULL, 0);
INSERT INTO public.captures VALUES (4, 2, 1798963200, NULL, 1366, 900, 900, true, 9, NULL, '/pictures/shot.png', 3, true, NULL, 0);
INSERT INTO public.click_links VALUES (1, 1, 'aa83f2de0ff9f817c2c333ad', '9cfc3c6a200c3d6a444676ca', 'a8adc27292cb0407d84fe38d');
INSERT INTO public.clicks VALUES (1, 1798970400, 1, 'table', 3600, 42, '\x000000002a000000');
INSERT INTO public.imports VALUES ('193b4437185154b55a253085715309fb', 1, 0);
INSERT INTO public.imports VALUES ('c58e4f476eee47c419929494287877a0', 2, 0);
INSERT INTO public.imports VALUES ('f77001ea70794b0254685ba1ad2a505f', 3, 0);
INSERT INTO public.imports VALUES ('d1fc29988edcd347fae5e9352f5ca6cf', 4, 0);
INSERT INTO public.page_texts VALUES (4, 'morningeditionsubscribethemeridianworldpoliticsbusinesssciencehealthopinionculturesportinthenewsseawallbillcostoflivingwinterstormsthefutureofrailbecologyancientoaksarefloweringamonthearlysurveyfindsvolunteersloggedfortythousandtreesovertenspringscentralbankholdsratesaswagegrowthbeginstocoolbtransportnighttrainsreturntothenorthernlinesleepercabinssoldoutwithinanhourofgoingonsaleparliamentbacks4bnseawallafteranightofbargainingthebillpassedbyelevenvotesonceministersagreedtoprotectthefishingquaysfirstworkonthenorthernbarriercouldstartinspringhospitalswaitinglistsfallforthefirsttimeinsixyearsweekendclinicsaccountformostofthedropbharvestgrainpriceseaseafterrecordsoutherncropexporterswarnthattheportscannotkeepupillustrationthemeridianpolicymakerssplitfivetofourandhintedthatacutmaycomebeforethesummerglaciertownssignapacttosharethemeltwaterthetreatyendsaquarrelthathasoutlastedfourgovernmentsfootballsecondtiersidestunsthechampionsinextratimeaheaderinthelastminutesettledaanalysisawhollynewwordingforthesecondstoryexplainerstrongearthquakeshakeschile', '[]', '[]');
INSERT INTO public.placements VALUES (1, 1, 1, 1, 83, 225, 606, 501, true, 52.97, 36, NULL, 1, 'auto', 83, 225, 606, 501, 0.16714);
INSERT INTO public.placements VALUES (1, 2, 3, 2, 734, 230, 252, 249, true, 25.85, 19, NULL, 1, 'auto', 734, 230, 252, 312, 0.08157);
INSERT INTO public.placements VALUES (1, 3, 5, 3, 1031, 244, 235, 73, true, 20.52, 19, NULL, 1, 'auto', 1031, 230, 252, 131, 0.06475);
INSERT INTO public.placements VALUES (1, 4, 7, 4, 1031, 406, 244, 49, true, 14.81, 19, NULL, 1, 'auto', 1031, 376, 252, 123, 0.04672);
INSERT INTO public.placements VALUES (1, 5, 9, 6, 734, 573, 252, 225, true, 14.72, 19, NULL, 1, 'auto', 734, 557, 252, 285, 0.04645);
INSERT INTO public.placements VALUES (1, 6, 8, 5, 1031, 544, 227, 49, true, 11.93, 19, NULL, 1, 'auto', 1031, 514, 252, 123, 0.03766);
INSERT INTO public.placements VALUES (1, 7, 10, 7, 1031, 682, 218, 50, true, 10.03, 19, NULL, 1, 'auto', 1031, 652, 252, 124, 0.03165);
INSERT INTO public.placements VALUES (1, 8, 19, 15, 83, 1240, 281, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 83, 1240, 281, 309, 0.02869);
INSERT INTO public.placements VALUES (1, 9, 20, 16, 390, 1240, 280, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 390, 1240, 280, 309, 0.02867);
INSERT INTO public.placements VALUES (1, 10, 21, 17, 696, 1240, 280, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 696, 1240, 281, 309, 0.02867);
INSERT INTO public.placements VALUES (1, 11, 22, 18, 1002, 1240, 281, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 1002, 1240, 281, 309, 0.02869);
INSERT INTO public.placements VALUES (1, 12, 18, 14, 1018, 1023, 228, 80, false, 8.89, 21, 'Ideas and analysis', 1, 'auto', 1003, 983, 280, 180, 0.02804);
INSERT INTO public.placements VALUES (1, 13, 12, 9, 1031, 821, 246, 49, true, 8.77, 19, NULL, 1, 'auto', 1031, 791, 252, 123, 0.02766);
INSERT INTO public.placements VALUES (1, 14, 15, 11, 99, 1023, 238, 54, false, 8.5, 21, 'Ideas and analysis', 1, 'auto', 83, 983, 281, 180, 0.02682);
INSERT INTO public.placements VALUES (1, 15, 16, 12, 406, 1023, 221, 54, false, 8.43, 21, 'Ideas and analysis', 1, 'auto', 390, 983, 280, 180, 0.02659);
INSERT INTO public.placements VALUES (1, 16, 17, 13, 712, 1023, 245, 28, false, 7.96, 21, 'Ideas and analysis', 1, 'auto', 696, 983, 281, 180, 0.02511);
INSERT INTO public.placements VALUES (1, 17, 23, 19, 83, 1733, 281, 244, false, 7.37, 19, 'Features', 1, 'auto', 83, 1733, 281, 288, 0.02324);
INSERT INTO public.placements VALUES (1, 18, 25, 20, 390, 1733, 280, 244, false, 7.36, 19, 'Features', 1, 'auto', 390, 1733, 280, 288, 0.02323);
INSERT INTO public.placements VALUES (1, 19, 26, 21, 696, 1733, 280, 221, false, 7.2, 19, 'Features', 1, 'auto', 696, 1733, 281, 288, 0.02273);
INSERT INTO public.placements VALUES (1, 20, 27, 22, 83, 2098, 364, 300, false, 6.99, 19, 'Watch, and in brief', 1, 'auto', 83, 2098, 364, 300, 0.02204);
INSERT INTO public.placements VALUES (1, 21, 28, 23, 473, 2098, 365, 300, false, 6.99, 19, 'Watch, and in brief', 1, 'auto', 473, 2098, 365, 300, 0.02206);
INSERT INTO public.placements VALUES (1, 22, 11, 8, 158, 814, 360, 20, true, 6.78, 15, NULL, 1, 'auto', 83, 806, 606, 29, 0.02141);
INSERT INTO public.placements VALUES (1, 23, 14, 10, 167, 852, 379, 20, true, 6.59, 15, NULL, 1, 'auto', 83, 843, 606, 29, 0.0208);
INSERT INTO public.placements VALUES (1, 24, 4, 31, 114, 2474, 180, 61, false, 3.34, 15, 'Most read', 1, 'auto', 114, 2474, 190, 61, 0.01054);
INSERT INTO public.placements VALUES (1, 25, 6, 35, 1093, 2474, 176, 61, false, 3.33, 15, 'Most read', 1, 'auto', 1093, 2474, 190, 61, 0.0105);
INSERT INTO public.placements VALUES (1, 26, 2, 32, 359, 2474, 168, 61, false, 3.31, 15, 'Most read', 1, 'auto', 359, 2474, 190, 61, 0.01043);
INSERT INTO public.placements VALUES (1, 27, 29, 24, 864, 2105, 220, 19, false, 3.24, 14, 'Watch, and in brief', 1, 'auto', 864, 2105, 220, 19, 0.01023);
INSERT INTO public.placements VALUES (1, 28, 30, 25, 864, 2141, 225, 19, false, 3.19, 14, 'Watch, and in brief', 1, 'auto', 864, 2141, 225, 19, 0.01006);
INSERT INTO public.placements VALUES (1, 29, 31, 26, 864, 2177, 262, 19, false, 3.18, 14, 'Watch, and in brief', 1, 'auto', 864, 2177, 262, 19, 0.01005);
INSERT INTO public.placements VALUES (1, 30, 13, 33, 604, 2474, 182, 41, false, 3.17, 15, 'Most read', 1, 'auto', 604, 2474, 189, 61, 0.01);
INSERT INTO public.placements VALUES (1, 31, 32, 27, 864, 2213, 254, 19, false, 3.12, 14, 'Watch, and in brief', 1, 'auto', 864, 2213, 254, 19, 0.00984);
INSERT INTO public.placements VALUES (1, 32, 24, 34, 848, 2474, 159, 41, false, 3.12, 15, 'Most read', 1, 'auto', 848, 2474, 190, 61, 0.00984);
INSERT INTO public.placements VALUES (1, 33, 33, 28, 864, 2249, 228, 19, false, 3.03, 14, 'Watch, and in brief', 1, 'auto', 864, 2249, 228, 19, 0.00955);
INSERT INTO public.placements VALUES (1, 34, 34, 29, 864, 2285, 234, 19, false, 2.98, 14, 'Watch, and in brief', 1, 'auto', 864, 2285, 234, 19, 0.00941);
INSERT INTO public.placements VALUES (1, 35, 35, 30, 864, 2320, 213, 19, false, 2.91, 14, 'Watch, and in brief', 1, 'auto', 864, 2320, 213, 19, 0.00917);
INSERT INTO public.placements VALUES (2, 1, 36, 1, 83, 225, 606, 501, true, 52.97, 36, NULL, 1, 'auto', 83, 225, 606, 501, 0.16748);
INSERT INTO public.placements VALUES (2, 2, 37, 2, 734, 230, 252, 249, true, 25.85, 19, NULL, 1, 'auto', 734, 230, 252, 349, 0.08174);
INSERT INTO public.placements VALUES (2, 3, 5, 3, 1031, 244, 235, 73, true, 20.52, 19, NULL, 1, 'auto', 1031, 230, 252, 131, 0.06488);
INSERT INTO public.placements VALUES (2, 4, 7, 4, 1031, 406, 244, 49, true, 14.81, 19, NULL, 1, 'auto', 1031, 376, 252, 123, 0.04681);
INSERT INTO public.placements VALUES (2, 5, 9, 6, 734, 610, 252, 226, true, 14.07, 19, NULL, 1, 'auto', 734, 594, 252, 286, 0.04448);
INSERT INTO public.placements VALUES (2, 6, 8, 5, 1031, 544, 227, 49, true, 11.93, 19, NULL, 1, 'auto', 1031, 514, 252, 123, 0.03773);
INSERT INTO public.placements VALUES (2, 7, 10, 7, 1031, 682, 218, 50, true, 10.03, 19, NULL, 1, 'auto', 1031, 652, 252, 124, 0.03172);
INSERT INTO public.placements VALUES (2, 8, 19, 15, 83, 1240, 281, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 83, 1240, 281, 309, 0.02875);
INSERT INTO public.placements VALUES (2, 9, 20, 16, 390, 1240, 280, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 390, 1240, 280, 309, 0.02873);
INSERT INTO public.placements VALUES (2, 10, 21, 17, 696, 1240, 280, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 696, 1240, 281, 309, 0.02873);
INSERT INTO public.placements VALUES (2, 11, 22, 18, 1002, 1240, 281, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 1002, 1240, 281, 309, 0.02875);
INSERT INTO public.placements VALUES (2, 12, 18, 14, 1018, 1023, 228, 80, false, 8.89, 21, 'Ideas and analysis', 1, 'auto', 1003, 983, 280, 180, 0.0281);
INSERT INTO public.placements VALUES (2, 13, 12, 9, 1031, 821, 246, 49, true, 8.77, 19, NULL, 1, 'auto', 1031, 791, 252, 123, 0.02772);
INSERT INTO public.placements VALUES (2, 14, 15, 11, 99, 1023, 238, 54, false, 8.5, 21, 'Ideas and analysis', 1, 'auto', 83, 983, 281, 180, 0.02688);
INSERT INTO public.placements VALUES (2, 15, 16, 12, 406, 1023, 221, 54, false, 8.43, 21, 'Ideas and analysis', 1, 'auto', 390, 983, 280, 180, 0.02665);
INSERT INTO public.placements VALUES (2, 16, 17, 13, 712, 1023, 245, 28, false, 7.96, 21, 'Ideas and analysis', 1, 'auto', 696, 983, 281, 180, 0.02516);
INSERT INTO public.placements VALUES (2, 17, 23, 19, 83, 1733, 281, 244, false, 7.37, 19, 'Features', 1, 'auto', 83, 1733, 281, 288, 0.02329);
INSERT INTO public.placements VALUES (2, 18, 25, 20, 390, 1733, 280, 244, false, 7.36, 19, 'Features', 1, 'auto', 390, 1733, 280, 288, 0.02327);
INSERT INTO public.placements VALUES (2, 19, 26, 21, 696, 1733, 280, 221, false, 7.2, 19, 'Features', 1, 'auto', 696, 1733, 281, 288, 0.02278);
INSERT INTO public.placements VALUES (2, 20, 27, 22, 83, 2098, 364, 300, false, 6.99, 19, 'Watch, and in brief', 1, 'auto', 83, 2098, 364, 300, 0.02209);
INSERT INTO public.placements VALUES (2, 21, 28, 23, 473, 2098, 365, 300, false, 6.99, 19, 'Watch, and in brief', 1, 'auto', 473, 2098, 365, 300, 0.0221);
INSERT INTO public.placements VALUES (2, 22, 11, 8, 158, 814, 360, 20, true, 6.78, 15, NULL, 1, 'auto', 83, 806, 606, 29, 0.02145);
INSERT INTO public.placements VALUES (2, 23, 14, 10, 167, 852, 379, 20, true, 6.59, 15, NULL, 1, 'auto', 83, 843, 606, 29, 0.02084);
INSERT INTO public.placements VALUES (2, 24, 4, 32, 359, 2474, 180, 61, false, 3.34, 15, 'Most read', 1, 'auto', 359, 2474, 190, 61, 0.01056);
INSERT INTO public.placements VALUES (2, 25, 6, 35, 1093, 2474, 176, 61, false, 3.33, 15, 'Most read', 1, 'auto', 1093, 2474, 190, 61, 0.01052);
INSERT INTO public.placements VALUES (2, 26, 2, 31, 114, 2474, 168, 61, false, 3.31, 15, 'Most read', 1, 'auto', 114, 2474, 190, 61, 0.01045);
INSERT INTO public.placements VALUES (2, 27, 29, 24, 864, 2105, 220, 19, false, 3.24, 14, 'Watch, and in brief', 1, 'auto', 864, 2105, 220, 19, 0.01025);
INSERT INTO public.placements VALUES (2, 28, 30, 25, 864, 2141, 225, 19, false, 3.19, 14, 'Watch, and in brief', 1, 'auto', 864, 2141, 225, 19, 0.01008);
INSERT INTO public.placements VALUES (2, 29, 31, 26, 864, 2177, 262, 19, false, 3.18, 14, 'Watch, and in brief', 1, 'auto', 864, 2177, 262, 19, 0.01007);
INSERT INTO public.placements VALUES (2, 30, 13, 33, 604, 2474, 182, 41, false, 3.17, 15, 'Most read', 1, 'auto', 604, 2474, 189, 61, 0.01002);
INSERT INTO public.placements VALUES (2, 31, 32, 27, 864, 2213, 254, 19, false, 3.12, 14, 'Watch, and in brief', 1, 'auto', 864, 2213, 254, 19, 0.00986);
INSERT INTO public.placements VALUES (2, 32, 24, 34, 848, 2474, 159, 41, false, 3.12, 15, 'Most read', 1, 'auto', 848, 2474, 190, 61, 0.00986);
INSERT INTO public.placements VALUES (2, 33, 33, 28, 864, 2249, 228, 19, false, 3.03, 14, 'Watch, and in brief', 1, 'auto', 864, 2249, 228, 19, 0.00957);
INSERT INTO public.placements VALUES (2, 34, 34, 29, 864, 2285, 234, 19, false, 2.98, 14, 'Watch, and in brief', 1, 'auto', 864, 2285, 234, 19, 0.00943);
INSERT INTO public.placements VALUES (2, 35, 35, 30, 864, 2320, 213, 19, false, 2.91, 14, 'Watch, and in brief', 1, 'auto', 864, 2320, 213, 19, 0.00919);
INSERT INTO public.placements VALUES (3, 1, 36, 1, 83, 225, 606, 501, true, 52.97, 36, NULL, 1, 'auto', 83, 225, 606, 501, 0.16773);
INSERT INTO public.placements VALUES (3, 2, 37, 2, 734, 230, 252, 249, true, 25.85, 19, NULL, 1, 'auto', 734, 230, 252, 349, 0.08186);
INSERT INTO public.placements VALUES (3, 3, 5, 3, 1031, 244, 235, 73, true, 20.52, 19, NULL, 1, 'auto', 1031, 230, 252, 131, 0.06498);
INSERT INTO public.placements VALUES (3, 4, 7, 4, 1031, 406, 244, 49, true, 14.81, 19, NULL, 1, 'auto', 1031, 376, 252, 123, 0.04688);
INSERT INTO public.placements VALUES (3, 5, 9, 6, 734, 610, 252, 226, true, 14.07, 19, NULL, 1, 'auto', 734, 594, 252, 286, 0.04455);
INSERT INTO public.placements VALUES (3, 6, 8, 5, 1031, 544, 227, 49, true, 11.93, 19, NULL, 1, 'auto', 1031, 514, 252, 123, 0.03779);
INSERT INTO public.placements VALUES (3, 7, 10, 7, 1031, 682, 218, 50, true, 10.03, 19, NULL, 1, 'auto', 1031, 652, 252, 124, 0.03177);
INSERT INTO public.placements VALUES (3, 8, 19, 15, 83, 1240, 281, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 83, 1240, 281, 309, 0.02879);
INSERT INTO public.placements VALUES (3, 9, 20, 16, 390, 1240, 280, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 390, 1240, 280, 309, 0.02877);
INSERT INTO public.placements VALUES (3, 10, 21, 17, 696, 1240, 280, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 696, 1240, 281, 309, 0.02877);
INSERT INTO public.placements VALUES (3, 11, 22, 18, 1002, 1240, 281, 244, false, 9.09, 19, 'Around the world', 1, 'auto', 1002, 1240, 281, 309, 0.02879);
INSERT INTO public.placements VALUES (3, 12, 18, 14, 1018, 1023, 228, 80, false, 8.89, 21, 'Ideas and analysis', 1, 'auto', 1003, 983, 280, 180, 0.02814);
INSERT INTO public.placements VALUES (3, 13, 12, 9, 1031, 821, 246, 49, true, 8.77, 19, NULL, 1, 'auto', 1031, 791, 252, 123, 0.02776);
INSERT INTO public.placements VALUES (3, 14, 15, 11, 99, 1023, 238, 54, false, 8.5, 21, 'Ideas and analysis', 1, 'auto', 83, 983, 281, 180, 0.02692);
INSERT INTO public.placements VALUES (3, 15, 16, 12, 406, 1023, 221, 54, false, 8.43, 21, 'Ideas and analysis', 1, 'auto', 390, 983, 280, 180, 0.02669);
INSERT INTO public.placements VALUES (3, 16, 17, 13, 712, 1023, 245, 28, false, 7.96, 21, 'Ideas and analysis', 1, 'auto', 696, 983, 281, 180, 0.0252);
INSERT INTO public.placements VALUES (3, 17, 23, 19, 83, 1733, 281, 244, false, 7.37, 19, 'Features', 1, 'auto', 83, 1733, 281, 288, 0.02333);
INSERT INTO public.placements VALUES (3, 18, 25, 20, 390, 1733, 280, 244, false, 7.36, 19, 'Features', 1, 'auto', 390, 1733, 280, 288, 0.02331);
INSERT INTO public.placements VALUES (3, 19, 26, 21, 696, 1733, 280, 221, false, 7.2, 19, 'Features', 1, 'auto', 696, 1733, 281, 288, 0.02281);
INSERT INTO public.placements VALUES (3, 20, 27, 22, 83, 2098, 364, 300, false, 6.99, 19, 'Watch, and in brief', 1, 'auto', 83, 2098, 364, 300, 0.02212);
INSERT INTO public.placements VALUES (3, 21, 28, 23, 473, 2098, 365, 300, false, 6.99, 19, 'Watch, and in brief', 1, 'auto', 473, 2098, 365, 300, 0.02214);
INSERT INTO public.placements VALUES (3, 22, 38, 8, 158, 814, 324, 20, true, 6.7, 15, NULL, 1, 'auto', 83, 806, 606, 29, 0.02121);
INSERT INTO public.placements VALUES (3, 23, 39, 10, 167, 852, 241, 20, true, 6.2, 15, NULL, 1, 'auto', 83, 852, 325, 20, 0.01965);
INSERT INTO public.placements VALUES (3, 24, 4, 32, 359, 2474, 180, 61, false, 3.34, 15, 'Most read', 1, 'auto', 359, 2474, 190, 61, 0.01057);
INSERT INTO public.placements VALUES (3, 25, 6, 35, 1093, 2474, 176, 61, false, 3.33, 15, 'Most read', 1, 'auto', 1093, 2474, 190, 61, 0.01054);
INSERT INTO public.placements VALUES (3, 26, 2, 31, 114, 2474, 168, 61, false, 3.31, 15, 'Most read', 1, 'auto', 114, 2474, 190, 61, 0.01047);
INSERT INTO public.placements VALUES (3, 27, 29, 24, 864, 2105, 220, 19, false, 3.24, 14, 'Watch, and in brief', 1, 'auto', 864, 2105, 220, 19, 0.01026);
INSERT INTO public.placements VALUES (3, 28, 30, 25, 864, 2141, 225, 19, false, 3.19, 14, 'Watch, and in brief', 1, 'auto', 864, 2141, 225, 19, 0.0101);
INSERT INTO public.placements VALUES (3, 29, 31, 26, 864, 2177, 262, 19, false, 3.18, 14, 'Watch, and in brief', 1, 'auto', 864, 2177, 262, 19, 0.01008);
INSERT INTO public.placements VALUES (3, 30, 13, 33, 604, 2474, 182, 41, false, 3.17, 15, 'Most read', 1, 'auto', 604, 2474, 189, 61, 0.01004);
INSERT INTO public.placements VALUES (3, 31, 32, 27, 864, 2213, 254, 19, false, 3.12, 14, 'Watch, and in brief', 1, 'auto', 864, 2213, 254, 19, 0.00987);
INSERT INTO public.placements VALUES (3, 32, 24, 34, 848, 2474, 159, 41, false, 3.12, 15, 'Most read', 1, 'auto', 848, 2474, 190, 61, 0.00988);
INSERT INTO public.placements VALUES (3, 33, 33, 28, 864, 2249, 228, 19, false, 3.03, 14, 'Watch, and in brief', 1, 'auto', 864, 2249, 228, 19, 0.00959);
INSERT INTO public.placements VALUES (3, 34, 34, 29, 864, 2285, 234, 19, false, 2.98, 14, 'Watch, and in brief', 1, 'auto', 864, 2285, 234, 19, 0.00945);
INSERT INTO public.placements VALUES (3, 35, 35, 30, 864, 2320, 213, 19, false, 2.91, 14, 'Watch, and in brief', 1, 'auto', 864, 2320, 213, 19, 0.0092);
INSERT INTO public.placements VALUES (4, 1, 40, 1, 83, 230, 582, 87, true, 39.83, 38, NULL, 0.666, 'ocr', NULL, NULL, NULL, NULL, 0.25213);
INSERT INTO public.placements VALUES (4, 2, 41, 2, 1031, 246, 234, 73, true, 20.78, 20, NULL, 0.99, 'ocr', NULL, NULL, NULL, NULL, 0.13152);
INSERT INTO public.placements VALUES (4, 3, 42, 3, 734, 408, 227, 73, true, 17.89, 20, NULL, 0.988, 'ocr', NULL, NULL, NULL, NULL, 0.11324);
INSERT INTO public.placements VALUES (4, 4, 43, 4, 1031, 408, 243, 44, true, 16.94, 20, NULL, 0.989, 'ocr', NULL, NULL, NULL, NULL, 0.10721);
INSERT INTO public.placements VALUES (4, 5, 44, 5, 1031, 546, 226, 49, true, 14.98, 20, NULL, 0.996, 'ocr', NULL, NULL, NULL, NULL, 0.0948);
INSERT INTO public.placements VALUES (4, 6, 45, 6, 1031, 684, 218, 50, true, 13.84, 20, NULL, 0.993, 'ocr', NULL, NULL, NULL, NULL, 0.08761);
INSERT INTO public.placements VALUES (4, 7, 46, 7, 734, 788, 238, 45, true, 12.84, 20, NULL, 0.991, 'ocr', NULL, NULL, NULL, NULL, 0.08129);
INSERT INTO public.placements VALUES (4, 8, 47, 8, 1031, 823, 245, 49, true, 12.41, 20, NULL, 0.994, 'ocr', NULL, NULL, NULL, NULL, 0.07852);
INSERT INTO public.placements VALUES (4, 9, 48, 9, 170, 855, 237, 18, true, 8.48, 15, NULL, 0.331, 'ocr', NULL, NULL, NULL, NULL, 0.05368);
INSERT INTO public.settings VALUES ('store_id', 'e930cc34d712');
INSERT INTO public.settings VALUES ('identity_version', '3');
INSERT INTO public.sites VALUES (1, 'meridian.example', 'meridian.example', 'https://meridian.example/', 'desktop', '{"device": "desktop", "viewport": null, "locale": null, "timezone": null, "proxy": null, "storage_state": null, "hide": [], "click": [], "timeout": 60.0}', 'archived', 'daily', 'UTC', false, 1799173493, 1799173493, NULL, 0);
INSERT INTO public.sites VALUES (2, 'pixels.example', 'pixels.example', 'https://pixels.example/', 'desktop', '{"device": "desktop", "viewport": null, "locale": null, "timezone": null, "proxy": null, "storage_state": null, "hide": [], "click": [], "timeout": 60.0}', 'archived', 'daily', 'UTC', false, 1799173498, 1799173498, NULL, 0);
INSERT INTO public.teasers VALUES (1, 1, 'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a', 'Parliament backs £4bn sea wall after a night of bargaining', 'https://meridian.example/pictures/720795.webp', 'parliament backs 4bn sea wall after a night of bargaining', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (2, 1, 'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a', 'Parliament backs £4bn sea wall after a night of bargaining', NULL, 'parliament backs 4bn sea wall after a night of bargaining', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (3, 2, 'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth', 'Central bank holds rates as wage growth begins to cool', 'https://meridian.example/pictures/153467.webp', 'central bank holds rates as wage growth begins to cool | policymakers split five to four and hinted that a cut may come before the summer', 1, NULL, NULL, 'Policymakers split five to four, and hinted that a cut may come before the summer.', 'article', false, 9223090562774589375, false);
INSERT INTO public.teasers VALUES (4, 2, 'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth', 'Central bank holds rates as wage growth begins to cool', NULL, 'central bank holds rates as wage growth begins to cool', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (5, 3, 'https://meridian.example/science/2027/01/04/ancient-oaks-are-flowering-a-month-early', 'Ancient oaks are flowering a month early, survey finds', NULL, 'ancient oaks are flowering a month early survey finds | ecology | volunteers logged forty thousand trees over ten springs', 1, NULL, 'Ecology', 'Volunteers logged forty thousand trees over ten springs.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (6, 3, 'https://meridian.example/science/2027/01/04/ancient-oaks-are-flowering-a-month-early', 'Ancient oaks are flowering a month early, survey finds', NULL, 'ancient oaks are flowering a month early survey finds', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (7, 4, 'https://meridian.example/business/2027/01/04/night-trains-return-to-the-northern-line', 'Night trains return to the northern line', NULL, 'night trains return to the northern line | transport | sleeper cabins sold out within an hour of going on sale', 1, NULL, 'Transport', 'Sleeper cabins sold out within an hour of going on sale.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (8, 5, 'https://meridian.example/health/2027/01/04/waiting-lists-fall-for-the-first-time', 'Waiting lists fall for the first time in six years', NULL, 'waiting lists fall for the first time in six years | hospitals | weekend clinics account for most of the drop', 1, NULL, 'Hospitals', 'Weekend clinics account for most of the drop.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (9, 6, 'https://meridian.example/world/2027/01/04/glacier-towns-sign-a-pact-to-share', 'Glacier towns sign a pact to share the meltwater', 'https://meridian.example/pictures/689262.webp', 'glacier towns sign a pact to share the meltwater | the treaty ends a quarrel that has outlasted four governments', 1, NULL, NULL, 'The treaty ends a quarrel that has outlasted four governments.', 'article', false, 9223090562774589375, false);
INSERT INTO public.teasers VALUES (10, 7, 'https://meridian.example/world/2027/01/04/grain-prices-ease-after-record-southern-crop', 'Grain prices ease after record southern crop', NULL, 'grain prices ease after record southern crop | harvest | exporters warn that the ports cannot keep up', 1, NULL, 'Harvest', 'Exporters warn that the ports cannot keep up.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (11, 8, 'https://meridian.example/politics/2027/01/04/who-pays-for-the-wall-and-who', 'Who pays for the wall, and who is left outside it', NULL, 'who pays for the wall and who is left outside it | analysis', 1, NULL, 'Analysis', NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (12, 9, 'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in', 'Second-tier side stuns the champions in extra time', NULL, 'second tier side stuns the champions in extra time | football | a header in the last minute settled a tie that had everything', 1, NULL, 'Football', 'A header in the last minute settled a tie that had everything.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (13, 9, 'https://meridian.example/sport/2027/01/04/second-tier-side-stuns-the-champions-in', 'Second-tier side stuns the champions in extra time', NULL, 'second tier side stuns the champions in extra time', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (14, 10, 'https://meridian.example/politics/2027/01/04/five-things-the-flood-bill-changes-for', 'Five things the flood bill changes for homeowners', NULL, 'five things the flood bill changes for homeowners | explainer', 1, NULL, 'Explainer', NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (15, 11, 'https://meridian.example/opinion/2027/01/04/a-wall-buys-time-it-does-not', 'A wall buys time. It does not buy a plan', NULL, 'a wall buys time it does not buy a plan | editorial | the harder choices about the coast are still to come', 1, NULL, 'Editorial', 'The harder choices about the coast are still to come.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (16, 12, 'https://meridian.example/opinion/2027/01/04/let-the-high-street-be-a-place', 'Let the high street be a place to live again', NULL, 'let the high street be a place to live again | cities | empty upper floors could house a town s worth of people', 1, NULL, 'Cities', 'Empty upper floors could house a town’s worth of people.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (17, 13, 'https://meridian.example/p/428061', 'Homework, reconsidered', NULL, 'homework reconsidered | schools | the evidence is thinner than its defenders think', 1, NULL, 'Schools', 'The evidence is thinner than its defenders think.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (18, 14, 'https://meridian.example/opinion/2027/01/04/we-ask-too-much-of-the-soil', 'We ask too much of the soil and too little of the shops', NULL, 'we ask too much of the soil and too little of the shops | farming | cheap food has a bill and it is falling due', 1, NULL, 'Farming', 'Cheap food has a bill, and it is falling due.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (19, 15, 'https://meridian.example/world/2027/01/04/container-queues-clear-as-dockers-accept-a', 'Container queues clear as dockers accept a pay deal', 'https://meridian.example/pictures/398415.webp', 'container queues clear as dockers accept a pay deal | the three week stoppage held up a tenth of the region s trade', 1, NULL, NULL, 'The three-week stoppage held up a tenth of the region’s trade.', 'article', false, 9223090631225630655, false);
INSERT INTO public.teasers VALUES (20, 16, 'https://meridian.example/world/2027/01/04/mountain-pass-reopens-after-the-heaviest-snow', 'Mountain pass reopens after the heaviest snow in decades', 'https://meridian.example/pictures/530182.webp', 'mountain pass reopens after the heaviest snow in decades | ploughs worked for nine days to reach the last village', 1, NULL, NULL, 'Ploughs worked for nine days to reach the last village.', 'article', false, 9223090631225630655, false);
INSERT INTO public.teasers VALUES (21, 17, 'https://meridian.example/world/2027/01/04/island-grid-runs-for-a-full-week', 'Island grid runs for a full week on wind alone', 'https://meridian.example/pictures/129629.webp', 'island grid runs for a full week on wind alone | engineers say that batteries made the difference', 1, NULL, NULL, 'Engineers say that batteries made the difference.', 'article', false, 9223090596538736575, false);
INSERT INTO public.teasers VALUES (22, 18, 'https://meridian.example/world/2027/01/04/reef-nursery-reports-its-first-wild-spawning', 'Reef nursery reports its first wild spawning', 'https://meridian.example/pictures/173246.webp', 'reef nursery reports its first wild spawning | corals grown on ropes have begun to seed the bay', 1, NULL, NULL, 'Corals grown on ropes have begun to seed the bay.', 'article', false, 9223099427251543999, false);
INSERT INTO public.teasers VALUES (23, 19, 'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close', 'The silent cinema that refused to close', 'https://meridian.example/pictures/490825.webp', 'the silent cinema that refused to close | a century on its organ still rises through the floor', 1, NULL, NULL, 'A century on, its organ still rises through the floor.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (24, 19, 'https://meridian.example/culture/2027/01/04/the-silent-cinema-that-refused-to-close', 'The silent cinema that refused to close', NULL, 'the silent cinema that refused to close', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (25, 20, 'https://meridian.example/culture/2027/01/04/lost-landscapes-found-behind-a-library-wall', 'Lost landscapes found behind a library wall', 'https://meridian.example/pictures/564818.webp', 'lost landscapes found behind a library wall | builders uncovered twelve canvases wrapped in sailcloth', 1, NULL, NULL, 'Builders uncovered twelve canvases wrapped in sailcloth.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (26, 21, 'https://meridian.example/p/941861', 'Winter reading', 'https://meridian.example/pictures/941861.webp', 'winter reading | twenty novels for the long evenings', 1, NULL, NULL, 'Twenty novels for the long evenings.', 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (27, 22, 'https://meridian.example/science/2027/01/04/inside-the-observatory-above-the-clouds', 'Inside the observatory above the clouds', 'https://meridian.example/pictures/195070.webp', 'inside the observatory above the clouds', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (28, 23, 'https://meridian.example/sport/2027/01/04/how-a-village-club-built-a-stadium', 'How a village club built a stadium by hand', 'https://meridian.example/pictures/924409.webp', 'how a village club built a stadium by hand', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (29, 24, 'https://meridian.example/business/2027/01/04/rents-level-off-outside-the-capital', 'Rents level off outside the capital', NULL, 'rents level off outside the capital', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (30, 25, 'https://meridian.example/health/2027/01/04/school-meals-trial-lifts-attendance', 'School meals trial lifts attendance', NULL, 'school meals trial lifts attendance', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (31, 26, 'https://meridian.example/science/2027/01/04/weather-satellite-sends-its-first-pictures', 'Weather satellite sends its first pictures', NULL, 'weather satellite sends its first pictures', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (32, 27, 'https://meridian.example/politics/2027/01/04/libraries-win-a-reprieve-in-the-budget', 'Libraries win a reprieve in the budget', NULL, 'libraries win a reprieve in the budget', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (33, 28, 'https://meridian.example/business/2027/01/04/shipyard-takes-on-600-apprentices', 'Shipyard takes on 600 apprentices', NULL, 'shipyard takes on 600 apprentices', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (34, 29, 'https://meridian.example/sport/2027/01/04/spring-classic-adds-a-cobbled-climb', 'Spring classic adds a cobbled climb', NULL, 'spring classic adds a cobbled climb', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (35, 30, 'https://meridian.example/world/2027/01/04/lynx-sighted-in-the-eastern-hills', 'Lynx sighted in the eastern hills', NULL, 'lynx sighted in the eastern hills', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (36, 2, 'https://meridian.example/business/2027/01/04/central-bank-holds-rates-as-wage-growth', 'Central bank holds rates as wage growth begins to cool', 'https://meridian.example/pictures/153467.webp', 'central bank holds rates as wage growth begins to cool', 1, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (37, 1, 'https://meridian.example/politics/2027/01/04/parliament-backs-4bn-sea-wall-after-a', 'Parliament backs £4bn sea wall after a night of bargaining', 'https://meridian.example/pictures/720795.webp', 'parliament backs 4bn sea wall after a night of bargaining | the bill passed by eleven votes once ministers agreed to protect the fishing quays first work on the northern barrier could start in spring', 1, NULL, NULL, 'The bill passed by eleven votes once ministers agreed to protect the fishing quays first. Work on the northern barrier could start in spring.', 'article', false, 9223090562774589375, false);
INSERT INTO public.teasers VALUES (38, 8, 'https://meridian.example/politics/2027/01/04/who-pays-for-the-wall-and-who', 'A wholly new wording for the second story', NULL, 'a wholly new wording for the second story | analysis', 1, NULL, 'Analysis', NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (39, 31, 'https://meridian.example/world/quake-in-chile-7654321', 'Strong earthquake shakes Chile', NULL, 'strong earthquake shakes chile | explainer', 1, NULL, 'Explainer', NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (40, 32, NULL, 'Central bank holds rates as wage growth begins to cool', NULL, 'central bank holds rates as wage growth begins to cool', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (41, 33, NULL, 'Ancient oaks are flowering a month early, survey finds', NULL, 'ancient oaks are flowering a month early survey finds', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (42, 34, NULL, 'Parliament backs £4bn sea wall after a night of bargaining', NULL, 'parliament backs 4bn sea wall after a night of bargaining', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (43, 35, NULL, 'Night trains return to the northern line', NULL, 'night trains return to the northern line', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (44, 36, NULL, 'Waiting lists fall for the first time in six years', NULL, 'waiting lists fall for the first time in six years', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (45, 37, NULL, 'Grain prices ease after record southern crop', NULL, 'grain prices ease after record southern crop', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (46, 38, NULL, 'Glacier towns sign a pact to share the meltwater', NULL, 'glacier towns sign a pact to share the meltwater', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (47, 39, NULL, 'Second-tier side stuns the champions in extra time', NULL, 'second tier side stuns the champions in extra time', 2, NULL, NULL, NULL, 'article', false, NULL, false);
INSERT INTO public.teasers VALUES (48, 40, NULL, 'Strong earthquake shakes Chile', NULL, 'strong earthquake shakes chile | explainer', 2, NULL, 'EXPLAINER', NULL, 'article', false, NULL, false);
INSERT INTO public.tiles VALUES (1, 0, '3686e47ab7f6a5ef03747f70f09b2bc9');
INSERT INTO public.tiles VALUES (1, 1, '79de5aca899bcae0e4a67375e977bb28');
INSERT INTO public.tiles VALUES (2, 0, '38c4f6b161099e0f4fa32c30bcd32e19');
INSERT INTO public.tiles VALUES (2, 1, 'e5290cabadc786dd2da185adf2637340');
INSERT INTO public.tiles VALUES (3, 0, '6e7dcfe69b074ce851a4ccd4645713e4');
INSERT INTO public.tiles VALUES (3, 1, 'e5290cabadc786dd2da185adf2637340');
INSERT INTO public.tiles VALUES (4, 0, 'b165cd8ce6102830c93a2ba7203a4540');
INSERT INTO public.watches VALUES ('meridian.example/world/quake-in-chile-7654321', 'https://meridian.example/world/quake-in-chile-7654321');
SELECT pg_catalog.setval('public.alerts_id_seq', 1, true);
SELECT pg_catalog.setval('public.articles_id_seq', 40, true);
SELECT pg_catalog.setval('public.captures_id_seq', 4, true);
SELECT pg_catalog.setval('public.click_links_id_seq', 1, true);
SELECT pg_catalog.setval('public.digests_id_seq', 1, false);
SELECT pg_catalog.setval('public.failures_id_seq', 1, false);
SELECT pg_catalog.setval('public.outbox_id_seq', 1, false);
SELECT pg_catalog.setval('public.redirects_id_seq', 1, false);
SELECT pg_catalog.setval('public.sites_id_seq', 2, true);
SELECT pg_catalog.setval('public.teasers_id_seq', 48, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (name, article_id);
ALTER TABLE ONLY public.articles
    ADD CONSTRAINT articles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.captures
    ADD CONSTRAINT captures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.captures
    ADD CONSTRAINT captures_site_id_captured_at_key UNIQUE (site_id, captured_at);
ALTER TABLE ONLY public.click_links
    ADD CONSTRAINT click_links_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.click_links
    ADD CONSTRAINT click_links_site_id_address_key UNIQUE (site_id, address);
ALTER TABLE ONLY public.clicks
    ADD CONSTRAINT clicks_pkey PRIMARY KEY (site_id, hour, link_id, source, span);
ALTER TABLE ONLY public.digests
    ADD CONSTRAINT digests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.failed_imports
    ADD CONSTRAINT failed_imports_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.failures
    ADD CONSTRAINT failures_site_id_failed_at_key UNIQUE (site_id, failed_at);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.page_texts
    ADD CONSTRAINT page_texts_pkey PRIMARY KEY (capture_id);
ALTER TABLE ONLY public.placements
    ADD CONSTRAINT placements_pkey PRIMARY KEY (capture_id, standing);
ALTER TABLE ONLY public.redirects
    ADD CONSTRAINT redirects_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.sites
    ADD CONSTRAINT sites_key_device_key UNIQUE (key, device);
ALTER TABLE ONLY public.sites
    ADD CONSTRAINT sites_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.teasers
    ADD CONSTRAINT teasers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tiles
    ADD CONSTRAINT tiles_pkey PRIMARY KEY (capture_id, number);
ALTER TABLE ONLY public.unlocated
    ADD CONSTRAINT unlocated_pkey PRIMARY KEY (capture_id, teaser_id);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.word_watches
    ADD CONSTRAINT word_watches_pkey PRIMARY KEY (key);
CREATE INDEX ix_aliases_article_id ON public.aliases USING btree (article_id);
CREATE INDEX ix_articles_site_id ON public.articles USING btree (site_id);
CREATE INDEX ix_click_links_key ON public.click_links USING btree (key);
CREATE INDEX ix_click_links_story ON public.click_links USING btree (story);
CREATE INDEX ix_clicks_link_id ON public.clicks USING btree (link_id);
CREATE INDEX ix_imports_capture_id ON public.imports USING btree (capture_id);
CREATE INDEX ix_outbox_alert_id ON public.outbox USING btree (alert_id);
CREATE INDEX ix_placements_teaser_id ON public.placements USING btree (teaser_id, capture_id, standing, share);
CREATE INDEX ix_redirects_asked_at ON public.redirects USING btree (asked_at);
CREATE INDEX ix_redirects_host ON public.redirects USING btree (host);
CREATE INDEX ix_sites_due_at ON public.sites USING btree (due_at);
CREATE INDEX ix_sites_host ON public.sites USING btree (host);
CREATE INDEX ix_teasers_article_id ON public.teasers USING btree (article_id);
CREATE INDEX ix_teasers_site_id ON public.teasers USING btree (site_id);
CREATE INDEX ix_tiles_digest ON public.tiles USING btree (digest);
CREATE INDEX ix_unlocated_teaser_id ON public.unlocated USING btree (teaser_id);
CREATE INDEX teaser_words ON public.teasers USING gin (array_to_tsvector(string_to_array(words, ' '::text)));
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_article_id_fkey FOREIGN KEY (article_id) REFERENCES public.articles(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.articles
    ADD CONSTRAINT articles_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.captures
    ADD CONSTRAINT captures_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.click_links
    ADD CONSTRAINT click_links_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.clicks
    ADD CONSTRAINT clicks_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.click_links(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.clicks
    ADD CONSTRAINT clicks_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.digests
    ADD CONSTRAINT digests_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.failures
    ADD CONSTRAINT failures_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.captures(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_alert_id_fkey FOREIGN KEY (alert_id) REFERENCES public.alerts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.page_texts
    ADD CONSTRAINT page_texts_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.captures(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.placements
    ADD CONSTRAINT placements_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.captures(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.placements
    ADD CONSTRAINT placements_teaser_id_fkey FOREIGN KEY (teaser_id) REFERENCES public.teasers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.teasers
    ADD CONSTRAINT teasers_article_id_fkey FOREIGN KEY (article_id) REFERENCES public.articles(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.teasers
    ADD CONSTRAINT teasers_site_id_fkey FOREIGN KEY (site_id) REFERENCES public.sites(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tiles
    ADD CONSTRAINT tiles_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.captures(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.unlocated
    ADD CONSTRAINT unlocated_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.captures(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.unlocated
    ADD CONSTRAINT unlocated_teaser_id_fkey FOREIGN KEY (teaser_id) REFERENCES public.teasers(id) ON DELETE CASCADE;
