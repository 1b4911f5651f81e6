CREATE TABLE public.api_keys (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    hint text NOT NULL COLLATE pg_catalog."C",
    policy text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    last_used_at double precision,
    expires_at double precision
);
ALTER TABLE public.api_keys ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_keys_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.connections (
    user_id text NOT NULL COLLATE pg_catalog."C",
    integration text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    config text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    is_default integer NOT NULL,
    revision text NOT NULL COLLATE pg_catalog."C",
    connected_at double precision NOT NULL,
    secret bytea NOT NULL
);
CREATE TABLE public.leases (
    name text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    expires_at double precision NOT NULL
);
CREATE TABLE public.migrations (
    name text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.records (
    kind text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    expires_at double precision,
    value bytea NOT NULL
);
CREATE TABLE public.results (
    user_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    expires_at double precision NOT NULL,
    text bytea NOT NULL
);
CREATE TABLE public.sealing_keys (
    id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.users (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    email text NOT NULL COLLATE pg_catalog."C",
    admin integer NOT NULL,
    suspended integer NOT NULL,
    created_at double precision NOT NULL
);
ALTER TABLE public.users ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.api_keys OVERRIDING SYSTEM VALUE VALUES (1, 'key_1', 'ann', 'Ann''s﷐0000 laptop 😀', 'hash-1', 'wb_abc', '{"readOnly":true}', 1800000000000, NULL, 1800000060000);
INSERT INTO public.connections VALUES ('ann', 'desk', 'work', 'apikey', '{"region":"eu"}', 'connected', 1, 'rev_956d2cb365de911af5aa9a41', 1800000000000, '\x73fff8e5ff5ced4f53c48917d0884034932e7935f8deca085622abd8314d66a50f6d7efcadbe135bc1431000a429b922a431f05809f8ff4a9f8a74f4f71b7ec58e');
INSERT INTO public.leases VALUES ('_NhqxrRYwiZi-SPSHD6K5XDe5DcT_a7cKh47pH-VmSs', 'lease_62b206fc4279464d06e1a0cf', 1800000060000);
INSERT INTO public.migrations VALUES ('0001-core');
INSERT INTO public.records VALUES ('links', 'GuwU3jlwJ9H2xBB1KXtNU07jUPZ9-QHcDqF9-8i_C3U', 'ann', 1800000060000, '\x73fff8e5ff5ced4fa76bed6e8db5979fd36aba3e2fbefe92e6696662367ede82234062155482f3e85d287414083de29a4b252a443f');
INSERT INTO public.records VALUES ('settings', 'y3PAsH6M4mRP6JexCxGwiMh7-WUOpq2ADC-ZdQMqLs8', NULL, NULL, '\x73fff8e5ff5ced4f7b5f0f094415558539bc9eed595dcd0e55f8281229b25d3de9c3f73f13d446beed789b66e7f5a554a93a62e553d4a1');
INSERT INTO public.results VALUES ('ann', 'r1', 1800000060000, '\x73fff8e5ff5ced4f453e7a1475aef07d335b194a5a666895d00bca309a0503ee93af113a651a003f64739c4ada0a8ee51e94cedc4ce85f69f25d42d301');
INSERT INTO public.sealing_keys VALUES ('73fff8e5ff5ced4f');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (1, 'ann', 'ann@example.com', 1, 0, 1800000000000);
SELECT pg_catalog.setval('public.api_keys_seq_seq', 1, true);
SELECT pg_catalog.setval('public.users_seq_seq', 1, true);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_id_key UNIQUE (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_key PRIMARY KEY (user_id, integration, account);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_key PRIMARY KEY (kind, id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_key PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.sealing_keys
    ADD CONSTRAINT sealing_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_email_key UNIQUE (email);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_id_key UNIQUE (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (seq);
CREATE INDEX api_keys_user ON public.api_keys USING btree (user_id);
CREATE UNIQUE INDEX connections_default ON public.connections USING btree (user_id, integration) WHERE (is_default = 1);
CREATE INDEX records_expiry ON public.records USING btree (expires_at);
CREATE INDEX records_user ON public.records USING btree (user_id);
CREATE INDEX results_expiry ON public.results USING btree (expires_at);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
