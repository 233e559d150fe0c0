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
    SELECT coalesce(max(number), 0) + 1 INTO NEW.number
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
    is_deletion boolean DEFAULT false NOT NULL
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
    ballast bytea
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
01a2ae6935b1b64649fa39c587afa8dbf1c62484	0	\N	created	1798222460337	\N	f	f	{"version":0,"kind":"created","time":1798222460337,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6935cfe01b8cbe5d79768b7b9fe18a59f2	0	\N	created	1798222460367	\N	f	f	{"version":0,"kind":"created","time":1798222460367,"state":{"position":"qbrkbnnr/pppppppp/8/8/8/8/PPPPPPPP/QBRKBNNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6935e2b66955a4d97827ae09ff5595e6e1	0	\N	created	1798222460386	\N	f	f	{"version":0,"kind":"created","time":1798222460386,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6935f2e6ed139c650f587125cd774fc405	0	\N	created	1798222460402	\N	f	f	{"version":0,"kind":"created","time":1798222460402,"state":{"position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6935fff3c21fceea02570a91bba0132ba9	0	\N	created	1798222460415	\N	f	f	{"version":0,"kind":"created","time":1798222460415,"state":{"position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69361422c45d1a488e5fbb420ec8e9326b	0	\N	created	1798222460436	\N	f	f	{"version":0,"kind":"created","time":1798222460436,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69362661a378437d8b05243d238bc957fd	0	\N	created	1798222460454	\N	f	f	{"version":0,"kind":"created","time":1798222460454,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69362e7020df7bd8f9b09539e2bbeff3e5	0	\N	created	1798222460462	\N	f	f	{"version":0,"kind":"created","time":1798222460462,"state":{"position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae693636fd781daa39fbe93714136f88d276	0	\N	created	1798222460470	\N	f	f	{"version":0,"kind":"created","time":1798222460470,"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69364248aea12b7660e2e7b5ad344d7adf	0	\N	created	1798222460482	\N	f	f	{"version":0,"kind":"created","time":1798222460482,"state":{"position":"W:W1,2,3,4,5,6,7,8,9,10,11,12:B21,22,23,24,25,26,27,28,29,30,31,32","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69364b73488dca6cf8c577c9cfb65f10bc	0	\N	created	1798222460491	\N	f	f	{"version":0,"kind":"created","time":1798222460491,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6936501cac2b5f64a26e2df0ccbb43e0cb	0	\N	created	1798222460496	\N	f	f	{"version":0,"kind":"created","time":1798222460496,"state":{"position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69365b8ef90d5028688087d03b117a3b51	0	\N	created	1798222460507	\N	f	f	{"version":0,"kind":"created","time":1798222460507,"state":{"position":"W:Wa2,a3,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6936655483875336ab1d380733b687894e	0	\N	created	1798222460517	\N	f	f	{"version":0,"kind":"created","time":1798222460517,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69366cbd8773189e8509dd2878c93a6903	0	\N	created	1798222460524	\N	f	f	{"version":0,"kind":"created","time":1798222460524,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6936770d38092a5766cac379b49d9ad46e	0	\N	created	1798222460535	\N	f	f	{"version":0,"kind":"created","time":1798222460535,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69367e20b8af2fd7bad9292301cf67c21f	0	\N	created	1798222460542	\N	f	f	{"version":0,"kind":"created","time":1798222460542,"rolls":[[1,6]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:-1:61:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[0,0],"roll_count":1}}
01a2ae6936875b87f50fc1de0fa00287d5066056	0	\N	created	1798222460551	\N	f	f	{"version":0,"kind":"created","time":1798222460551,"rolls":[[3,5]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:-1:53:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[0,0],"roll_count":1}}
01a2ae6935b1b64649fa39c587afa8dbf1c62484	1	\N	moved	1798222460568	\N	f	f	{"version":1,"kind":"moved","time":1798222460568,"seat":0,"move":{"text":"a2a3","path":[["a2","a3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6935cfe01b8cbe5d79768b7b9fe18a59f2	1	\N	moved	1798222460576	\N	f	f	{"version":1,"kind":"moved","time":1798222460576,"seat":0,"move":{"text":"d1c1","path":[["d1","c1"],["c1","d1"]]},"state":{"position":"qbrkbnnr/pppppppp/8/8/8/8/PPPPPPPP/QBKRBNNR b kq - 1 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6935e2b66955a4d97827ae09ff5595e6e1	1	\N	moved	1798222460582	\N	f	f	{"version":1,"kind":"moved","time":1798222460582,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6935f2e6ed139c650f587125cd774fc405	1	\N	moved	1798222460592	\N	f	f	{"version":1,"kind":"moved","time":1798222460592,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6935fff3c21fceea02570a91bba0132ba9	1	\N	moved	1798222460605	\N	f	f	{"version":1,"kind":"moved","time":1798222460605,"seat":0,"move":{"text":"31-26","path":[["31","26"]]},"state":{"position":"B:W26,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae69361422c45d1a488e5fbb420ec8e9326b	1	\N	moved	1798222460619	\N	f	f	{"version":1,"kind":"moved","time":1798222460619,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae69362661a378437d8b05243d238bc957fd	1	\N	moved	1798222460630	\N	f	f	{"version":1,"kind":"moved","time":1798222460630,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae69367e20b8af2fd7bad9292301cf67c21f	1	\N	moved	1798222460740	\N	f	f	{"version":1,"kind":"moved","time":1798222460740,"seat":1,"move":{"text":"8/2 6/5","path":[["17","23"],["19","20"]]},"state":{"position":"XGID=-b----E-C---eE---b-da--aB-:0:0:1:00:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,1],"roll_count":1}}
01a2ae6936875b87f50fc1de0fa00287d5066056	1	\N	moved	1798222460753	\N	f	f	{"version":1,"kind":"moved","time":1798222460753,"seat":1,"move":{"text":"8/3 6/3","path":[["17","22"],["19","22"]]},"state":{"position":"XGID=-b----E-C---eE---b-d--b-B-:0:0:1:00:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,1],"roll_count":1}}
01a2ae693764d55195388e481f70190434e1ea34	2	\N	moved	1798222460783	\N	f	f	{"version":2,"kind":"moved","time":1798222460783,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	5	\N	moved	1798222460806	\N	f	f	{"version":5,"kind":"moved","time":1798222460806,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	8	\N	draw_offered	1798222460824	\N	f	f	{"version":8,"kind":"draw_offered","time":1798222460824,"seat":0,"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0,"draw_offer":0,"recent_offers":[0],"last_move":{"text":"f3g1","path":[["f3","g1"]]}}}
01a2ae6937a299f422772c7013d4d555faf4c762	3	\N	moved	1798222460860	\N	f	f	{"version":3,"kind":"moved","time":1798222460860,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	6	\N	moved	1798222460878	\N	f	f	{"version":6,"kind":"moved","time":1798222460878,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	9	\N	draw_claimed	1798222460898	\N	f	t	{"version":9,"kind":"draw_claimed","time":1798222460898,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5","repetition_window":8,"outcome":{"winner":null,"points":0,"reason":"repetition"},"move_counts":[4,4],"roll_count":0,"last_move":{"text":"f6g8","path":[["f6","g8"]]}}}
01a2ae693800c433f7ea7dd1b6580963866006ca	0	\N	created	1798222460928	1798222520928	f	f	{"version":0,"kind":"created","time":1798222460928,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[30000,30000],"turn_start":1798222460928}}}
01a2ae693800c433f7ea7dd1b6580963866006ca	4	\N	moved	1798222460964	\N	f	t	{"version":4,"kind":"moved","time":1798222460964,"seat":1,"move":{"text":"d8h4","path":[["d8","h4"]]},"state":{"position":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","repetition_window":1,"outcome":{"winner":1,"points":1,"reason":"checkmate"},"move_counts":[2,2],"roll_count":0,"clock":{"remaining":[90000,90000],"turn_start":1798222460964}}}
01a2ae69387f92a8466a4a928bd719756f0d255c	0	\N	created	1798222461055	\N	f	f	{"version":0,"kind":"created","time":1798222461055,"rolls":[[6,1]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:5:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":1}}
01a2ae693897541a2194bdc7c140eb4cb6fd4014	0	\N	created	1798222461079	\N	f	f	{"version":0,"kind":"created","time":1798222461079,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae693897541a2194bdc7c140eb4cb6fd4014	4	\N	draw_accepted	1798222461111	\N	f	t	{"version":4,"kind":"draw_accepted","time":1798222461111,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"agreement"},"move_counts":[0,0],"roll_count":0,"recent_offers":[0,1]}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	2	\N	moved	1798222461130	\N	f	f	{"version":2,"kind":"moved","time":1798222461130,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	5	\N	moved	1798222461147	\N	f	f	{"version":5,"kind":"moved","time":1798222461147,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	8	\N	moved	1798222461172	\N	f	f	{"version":8,"kind":"moved","time":1798222461172,"seat":1,"move":{"text":"e7e5","path":[["e7","e5"]]},"state":{"position":"rnbqkb1r/pppp1ppp/5n2/4p3/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 5","repetition_window":0,"seat":0,"move_counts":[4,4],"roll_count":0}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	9	\N	takeback_offered	1798222461176	\N	f	f	{"version":9,"kind":"takeback_offered","time":1798222461176,"seat":1,"state":{"position":"rnbqkb1r/pppp1ppp/5n2/4p3/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 5","repetition_window":0,"seat":0,"move_counts":[4,4],"roll_count":0,"takeback_offer":1,"recent_takeback_offers":[1],"last_move":{"text":"e7e5","path":[["e7","e5"]]}}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	10	\N	takeback_accepted	1798222461182	\N	f	f	{"version":10,"kind":"takeback_accepted","time":1798222461182,"seat":0,"takeback":{"version":7,"earlier_positions":["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4"]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0,"moves_taken_back":1,"last_move":{"text":"f3g1","path":[["f3","g1"]]}}}
01a2ae69391fde28422ed7574aae00837c5c2cb7	0	\N	created	1798222461215	1829844861215	f	f	{"version":0,"kind":"created","time":1798222461215,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69362e7020df7bd8f9b09539e2bbeff3e5	1	\N	moved	1798222460643	\N	f	f	{"version":1,"kind":"moved","time":1798222460643,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae693636fd781daa39fbe93714136f88d276	1	\N	moved	1798222460656	\N	f	f	{"version":1,"kind":"moved","time":1798222460656,"seat":0,"move":{"text":"21-17","path":[["21","17"]]},"state":{"position":"B:W17,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae69364248aea12b7660e2e7b5ad344d7adf	1	\N	moved	1798222460670	\N	f	f	{"version":1,"kind":"moved","time":1798222460670,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"B:W1,2,3,4,5,6,7,8,10,11,12,13:B21,22,23,24,25,26,27,28,29,30,31,32","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae69364b73488dca6cf8c577c9cfb65f10bc	1	\N	moved	1798222460677	\N	f	f	{"version":1,"kind":"moved","time":1798222460677,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6936501cac2b5f64a26e2df0ccbb43e0cb	1	\N	moved	1798222460690	\N	f	f	{"version":1,"kind":"moved","time":1798222460690,"seat":0,"move":{"text":"31-26","path":[["31","26"]]},"state":{"position":"B:W26,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae69365b8ef90d5028688087d03b117a3b51	1	\N	moved	1798222460698	\N	f	f	{"version":1,"kind":"moved","time":1798222460698,"seat":0,"move":{"text":"a3-a4","path":[["a3","a4"]]},"state":{"position":"B:Wa2,a4,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6936655483875336ab1d380733b687894e	1	\N	moved	1798222460708	\N	f	f	{"version":1,"kind":"moved","time":1798222460708,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae69366cbd8773189e8509dd2878c93a6903	1	\N	moved	1798222460717	\N	f	f	{"version":1,"kind":"moved","time":1798222460717,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6936770d38092a5766cac379b49d9ad46e	1	\N	moved	1798222460727	\N	f	f	{"version":1,"kind":"moved","time":1798222460727,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6937564cf5cea15db294e6c32ea416583c	0	\\x795b82faafdb6f1bf7c33a3ffe1ece0af8b67938a1be66c1ab691cebea3b7f18	created	1798222460758	\N	f	f	{"version":0,"kind":"created","time":1798222460758,"fingerprint":"53354ab64849a598c304b1ddee0ec24e4d08e879d7f3a87433d978e08f67bea8","state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	1	\N	moved	1798222460777	\N	f	f	{"version":1,"kind":"moved","time":1798222460777,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	4	\N	moved	1798222460796	\N	f	f	{"version":4,"kind":"moved","time":1798222460796,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	7	\N	moved	1798222460821	\N	f	f	{"version":7,"kind":"moved","time":1798222460821,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	2	\N	moved	1798222460852	\N	f	f	{"version":2,"kind":"moved","time":1798222460852,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	4	\N	moved	1798222460865	\N	f	f	{"version":4,"kind":"moved","time":1798222460865,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	8	\N	moved	1798222460892	\N	f	f	{"version":8,"kind":"moved","time":1798222460892,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5","repetition_window":8,"seat":0,"move_counts":[4,4],"roll_count":0,"claimable_draw":"repetition"}}
01a2ae6937eac12d4ab07d29dc04c7ccddc3ae41	1	\N	moved	1798222460913	\N	f	f	{"version":1,"kind":"moved","time":1798222460913,"seat":0,"move":{"text":"a7a8n","path":[["a7","a8"]],"promotion":"knight"},"state":{"position":"N6k/8/8/8/8/8/1P6/K7 b - - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae693800c433f7ea7dd1b6580963866006ca	1	\N	moved	1798222460939	1798222520939	f	f	{"version":1,"kind":"moved","time":1798222460939,"seat":0,"move":{"text":"f2f3","path":[["f2","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0,"clock":{"remaining":[60000,30000],"turn_start":1798222460939}}}
01a2ae693800c433f7ea7dd1b6580963866006ca	3	\N	moved	1798222460959	1798222550959	f	f	{"version":3,"kind":"moved","time":1798222460959,"seat":0,"move":{"text":"g2g4","path":[["g2","g4"]]},"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","repetition_window":0,"seat":1,"move_counts":[2,1],"roll_count":0,"clock":{"remaining":[90000,60000],"turn_start":1798222460959}}}
01a2ae69382a780a2175281efa076257de603bc0	1	\N	timed_out	1798222461047	\N	f	t	{"version":1,"kind":"timed_out","time":1798222461047,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":1,"points":1,"reason":"timeout"},"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[0,1],"turn_start":1798222461047}}}
01a2ae693890adddeaf4de0d2454bf2eb538ed7c	0	\N	created	1798222461072	\N	f	f	{"version":0,"kind":"created","time":1798222461072,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6937564cf5cea15db294e6c32ea416583c	1	\\x3541176b8902bb828d28915e0c7166a39c2ed23d4a5aca30a0f8539e2c6e3ab5	moved	1798222460763	\N	f	f	{"version":1,"kind":"moved","time":1798222460763,"seat":0,"move":{"text":"e2e4","path":[["e2","e4"]]},"fingerprint":"7619ecfb32b5286f187e8b63da98a36a8fbee7d993658da876fc93d5fad82ec7","state":{"position":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	0	\N	created	1798222460772	\N	f	f	{"version":0,"kind":"created","time":1798222460772,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	3	\N	moved	1798222460791	\N	f	f	{"version":3,"kind":"moved","time":1798222460791,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2ae693764d55195388e481f70190434e1ea34	6	\N	moved	1798222460815	\N	f	f	{"version":6,"kind":"moved","time":1798222460815,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	0	\N	created	1798222460834	\N	f	f	{"version":0,"kind":"created","time":1798222460834,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	1	\N	moved	1798222460847	\N	f	f	{"version":1,"kind":"moved","time":1798222460847,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	5	\N	moved	1798222460874	\N	f	f	{"version":5,"kind":"moved","time":1798222460874,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2ae6937a299f422772c7013d4d555faf4c762	7	\N	moved	1798222460884	\N	f	f	{"version":7,"kind":"moved","time":1798222460884,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2ae6937eac12d4ab07d29dc04c7ccddc3ae41	0	\N	created	1798222460906	\N	f	f	{"version":0,"kind":"created","time":1798222460906,"state":{"position":"7k/P7/8/8/8/8/1P6/K7 w - - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6937eac12d4ab07d29dc04c7ccddc3ae41	2	\N	aborted	1798222460922	\N	f	t	{"version":2,"kind":"aborted","time":1798222460922,"seat":1,"state":{"position":"N6k/8/8/8/8/8/1P6/K7 b - - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"aborted"},"move_counts":[1,0],"roll_count":0,"last_move":{"text":"a7a8n","path":[["a7","a8"]],"promotion":"knight"}}}
01a2ae693800c433f7ea7dd1b6580963866006ca	2	\N	moved	1798222460948	1798222550948	f	f	{"version":2,"kind":"moved","time":1798222460948,"seat":1,"move":{"text":"e7e5","path":[["e7","e5"]]},"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2","repetition_window":0,"seat":0,"move_counts":[1,1],"roll_count":0,"clock":{"remaining":[60000,60000],"turn_start":1798222460948}}}
01a2ae69382a780a2175281efa076257de603bc0	0	\N	created	1798222460970	1798222460971	f	f	{"version":0,"kind":"created","time":1798222460970,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[1,1],"turn_start":1798222460970}}}
01a2ae69387f92a8466a4a928bd719756f0d255c	1	\N	resigned	1798222461067	\N	f	f	{"version":1,"kind":"resigned","time":1798222461067,"seat":0,"value":3,"rolls":[[4,5]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:-1:54:0:3:0:5:10","repetition_window":0,"seat":1,"move_counts":[0,0],"roll_count":2,"finished_game":{"winner":1,"points":3,"reason":"resignation","position":"XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:10"}}}
01a2ae693897541a2194bdc7c140eb4cb6fd4014	1	\N	draw_offered	1798222461091	\N	f	f	{"version":1,"kind":"draw_offered","time":1798222461091,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"draw_offer":0,"recent_offers":[0]}}
01a2ae693897541a2194bdc7c140eb4cb6fd4014	3	\N	draw_offered	1798222461102	\N	f	f	{"version":3,"kind":"draw_offered","time":1798222461102,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"draw_offer":1,"recent_offers":[0,1]}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	1	\N	moved	1798222461125	\N	f	f	{"version":1,"kind":"moved","time":1798222461125,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	4	\N	moved	1798222461143	\N	f	f	{"version":4,"kind":"moved","time":1798222461143,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	6	\N	moved	1798222461154	\N	f	f	{"version":6,"kind":"moved","time":1798222461154,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2ae693909d4e830c8acb43dc421b966882042	1	\N	joined	1798222461204	\N	f	f	{"version":1,"kind":"joined","time":1798222461204,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"occupants":[null,{"player":{"name":"Zoë"},"token_hash":"dcc7f665225090f526bea9f1d082e8af4bfc76726e2b6a358b7590066df48f5c"}]}}
01a2ae693931e7912d4e6a3941e8b8e2ceb93022	0	\N	created	1798222461233	\N	f	f	{"version":0,"kind":"created","time":1798222461233,"from_record":true,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae693931e7912d4e6a3941e8b8e2ceb93022	1	\N	moved	1798222461233	\N	f	f	{"version":1,"kind":"moved","time":1798222461233,"seat":0,"move":{"text":"e2e4","path":[["e2","e4"]]},"from_record":true,"state":{"position":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae693897541a2194bdc7c140eb4cb6fd4014	2	\N	draw_declined	1798222461096	\N	f	f	{"version":2,"kind":"draw_declined","time":1798222461096,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"recent_offers":[0]}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	0	\N	created	1798222461115	\N	f	f	{"version":0,"kind":"created","time":1798222461115,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	3	\N	moved	1798222461139	\N	f	f	{"version":3,"kind":"moved","time":1798222461139,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2ae6938bb87886689e3e18a1d3edde5725fac	7	\N	moved	1798222461162	\N	f	f	{"version":7,"kind":"moved","time":1798222461162,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2ae693909d4e830c8acb43dc421b966882042	0	\N	created	1798222461193	1798308861193	f	f	{"version":0,"kind":"created","time":1798222461193,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69391fde28422ed7574aae00837c5c2cb7	1	\N	aborted	1798222461221	\N	f	t	{"version":1,"kind":"aborted","time":1798222461221,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"aborted"},"move_counts":[0,0],"roll_count":0}}
01a2ae693958742addfaf0b92f374362ecd8bb8b	0	\N	created	1798222461272	\N	f	f	{"version":0,"kind":"created","time":1798222461272,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69396c84dc88f5b1a24f8881de28305199	0	\N	created	1798222461292	\N	t	f	{"version":0,"kind":"created","time":1798222461292,"state":{"position":"XGID=------E------------bbbbbbA:0:0:1:66:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"due_pass":"no move"}}
01a2ae69398b60449a94218e6104de2c52b0389c	0	\N	created	1798222461323	\N	f	f	{"version":0,"kind":"created","time":1798222461323,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae693931e7912d4e6a3941e8b8e2ceb93022	2	\N	moved	1798222461233	\N	f	f	{"version":2,"kind":"moved","time":1798222461233,"seat":1,"move":{"text":"e7e5","path":[["e7","e5"]]},"from_record":true,"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2","repetition_window":0,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2ae693931e7912d4e6a3941e8b8e2ceb93022	3	\N	moved	1798222461233	\N	f	f	{"version":3,"kind":"moved","time":1798222461233,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"from_record":true,"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2","repetition_window":1,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2ae693931e7912d4e6a3941e8b8e2ceb93022	4	\N	resumed	1798222461233	\N	f	f	{"version":4,"kind":"resumed","time":1798222461233,"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2","repetition_window":1,"seat":1,"move_counts":[2,1],"roll_count":0,"last_move":{"text":"g1f3","path":[["g1","f3"]]}}}
01a2ae6939467c1f0aa78e1612874fbfcedefd58	1	\N	adjudicated	1798222461263	\N	f	t	{"version":1,"kind":"adjudicated","time":1798222461263,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":1,"points":1,"reason":"adjudication"},"move_counts":[0,0],"roll_count":0}}
01a2ae6939622376628a027595003fc2b096836f	0	\N	created	1798222461282	\N	f	f	{"version":0,"kind":"created","time":1798222461282,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae69396c84dc88f5b1a24f8881de28305199	1	\N	moved	1798222461292	\N	f	f	{"version":1,"kind":"moved","time":1798222461292,"seat":0,"move":{"text":"no move","path":[]},"automatic":true,"state":{"position":"XGID=------E------------bbbbbbA:0:0:-1:00:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ae693931e7912d4e6a3941e8b8e2ceb93022	5	\N	moved	1798222461246	\N	f	f	{"version":5,"kind":"moved","time":1798222461246,"seat":1,"move":{"text":"b8c6","path":[["b8","c6"]]},"state":{"position":"r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3","repetition_window":2,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2ae6939467c1f0aa78e1612874fbfcedefd58	0	\N	created	1798222461254	\N	f	f	{"version":0,"kind":"created","time":1798222461254,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ae693958742addfaf0b92f374362ecd8bb8b	1	\N	token_replaced	1798222461278	\N	f	f	{"version":1,"kind":"token_replaced","time":1798222461278,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"occupants":[{"player":{},"token_hash":"715c66557177681ce681b61b53600cb62f525145dbe14df09836b9ca17da5076"},null]}}
\.


--
-- Data for Name: formats; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.formats (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	format 1	2026-12-25 18:14:20.227893+00	t	\\xe2b31a98253f7eb16cab8b7edd82e6ced69d0e49691feb942007369be641218cacce91880c4a4235b0568a2353eaa115	17016542
2	format 2	2026-12-25 18:14:20.245568+00	t	\\xc3aea5ce2d900370bd70b493c11049ba838baf1a364195050bbad821991c3ee39c652e064332536b2f481ca04725137c	13583776
\.


--
-- Data for Name: games; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.games (id, request_key, variant, setup, version, update_time, flag_time, bot_to_move, is_over) FROM stdin;
01a2ae6935b1b64649fa39c587afa8dbf1c62484	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["26c9b80a514c9dfaedcdb20ac72737295b2e908fc013a21266155c23fe0912b1","b0359ddf814891389b5a56545dfa27a9accbecb0d4d538fca75e43a05080e3a4"],"dice_secret":null,"create_time":1798222460337}	1	1798222460568	\N	f	f
01a2ae6935cfe01b8cbe5d79768b7b9fe18a59f2	\N	chess960	{"variant":"chess960","options":{"draws":"automatic","encoding":"1"},"start_position":"qbrkbnnr/pppppppp/8/8/8/8/PPPPPPPP/QBRKBNNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["8aeac6b85b6bf0a47404ffd175476e1fa5a716ff6d1c6f2cdda084c2a5f58470","6ed566bd31342e15090891cee0a1b94d993a0cccfc6491e767ff2409bba8a1f9"],"dice_secret":null,"create_time":1798222460367}	1	1798222460576	\N	f	f
01a2ae6935e2b66955a4d97827ae09ff5595e6e1	\N	draughts-playtive	{"variant":"draughts-playtive","options":{"encoding":"1","king_landing":"any","men_capture_backward":"false","missed_capture":"huff"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["132171a2964be60f14e8089bfae6753201bcb5f6229f3f965cda82fa0f41b02f","667d04df98f4e558796d4760fecd18da7d3e5736535e81ec6f2c0abb69b0f00a"],"dice_secret":null,"create_time":1798222460386}	1	1798222460582	\N	f	f
01a2ae6935f2e6ed139c650f587125cd774fc405	\N	draughts-english	{"variant":"draughts-english","options":{"encoding":"1"},"start_position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["8ba28df29aa5030740383f49e2afca725b97ef0718c26c19f155a6575d0be2f7","0874b8cba2fb54861d7e918780671427db2858c2139290feb284bb166efba031"],"dice_secret":null,"create_time":1798222460402}	1	1798222460592	\N	f	f
01a2ae6935fff3c21fceea02570a91bba0132ba9	\N	draughts-international	{"variant":"draughts-international","options":{"encoding":"1"},"start_position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","players":[{},{}],"time_control":null,"token_hashes":["1921e2437ac1615b72f56e12b8dbb06ffb99ff5b74a6003bb4c505930e34eca0","573118774ee0ff30610e8c4bc441c02b562c83f253607b803338b640beff9e8d"],"dice_secret":null,"create_time":1798222460415}	1	1798222460605	\N	f	f
01a2ae69361422c45d1a488e5fbb420ec8e9326b	\N	draughts-russian	{"variant":"draughts-russian","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["d5d8b4d1d8690621a91a375b9610e5a7a33f5ce9946a7195dd99833115ed6385","c56f2f2d3f7ea01e213a4bb23401b489dd1654ece6e834c38a42de27be4dbfe8"],"dice_secret":null,"create_time":1798222460436}	1	1798222460619	\N	f	f
01a2ae69362661a378437d8b05243d238bc957fd	\N	draughts-brazilian	{"variant":"draughts-brazilian","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["c214500c4728d01b9366ba4357354a972d2c4714727de66ef62f719319a83819","c9bebb0f6cbcba302627d454272df091ef7af7b772b50e75dcb0dc18cc5470c3"],"dice_secret":null,"create_time":1798222460454}	1	1798222460630	\N	f	f
01a2ae69362e7020df7bd8f9b09539e2bbeff3e5	\N	draughts-pool	{"variant":"draughts-pool","options":{"encoding":"1"},"start_position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["52ab9866a7e2fe29615a22aac854dd774c69d75463a363c9917d11bb0dc84228","a2f4b47ac2df1472a366ae827e1e716d29869d3c68464fc20fd498ff3b4d17f2"],"dice_secret":null,"create_time":1798222460462}	1	1798222460643	\N	f	f
01a2ae693636fd781daa39fbe93714136f88d276	\N	draughts-italian	{"variant":"draughts-italian","options":{"encoding":"1"},"start_position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["4fdce1117beba11c26f3a7a3e5d89c6d7f2111aeaa12dc5f5fadb76e97d374eb","40b03a9a1cc31cad366ccbbbccb8a961be3e805cc17be85651ecc217b32e91fb"],"dice_secret":null,"create_time":1798222460470}	1	1798222460656	\N	f	f
01a2ae69364248aea12b7660e2e7b5ad344d7adf	\N	draughts-spanish	{"variant":"draughts-spanish","options":{"encoding":"1"},"start_position":"W:W1,2,3,4,5,6,7,8,9,10,11,12:B21,22,23,24,25,26,27,28,29,30,31,32","players":[{},{}],"time_control":null,"token_hashes":["05e924db53d7743b555d825acd58fbd9112c9dd03de57b16c8de6f627a051661","49431fbde65bcaabbbcaed505141d17672ddd6a82ebc3ad771e6c6213d63c4c0"],"dice_secret":null,"create_time":1798222460482}	1	1798222460670	\N	f	f
01a2ae69364b73488dca6cf8c577c9cfb65f10bc	\N	draughts-czech	{"variant":"draughts-czech","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["9db1d14e930efe81e1eb1df4c9771f70bdd682983420469d1f443903dc289079","76a8672dfe1a754bfa779798fb24d4c51810709e997c99c06105dc83f2e73bb6"],"dice_secret":null,"create_time":1798222460491}	1	1798222460677	\N	f	f
01a2ae6936501cac2b5f64a26e2df0ccbb43e0cb	\N	draughts-frisian	{"variant":"draughts-frisian","options":{"encoding":"1"},"start_position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","players":[{},{}],"time_control":null,"token_hashes":["7a413b111b5dec0b9096f1dde4fbff85cef116c3db9b6a377a408b51d073f9b0","02b2fefa0d4780250bcd5156df4f883bccdae638452abb0fcbe0dc984621ee65"],"dice_secret":null,"create_time":1798222460496}	1	1798222460690	\N	f	f
01a2ae69366cbd8773189e8509dd2878c93a6903	\N	mancala-kalah	{"variant":"mancala-kalah","options":{"empty_capture":"false","encoding":"1","extra_turn":"true","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["c4e32a35f71a784a488d99f4d5ac9a70e7f38fc3fb1a50ff0187669b690b1c0d","479a8d2793fab6f9cd610873f40a5f90d4bf6d939185c40ef6868221c1a741b0"],"dice_secret":null,"create_time":1798222460524}	1	1798222460717	\N	f	f
01a2ae6936770d38092a5766cac379b49d9ad46e	\N	mancala-oware	{"variant":"mancala-oware","options":{"encoding":"1","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["62628ca6718b1f08adf6d04e517425f4fe84bfd445e9082f9498355de88f4b3d","8ec5d9bdbeeff730562130d0accd28951aed5842d25246337ec4789a13ec6447"],"dice_secret":null,"create_time":1798222460535}	1	1798222460727	\N	f	f
01a2ae693764d55195388e481f70190434e1ea34	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["36b5977780a9a37ecdf3cf437865982bc4496460b3836e02c3b8d094d40ce5df","ebe69c61879ed2328a8d1ee9a90ac84b396f35c06f889c8d95ef3aba235491aa"],"dice_secret":null,"create_time":1798222460772}	8	1798222460824	\N	f	f
01a2ae6937a299f422772c7013d4d555faf4c762	\N	chess	{"variant":"chess","options":{"draws":"claim","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["7709ddbb7e44ccbef6eef8290b9e943e7047ba5cb7cfbe014c9fe320ac50d6ce","78919dbc20c20d6727cf70961c299d17282b8b01d270b1f5eae020a5355b3f9a"],"dice_secret":null,"create_time":1798222460834}	9	1798222460898	\N	f	t
01a2ae6937eac12d4ab07d29dc04c7ccddc3ae41	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"7k/P7/8/8/8/8/1P6/K7 w - - 0 1","players":[{},{}],"time_control":null,"token_hashes":["c2f1ddd7bb08a1dba50ab3d0ad957bac27d8d07ed372970d1449c811cc260db1","f42748fb32c107dd7991fd1130510179f5113160bc7a38dac0d74cc9a70a801f"],"dice_secret":null,"create_time":1798222460906}	2	1798222460922	\N	f	t
01a2ae69382a780a2175281efa076257de603bc0	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":{"initial":1,"increment":0,"delay":0},"token_hashes":["7fc5322f7d4bf5ea35f8344be3118336836e7366f68598cc410896b7bf4f8838","60883445dd23ea8631b47d678574c06db5a83d38188eda77f229220d374af90a"],"dice_secret":null,"create_time":1798222460970}	1	1798222461047	\N	f	t
01a2ae693931e7912d4e6a3941e8b8e2ceb93022	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["58b36d01cf52a7aaa114420490ce96372eefd4b330dee42023ecb59a13e366c9","be396c2a6b897adbc51ecfa112b831773fbb2464d03e9e301266e8626f9936c0"],"dice_secret":null,"create_time":1798222461233,"record_end":{"version":4,"position":"rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2","move_counts":[2,1]}}	5	1798222461246	\N	f	f
01a2ae6939622376628a027595003fc2b096836f	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{"bot":"engine"}],"time_control":null,"token_hashes":["7d755655e3ba88aa9a444fa1b1862f334e2d55b3fd78bd8db1dc3e64dca2762c","59be6df5e876b27bffed9290dab3b35df1cb865c9aa379e6a81bd57c50e6a127"],"dice_secret":null,"create_time":1798222461282,"forbid_takebacks":true}	0	1798222461282	\N	f	f
01a2ae69365b8ef90d5028688087d03b117a3b51	\N	draughts-turkish	{"variant":"draughts-turkish","options":{"encoding":"1"},"start_position":"W:Wa2,a3,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","players":[{},{}],"time_control":null,"token_hashes":["419afd2ae998192f32fbae058490f18496ddee8a3c856b3a9fa1397e2a49d1da","066d353204dbe317c3996805e65205a8394cc0c3fa7a341184f57d515a62aaad"],"dice_secret":null,"create_time":1798222460507}	1	1798222460698	\N	f	f
01a2ae69367e20b8af2fd7bad9292301cf67c21f	\N	backgammon	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["49fd4896eb7aed37ded2c51a5ff8fdefc66f9d905213d4de0afb8c0eb653db4a","5abc87cb1236ab63e0d2f76109cd33f543e2712c5a3a9e55bc0785643a757fda"],"dice_secret":"10b87d9d5dae35f3b225a34a3c233a4128c00c17fc284bc48e9cc9f886796d2e","create_time":1798222460542}	1	1798222460740	\N	f	f
01a2ae6937564cf5cea15db294e6c32ea416583c	\\x795b82faafdb6f1bf7c33a3ffe1ece0af8b67938a1be66c1ab691cebea3b7f18	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["aefa4a04132a2145e086769b63d578bf1a3ac0b5025ff88407eef4761f1ccd91","dbb7b045f469fc540988e96b06d8031f85e760c91ee902902e7a30eb518f4aac"],"dice_secret":null,"create_time":1798222460758}	1	1798222460763	\N	f	f
01a2ae693890adddeaf4de0d2454bf2eb538ed7c	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{"bot_level":1}],"time_control":null,"token_hashes":["945988cf535b1d0e455e179367fa25263461317874f02b8b729ae3febf382272","171c1495bbe91e76e9513e5e4bc76ab207a5d30a2fb5be863604ff50e1dadaa6"],"dice_secret":null,"create_time":1798222461072}	0	1798222461072	\N	f	f
01a2ae6938bb87886689e3e18a1d3edde5725fac	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["598005cb1bf966b9adb7835951cf32942701e4823e615958aa9725b150230d18","0199f401435047bdcf6a4f0056dab317f38798598a2fc5b179c2d2cc55d4009e"],"dice_secret":null,"create_time":1798222461115}	10	1798222461182	\N	f	f
01a2ae693909d4e830c8acb43dc421b966882042	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{"name":"Ann"},{"open":true}],"time_control":null,"token_hashes":["cb0bc3d79471a5b9a3179fdd26e2a5dcb96dd2c11eee2672d0fac89375664db1","e9ddda027833a852b85a191eb0b051d888f79843720036de741727ebfc3ab1e1"],"dice_secret":null,"create_time":1798222461193,"join_deadline":1798308861193}	1	1798222461204	\N	f	f
01a2ae693958742addfaf0b92f374362ecd8bb8b	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["1be6984a016eda23c019246d1f64f4f0d9ce5ea6ace47140b11f9a0a039cbd5f","144eaa98492cf31c91215b8371bcae004ddfd13c3cd1396483382eaf8d409d35"],"dice_secret":null,"create_time":1798222461272}	1	1798222461278	\N	f	f
01a2ae69396c84dc88f5b1a24f8881de28305199	\N	backgammon	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=------E------------bbbbbbA:0:0:1:66:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["f6e9d870d98fc184c5e0b7c8e9d92006694752d1198f5d13757a7ed7f2afe91f","cf0194a50211cbd4f5fa584f04338fe5447d098075f79bed7887b6066ad69420"],"dice_secret":"0ab8c5ebf7d734a309b9c6f2a7b8c4bf412ef686e9cec0ab952bb4c32f0564a7","create_time":1798222461292,"auto_pass":true}	1	1798222461292	\N	f	f
01a2ae69398b60449a94218e6104de2c52b0389c	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{"name":"Kim","id":"76dfceaa2c305012ca74fab5d7f9e7c58ac43b59"},{}],"time_control":null,"token_hashes":["2215853eb79560e991d0cf32e733f20ec37e2c72018c0c0b800754449cfb3e5d","f2999ce63a236e78d507f96ce0b463b0e528c1a682d1dc2b007202df7da72c80"],"dice_secret":null,"create_time":1798222461323}	0	1798222461323	\N	f	f
01a2ae6936655483875336ab1d380733b687894e	\N	mancala-playtive	{"variant":"mancala-playtive","options":{"empty_capture":"true","encoding":"1","extra_turn":"false","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["e47ef59102b3b5042c9d34ccdface921d76644297cf73ff5c4dffe58f5923f67","244e38a6c258f9cb6ff633082469f0f34a66ec554e0ff3a493569f4cc514fa16"],"dice_secret":null,"create_time":1798222460517}	1	1798222460708	\N	f	f
01a2ae6936875b87f50fc1de0fa00287d5066056	\N	backgammon-playtive	{"variant":"backgammon-playtive","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["c8b6737ef7c63a2a8089ab369fb75a9ea4390a31a7fa22414f4a4707bb984665","fe07ac4784f0ce86de9f75ced37d976a83730ddb3e09f359692348a2fc1903e3"],"dice_secret":"fa0b21d45c3e463f4d7e5b652214e58f7a710e4edca596293defcdc8dd26ed7e","create_time":1798222460551}	1	1798222460753	\N	f	f
01a2ae693800c433f7ea7dd1b6580963866006ca	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{"name":"Zoë"},{"name":"Ann"}],"time_control":{"initial":30000,"increment":30000,"delay":30000},"token_hashes":["39395eac516d4e7ccafa1c843086604d3b1f009b88c254d3bee4a65326fd7a2a","58423d1e178894bdadd0e97df45375596b1060ce8328ac6e542473c75b57a1a2"],"dice_secret":null,"create_time":1798222460928}	4	1798222460964	\N	f	t
01a2ae69387f92a8466a4a928bd719756f0d255c	\N	backgammon	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"5","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:5:10","players":[{},{}],"time_control":null,"token_hashes":["1b14d42ebfd96f65fe10d074069c38255bb5e93ba0ef8d6cebae57c94a56a17e","21581159ee2aad6106279b1360dfb14faa38efd44ade3e1d8ce7ceb3fdcf1f4b"],"dice_secret":"1e83b36bc7cce6ea7a6085184a569b01aa548962f544026a8271f2a2149ac8ff","create_time":1798222461055}	1	1798222461067	\N	f	f
01a2ae693897541a2194bdc7c140eb4cb6fd4014	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["3870dbb4e6be58d637bd0ebf75be52c1684222b11fc8830e53c95e201311fe49","a184c87c962f3fae4cb43bdf5b27cd61a389f249693f69988444f426c6f011d8"],"dice_secret":null,"create_time":1798222461079}	4	1798222461111	\N	f	t
01a2ae69391fde28422ed7574aae00837c5c2cb7	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{"open":true}],"time_control":null,"token_hashes":["7db2b928cc5eada33d2047524ee17380786493ea3677fc1448d39fea58959d2e","e2b3aac2b63062a37eed6b9b6df3e275d6199085b9f75ce62a80f040526e95af"],"dice_secret":null,"create_time":1798222461215,"join_deadline":1829844861215}	1	1798222461221	\N	f	t
01a2ae6939467c1f0aa78e1612874fbfcedefd58	\N	chess	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["cc5f9813361f56d07fb9992c9b9134c05717e12d9aa80e58b953d2745a168c05","953169ee8f581a80a458f289d5bc3dc8a98b6956dc2233e0867affeea6a23ea6"],"dice_secret":null,"create_time":1798222461254}	1	1798222461263	\N	f	t
\.


--
-- Data for Name: listings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.listings (who, variant, is_over, game_id) FROM stdin;
		f	01a2ae6935b1b64649fa39c587afa8dbf1c62484
	chess	f	01a2ae6935b1b64649fa39c587afa8dbf1c62484
		f	01a2ae6935cfe01b8cbe5d79768b7b9fe18a59f2
	chess960	f	01a2ae6935cfe01b8cbe5d79768b7b9fe18a59f2
		f	01a2ae6935e2b66955a4d97827ae09ff5595e6e1
	draughts-playtive	f	01a2ae6935e2b66955a4d97827ae09ff5595e6e1
		f	01a2ae6935f2e6ed139c650f587125cd774fc405
	draughts-english	f	01a2ae6935f2e6ed139c650f587125cd774fc405
		f	01a2ae6935fff3c21fceea02570a91bba0132ba9
	draughts-international	f	01a2ae6935fff3c21fceea02570a91bba0132ba9
		f	01a2ae69361422c45d1a488e5fbb420ec8e9326b
	draughts-russian	f	01a2ae69361422c45d1a488e5fbb420ec8e9326b
		f	01a2ae69362661a378437d8b05243d238bc957fd
	draughts-brazilian	f	01a2ae69362661a378437d8b05243d238bc957fd
		f	01a2ae69362e7020df7bd8f9b09539e2bbeff3e5
	draughts-pool	f	01a2ae69362e7020df7bd8f9b09539e2bbeff3e5
		f	01a2ae693636fd781daa39fbe93714136f88d276
	draughts-italian	f	01a2ae693636fd781daa39fbe93714136f88d276
		f	01a2ae69364248aea12b7660e2e7b5ad344d7adf
	draughts-spanish	f	01a2ae69364248aea12b7660e2e7b5ad344d7adf
		f	01a2ae69364b73488dca6cf8c577c9cfb65f10bc
	draughts-czech	f	01a2ae69364b73488dca6cf8c577c9cfb65f10bc
		f	01a2ae6936501cac2b5f64a26e2df0ccbb43e0cb
	draughts-frisian	f	01a2ae6936501cac2b5f64a26e2df0ccbb43e0cb
		f	01a2ae69365b8ef90d5028688087d03b117a3b51
	draughts-turkish	f	01a2ae69365b8ef90d5028688087d03b117a3b51
		f	01a2ae6936655483875336ab1d380733b687894e
	mancala-playtive	f	01a2ae6936655483875336ab1d380733b687894e
		f	01a2ae69366cbd8773189e8509dd2878c93a6903
	mancala-kalah	f	01a2ae69366cbd8773189e8509dd2878c93a6903
		f	01a2ae6936770d38092a5766cac379b49d9ad46e
	mancala-oware	f	01a2ae6936770d38092a5766cac379b49d9ad46e
		f	01a2ae69367e20b8af2fd7bad9292301cf67c21f
	backgammon	f	01a2ae69367e20b8af2fd7bad9292301cf67c21f
		f	01a2ae6936875b87f50fc1de0fa00287d5066056
	backgammon-playtive	f	01a2ae6936875b87f50fc1de0fa00287d5066056
		f	01a2ae6937564cf5cea15db294e6c32ea416583c
	chess	f	01a2ae6937564cf5cea15db294e6c32ea416583c
		f	01a2ae693764d55195388e481f70190434e1ea34
	chess	f	01a2ae693764d55195388e481f70190434e1ea34
		t	01a2ae6937a299f422772c7013d4d555faf4c762
	chess	t	01a2ae6937a299f422772c7013d4d555faf4c762
		t	01a2ae6937eac12d4ab07d29dc04c7ccddc3ae41
	chess	t	01a2ae6937eac12d4ab07d29dc04c7ccddc3ae41
		t	01a2ae693800c433f7ea7dd1b6580963866006ca
	chess	t	01a2ae693800c433f7ea7dd1b6580963866006ca
name:Ann		t	01a2ae693800c433f7ea7dd1b6580963866006ca
name:Ann	chess	t	01a2ae693800c433f7ea7dd1b6580963866006ca
name:Zoë		t	01a2ae693800c433f7ea7dd1b6580963866006ca
name:Zoë	chess	t	01a2ae693800c433f7ea7dd1b6580963866006ca
		t	01a2ae69382a780a2175281efa076257de603bc0
	chess	t	01a2ae69382a780a2175281efa076257de603bc0
		f	01a2ae69387f92a8466a4a928bd719756f0d255c
	backgammon	f	01a2ae69387f92a8466a4a928bd719756f0d255c
		f	01a2ae693890adddeaf4de0d2454bf2eb538ed7c
	chess	f	01a2ae693890adddeaf4de0d2454bf2eb538ed7c
		t	01a2ae693897541a2194bdc7c140eb4cb6fd4014
	chess	t	01a2ae693897541a2194bdc7c140eb4cb6fd4014
		f	01a2ae6938bb87886689e3e18a1d3edde5725fac
	chess	f	01a2ae6938bb87886689e3e18a1d3edde5725fac
		f	01a2ae693909d4e830c8acb43dc421b966882042
	chess	f	01a2ae693909d4e830c8acb43dc421b966882042
name:Ann		f	01a2ae693909d4e830c8acb43dc421b966882042
name:Ann	chess	f	01a2ae693909d4e830c8acb43dc421b966882042
name:Zoë		f	01a2ae693909d4e830c8acb43dc421b966882042
name:Zoë	chess	f	01a2ae693909d4e830c8acb43dc421b966882042
		t	01a2ae69391fde28422ed7574aae00837c5c2cb7
	chess	t	01a2ae69391fde28422ed7574aae00837c5c2cb7
		f	01a2ae693931e7912d4e6a3941e8b8e2ceb93022
	chess	f	01a2ae693931e7912d4e6a3941e8b8e2ceb93022
		t	01a2ae6939467c1f0aa78e1612874fbfcedefd58
	chess	t	01a2ae6939467c1f0aa78e1612874fbfcedefd58
		f	01a2ae693958742addfaf0b92f374362ecd8bb8b
	chess	f	01a2ae693958742addfaf0b92f374362ecd8bb8b
		f	01a2ae6939622376628a027595003fc2b096836f
	chess	f	01a2ae6939622376628a027595003fc2b096836f
		f	01a2ae69396c84dc88f5b1a24f8881de28305199
	backgammon	f	01a2ae69396c84dc88f5b1a24f8881de28305199
		f	01a2ae69398b60449a94218e6104de2c52b0389c
	chess	f	01a2ae69398b60449a94218e6104de2c52b0389c
name:Kim		f	01a2ae69398b60449a94218e6104de2c52b0389c
name:Kim	chess	f	01a2ae69398b60449a94218e6104de2c52b0389c
player:76dfceaa2c305012ca74fab5d7f9e7c58ac43b59		f	01a2ae69398b60449a94218e6104de2c52b0389c
\.


--
-- Data for Name: player_events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.player_events (number, player_id, game_id, version, is_deletion) FROM stdin;
1	76dfceaa2c305012ca74fab5d7f9e7c58ac43b59	01a2ae69398b60449a94218e6104de2c52b0389c	0	f
\.


--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.players (id, name, key_hash) FROM stdin;
76dfceaa2c305012ca74fab5d7f9e7c58ac43b59	Kim	\\x1ccd638e981800812b179463b57c2348cb74df3fe093b413f1a5eac49d65ce81
\.


--
-- Data for Name: probe; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.probe (probe_time, ballast) FROM stdin;
0	\N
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
-- PostgreSQL database dump complete
--


