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
    WHERE id = NEW.game_id;
    RETURN NULL;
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
    player_name_0 text,
    player_name_1 text,
    setup text NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    update_time bigint DEFAULT 0 NOT NULL,
    flag_time bigint,
    bot_to_move boolean DEFAULT false NOT NULL,
    is_over boolean DEFAULT false NOT NULL
);


--
-- Name: probe; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.probe (
    probe_time bigint NOT NULL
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
01a2ac777377fa926e0c3ccc17b7b4bdc2654902	0	\N	created	1798189839223	\N	f	f	{"version":0,"kind":"created","time":1798189839223,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac777388ca958fd5d857bbae8222f7d99f0c	0	\N	created	1798189839240	\N	f	f	{"version":0,"kind":"created","time":1798189839240,"state":{"position":"nrkrnqbb/pppppppp/8/8/8/8/PPPPPPPP/NRKRNQBB w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7773a853940c953c998657faebc85fe9bd	0	\N	created	1798189839272	\N	f	f	{"version":0,"kind":"created","time":1798189839272,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7773b4d8c434fe333d8e19ce458f8cd357	0	\N	created	1798189839284	\N	f	f	{"version":0,"kind":"created","time":1798189839284,"state":{"position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7773ebb6be46b351b38af0a1ac2b1df611	0	\N	created	1798189839339	\N	f	f	{"version":0,"kind":"created","time":1798189839339,"state":{"position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac77741558d93cfde2d694496f6df4a5f207	0	\N	created	1798189839381	\N	f	f	{"version":0,"kind":"created","time":1798189839381,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac777439f1abfd288f72e9e9e25a68bbbaef	0	\N	created	1798189839417	\N	f	f	{"version":0,"kind":"created","time":1798189839417,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac77747fade3ff64eb1ea1e7ff2810ab1fd4	0	\N	created	1798189839487	\N	f	f	{"version":0,"kind":"created","time":1798189839487,"state":{"position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7774deb45c8197198a462827f9541ccff7	0	\N	created	1798189839582	\N	f	f	{"version":0,"kind":"created","time":1798189839582,"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7774f2aa4bb8c7342e23d9b38af47147f7	0	\N	created	1798189839602	\N	f	f	{"version":0,"kind":"created","time":1798189839602,"state":{"position":"W:W1,2,3,4,5,6,7,8,9,10,11,12:B21,22,23,24,25,26,27,28,29,30,31,32","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac777532b6f27ac0f70357598d97ea652110	0	\N	created	1798189839666	\N	f	f	{"version":0,"kind":"created","time":1798189839666,"state":{"position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac77755b9e3cc82af7bac65f51803328a3e0	0	\N	created	1798189839707	\N	f	f	{"version":0,"kind":"created","time":1798189839707,"state":{"position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac77758160d03b9031eeee9506ac95adfc31	0	\N	created	1798189839745	\N	f	f	{"version":0,"kind":"created","time":1798189839745,"state":{"position":"W:Wa2,a3,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7775a1bcff1a9c6bbbb7f614a8bab35621	0	\N	created	1798189839777	\N	f	f	{"version":0,"kind":"created","time":1798189839777,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7775c9514ceb46692e1a7e4906f2185dfc	0	\N	created	1798189839817	\N	f	f	{"version":0,"kind":"created","time":1798189839817,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7776001944712090a593c2d32ff37d18d3	0	\N	created	1798189839872	\N	f	f	{"version":0,"kind":"created","time":1798189839872,"state":{"position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac77763757ec7390a9d7425d7daf94e2ead0	0	\N	created	1798189839927	\N	f	f	{"version":0,"kind":"created","time":1798189839927,"rolls":[[6,3]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:1:63:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":1}}
01a2ac777677cb6f6e30244f772471d440d97056	0	\N	created	1798189839991	\N	f	f	{"version":0,"kind":"created","time":1798189839991,"rolls":[[2,1]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:0:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":1}}
01a2ac777377fa926e0c3ccc17b7b4bdc2654902	1	\N	moved	1798189840099	\N	f	f	{"version":1,"kind":"moved","time":1798189840099,"seat":0,"move":{"text":"a2a3","path":[["a2","a3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777388ca958fd5d857bbae8222f7d99f0c	1	\N	moved	1798189840175	\N	f	f	{"version":1,"kind":"moved","time":1798189840175,"seat":0,"move":{"text":"a2a3","path":[["a2","a3"]]},"state":{"position":"nrkrnqbb/pppppppp/8/8/8/P7/1PPPPPPP/NRKRNQBB b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac7773a853940c953c998657faebc85fe9bd	1	\N	moved	1798189840224	\N	f	f	{"version":1,"kind":"moved","time":1798189840224,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac7773b4d8c434fe333d8e19ce458f8cd357	1	\N	moved	1798189840253	\N	f	f	{"version":1,"kind":"moved","time":1798189840253,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac7773ebb6be46b351b38af0a1ac2b1df611	1	\N	moved	1798189840327	\N	f	f	{"version":1,"kind":"moved","time":1798189840327,"seat":0,"move":{"text":"31-26","path":[["31","26"]]},"state":{"position":"B:W26,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac77741558d93cfde2d694496f6df4a5f207	1	\N	moved	1798189840405	\N	f	f	{"version":1,"kind":"moved","time":1798189840405,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777439f1abfd288f72e9e9e25a68bbbaef	1	\N	moved	1798189840463	\N	f	f	{"version":1,"kind":"moved","time":1798189840463,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac7774deb45c8197198a462827f9541ccff7	1	\N	moved	1798189840621	\N	f	f	{"version":1,"kind":"moved","time":1798189840621,"seat":0,"move":{"text":"21-17","path":[["21","17"]]},"state":{"position":"B:W17,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac77758160d03b9031eeee9506ac95adfc31	1	\N	moved	1798189840959	\N	f	f	{"version":1,"kind":"moved","time":1798189840959,"seat":0,"move":{"text":"a3-a4","path":[["a3","a4"]]},"state":{"position":"B:Wa2,a4,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac7775a1bcff1a9c6bbbb7f614a8bab35621	1	\N	moved	1798189840987	\N	f	f	{"version":1,"kind":"moved","time":1798189840987,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac7775c9514ceb46692e1a7e4906f2185dfc	1	\N	moved	1798189841081	\N	f	f	{"version":1,"kind":"moved","time":1798189841081,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac77763757ec7390a9d7425d7daf94e2ead0	1	\N	moved	1798189841237	\N	f	f	{"version":1,"kind":"moved","time":1798189841237,"seat":0,"move":{"text":"8/2 6/3","path":[["8","2"],["6","3"]]},"state":{"position":"XGID=-bAA--D-B---eE---c-e----B-:0:0:-1:00:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":1}}
01a2ac777677cb6f6e30244f772471d440d97056	1	\N	moved	1798189841288	\N	f	f	{"version":1,"kind":"moved","time":1798189841288,"seat":0,"move":{"text":"6/3","path":[["6","4"],["4","3"]]},"state":{"position":"XGID=-b-A--D-C---eE---c-e----B-:0:0:-1:00:0:0:0:0:10","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":1}}
01a2ac777bc985aa520e144b217e595d71add092	0	\\x795b82faafdb6f1bf7c33a3ffe1ece0af8b67938a1be66c1ab691cebea3b7f18	created	1798189841353	\N	f	f	{"version":0,"kind":"created","time":1798189841353,"fingerprint":"53354ab64849a598c304b1ddee0ec24e4d08e879d7f3a87433d978e08f67bea8","state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac777bc985aa520e144b217e595d71add092	1	\\x3541176b8902bb828d28915e0c7166a39c2ed23d4a5aca30a0f8539e2c6e3ab5	moved	1798189841488	\N	f	f	{"version":1,"kind":"moved","time":1798189841488,"seat":0,"move":{"text":"e2e4","path":[["e2","e4"]]},"fingerprint":"7619ecfb32b5286f187e8b63da98a36a8fbee7d993658da876fc93d5fad82ec7","state":{"position":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	3	\N	moved	1798189841744	\N	f	f	{"version":3,"kind":"moved","time":1798189841744,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	5	\N	moved	1798189841812	\N	f	f	{"version":5,"kind":"moved","time":1798189841812,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	3	\N	moved	1798189842123	\N	f	f	{"version":3,"kind":"moved","time":1798189842123,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2","repetition_window":3,"seat":1,"move_counts":[2,1],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	7	\N	moved	1798189842304	\N	f	f	{"version":7,"kind":"moved","time":1798189842304,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2ac778017dc078c9cc49f997b42938cf8b787	2	\N	aborted	1798189842535	\N	f	t	{"version":2,"kind":"aborted","time":1798189842535,"seat":1,"state":{"position":"N6k/8/8/8/8/8/1P6/K7 b - - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"aborted"},"move_counts":[1,0],"roll_count":0}}
01a2ac778080b056e0178da43615133fd017f0b4	1	\N	moved	1798189842612	1798189902612	f	f	{"version":1,"kind":"moved","time":1798189842612,"seat":0,"move":{"text":"f2f3","path":[["f2","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0,"clock":{"remaining":[60000,30000],"turn_start":1798189842612}}}
01a2ac778080b056e0178da43615133fd017f0b4	4	\N	moved	1798189842752	\N	f	t	{"version":4,"kind":"moved","time":1798189842752,"seat":1,"move":{"text":"d8h4","path":[["d8","h4"]]},"state":{"position":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","repetition_window":1,"outcome":{"winner":1,"points":1,"reason":"checkmate"},"move_counts":[2,2],"roll_count":0,"clock":{"remaining":[90000,90000],"turn_start":1798189842752}}}
01a2ac77815f000bab10dc5d46c7504fe9bb62f4	1	\N	timed_out	1798189842912	\N	f	t	{"version":1,"kind":"timed_out","time":1798189842912,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":1,"points":1,"reason":"timeout"},"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[0,1],"turn_start":1798189842912}}}
01a2ac778209dad728287b0a6800807a7ffb6a40	1	\N	resigned	1798189843004	\N	f	f	{"version":1,"kind":"resigned","time":1798189843004,"seat":0,"value":3,"rolls":[[5,4]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:1:54:0:3:0:5:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":2}}
01a2ac7782ac34d1d06e4f65b052cf640045a38f	1	\N	draw_offered	1798189843169	\N	f	f	{"version":1,"kind":"draw_offered","time":1798189843169,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"draw_offer":0,"recent_offers":[0]}}
01a2ac7782ac34d1d06e4f65b052cf640045a38f	3	\N	draw_offered	1798189843219	\N	f	f	{"version":3,"kind":"draw_offered","time":1798189843219,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"draw_offer":1,"recent_offers":[0,1]}}
01a2ac7782ac34d1d06e4f65b052cf640045a38f	4	\N	draw_accepted	1798189843251	\N	f	t	{"version":4,"kind":"draw_accepted","time":1798189843251,"seat":0,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"outcome":{"winner":null,"points":0,"reason":"agreement"},"move_counts":[0,0],"roll_count":0,"recent_offers":[0,1]}}
01a2ac77747fade3ff64eb1ea1e7ff2810ab1fd4	1	\N	moved	1798189840539	\N	f	f	{"version":1,"kind":"moved","time":1798189840539,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac77755b9e3cc82af7bac65f51803328a3e0	1	\N	moved	1798189840861	\N	f	f	{"version":1,"kind":"moved","time":1798189840861,"seat":0,"move":{"text":"31-26","path":[["31","26"]]},"state":{"position":"B:W26,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac7776001944712090a593c2d32ff37d18d3	1	\N	moved	1798189841147	\N	f	f	{"version":1,"kind":"moved","time":1798189841147,"seat":0,"move":{"text":"1","path":[["0/1","0/5"]]},"state":{"position":"0,5,5,5,5,4/0/4,4,4,4,4,4/0 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	1	\N	moved	1798189841563	\N	f	f	{"version":1,"kind":"moved","time":1798189841563,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	0	\N	created	1798189841984	\N	f	f	{"version":0,"kind":"created","time":1798189841984,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	2	\N	moved	1798189842088	\N	f	f	{"version":2,"kind":"moved","time":1798189842088,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2ac778017dc078c9cc49f997b42938cf8b787	0	\N	created	1798189842455	\N	f	f	{"version":0,"kind":"created","time":1798189842455,"state":{"position":"7k/P7/8/8/8/8/1P6/K7 w - - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac778080b056e0178da43615133fd017f0b4	0	\N	created	1798189842560	1798189902560	f	f	{"version":0,"kind":"created","time":1798189842560,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[30000,30000],"turn_start":1798189842560}}}
01a2ac7782ac34d1d06e4f65b052cf640045a38f	0	\N	created	1798189843116	\N	f	f	{"version":0,"kind":"created","time":1798189843116,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7774f2aa4bb8c7342e23d9b38af47147f7	1	\N	moved	1798189840703	\N	f	f	{"version":1,"kind":"moved","time":1798189840703,"seat":0,"move":{"text":"9-13","path":[["9","13"]]},"state":{"position":"B:W1,2,3,4,5,6,7,8,10,11,12,13:B21,22,23,24,25,26,27,28,29,30,31,32","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777532b6f27ac0f70357598d97ea652110	1	\N	moved	1798189840792	\N	f	f	{"version":1,"kind":"moved","time":1798189840792,"seat":0,"move":{"text":"a3-b4","path":[["a3","b4"]]},"state":{"position":"B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	0	\N	created	1798189841523	\N	f	f	{"version":0,"kind":"created","time":1798189841523,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	2	\N	moved	1798189841604	\N	f	f	{"version":2,"kind":"moved","time":1798189841604,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2","repetition_window":2,"seat":0,"move_counts":[1,1],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	4	\N	moved	1798189841797	\N	f	f	{"version":4,"kind":"moved","time":1798189841797,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	6	\N	moved	1798189841851	\N	f	f	{"version":6,"kind":"moved","time":1798189841851,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	7	\N	moved	1798189841896	\N	f	f	{"version":7,"kind":"moved","time":1798189841896,"seat":0,"move":{"text":"f3g1","path":[["f3","g1"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0}}
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	8	\N	draw_offered	1798189841948	\N	f	f	{"version":8,"kind":"draw_offered","time":1798189841948,"seat":0,"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 7 4","repetition_window":7,"seat":1,"move_counts":[4,3],"roll_count":0,"draw_offer":0,"recent_offers":[0]}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	1	\N	moved	1798189842044	\N	f	f	{"version":1,"kind":"moved","time":1798189842044,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1","repetition_window":1,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	4	\N	moved	1798189842162	\N	f	f	{"version":4,"kind":"moved","time":1798189842162,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3","repetition_window":4,"seat":0,"move_counts":[2,2],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	5	\N	moved	1798189842195	\N	f	f	{"version":5,"kind":"moved","time":1798189842195,"seat":0,"move":{"text":"g1f3","path":[["g1","f3"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 5 3","repetition_window":5,"seat":1,"move_counts":[3,2],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	6	\N	moved	1798189842266	\N	f	f	{"version":6,"kind":"moved","time":1798189842266,"seat":1,"move":{"text":"g8f6","path":[["g8","f6"]]},"state":{"position":"rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4","repetition_window":6,"seat":0,"move_counts":[3,3],"roll_count":0}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	8	\N	moved	1798189842329	\N	f	f	{"version":8,"kind":"moved","time":1798189842329,"seat":1,"move":{"text":"f6g8","path":[["f6","g8"]]},"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5","repetition_window":8,"seat":0,"move_counts":[4,4],"roll_count":0,"claimable_draw":"repetition"}}
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	9	\N	draw_claimed	1798189842395	\N	f	t	{"version":9,"kind":"draw_claimed","time":1798189842395,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5","repetition_window":8,"outcome":{"winner":null,"points":0,"reason":"repetition"},"move_counts":[4,4],"roll_count":0}}
01a2ac778017dc078c9cc49f997b42938cf8b787	1	\N	moved	1798189842508	\N	f	f	{"version":1,"kind":"moved","time":1798189842508,"seat":0,"move":{"text":"a7a8n","path":[["a7","a8"]],"promotion":"knight"},"state":{"position":"N6k/8/8/8/8/8/1P6/K7 b - - 0 1","repetition_window":0,"seat":1,"move_counts":[1,0],"roll_count":0}}
01a2ac778080b056e0178da43615133fd017f0b4	2	\N	moved	1798189842653	1798189932653	f	f	{"version":2,"kind":"moved","time":1798189842653,"seat":1,"move":{"text":"e7e5","path":[["e7","e5"]]},"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2","repetition_window":0,"seat":0,"move_counts":[1,1],"roll_count":0,"clock":{"remaining":[60000,60000],"turn_start":1798189842653}}}
01a2ac778080b056e0178da43615133fd017f0b4	3	\N	moved	1798189842694	1798189932694	f	f	{"version":3,"kind":"moved","time":1798189842694,"seat":0,"move":{"text":"g2g4","path":[["g2","g4"]]},"state":{"position":"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","repetition_window":0,"seat":1,"move_counts":[2,1],"roll_count":0,"clock":{"remaining":[90000,60000],"turn_start":1798189842694}}}
01a2ac77815f000bab10dc5d46c7504fe9bb62f4	0	\N	created	1798189842783	1798189842784	f	f	{"version":0,"kind":"created","time":1798189842783,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"clock":{"remaining":[1,1],"turn_start":1798189842783}}}
01a2ac778209dad728287b0a6800807a7ffb6a40	0	\N	created	1798189842953	\N	f	f	{"version":0,"kind":"created","time":1798189842953,"rolls":[[6,5]],"state":{"position":"XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:5:10","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":1}}
01a2ac7782734e0d48cbaa57fbfdcbf440d598cc	0	\N	created	1798189843059	\N	f	f	{"version":0,"kind":"created","time":1798189843059,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0}}
01a2ac7782ac34d1d06e4f65b052cf640045a38f	2	\N	draw_declined	1798189843180	\N	f	f	{"version":2,"kind":"draw_declined","time":1798189843180,"seat":1,"state":{"position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","repetition_window":0,"seat":0,"move_counts":[0,0],"roll_count":0,"recent_offers":[0]}}
\.


--
-- Data for Name: formats; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.formats (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	format 1	2026-12-25 09:10:39.119181+00	t	\\xe2b31a98253f7eb16cab8b7edd82e6ced69d0e49691feb942007369be641218cacce91880c4a4235b0568a2353eaa115	24095750
\.


--
-- Data for Name: games; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.games (id, request_key, variant, player_name_0, player_name_1, setup, version, update_time, flag_time, bot_to_move, is_over) FROM stdin;
01a2ac777377fa926e0c3ccc17b7b4bdc2654902	\N	chess	\N	\N	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["23beec3d3a26e2bf483e5839e5c79ae51f765a3362522695401d9dea67580077","931ed10f9e0eed602b9c9b8a63b378b6cb16cc993dafd24144c2a37e58818362"],"dice_secret":null,"create_time":1798189839223}	1	1798189840099	\N	f	f
01a2ac777388ca958fd5d857bbae8222f7d99f0c	\N	chess960	\N	\N	{"variant":"chess960","options":{"draws":"automatic","encoding":"1"},"start_position":"nrkrnqbb/pppppppp/8/8/8/8/PPPPPPPP/NRKRNQBB w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["5af50856c53960fed38e6a71fc5066c15e5331769b92c3a9aaf2dee4b0feefe0","a348ab403f77cdf82adedf77c0ac6b37b31fd4b36a5bbc733b8924dd6aca040b"],"dice_secret":null,"create_time":1798189839240}	1	1798189840175	\N	f	f
01a2ac7773a853940c953c998657faebc85fe9bd	\N	draughts-playtive	\N	\N	{"variant":"draughts-playtive","options":{"encoding":"1","king_landing":"any","men_capture_backward":"false","missed_capture":"huff"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["4f2847d2b8ca81f5d568bcdf65a24207bf2012856adeb4ce09ebd9abc77e5eaa","6d64135c2812fded6940531e143d38f5f323446a0dbda2ae0a3112a60018db31"],"dice_secret":null,"create_time":1798189839272}	1	1798189840224	\N	f	f
01a2ac7773b4d8c434fe333d8e19ce458f8cd357	\N	draughts-english	\N	\N	{"variant":"draughts-english","options":{"encoding":"1"},"start_position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["1a5f4c75b2b518c3686326924f1940b28e5d65c02cd3e03b58ab74826fc94c58","51c9d6f408b2bb7037030336e3ead92b05ab9202c92d97522c50f070bdfd3206"],"dice_secret":null,"create_time":1798189839284}	1	1798189840253	\N	f	f
01a2ac7773ebb6be46b351b38af0a1ac2b1df611	\N	draughts-international	\N	\N	{"variant":"draughts-international","options":{"encoding":"1"},"start_position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","players":[{},{}],"time_control":null,"token_hashes":["ddab007faa128e3d563dcdd5cf781b1788b29b5d1dd40b333672db81c2075920","f2f48d7e62ae62130c5a535b631ac5305b8384a200400f5a7b82bb728268cecb"],"dice_secret":null,"create_time":1798189839339}	1	1798189840327	\N	f	f
01a2ac77741558d93cfde2d694496f6df4a5f207	\N	draughts-russian	\N	\N	{"variant":"draughts-russian","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["6fc1234ff9540680fa5cdf292ca62f9a77aa19fe57079d82df86617cfdf6c6bc","58c62c7abf99a8d15665e999d98f1914182cc07f6e4fdede6c5194d6de11daea"],"dice_secret":null,"create_time":1798189839381}	1	1798189840405	\N	f	f
01a2ac777439f1abfd288f72e9e9e25a68bbbaef	\N	draughts-brazilian	\N	\N	{"variant":"draughts-brazilian","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["c74c86ca45036a1a27c842983cd2c07c04811b0e40d9a73aaadd45eb4d7dfe49","ac574dfe4b11636eb71cf239e871e889e50a02100431b6d37df10e09841d1b41"],"dice_secret":null,"create_time":1798189839417}	1	1798189840463	\N	f	f
01a2ac77747fade3ff64eb1ea1e7ff2810ab1fd4	\N	draughts-pool	\N	\N	{"variant":"draughts-pool","options":{"encoding":"1"},"start_position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["ae036d2cd30340633bf95a80af7c760cc512eee03007016ae0df75d49caedc1d","2e25bf54aefae4764b92a732788b1de3515d2d4834897ef58de5b3b12c27ffe0"],"dice_secret":null,"create_time":1798189839487}	1	1798189840539	\N	f	f
01a2ac7774deb45c8197198a462827f9541ccff7	\N	draughts-italian	\N	\N	{"variant":"draughts-italian","options":{"encoding":"1"},"start_position":"W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","players":[{},{}],"time_control":null,"token_hashes":["edcbc23cde3d224992bf60682e65edb100f0aa4827e345b7da257ee508ea1f08","d3a301e4d2f9a20589fc6446a497499039ce45029027f4e223834764f833ec97"],"dice_secret":null,"create_time":1798189839582}	1	1798189840621	\N	f	f
01a2ac7774f2aa4bb8c7342e23d9b38af47147f7	\N	draughts-spanish	\N	\N	{"variant":"draughts-spanish","options":{"encoding":"1"},"start_position":"W:W1,2,3,4,5,6,7,8,9,10,11,12:B21,22,23,24,25,26,27,28,29,30,31,32","players":[{},{}],"time_control":null,"token_hashes":["a3b16fe47840f60d6a8d457794de2204d46db52af13e9142428bbe12aa985f24","b4c114f009dec49e2a0c72616890664e6e193efea9ab5dbdc12b4bf8d67bcbe5"],"dice_secret":null,"create_time":1798189839602}	1	1798189840703	\N	f	f
01a2ac777532b6f27ac0f70357598d97ea652110	\N	draughts-czech	\N	\N	{"variant":"draughts-czech","options":{"encoding":"1"},"start_position":"W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8","players":[{},{}],"time_control":null,"token_hashes":["e2ef0e7f07f184db2ec4c77ef4a0d8d95bec57abf57f4732b1876d2e53541911","56215ca12c9652a738a4c8a6acc713696b382dd00ee06171bb2be3951291bd07"],"dice_secret":null,"create_time":1798189839666}	1	1798189840792	\N	f	f
01a2ac77755b9e3cc82af7bac65f51803328a3e0	\N	draughts-frisian	\N	\N	{"variant":"draughts-frisian","options":{"encoding":"1"},"start_position":"W:W31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20","players":[{},{}],"time_control":null,"token_hashes":["50b0b7a97972ac4a58d7e3886e64af3878196e4db7141bdd8bdf7a52c8e38aaa","afcb8b606350096fdafbac07e7924c1c6b057c242d6108fdee22f817c33fecd2"],"dice_secret":null,"create_time":1798189839707}	1	1798189840861	\N	f	f
01a2ac77758160d03b9031eeee9506ac95adfc31	\N	draughts-turkish	\N	\N	{"variant":"draughts-turkish","options":{"encoding":"1"},"start_position":"W:Wa2,a3,b2,b3,c2,c3,d2,d3,e2,e3,f2,f3,g2,g3,h2,h3:Ba6,a7,b6,b7,c6,c7,d6,d7,e6,e7,f6,f7,g6,g7,h6,h7","players":[{},{}],"time_control":null,"token_hashes":["8df0112ea30d040e375909a9f4e6a1b9c63c320b332027aeca82b22dc78a9e86","47dcf6381346c262c73aa458cd6df9f7365971982f9636747976e6b349f23de6"],"dice_secret":null,"create_time":1798189839745}	1	1798189840959	\N	f	f
01a2ac7775a1bcff1a9c6bbbb7f614a8bab35621	\N	mancala-playtive	\N	\N	{"variant":"mancala-playtive","options":{"empty_capture":"true","encoding":"1","extra_turn":"false","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["c77d155b3c77207fe49e3e5ff4523be06ceb9a24d86776f8c958937585d638d5","d09b27d535ce032063cb03a9d913a5c4e370930a3c3162056d8f17221cfbd854"],"dice_secret":null,"create_time":1798189839777}	1	1798189840987	\N	f	f
01a2ac7775c9514ceb46692e1a7e4906f2185dfc	\N	mancala-kalah	\N	\N	{"variant":"mancala-kalah","options":{"empty_capture":"false","encoding":"1","extra_turn":"true","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["77ceb2006373836c49fd18bbe6bc5829572d9c94b84a375ebbc66f84b74f1672","4b030a4c6ee941b546c76be0d2626264a4d4f3f2ea6cf7d94296a73693e03a6d"],"dice_secret":null,"create_time":1798189839817}	1	1798189841081	\N	f	f
01a2ac777c73f43e93cb7f41aa572fd1bfc5045b	\N	chess	\N	\N	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["c1710739e984bc2814bdf58bca689446e9e89b05c23b02dc841260a2a2412022","318f98b7fc3321c6dae1126d3aea64410fbe76bf287d5e8c20c328f9acc9f20e"],"dice_secret":null,"create_time":1798189841523}	8	1798189841948	\N	f	f
01a2ac77815f000bab10dc5d46c7504fe9bb62f4	\N	chess	\N	\N	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":{"initial":1,"increment":0,"delay":0},"token_hashes":["4e0f609f60ceddc84f4c47ad2087902a0a98be5219232e6b6b78e199193ee8fd","b20c5e612e968ab33e856ce9a59f2d67edeef408297bb9eb315a422b40099975"],"dice_secret":null,"create_time":1798189842783}	1	1798189842912	\N	f	t
01a2ac7782734e0d48cbaa57fbfdcbf440d598cc	\N	chess	\N	\N	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{"bot_level":1}],"time_control":null,"token_hashes":["2fcd1b0a1a69386aaa21e48194f51c2a5f515e21ea31374f49538823c6645e5a","21a45904d91a59248507446750ed58038754545fa8eaec8319416935573a5eb3"],"dice_secret":null,"create_time":1798189843059}	0	1798189843059	\N	f	f
01a2ac7776001944712090a593c2d32ff37d18d3	\N	mancala-oware	\N	\N	{"variant":"mancala-oware","options":{"encoding":"1","first":"0","pits":"6","seeds_per_pit":"4"},"start_position":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 0","players":[{},{}],"time_control":null,"token_hashes":["98a2017e37845a91bb8d70a45af0f42ef3f038fbec3b8ba61dceb18359006a30","ab9e6b49e19a721414892047b16ab0aca72e85f8da76733e2a0e3dc3e4c07422"],"dice_secret":null,"create_time":1798189839872}	1	1798189841147	\N	f	f
01a2ac77763757ec7390a9d7425d7daf94e2ead0	\N	backgammon	\N	\N	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["005cf0ae1c42272a2a96a0e8bdb2785b162ecadfd9e1d833176169fe6c6e928a","f0045388207b0146c8d5a492b2ebee105f0eec193908facebfce33ee27f7dd05"],"dice_secret":"949be3b6bb5f56da7dd615daef4ea92c9c470ccf24b73997efa881c2bf671efb","create_time":1798189839927}	1	1798189841237	\N	f	f
01a2ac777e40deccaabbc09dbaeae1d060cc5a57	\N	chess	\N	\N	{"variant":"chess","options":{"draws":"claim","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["77616a469671c923d34128640dfaceef66048b72cf72661b1d20b5b879a63450","58aa39c655e2c118948d08b80fc001ec2e1a81ebc95812f38ac6d34296c82742"],"dice_secret":null,"create_time":1798189841984}	9	1798189842395	\N	f	t
01a2ac778017dc078c9cc49f997b42938cf8b787	\N	chess	\N	\N	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"7k/P7/8/8/8/8/1P6/K7 w - - 0 1","players":[{},{}],"time_control":null,"token_hashes":["0dd9b6e40e8b12128269f6a6f803b3a476607327a6debf341c049db780634417","8e91479e6cd878b0cd50d9bc4b197f5969a74d75faf42ef7006d8b928f7c30f7"],"dice_secret":null,"create_time":1798189842455}	2	1798189842535	\N	f	t
01a2ac778080b056e0178da43615133fd017f0b4	\N	chess	Zoë	Ann	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{"name":"Zoë"},{"name":"Ann"}],"time_control":{"initial":30000,"increment":30000,"delay":30000},"token_hashes":["d485110aa3b256ea279541484c3c0d147315f8d1d1d24f24d17ac32487c43865","eed0a6df7fe55de8eb6b7f58ba5675cdb05dde290909bd7fe18bc614a69a9f21"],"dice_secret":null,"create_time":1798189842560}	4	1798189842752	\N	f	t
01a2ac7782ac34d1d06e4f65b052cf640045a38f	\N	chess	\N	\N	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["b8c38e7a611a115afa12613af5b8e906fb461aec1129f6d954a7b61ffc79b766","96b07af900802e71d3e3244d20db711de757a44430d03adc551e3499554e03e2"],"dice_secret":null,"create_time":1798189843116}	4	1798189843251	\N	f	t
01a2ac777677cb6f6e30244f772471d440d97056	\N	backgammon-playtive	\N	\N	{"variant":"backgammon-playtive","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"0","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:0:10","players":[{},{}],"time_control":null,"token_hashes":["25691e15c2f94cac79d8285a89261b2b5f71b43fffa90b3236eb26375d855cae","2e1c657e0b6b80e668b72025aad8a1f90ee4c10179646a5f319a9cd6aad9dd48"],"dice_secret":"2e04efbbd776ae84d523787941fc679d2cbdab636bac92bdb13abbdfe72a9bef","create_time":1798189839991}	1	1798189841288	\N	f	f
01a2ac777bc985aa520e144b217e595d71add092	\\x795b82faafdb6f1bf7c33a3ffe1ece0af8b67938a1be66c1ab691cebea3b7f18	chess	\N	\N	{"variant":"chess","options":{"draws":"automatic","encoding":"1"},"start_position":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","players":[{},{}],"time_control":null,"token_hashes":["0e6d2ead2377099ac3e565a717f817e8757f76a4c70ddb0d75845341e9f82a14","57b90dfc48af590330194b0e095deed8750f86cb5df612171c58a1944a489648"],"dice_secret":null,"create_time":1798189841353}	1	1798189841488	\N	f	f
01a2ac778209dad728287b0a6800807a7ffb6a40	\N	backgammon	\N	\N	{"variant":"backgammon","options":{"beavers":"false","crawford":"true","cube":"true","encoding":"1","jacoby":"false","match_length":"5","max_cube":"1024"},"start_position":"XGID=-b----E-C---eE---c-e----B-:0:0:0:00:0:0:0:5:10","players":[{},{}],"time_control":null,"token_hashes":["46b6ec972d034edc0f52d5d2fb3b09225759007f96bcbf19acad153c07ef2d38","033cdaa93b444f6bf1ed342832dabc7af69607a212ae0e418dec3b44ee235084"],"dice_secret":"d64dab9c0075f34691df1d01339bc25bf199eb2dfe53590e74685a005abc4f39","create_time":1798189842953}	1	1798189843004	\N	f	f
\.


--
-- Data for Name: probe; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.probe (probe_time) FROM stdin;
0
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
-- Name: probe probe_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.probe
    ADD CONSTRAINT probe_pkey PRIMARY KEY (probe_time);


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
-- Name: games_by_player_0; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_player_0 ON public.games USING btree (player_name_0, id) WHERE (player_name_0 IS NOT NULL);


--
-- Name: games_by_player_1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_player_1 ON public.games USING btree (player_name_1, id) WHERE (player_name_1 IS NOT NULL);


--
-- Name: games_by_request; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX games_by_request ON public.games USING btree (request_key) WHERE (request_key IS NOT NULL);


--
-- Name: games_by_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_state ON public.games USING btree (is_over, id);


--
-- Name: games_by_variant; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX games_by_variant ON public.games USING btree (variant, id);


--
-- Name: events follow_event; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER follow_event AFTER INSERT ON public.events FOR EACH ROW EXECUTE FUNCTION public.follow_event();


--
-- Name: events events_game_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


