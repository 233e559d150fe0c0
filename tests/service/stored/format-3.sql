--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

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

--
-- Name: follow_event(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.follow_event() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE games
    SET version = NEW.version, update_time = NEW.event_time, flag_time = NEW.flag_time,
        bot_to_move = NEW.bot_to_move, is_over = NEW.is_over
    WHERE id = NEW.game_id AND version <= NEW.version;
    IF NEW.is_over THEN
        UPDATE listings SET is_over = TRUE WHERE game_id = NEW.game_id;
    END IF;
    RETURN NULL;
END
$$;


--
-- Name: number_player_event(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.number_player_event() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM players WHERE id = NEW.player_id FOR UPDATE;
    SELECT coalesce(max(number), 0) + 1 + NEW.earlier INTO NEW.number
    FROM player_events WHERE player_id = NEW.player_id;
    RETURN NEW;
END
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: deletions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deletions (
    game_id text NOT NULL COLLATE pg_catalog."C",
    request_key bytea NOT NULL,
    delete_time bigint NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    game_id text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    request_key bytea,
    kind text NOT NULL,
    event_time bigint NOT NULL,
    flag_time bigint,
    bot_to_move boolean NOT NULL,
    is_over boolean NOT NULL,
    event text NOT NULL
);


--
-- Name: formats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.formats (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.games (
    id text NOT NULL COLLATE pg_catalog."C",
    request_key bytea,
    variant text NOT NULL,
    setup text NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    update_time bigint DEFAULT 0 NOT NULL,
    flag_time bigint,
    bot_to_move boolean DEFAULT false NOT NULL,
    is_over boolean DEFAULT false NOT NULL
);


--
-- Name: listings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.listings (
    who text NOT NULL COLLATE pg_catalog."C",
    variant text NOT NULL COLLATE pg_catalog."C",
    is_over boolean NOT NULL,
    game_id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: player_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.player_events (
    number bigint NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    game_id text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    is_deletion boolean DEFAULT false NOT NULL,
    earlier integer DEFAULT 0 NOT NULL
);


--
-- Name: players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.players (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    key_hash bytea NOT NULL
);


--
-- Name: probe; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.probe (
    probe_time bigint NOT NULL,
    ballast bytea,
    alive_time bigint,
    downtime bigint DEFAULT 0 NOT NULL
);


--
-- Name: record_pages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.record_pages (
    game_id text NOT NULL COLLATE pg_catalog."C",
    first_version integer NOT NULL,
    events bytea NOT NULL
);


--
-- Name: replacement_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.replacement_keys (
    key_hash bytea NOT NULL
);


--
-- Data for Name: deletions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deletions (game_id, request_key, delete_time) FROM stdin;
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (game_id, version, request_key, kind, event_time, flag_time, bot_to_move, is_over, event) FROM stdin;
01a2d67b4912f9cd0d2e0495137ca41a38cbc479	0	\N	created	1798894733586	\N	f	f	{"version":0,"kind":"created","time":1798894733586,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4939d50b34ead0ad1341fa3de68694de	0	\N	created	1798894733625	\N	f	f	{"version":0,"kind":"created","time":1798894733625,"state":{"position":"rknqrbbn/pppppppp/8/8/8/8/PPPPPPPP/RKNQRBBN w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b494ba03e2d715237764e055963bd59ba	0	\N	created	1798894733643	\N	f	f	{"version":0,"kind":"created","time":1798894733643,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b495097c3e512e5a77b97528a87380e9b	0	\N	created	1798894733648	\N	f	f	{"version":0,"kind":"created","time":1798894733648,"state":{"position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b496015ac3a7058cb415a1084569ca9ed	0	\N	created	1798894733664	\N	f	f	{"version":0,"kind":"created","time":1798894733664,"state":{"position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b496d70fa61123db5539424c0170b22d6	0	\N	created	1798894733677	\N	f	f	{"version":0,"kind":"created","time":1798894733677,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4973a7c04f29633e230c2856031410d4	0	\N	created	1798894733683	\N	f	f	{"version":0,"kind":"created","time":1798894733683,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b497d25ee4f19fb8238d35f978775f7c7	0	\N	created	1798894733693	\N	f	f	{"version":0,"kind":"created","time":1798894733693,"state":{"position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b497f069c6ee19bdfc140682838a8cbe4	0	\N	created	1798894733695	\N	f	f	{"version":0,"kind":"created","time":1798894733695,"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4984622bdf7d86fd40ab65e5c203672d	0	\N	created	1798894733700	\N	f	f	{"version":0,"kind":"created","time":1798894733700,"state":{"position":"W:W1,2,3,4,5,6,7,8,9,10,11,12:B21,22,23,24,25,26,27,28,29,30,31,32","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4986cc319e6e923d7ba6022147fa2148	0	\N	created	1798894733702	\N	f	f	{"version":0,"kind":"created","time":1798894733702,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b498c6e080ec375ec737266ae68bb9a58	0	\N	created	1798894733708	\N	f	f	{"version":0,"kind":"created","time":1798894733708,"state":{"position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4991a4545f01d0f3a702c42bec59f809	0	\N	created	1798894733713	\N	f	f	{"version":0,"kind":"created","time":1798894733713,"state":{"position":"W:Wa2,a3,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4998d4351893ffff87fa848ea5ee0a87	0	\N	created	1798894733720	\N	f	f	{"version":0,"kind":"created","time":1798894733720,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b49a403aa48cc876cd75f18ab3e751fe9	0	\N	created	1798894733732	\N	f	f	{"version":0,"kind":"created","time":1798894733732,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b49af0186f61104098794ca132d636a4e	0	\N	created	1798894733743	\N	f	f	{"version":0,"kind":"created","time":1798894733743,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b49b1c332b2296abe8910e05765f6f278	0	\N	created	1798894733745	\N	f	f	{"version":0,"kind":"created","time":1798894733745,"rolls":[[4,6]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:-1:64:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[0,0],"roll_count":1}}
01a2d67b49bd5f493ef76b90ca26b551cc96c262	0	\N	created	1798894733757	\N	f	f	{"version":0,"kind":"created","time":1798894733757,"rolls":[[1,4]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:-1:41:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[0,0],"roll_count":1}}
01a2d67b4912f9cd0d2e0495137ca41a38cbc479	1	\N	moved	1798894733763	\N	f	f	{"version":1,"kind":"moved","time":1798894733763,"seat":0,"move":{"text":"a2a3","path":[["a2","a3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4939d50b34ead0ad1341fa3de68694de	1	\N	moved	1798894733774	\N	f	f	{"version":1,"kind":"moved","time":1798894733774,"seat":0,"move":{"text":"a2a3","path":[["a2","a3"]]},"state":{"position":"rknqrbbn/pppppppp/8/8/8/P7/1PPPPPPP/RKNQRBBN b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b494ba03e2d715237764e055963bd59ba	1	\N	moved	1798894733788	\N	f	f	{"version":1,"kind":"moved","time":1798894733788,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b495097c3e512e5a77b97528a87380e9b	1	\N	moved	1798894733792	\N	f	f	{"version":1,"kind":"moved","time":1798894733792,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b496015ac3a7058cb415a1084569ca9ed	1	\N	moved	1798894733808	\N	f	f	{"version":1,"kind":"moved","time":1798894733808,"seat":0,"move":{"text":"31-26","path":[["31","26"]]},"state":{"position":"B:W26,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b496d70fa61123db5539424c0170b22d6	1	\N	moved	1798894733811	\N	f	f	{"version":1,"kind":"moved","time":1798894733811,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4973a7c04f29633e230c2856031410d4	1	\N	moved	1798894733825	\N	f	f	{"version":1,"kind":"moved","time":1798894733825,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b497d25ee4f19fb8238d35f978775f7c7	1	\N	moved	1798894733832	\N	f	f	{"version":1,"kind":"moved","time":1798894733832,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4986cc319e6e923d7ba6022147fa2148	1	\N	moved	1798894733849	\N	f	f	{"version":1,"kind":"moved","time":1798894733849,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b49af0186f61104098794ca132d636a4e	1	\N	moved	1798894733895	\N	f	f	{"version":1,"kind":"moved","time":1798894733895,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]],"effects":[{"sown":["0/2","0/3","0/4","0/5"]}]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4a60d826f0f5734752e5e0e81a01e19e	1	\\x3541176b8902bb828d28915e0c7166a39c2ed23d4a5aca30a0f8539e2c6e3ab5	moved	1798894733926	\N	f	f	{"version":1,"kind":"moved","time":1798894733926,"seat":0,"move":{"text":"e2e4","path":[["e2","e4"]]},"fingerprint":"7619ecfb32b5286f187e8b63da98a36a8fbee7d993658da876fc93d5fad82ec7","state":{"position":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	1	\N	moved	1798894733940	\N	f	f	{"version":1,"kind":"moved","time":1798894733940,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	6	\N	moved	1798894733972	\N	f	f	{"version":6,"kind":"moved","time":1798894733972,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	7	\N	moved	1798894734013	\N	f	f	{"version":7,"kind":"moved","time":1798894734013,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	9	\N	draw_claimed	1798894734015	\N	f	t	{"version":9,"kind":"draw_claimed","time":1798894734015,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5","repetition_window":8,"outcome":{"winner":null,"points":0,"reason":"repetition"},"move_counts":[4,4],"roll_count":0,"last_move":{"text":"f6g8","path":[["f6","g8"]]}}}
01a2d67b4ac076ea27e202eb79685bbdb3985e64	2	\N	aborted	1798894734034	\N	f	t	{"version":2,"kind":"aborted","time":1798894734034,"seat":1,"state":{"position":"N6k/8/8/8/8/8/1P6/K7 b - - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"aborted"},"move_counts":[1,0],"roll_count":0,"last_move":{"text":"a7a8n","path":[["a7","a8"]],"promotion":"knight"}}}
01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0	2	\N	moved	1798894734038	1798894824038	f	f	{"version":2,"kind":"moved","time":1798894734038,"seat":1,"move":{"text":"e7e5","path":[["e7","e5"]]},"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2","repetition_window":0,"seat":0,"move_counts":[1,1],"roll_count":0,"clock":{"remaining":[60000,60000],"turn_start":1798894734038}}}
01a2d67b4adbced3108a5fb7bb917b06a9832dcb	1	\N	timed_out	1798894734650	\N	f	t	{"version":1,"kind":"timed_out","time":1798894734650,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":1,"points":1,"reason":"timeout"},"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[0,1],"turn_start":1798894734650}}}
01a2d67b4d402a8318d1538864c414c97f9f24f3	0	\N	created	1798894734656	\N	f	f	{"version":0,"kind":"created","time":1798894734656,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5	2	\N	draw_declined	1798894734664	\N	f	f	{"version":2,"kind":"draw_declined","time":1798894734664,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"recent_offers":[0]}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	3	\N	moved	1798894734691	\N	f	f	{"version":3,"kind":"moved","time":1798894734691,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	8	\N	moved	1798894734700	\N	f	f	{"version":8,"kind":"moved","time":1798894734700,"seat":1,"move":{"text":"e7e5","path":[["e7","e5"]]},"state":{"position":"rnbqkb1r/pppp1ppp/5n2/4p3/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 5","repetition_window":0,"seat":0,"move_counts":[4,4],"roll_count":0}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	10	\N	takeback_accepted	1798894734718	\N	f	f	{"version":10,"kind":"takeback_accepted","time":1798894734718,"seat":0,"takeback":{"version":7,"earlier_positions":["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4"]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0,"moves_taken_back":1,"last_move":{"text":"f3g1","path":[["f3","g1"]]}}}
01a2d67b4d85ca706d332d9bb3af375d84cad99b	0	\N	created	1798894734725	1830517134725	f	f	{"version":0,"kind":"created","time":1798894734725,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4d9044cab7ca4be2a2f3d2063e2edba0	4	\N	resumed	1798894734736	\N	f	f	{"version":4,"kind":"resumed","time":1798894734736,"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2","repetition_window":1,"seat":1,"move_counts":[2,1],"roll_count":0,"last_move":{"text":"g1f3","path":[["g1","f3"]]}}}
01a2d67b4d989652b4c151fbcf5a178788dea761	0	\N	created	1798894734744	\N	f	f	{"version":0,"kind":"created","time":1798894734744,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b497f069c6ee19bdfc140682838a8cbe4	1	\N	moved	1798894733836	\N	f	f	{"version":1,"kind":"moved","time":1798894733836,"seat":0,"move":{"text":"21-17","path":[["21","17"]]},"state":{"position":"B:W17,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4998d4351893ffff87fa848ea5ee0a87	1	\N	moved	1798894733878	\N	f	f	{"version":1,"kind":"moved","time":1798894733878,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]],"effects":[{"sown":["0/2","0/3","0/4","0/5"]}]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4a60d826f0f5734752e5e0e81a01e19e	0	\\x795b82faafdb6f1bf7c33a3ffe1ece0af8b67938a1be66c1ab691cebea3b7f18	created	1798894733920	\N	f	f	{"version":0,"kind":"created","time":1798894733920,"fingerprint":"53354ab64849a598c304b1ddee0ec24e4d08e879d7f3a87433d978e08f67bea8","state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	0	\N	created	1798894733927	\N	f	f	{"version":0,"kind":"created","time":1798894733927,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	2	\N	moved	1798894733948	\N	f	f	{"version":2,"kind":"moved","time":1798894733948,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	0	\N	created	1798894733981	\N	f	f	{"version":0,"kind":"created","time":1798894733981,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	2	\N	moved	1798894733988	\N	f	f	{"version":2,"kind":"moved","time":1798894733988,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	4	\N	moved	1798894733997	\N	f	f	{"version":4,"kind":"moved","time":1798894733997,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0	1	\N	moved	1798894734037	1798894794037	f	f	{"version":1,"kind":"moved","time":1798894734037,"seat":0,"move":{"text":"f2f3","path":[["f2","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0,"clock":{"remaining":[60000,30000],"turn_start":1798894734037}}}
01a2d67b4d3c4f0137ad6a532a474b40d4c8544c	1	\N	resigned	1798894734655	\N	f	f	{"version":1,"kind":"resigned","time":1798894734655,"seat":0,"value":3,"rolls":[[4,2]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:3:0:5:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":2,"finished_game":{"winner":1,"points":3,"reason":"resignation","position":"XGID=-b----E-C---eE---c-e----B-:0:0:-1:53:0:0:0:0:10"}}}
01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5	3	\N	draw_offered	1798894734668	\N	f	f	{"version":3,"kind":"draw_offered","time":1798894734668,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"draw_offer":1,"recent_offers":[0,1]}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	2	\N	moved	1798894734690	\N	f	f	{"version":2,"kind":"moved","time":1798894734690,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	5	\N	moved	1798894734693	\N	f	f	{"version":5,"kind":"moved","time":1798894734693,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	9	\N	takeback_offered	1798894734704	\N	f	f	{"version":9,"kind":"takeback_offered","time":1798894734704,"seat":1,"state":{"position":"rnbqkb1r/pppp1ppp/5n2/4p3/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 5","repetition_window":0,"seat":0,"move_counts":[4,4],"roll_count":0,"takeback_offer":1,"recent_takeback_offers":[1],"last_move":{"text":"e7e5","path":[["e7","e5"]]}}}
01a2d67b4d812c14f2bbadf1f3e4b312a61278f0	0	\N	created	1798894734721	1798981134721	f	f	{"version":0,"kind":"created","time":1798894734721,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4d85ca706d332d9bb3af375d84cad99b	1	\N	aborted	1798894734732	\N	f	t	{"version":1,"kind":"aborted","time":1798894734732,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"aborted"},"move_counts":[0,0],"roll_count":0}}
01a2d67b4d9044cab7ca4be2a2f3d2063e2edba0	5	\N	moved	1798894734740	\N	f	f	{"version":5,"kind":"moved","time":1798894734740,"seat":1,"move":{"text":"b8c6","path":[["b8","c6"]]},"state":{"position":"r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3","repetition_window":2,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2d67b4db80ac3da9c7aa4dd19d88ff5fe24b8	1	\N	moved	1798894734777	\N	f	f	{"version":1,"kind":"moved","time":1798894734777,"seat":0,"move":{"text":"no move","path":[],"kind":"pass"},"automatic":true,"state":{"position":"XGID=------E------------bbbbbbA:0:0:-1:00:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4984622bdf7d86fd40ab65e5c203672d	1	\N	moved	1798894733843	\N	f	f	{"version":1,"kind":"moved","time":1798894733843,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"B:W1,2,3,4,5,6,7,8,10,11,12,13:B21,22,23,24,25,26,27,28,29,30,31,32","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b498c6e080ec375ec737266ae68bb9a58	1	\N	moved	1798894733864	\N	f	f	{"version":1,"kind":"moved","time":1798894733864,"seat":0,"move":{"text":"31-26","path":[["31","26"]]},"state":{"position":"B:W26,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b49b1c332b2296abe8910e05765f6f278	1	\N	moved	1798894733908	\N	f	f	{"version":1,"kind":"moved","time":1798894733908,"seat":1,"move":{"text":"8/2 6/2","path":[["17","23"],["19","23"]],"effects":[{"die":6},{"die":4}]},"state":{"position":"XGID=-b----E-C---eE---b-d---bB-:0:0:1:00:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,1],"roll_count":1}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	5	\N	moved	1798894733970	\N	f	f	{"version":5,"kind":"moved","time":1798894733970,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	1	\N	moved	1798894733985	\N	f	f	{"version":1,"kind":"moved","time":1798894733985,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	6	\N	moved	1798894734004	\N	f	f	{"version":6,"kind":"moved","time":1798894734004,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2d67b4ac076ea27e202eb79685bbdb3985e64	1	\N	moved	1798894734033	\N	f	f	{"version":1,"kind":"moved","time":1798894734033,"seat":0,"move":{"text":"a7a8n","path":[["a7","a8"]],"promotion":"knight"},"state":{"position":"N6k/8/8/8/8/8/1P6/K7 b - - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0	3	\N	moved	1798894734039	1798894824039	f	f	{"version":3,"kind":"moved","time":1798894734039,"seat":0,"move":{"text":"g2g4","path":[["g2","g4"]]},"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","repetition_window":0,"seat":1,"move_counts":[2,1],"roll_count":0,"clock":{"remaining":[90000,60000],"turn_start":1798894734039}}}
01a2d67b4adbced3108a5fb7bb917b06a9832dcb	0	\N	created	1798894734043	1798894734044	f	f	{"version":0,"kind":"created","time":1798894734043,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[1,1],"turn_start":1798894734043}}}
01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5	0	\N	created	1798894734658	\N	f	f	{"version":0,"kind":"created","time":1798894734658,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	4	\N	moved	1798894734692	\N	f	f	{"version":4,"kind":"moved","time":1798894734692,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2d67b4da9a2b172ebe1b7601fa7f203df4f0b	1	\N	token_replaced	1798894734762	\N	f	f	{"version":1,"kind":"token_replaced","time":1798894734762,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"occupants":[{"player":{},"token_hash":"bb597bb6e694c3267a1576a0ea52e9b58fb28f8333c15219547f4d2844189f16"},null]}}
01a2d67b4991a4545f01d0f3a702c42bec59f809	1	\N	moved	1798894733874	\N	f	f	{"version":1,"kind":"moved","time":1798894733874,"seat":0,"move":{"text":"a3-a4","path":[["a3","a4"]]},"state":{"position":"B:Wa2,a4,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b49a403aa48cc876cd75f18ab3e751fe9	1	\N	moved	1798894733893	\N	f	f	{"version":1,"kind":"moved","time":1798894733893,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]],"effects":[{"sown":["0/2","0/3","0/4","0/5"]}]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	3	\N	moved	1798894733960	\N	f	f	{"version":3,"kind":"moved","time":1798894733960,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	8	\N	draw_offered	1798894733980	\N	f	f	{"version":8,"kind":"draw_offered","time":1798894733980,"seat":0,"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0,"draw_offer":0,"recent_offers":[0],"last_move":{"text":"f3g1","path":[["f3","g1"]]}}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	5	\N	moved	1798894734000	\N	f	f	{"version":5,"kind":"moved","time":1798894734000,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	8	\N	moved	1798894734014	\N	f	f	{"version":8,"kind":"moved","time":1798894734014,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5","repetition_window":8,"seat":0,"move_counts":[4,4],"roll_count":0,"claimable_draw":"repetition"}}
01a2d67b4ac076ea27e202eb79685bbdb3985e64	0	\N	created	1798894734016	\N	f	f	{"version":0,"kind":"created","time":1798894734016,"state":{"position":"7k/P7/8/8/8/8/1P6/K7 w - - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4d3c4f0137ad6a532a474b40d4c8544c	0	\N	created	1798894734652	\N	f	f	{"version":0,"kind":"created","time":1798894734652,"rolls":[[3,5]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:-1:53:0:0:0:5:10","repetition_window":0,"seat":1,"move_counts":[0,0],"roll_count":1}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	0	\N	created	1798894734670	\N	f	f	{"version":0,"kind":"created","time":1798894734670,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	7	\N	moved	1798894734695	\N	f	f	{"version":7,"kind":"moved","time":1798894734695,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2d67b4d812c14f2bbadf1f3e4b312a61278f0	1	\N	joined	1798894734723	\N	f	f	{"version":1,"kind":"joined","time":1798894734723,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"occupants":[null,{"player":{"name":"Zoë"},"token_hash":"202107e3448a6a53948fd8d7f30e45c893e86c7b9c30fcb6af83fdc9483a527a"}]}}
01a2d67b4d989652b4c151fbcf5a178788dea761	1	\N	adjudicated	1798894734752	\N	f	t	{"version":1,"kind":"adjudicated","time":1798894734752,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":1,"points":1,"reason":"adjudication"},"move_counts":[0,0],"roll_count":0}}
01a2d67b49bd5f493ef76b90ca26b551cc96c262	1	\N	moved	1798894733910	\N	f	f	{"version":1,"kind":"moved","time":1798894733910,"seat":1,"move":{"text":"6/5 6/2","path":[["19","20"],["19","23"]],"effects":[{"die":1},{"die":4}]},"state":{"position":"XGID=-b----E-C---eE---c-ca--aB-:0:0:1:00:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,1],"roll_count":1}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	4	\N	moved	1798894733961	\N	f	f	{"version":4,"kind":"moved","time":1798894733961,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	7	\N	moved	1798894733975	\N	f	f	{"version":7,"kind":"moved","time":1798894733975,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	3	\N	moved	1798894733996	\N	f	f	{"version":3,"kind":"moved","time":1798894733996,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0	0	\N	created	1798894734035	1798894794035	f	f	{"version":0,"kind":"created","time":1798894734035,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[30000,30000],"turn_start":1798894734035}}}
01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0	4	\N	moved	1798894734040	\N	f	t	{"version":4,"kind":"moved","time":1798894734040,"seat":1,"move":{"text":"d8h4","path":[["d8","h4"]]},"state":{"position":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","repetition_window":1,"outcome":{"winner":1,"points":1,"reason":"checkmate"},"move_counts":[2,2],"roll_count":0,"clock":{"remaining":[90000,90000],"turn_start":1798894734040}}}
01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5	1	\N	draw_offered	1798894734659	\N	f	f	{"version":1,"kind":"draw_offered","time":1798894734659,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"draw_offer":0,"recent_offers":[0]}}
01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5	4	\N	draw_accepted	1798894734669	\N	f	t	{"version":4,"kind":"draw_accepted","time":1798894734669,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"agreement"},"move_counts":[0,0],"roll_count":0,"recent_offers":[0,1]}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	1	\N	moved	1798894734689	\N	f	f	{"version":1,"kind":"moved","time":1798894734689,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	6	\N	moved	1798894734694	\N	f	f	{"version":6,"kind":"moved","time":1798894734694,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2d67b4db060e2de78de27fa73f141e9282e81	0	\N	created	1798894734768	\N	f	f	{"version":0,"kind":"created","time":1798894734768,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4da9a2b172ebe1b7601fa7f203df4f0b	0	\N	created	1798894734761	\N	f	f	{"version":0,"kind":"created","time":1798894734761,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2d67b4db80ac3da9c7aa4dd19d88ff5fe24b8	0	\N	created	1798894734776	\N	t	f	{"version":0,"kind":"created","time":1798894734776,"state":{"position":"XGID=------E------------bbbbbbA:0:0:1:66:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"due_pass":"no move"}}
01a2d67b4dcd89e08170d41d2190d21c7ff5c59d	0	\N	created	1798894734797	\N	f	f	{"version":0,"kind":"created","time":1798894734797,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
\.


--
-- Data for Name: formats; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.formats (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	format 1	2027-01-02 12:58:53.424048+00	t	\\xe2b31a98253f7eb16cab8b7edd82e6ced69d0e49691feb942007369be641218cacce91880c4a4235b0568a2353eaa115	22393297
2	format 2	2027-01-02 12:58:53.444039+00	t	\\xc3aea5ce2d900370bd70b493c11049ba838baf1a364195050bbad821991c3ee39c652e064332536b2f481ca04725137c	9866443
3	format 3	2027-01-02 12:58:53.452653+00	t	\\xcb7b7456ebc92d7a41bb68081cb2b305455ec15bbaf795b49822e464535767211310d42564335855ea315c45ee13847c	3636586
\.


--
-- Data for Name: games; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.games (id, request_key, variant, setup, version, update_time, flag_time, bot_to_move, is_over) FROM stdin;
01a2d67b4912f9cd0d2e0495137ca41a38cbc479	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["45567624eaad29ef3ddd4a4867e0e0c2030150d0f24b46f5d6c6803f7582bcd2","a726108ea8d985e85e8a098c1fba94f525268da1890dc95c3910cc0ef0ea5350"],"dice_secret":null,"create_time":1798894733586}	1	1798894733763	\N	f	f
01a2d67b4939d50b34ead0ad1341fa3de68694de	\N	chess960	{"variant":"chess960","options":{"draws":"automatic","encoding":"1"},"start_position":"rknqrbbn/pppppppp/8/8/8/8/PPPPPPPP/RKNQRBBN w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["966ceb8645b2ab31057457857c32f5bdf391faa9bcfcd0f59d37de060ff52978","cae7a09b3fc249ac3023d0288f3b9de03b6e17ac371e5d58908ff5dc11519a4a"],"dice_secret":null,"create_time":1798894733625}	1	1798894733774	\N	f	f
01a2d67b494ba03e2d715237764e055963bd59ba	\N	draughts-playtive	{"variant":"draughts-playtive","options":{"encoding":"1","king_landing":"any","men_capture_backward":"false","missed_capture":"huff"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["90569c005d4834b7c921c233ebcc7549fc154f0f074f5015d2b90199cd31fcd5","ffff86bc4cb74abd3f545b4cda16b248ba4309550f4e708a2f5f20b7086cb70b"],"dice_secret":null,"create_time":1798894733643}	1	1798894733788	\N	f	f
01a2d67b495097c3e512e5a77b97528a87380e9b	\N	draughts-english	{"variant":"draughts-english","options":{"encoding":"1"},"start_position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["6a1beacd84df4e2a1653fcb6d2cd25033abd18ea1f6eb83af1b20e9ab141f7fc","40e2ead508411c2a845ba777e66f30703c381f200751c70c4a8edb7409c4c279"],"dice_secret":null,"create_time":1798894733648}	1	1798894733792	\N	f	f
01a2d67b496015ac3a7058cb415a1084569ca9ed	\N	draughts-international	{"variant":"draughts-international","options":{"encoding":"1"},"start_position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","players":[{},{}],"time_control":null,"token_hashes":["8619ef7fec74c717cfa8e7176ff184727fbdd3d883b5ec6ee472a631788dab11","f0496177e824df93a4693c33a92681d344bd61064d1437f08c0a06e4e16973af"],"dice_secret":null,"create_time":1798894733664}	1	1798894733808	\N	f	f
01a2d67b496d70fa61123db5539424c0170b22d6	\N	draughts-russian	{"variant":"draughts-russian","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["3c99ddf45713d52cb6240d6f47dc8304fd4f835b3b1828667dd4187bc5498eac","0b97fd0fd9f760b88dc96159b62c6acaf2d9c7f334dc21f4d69e796bcdc6c77a"],"dice_secret":null,"create_time":1798894733677}	1	1798894733811	\N	f	f
01a2d67b4973a7c04f29633e230c2856031410d4	\N	draughts-brazilian	{"variant":"draughts-brazilian","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["ed32983850cf7832025755517c2df2a9d3373ee258f97df02255021ff32935d2","657ad775aeb067654298ae545fef12910532731ba608a8cc92be107106d3ec20"],"dice_secret":null,"create_time":1798894733683}	1	1798894733825	\N	f	f
01a2d67b497d25ee4f19fb8238d35f978775f7c7	\N	draughts-pool	{"variant":"draughts-pool","options":{"encoding":"1"},"start_position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["45920dd24e0c21cadbf343e2ce847419a5575a78f977cd7c0c5da710ccbdbdd4","5e5cd87c9271aedba20192cd5e505e7323fed8188ac8db19c4ded7d3007edd28"],"dice_secret":null,"create_time":1798894733693}	1	1798894733832	\N	f	f
01a2d67b497f069c6ee19bdfc140682838a8cbe4	\N	draughts-italian	{"variant":"draughts-italian","options":{"encoding":"1"},"start_position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["0d9bcc71c8fb404ecc51e5fa15c101da34f3e68844ff5a874b1b6cf4c89aa2c3","b6d02daa0b098a412115941e948d32e6456b048016eba0cc4c74cacad2c9aee0"],"dice_secret":null,"create_time":1798894733695}	1	1798894733836	\N	f	f
01a2d67b4984622bdf7d86fd40ab65e5c203672d	\N	draughts-spanish	{"variant":"draughts-spanish","options":{"encoding":"1"},"start_position":"W:W1,2,3,4,5,6,7,8,9,10,11,12:B21,22,23,24,25,26,27,28,29,30,31,32","players":[{},{}],"time_control":null,"token_hashes":["713ce9ec34034ef58d1498c5b145bdb231f90dede0659d319c49d599efb7354c","1b208b5cc313fa76a87a9a11386fb11053ad450ade04d9c82a1d3584211ca330"],"dice_secret":null,"create_time":1798894733700}	1	1798894733843	\N	f	f
01a2d67b4986cc319e6e923d7ba6022147fa2148	\N	draughts-czech	{"variant":"draughts-czech","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["e93f7a38c85fdeec7a533cb23cb1e22aca3c09eb56c9c069209404276393a56f","ed470aaff1a2baee806c275463a094440a4a2beb655cea0cf0ca309628f61fbf"],"dice_secret":null,"create_time":1798894733702}	1	1798894733849	\N	f	f
01a2d67b49bd5f493ef76b90ca26b551cc96c262	\N	backgammon-playtive	{"variant":"backgammon-playtive","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["fa2f26f73b3443439ae261d559730374f89125b784f9d1335d14ba94483ab753","99a3e0f4caafb57dae3d4bbd0fdf6f422b31d4a62c9a1ce86525fef32ac9e78e"],"dice_secret":"09751ca42b119898d4c1aa7792c89d59849de595f58edbc198c83d735eb7ea88","create_time":1798894733757}	1	1798894733910	\N	f	f
01a2d67b4ac076ea27e202eb79685bbdb3985e64	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"7k/P7/8/8/8/8/1P6/K7 w - - 0 1","players":[{},{}],"time_control":null,"token_hashes":["17f10e2bb83165873943bd12af0421aca5c7336a61dbb8de072d89bcb9e4a0c2","94efa073d190ad4f4d31355c5ccc7edc9f50a086b5ebe3e365fe513203f041ad"],"dice_secret":null,"create_time":1798894734016}	2	1798894734034	\N	f	t
01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{"name":"Zoë"},{"name":"Ann"}],"time_control":{"initial":30000,"increment":30000,"delay":30000},"token_hashes":["574572282abf15abdb263b973c38322a06cdd3e8731404fdc0900fabfb205f68","776fea19eb851d416c1286db8760b62b2482b1f202feaa2bdef6e57f8c2a20d8"],"dice_secret":null,"create_time":1798894734035}	4	1798894734040	\N	f	t
01a2d67b498c6e080ec375ec737266ae68bb9a58	\N	draughts-frisian	{"variant":"draughts-frisian","options":{"encoding":"1"},"start_position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","players":[{},{}],"time_control":null,"token_hashes":["3cba2ad81ca12e24d72f62b06d4ce7e0f91f2efda116fd316c08714fbd97c3b0","2822b3fdefc2baa4ba14af68ef0b1f589fbd158074167d79c8c58662392899b3"],"dice_secret":null,"create_time":1798894733708}	1	1798894733864	\N	f	f
01a2d67b49b1c332b2296abe8910e05765f6f278	\N	backgammon	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["e101721a03617982d6a20be672ce5d1e02165146e549c1a4d6d8ece2efb5f127","dea3fac4de97223ce4471701728c108cf1a399e24a1ffa0dc78408b150ea5ca9"],"dice_secret":"a622b5e2e54f81a28cec1c30bd5ae24cfd521f0f2d72a6ddd5c685576645a489","create_time":1798894733745}	1	1798894733908	\N	f	f
01a2d67b4adbced3108a5fb7bb917b06a9832dcb	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":{"initial":1,"increment":0,"delay":0},"token_hashes":["bf0baef2a1689118d42d3c40ae54a1e38a0d7b1a903a36fdcb3ad90230aa9459","6a5f4559dcacec6211043a6120aee915f5c9ee1da97058f025c5e2e159877b3f"],"dice_secret":null,"create_time":1798894734043}	1	1798894734650	\N	f	t
01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["561db7e05223fa7fcacc963da415c954bf616c56184739de01c41057e8f436d3","f73e1af0a94b32a957f5ad0ec397acf50529706688dcece5ddab3d7c65f26e07"],"dice_secret":null,"create_time":1798894734658}	4	1798894734669	\N	f	t
01a2d67b4991a4545f01d0f3a702c42bec59f809	\N	draughts-turkish	{"variant":"draughts-turkish","options":{"encoding":"1"},"start_position":"W:Wa2,a3,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","players":[{},{}],"time_control":null,"token_hashes":["c6e08c9606434881960d6a6323c7bc65887dff20a87d96148f43e5ea83cd6465","81d1640c8f5da41293b41431516bbc6b9f7ad9b608c9268c5cf2cec9a85d5cbd"],"dice_secret":null,"create_time":1798894733713}	1	1798894733874	\N	f	f
01a2d67b49a403aa48cc876cd75f18ab3e751fe9	\N	mancala-kalah	{"variant":"mancala-kalah","options":{"empty_capture":"false","encoding":"1","extra_turn":"true","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["df3711baa876b5b122ace3225c8f678a1f25ce42681d3d3eeb9d89ccf387cf36","3c31be8eab01be9a67bad50b318e0cae169b0503bf8ff692a1205afa79e25122"],"dice_secret":null,"create_time":1798894733732}	1	1798894733893	\N	f	f
01a2d67b4a60d826f0f5734752e5e0e81a01e19e	\\x795b82faafdb6f1bf7c33a3ffe1ece0af8b67938a1be66c1ab691cebea3b7f18	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["7c7c1463ceb177f074989bd181bfba66d4b70158971597f917070c9a40740165","62986510ddbf9171861e682af02cefe573a00063f1dffbd20dac683d7aed7af6"],"dice_secret":null,"create_time":1798894733920}	1	1798894733926	\N	f	f
01a2d67b4a6733be7fd691f4f6cad531b10c9ae0	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["364d9115c8bc61fec74e63d4836e60b3faf3b5b07d451e137d39d005ebba4e79","df03ec323fb4cddfd118248e0945bbabb52b9945a9640e79632123ee52516580"],"dice_secret":null,"create_time":1798894733927}	8	1798894733980	\N	f	f
01a2d67b4a9d019d3aa9ce14d217d921332bf6bb	\N	chess	{"variant":"chess","options":{"draws":"claim","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["eba5eaecf8f6d8d4307dbd8bef1d2c96cc7d96a4851b679239e744f38e123b65","527c6723d1438b2c28e2e8a2d87b35a6f711cab547872ca2d7f92b4c9cea0c79"],"dice_secret":null,"create_time":1798894733981}	9	1798894734015	\N	f	t
01a2d67b4d812c14f2bbadf1f3e4b312a61278f0	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{"name":"Ann"},{"open":true}],"time_control":null,"token_hashes":["4667e457b433d6b02631728f3b52cb0ffb67b721e1d6b3c7e70ac455e61befe2","e4e7f7ac0675525289e887a3053d8815cfaadc1e68ea7c6090a260d3194808c8"],"dice_secret":null,"create_time":1798894734721,"join_deadline":1798981134721}	1	1798894734723	\N	f	f
01a2d67b4998d4351893ffff87fa848ea5ee0a87	\N	mancala-playtive	{"variant":"mancala-playtive","options":{"empty_capture":"true","encoding":"1","extra_turn":"false","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["b7aa7b18698dd41628dcffb2706d58cabc80185f7177db468c781664eff4af83","1a00362b8b72b7bb31c9dee8b0dde10e77c282990766024b4c45b661c6b5d7a5"],"dice_secret":null,"create_time":1798894733720}	1	1798894733878	\N	f	f
01a2d67b49af0186f61104098794ca132d636a4e	\N	mancala-oware	{"variant":"mancala-oware","options":{"encoding":"1","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["c2cd2cebad5224926dce3922c967ebd10b3b960e7f0306682bba08f87ec04c37","bb9fddf84923430742c3a361f54d5158ba4022957a696da5fda99ea7a52765ac"],"dice_secret":null,"create_time":1798894733743}	1	1798894733895	\N	f	f
01a2d67b4d402a8318d1538864c414c97f9f24f3	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{"bot_level":1}],"time_control":null,"token_hashes":["45b9a8289ea7aa99be8926e2581e34b2597a01e01a3c65161f71988d766184fb","5eb1396e01858e1a1e450971a3094734e4d2284545c1936a32e02c05b73e3158"],"dice_secret":null,"create_time":1798894734656}	0	1798894734656	\N	f	f
01a2d67b4d85ca706d332d9bb3af375d84cad99b	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{"open":true}],"time_control":null,"token_hashes":["ffc88e25d143d02fef8656d43e356bfca34489e755747a08712ba058a0f8f0e9","65406e9743ca0817dae82c00177851e5d28c73d7b04ee95010aed2bc12fe7223"],"dice_secret":null,"create_time":1798894734725,"join_deadline":1830517134725}	1	1798894734732	\N	f	t
01a2d67b4d9044cab7ca4be2a2f3d2063e2edba0	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["cbe89578a6e95cf9e90dc330e1a8631de22fe27f66942fe221186716491aab2b","942b126a522795c4dc0c62083135e515baf50573fbd39b24afe221336396f7c6"],"dice_secret":null,"create_time":1798894734736,"record_end":{"version":4,"position":"rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2","move_counts":[2,1]}}	5	1798894734740	\N	f	f
01a2d67b4d989652b4c151fbcf5a178788dea761	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["1779c45452abbc62fb3f3ae10779e1bbfffd4c44d9cf9ef6fe70cc5498916f42","b7bca2dd29d702123160fb90420ef81fbb824f708aed9fddf0103885038b8374"],"dice_secret":null,"create_time":1798894734744}	1	1798894734752	\N	f	t
01a2d67b4da9a2b172ebe1b7601fa7f203df4f0b	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["ccc2c9d3fca15ccced59d216a349a949443a5e6b00c88291fd5a1ecad822d6d3","de507fa8b5b554d008e8885efff1d43373267194f53bb83e7bb9da600c83624d"],"dice_secret":null,"create_time":1798894734761}	1	1798894734762	\N	f	f
01a2d67b4db80ac3da9c7aa4dd19d88ff5fe24b8	\N	backgammon	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=------E------------bbbbbbA:0:0:1:66:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["2678f784db0f2113c471dc62d663f6270fd6e5837cd55bc0fc811b8fc969d12d","9d1de8994accacfd6ac3bc9a5c964a7d970be5b4e40df840a36ee5bdc7f821fd"],"dice_secret":"403af2fdc89acf367b17e0bcda514dc1ef4069b74efe4d4c55b308665c89c893","create_time":1798894734776,"auto_pass":true}	1	1798894734777	\N	f	f
01a2d67b4d3c4f0137ad6a532a474b40d4c8544c	\N	backgammon	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"5","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:5:10","players":[{},{}],"time_control":null,"token_hashes":["71770663a5e37225dbc4a763d6859feeab2ef31624b0564b1cf3cc8cdce8b9e8","e52718b0d723cf28e339b8a7d706f5770d18157e0475cf941aadaf1e69596c57"],"dice_secret":"37832427252b2a3012628dfb11b0319aed8bec75474e163aef36bfa0ba12c7c3","create_time":1798894734652}	1	1798894734655	\N	f	f
01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["d40767b52e0b67c864b741dbc22c1916bedd459d5d25425674670e4e0a7a4fb3","4eafb9f47818566e530d72baff36e53eee09eeaca0bb53f043da29ed73dbd823"],"dice_secret":null,"create_time":1798894734670}	10	1798894734718	\N	f	f
01a2d67b4db060e2de78de27fa73f141e9282e81	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{"bot":"engine"}],"time_control":null,"token_hashes":["ec94d5c7a0e97c048768cd363a6107cb86484b7c6adc7531c85187ef4d9a9027","191bf96484005f1ed3b5a53650c48f67d7624d911633d03a38d15a037b0290c3"],"dice_secret":null,"create_time":1798894734768,"forbid_takebacks":true}	0	1798894734768	\N	f	f
01a2d67b4dcd89e08170d41d2190d21c7ff5c59d	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{"name":"Kim","id":"e18c1cd6de8964951e1213e4c51c919514f8d427"},{}],"time_control":null,"token_hashes":["300666d3317c6088d4b4d84893561a1fdadf96bddcb610bb8ddd91f7a6048d8d","22d4134c76a6c760d975739340d86702e8443ed0ec37ebbdcb10984e691bee13"],"dice_secret":null,"create_time":1798894734797}	0	1798894734797	\N	f	f
\.


--
-- Data for Name: listings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.listings (who, variant, is_over, game_id) FROM stdin;
		f	01a2d67b4912f9cd0d2e0495137ca41a38cbc479
	chess	f	01a2d67b4912f9cd0d2e0495137ca41a38cbc479
		f	01a2d67b4939d50b34ead0ad1341fa3de68694de
	chess960	f	01a2d67b4939d50b34ead0ad1341fa3de68694de
		f	01a2d67b494ba03e2d715237764e055963bd59ba
	draughts-playtive	f	01a2d67b494ba03e2d715237764e055963bd59ba
		f	01a2d67b495097c3e512e5a77b97528a87380e9b
	draughts-english	f	01a2d67b495097c3e512e5a77b97528a87380e9b
		f	01a2d67b496015ac3a7058cb415a1084569ca9ed
	draughts-international	f	01a2d67b496015ac3a7058cb415a1084569ca9ed
		f	01a2d67b496d70fa61123db5539424c0170b22d6
	draughts-russian	f	01a2d67b496d70fa61123db5539424c0170b22d6
		f	01a2d67b4973a7c04f29633e230c2856031410d4
	draughts-brazilian	f	01a2d67b4973a7c04f29633e230c2856031410d4
		f	01a2d67b497d25ee4f19fb8238d35f978775f7c7
	draughts-pool	f	01a2d67b497d25ee4f19fb8238d35f978775f7c7
		f	01a2d67b497f069c6ee19bdfc140682838a8cbe4
	draughts-italian	f	01a2d67b497f069c6ee19bdfc140682838a8cbe4
		f	01a2d67b4984622bdf7d86fd40ab65e5c203672d
	draughts-spanish	f	01a2d67b4984622bdf7d86fd40ab65e5c203672d
		f	01a2d67b4986cc319e6e923d7ba6022147fa2148
	draughts-czech	f	01a2d67b4986cc319e6e923d7ba6022147fa2148
		f	01a2d67b498c6e080ec375ec737266ae68bb9a58
	draughts-frisian	f	01a2d67b498c6e080ec375ec737266ae68bb9a58
		f	01a2d67b4991a4545f01d0f3a702c42bec59f809
	draughts-turkish	f	01a2d67b4991a4545f01d0f3a702c42bec59f809
		f	01a2d67b4998d4351893ffff87fa848ea5ee0a87
	mancala-playtive	f	01a2d67b4998d4351893ffff87fa848ea5ee0a87
		f	01a2d67b49a403aa48cc876cd75f18ab3e751fe9
	mancala-kalah	f	01a2d67b49a403aa48cc876cd75f18ab3e751fe9
		f	01a2d67b49af0186f61104098794ca132d636a4e
	mancala-oware	f	01a2d67b49af0186f61104098794ca132d636a4e
		f	01a2d67b49b1c332b2296abe8910e05765f6f278
	backgammon	f	01a2d67b49b1c332b2296abe8910e05765f6f278
		f	01a2d67b49bd5f493ef76b90ca26b551cc96c262
	backgammon-playtive	f	01a2d67b49bd5f493ef76b90ca26b551cc96c262
		f	01a2d67b4a60d826f0f5734752e5e0e81a01e19e
	chess	f	01a2d67b4a60d826f0f5734752e5e0e81a01e19e
		f	01a2d67b4a6733be7fd691f4f6cad531b10c9ae0
	chess	f	01a2d67b4a6733be7fd691f4f6cad531b10c9ae0
		t	01a2d67b4a9d019d3aa9ce14d217d921332bf6bb
	chess	t	01a2d67b4a9d019d3aa9ce14d217d921332bf6bb
		t	01a2d67b4ac076ea27e202eb79685bbdb3985e64
	chess	t	01a2d67b4ac076ea27e202eb79685bbdb3985e64
		t	01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0
	chess	t	01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0
name:Ann		t	01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0
name:Ann	chess	t	01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0
name:Zoë		t	01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0
name:Zoë	chess	t	01a2d67b4ad3abc2fd9f25a82eb424082e38b2c0
		t	01a2d67b4adbced3108a5fb7bb917b06a9832dcb
	chess	t	01a2d67b4adbced3108a5fb7bb917b06a9832dcb
		f	01a2d67b4d3c4f0137ad6a532a474b40d4c8544c
	backgammon	f	01a2d67b4d3c4f0137ad6a532a474b40d4c8544c
		f	01a2d67b4d402a8318d1538864c414c97f9f24f3
	chess	f	01a2d67b4d402a8318d1538864c414c97f9f24f3
		t	01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5
	chess	t	01a2d67b4d42b9acb7e7f2f15538fda2185ce0f5
		f	01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d
	chess	f	01a2d67b4d4e0176c26494ec8bdf17fc11e5d28d
		f	01a2d67b4d812c14f2bbadf1f3e4b312a61278f0
	chess	f	01a2d67b4d812c14f2bbadf1f3e4b312a61278f0
name:Ann		f	01a2d67b4d812c14f2bbadf1f3e4b312a61278f0
name:Ann	chess	f	01a2d67b4d812c14f2bbadf1f3e4b312a61278f0
name:Zoë		f	01a2d67b4d812c14f2bbadf1f3e4b312a61278f0
name:Zoë	chess	f	01a2d67b4d812c14f2bbadf1f3e4b312a61278f0
		t	01a2d67b4d85ca706d332d9bb3af375d84cad99b
	chess	t	01a2d67b4d85ca706d332d9bb3af375d84cad99b
		f	01a2d67b4d9044cab7ca4be2a2f3d2063e2edba0
	chess	f	01a2d67b4d9044cab7ca4be2a2f3d2063e2edba0
		t	01a2d67b4d989652b4c151fbcf5a178788dea761
	chess	t	01a2d67b4d989652b4c151fbcf5a178788dea761
		f	01a2d67b4da9a2b172ebe1b7601fa7f203df4f0b
	chess	f	01a2d67b4da9a2b172ebe1b7601fa7f203df4f0b
		f	01a2d67b4db060e2de78de27fa73f141e9282e81
	chess	f	01a2d67b4db060e2de78de27fa73f141e9282e81
		f	01a2d67b4db80ac3da9c7aa4dd19d88ff5fe24b8
	backgammon	f	01a2d67b4db80ac3da9c7aa4dd19d88ff5fe24b8
		f	01a2d67b4dcd89e08170d41d2190d21c7ff5c59d
	chess	f	01a2d67b4dcd89e08170d41d2190d21c7ff5c59d
name:Kim		f	01a2d67b4dcd89e08170d41d2190d21c7ff5c59d
name:Kim	chess	f	01a2d67b4dcd89e08170d41d2190d21c7ff5c59d
player:e18c1cd6de8964951e1213e4c51c919514f8d427		f	01a2d67b4dcd89e08170d41d2190d21c7ff5c59d
\.


--
-- Data for Name: player_events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.player_events (number, player_id, game_id, version, is_deletion, earlier) FROM stdin;
1	e18c1cd6de8964951e1213e4c51c919514f8d427	01a2d67b4dcd89e08170d41d2190d21c7ff5c59d	0	f	0
\.


--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.players (id, name, key_hash) FROM stdin;
e18c1cd6de8964951e1213e4c51c919514f8d427	Kim	\\x52df6a2b6914b2726f274c0d55db17f4103e75e0c89f574ed667d230b0083bf0
\.


--
-- Data for Name: probe; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.probe (probe_time, ballast, alive_time, downtime) FROM stdin;
0	\N	1798894734596	0
\.


--
-- Data for Name: record_pages; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.record_pages (game_id, first_version, events) FROM stdin;
01a2d67b4d9044cab7ca4be2a2f3d2063e2edba0	0	\\x1f8b08000000000000ffad924d6f82401086effd1564ce34328045397a3531ead51822385a82b0b8acd284f0df3b2069c196b65677f7b03b99cf67df02ce24b35024e01a3a4461b2051702491b455bd0418531818bce78341adb8ec5e745879d14b1272910929d953c910e99e200700b484516aa3a1dc8c43f467e220769b306a366cf9b3558ce268be964b6d4726dba888edab36668c86525a5a4ea3c5ece2d89bcee2ee3aeea4b2ccee405e294a80cdc95a11b6b0e1187c3c5c62e65f9547c0e861f835581bd6375d257b3287a6303904936c7a41bf5cad556fce6179bd6ebf24e16f6dc6a68608786ff771a784d037fa361de4203bfd27068d8a1e1543486ffa781171a766af5f268a9c3bc551da8e3cf3cacfbd4b1c79dd5e6b1af7e8c4d8fe2319c99d744b0a510ec2382bd0a31bf25f20e3f28976409040000
\.


--
-- Data for Name: replacement_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.replacement_keys (key_hash) FROM stdin;
\.


--
-- Name: deletions deletions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_pkey PRIMARY KEY (game_id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (game_id, version);


--
-- Name: formats formats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.formats
    ADD CONSTRAINT formats_pkey PRIMARY KEY (version);


--
-- Name: games games_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);


--
-- Name: listings listings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (who, variant, is_over, game_id);


--
-- Name: player_events player_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.player_events
    ADD CONSTRAINT player_events_pkey PRIMARY KEY (player_id, number);


--
-- Name: players players_key_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_key_hash_key UNIQUE (key_hash);


--
-- Name: players players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);


--
-- Name: probe probe_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.probe
    ADD CONSTRAINT probe_pkey PRIMARY KEY (probe_time);


--
-- Name: record_pages record_pages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.record_pages
    ADD CONSTRAINT record_pages_pkey PRIMARY KEY (game_id, first_version);


--
-- Name: replacement_keys replacement_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.replacement_keys
    ADD CONSTRAINT replacement_keys_pkey PRIMARY KEY (key_hash);


--
-- Name: deletions_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deletions_by_time ON public.deletions USING btree (delete_time);


--
-- Name: events_by_request; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX events_by_request ON public.events USING btree (game_id, request_key) WHERE (request_key IS NOT NULL);


--
-- Name: games_awaiting_bots; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_awaiting_bots ON public.games USING btree (update_time) WHERE bot_to_move;


--
-- Name: games_by_flag_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_flag_time ON public.games USING btree (flag_time) WHERE (flag_time IS NOT NULL);


--
-- Name: games_by_idleness; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_idleness ON public.games USING btree (update_time) WHERE ((NOT is_over) AND (flag_time IS NULL));


--
-- Name: games_by_request; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX games_by_request ON public.games USING btree (request_key) WHERE (request_key IS NOT NULL);


--
-- Name: listings_by_game; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX listings_by_game ON public.listings USING hash (game_id);


--
-- Name: player_events_by_game; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX player_events_by_game ON public.player_events USING btree (game_id, version);


--
-- Name: events follow_event; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER follow_event AFTER INSERT ON public.events FOR EACH ROW EXECUTE FUNCTION public.follow_event();


--
-- Name: player_events number_player_event; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER number_player_event BEFORE INSERT ON public.player_events FOR EACH ROW EXECUTE FUNCTION public.number_player_event();


--
-- Name: events events_game_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;


--
-- Name: record_pages record_pages_game_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.record_pages
    ADD CONSTRAINT record_pages_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


