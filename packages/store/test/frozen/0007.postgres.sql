CREATE FUNCTION public.notify_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ begin
    perform pg_notify('workbench_changes', coalesce(to_jsonb(old), to_jsonb(new)) ->> tg_argv[0]);
    return null;
  end $$;
CREATE TABLE public.activity (
    id text NOT NULL COLLATE pg_catalog."C",
    series text NOT NULL COLLATE pg_catalog."C",
    duration_ms double precision
);
CREATE TABLE public.activity_series (
    id text NOT NULL COLLATE pg_catalog."C",
    last_entry text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    email text COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    agent_name text NOT NULL COLLATE pg_catalog."C",
    door text NOT NULL COLLATE pg_catalog."C",
    integration text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    account text COLLATE pg_catalog."C",
    action text COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.activity_tallies (
    user_id text NOT NULL COLLATE pg_catalog."C",
    at double precision NOT NULL,
    calls integer NOT NULL,
    errors integer NOT NULL
);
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
CREATE TABLE public.grants (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    client_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    redirect_host text NOT NULL COLLATE pg_catalog."C",
    audience text NOT NULL COLLATE pg_catalog."C",
    policy text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    last_used_at double precision,
    expires_at double precision NOT NULL
);
ALTER TABLE public.grants ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.grants_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.jot_files (
    jot text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.jots (
    name text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    access text NOT NULL COLLATE pg_catalog."C",
    password_hash text COLLATE pg_catalog."C",
    access_id text NOT NULL COLLATE pg_catalog."C",
    revision text NOT NULL COLLATE pg_catalog."C",
    file_count integer NOT NULL,
    size integer NOT NULL,
    updated_at double precision NOT NULL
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
CREATE TABLE public.servers (
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    issuer text COLLATE pg_catalog."C",
    revision text NOT NULL COLLATE pg_catalog."C",
    secret bytea NOT NULL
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
INSERT INTO public.activity VALUES ('1a3185c5000259e646600001', 'YQ8r7vP4OJ4EW5bqKDtZxF', 12);
INSERT INTO public.activity_series VALUES ('YQ8r7vP4OJ4EW5bqKDtZxF', '1a3185c5000259e646600001', 'call', 'ann', 'ann@example.com', 'key_1', 'laptop', 'mcp', 'desk', 'desk_get', NULL, NULL, NULL, 'ok');
INSERT INTO public.activity_tallies VALUES ('ann', 1800000000000, 1, 0);
INSERT INTO public.api_keys OVERRIDING SYSTEM VALUE VALUES (1, 'key_1', 'ann', 'Ann''s﷐0000 laptop 😀', 'hash-1', 'wb_abc', '{"readOnly":true}', 1800000000000, NULL, 1800000060000);
INSERT INTO public.connections VALUES ('ann', 'desk', 'work', 'apikey', '{"region":"eu"}', 'connected', 1, 'rev_e57c68a39b5f802ed8b7a30a', 1800000000000, '\x73fff8e5ff5ced4f5c29880fc5b4604a87ea09b514b605b0024abbcc28defd2b57a03add1f0494dcfaf6e9e3ed274c3f5c29dce3eff6a7f2fbbb9773f9701f3b5b');
INSERT INTO public.grants OVERRIDING SYSTEM VALUE VALUES (1, 'grant_1', 'ann', 'client_1', 'Editor', 'localhost', '/mcp', '{}', 1800000000000, NULL, 1800000060000);
INSERT INTO public.jot_files VALUES ('page', 'index.html', 'ann', 2, '\x73fff8e5ff5ced4ffa725579b126a1d9e00c18bdad1218f20d4392771e1e2bbff1aa7b2ac9d9f4e5ce911ab8edd2ff1030f63700');
INSERT INTO public.jots VALUES ('page', 'ann', 'private', NULL, 'a1', 'r1', 1, 2, 1800000000000);
INSERT INTO public.leases VALUES ('_NhqxrRYwiZi-SPSHD6K5XDe5DcT_a7cKh47pH-VmSs', 'lease_1af003bd8f7b1db2bb7927d4', 1800000060000);
INSERT INTO public.migrations VALUES ('0001-core');
INSERT INTO public.migrations VALUES ('0002-grants');
INSERT INTO public.migrations VALUES ('0003-servers');
INSERT INTO public.migrations VALUES ('0004-jots');
INSERT INTO public.migrations VALUES ('0005-activity');
INSERT INTO public.migrations VALUES ('0006-changes');
INSERT INTO public.migrations VALUES ('0007-record-changes');
INSERT INTO public.records VALUES ('links', 'GuwU3jlwJ9H2xBB1KXtNU07jUPZ9-QHcDqF9-8i_C3U', 'ann', 1800000060000, '\x73fff8e5ff5ced4fd6ad84169d7da9aff16e4f34f522c59c0a6e0998182c32b3db7c393fd70b4b71f750c526a21f526b68d3184ca3');
INSERT INTO public.records VALUES ('settings', 'y3PAsH6M4mRP6JexCxGwiMh7-WUOpq2ADC-ZdQMqLs8', NULL, NULL, '\x73fff8e5ff5ced4f985211a291c36618b3e8154f760048d234dbb8726f915980841a74ffd56d568e1dbd9743d1a4a3c236ac63a26f83fc');
INSERT INTO public.results VALUES ('ann', 'r1', 1800000060000, '\x73fff8e5ff5ced4fecb4ef4b7b8c68986e4b57b465030a747213e32073a76f90afb073b503aae648844904b483b467fab5d28aa1d80b2537bc9c953e4c');
INSERT INTO public.sealing_keys VALUES ('73fff8e5ff5ced4f');
INSERT INTO public.servers VALUES ('server_1', 'ann', 'notes', 'https://mcp.example/mcp', NULL, 'r1', '\x73fff8e5ff5ced4f53f087d03107ee74ba2e16ff546d3a9391bf5857b2e3b0a2e8db7020435ea5bc8183fe6a16a779736d2bdac2f3d68a45d7f9e84d9e0000fbef98a4a36300cd063819fc5ff4a7b28647');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (1, 'ann', 'ann@example.com', 1, 0, 1800000000000);
SELECT pg_catalog.setval('public.api_keys_seq_seq', 1, true);
SELECT pg_catalog.setval('public.grants_seq_seq', 1, true);
SELECT pg_catalog.setval('public.users_seq_seq', 1, true);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.activity_series
    ADD CONSTRAINT activity_series_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.activity_tallies
    ADD CONSTRAINT activity_tallies_key PRIMARY KEY (user_id, at);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_id_key UNIQUE (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_key PRIMARY KEY (user_id, integration, account);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_id_key UNIQUE (id);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.jot_files
    ADD CONSTRAINT jot_files_key PRIMARY KEY (jot, path);
ALTER TABLE ONLY public.jots
    ADD CONSTRAINT jots_pkey PRIMARY KEY (name);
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
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_own_name UNIQUE (user_id, name);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_email_key UNIQUE (email);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_id_key UNIQUE (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (seq);
CREATE INDEX activity_by_series ON public.activity USING btree (series, id);
CREATE INDEX activity_series_user ON public.activity_series USING btree (user_id, id);
CREATE INDEX activity_tallies_at ON public.activity_tallies USING btree (at);
CREATE INDEX api_keys_user ON public.api_keys USING btree (user_id);
CREATE UNIQUE INDEX connections_default ON public.connections USING btree (user_id, integration) WHERE (is_default = 1);
CREATE INDEX grants_user ON public.grants USING btree (user_id);
CREATE INDEX jots_user ON public.jots USING btree (user_id);
CREATE INDEX records_expiry ON public.records USING btree (expires_at);
CREATE INDEX records_user ON public.records USING btree (user_id);
CREATE INDEX results_expiry ON public.results USING btree (expires_at);
CREATE UNIQUE INDEX servers_shared_name ON public.servers USING btree (name) WHERE (user_id IS NULL);
CREATE TRIGGER added_or_removed AFTER INSERT OR DELETE ON public.api_keys FOR EACH ROW EXECUTE FUNCTION public.notify_change('user_id');
CREATE TRIGGER added_or_removed AFTER INSERT OR DELETE ON public.connections FOR EACH ROW EXECUTE FUNCTION public.notify_change('user_id');
CREATE TRIGGER added_or_removed AFTER INSERT OR DELETE ON public.records FOR EACH ROW EXECUTE FUNCTION public.notify_change('user_id');
CREATE TRIGGER added_or_removed AFTER INSERT OR DELETE ON public.users FOR EACH ROW EXECUTE FUNCTION public.notify_change('id');
CREATE TRIGGER updated AFTER UPDATE ON public.api_keys FOR EACH ROW WHEN ((NOT (old.last_used_at IS DISTINCT FROM new.last_used_at))) EXECUTE FUNCTION public.notify_change('user_id');
CREATE TRIGGER updated AFTER UPDATE ON public.connections FOR EACH ROW EXECUTE FUNCTION public.notify_change('user_id');
CREATE TRIGGER updated AFTER UPDATE ON public.records FOR EACH ROW EXECUTE FUNCTION public.notify_change('user_id');
CREATE TRIGGER updated AFTER UPDATE ON public.users FOR EACH ROW EXECUTE FUNCTION public.notify_change('id');
ALTER TABLE ONLY public.activity_series
    ADD CONSTRAINT activity_series_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.activity_tallies
    ADD CONSTRAINT activity_tallies_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.connections
    ADD CONSTRAINT connections_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jot_files
    ADD CONSTRAINT jot_files_jot_fkey FOREIGN KEY (jot) REFERENCES public.jots(name) ON DELETE CASCADE;
ALTER TABLE ONLY public.jots
    ADD CONSTRAINT jots_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
