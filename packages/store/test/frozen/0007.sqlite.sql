BEGIN TRANSACTION;
CREATE TABLE "activity" ("id" text not null primary key, "series" text not null, "duration_ms" real);
INSERT INTO "activity" VALUES('1a3185c500004a11c5600001','YQ8r7vP4OJ4EW5bqKDtZxF',12.0);
CREATE TABLE "activity_series" ("id" text not null primary key, "last_entry" text not null, "kind" text not null, "user_id" text references "users" ("id") on delete cascade, "email" text, "agent_id" text not null, "agent_name" text not null, "door" text not null, "integration" text, "tool" text, "account" text, "action" text, "subject" text, "outcome" text not null);
INSERT INTO "activity_series" VALUES('YQ8r7vP4OJ4EW5bqKDtZxF','1a3185c500004a11c5600001','call','ann','ann@example.com','key_1','laptop','mcp','desk','desk_get',NULL,NULL,NULL,'ok');
CREATE TABLE "activity_tallies" ("user_id" text not null references "users" ("id") on delete cascade, "at" real not null, "calls" integer not null, "errors" integer not null, constraint "activity_tallies_key" primary key ("user_id", "at"));
INSERT INTO "activity_tallies" VALUES('ann',1800000000000.0,1,0);
CREATE TABLE "api_keys" ("seq" integer primary key, "id" text not null unique, "user_id" text not null references "users" ("id") on delete cascade, "name" text not null, "hash" text not null unique, "hint" text not null, "policy" text not null, "created_at" real not null, "last_used_at" real, "expires_at" real);
INSERT INTO "api_keys" VALUES(1,'key_1','ann','Ann''s﷐0000 laptop 😀','hash-1','wb_abc','{"readOnly":true}',1800000000000.0,NULL,1800000060000.0);
CREATE TABLE changes (
        seq integer primary key autoincrement, subject text not null unique);
INSERT INTO "changes" VALUES(4,'ann');
CREATE TABLE "connections" ("user_id" text not null references "users" ("id") on delete cascade, "integration" text not null, "account" text not null, "kind" text not null, "config" text not null, "status" text not null, "is_default" integer not null, "revision" text not null, "connected_at" real not null, "secret" blob not null, constraint "connections_key" primary key ("user_id", "integration", "account"));
INSERT INTO "connections" VALUES('ann','desk','work','apikey','{"region":"eu"}','connected',1,'rev_f0b37b126a6e1d0222d02010',1800000000000.0,X'73FFF8E5FF5CED4F4A3119A90CD2EE0EB2C46261AB86C0F32DCFA1D9F480EF23B2928C910E1496E5A18A7B6ED8B398C81F39BCCCE3B94BED142166DADC40A53329');
CREATE TABLE "grants" ("seq" integer primary key, "id" text not null unique, "user_id" text not null references "users" ("id") on delete cascade, "client_id" text not null, "name" text not null, "redirect_host" text not null, "audience" text not null, "policy" text not null, "created_at" real not null, "last_used_at" real, "expires_at" real not null);
INSERT INTO "grants" VALUES(1,'grant_1','ann','client_1','Editor','localhost','/mcp','{}',1800000000000.0,NULL,1800000060000.0);
CREATE TABLE "jot_files" ("jot" text not null references "jots" ("name") on delete cascade, "path" text not null, "user_id" text not null, "size" integer not null, "content" blob not null, constraint "jot_files_key" primary key ("jot", "path"));
INSERT INTO "jot_files" VALUES('page','index.html','ann',2,X'73FFF8E5FF5CED4FD063EB544858684EE7BA38AF7955EDE8A01647743F357DDCE58061071FDF4B971904842B54C1FFAF0E228FF2');
CREATE TABLE "jots" ("name" text not null primary key, "user_id" text not null references "users" ("id") on delete cascade, "access" text not null, "password_hash" text, "access_id" text not null, "revision" text not null, "file_count" integer not null, "size" integer not null, "updated_at" real not null);
INSERT INTO "jots" VALUES('page','ann','private',NULL,'a1','r1',1,2,1800000000000.0);
CREATE TABLE "leases" ("name" text not null primary key, "holder" text not null, "expires_at" real not null);
INSERT INTO "leases" VALUES('_NhqxrRYwiZi-SPSHD6K5XDe5DcT_a7cKh47pH-VmSs','lease_083400df6ce3fc657df34853',1800000060000.0);
CREATE TABLE migrations (name text primary key);
INSERT INTO "migrations" VALUES('0001-core');
INSERT INTO "migrations" VALUES('0002-grants');
INSERT INTO "migrations" VALUES('0003-servers');
INSERT INTO "migrations" VALUES('0004-jots');
INSERT INTO "migrations" VALUES('0005-activity');
INSERT INTO "migrations" VALUES('0006-changes');
INSERT INTO "migrations" VALUES('0007-record-changes');
CREATE TABLE "records" ("kind" text not null, "id" text not null, "user_id" text references "users" ("id") on delete cascade, "expires_at" real, "value" blob not null, constraint "records_key" primary key ("kind", "id"));
INSERT INTO "records" VALUES('links','GuwU3jlwJ9H2xBB1KXtNU07jUPZ9-QHcDqF9-8i_C3U','ann',1800000060000.0,X'73FFF8E5FF5CED4F3EC702DA2239BFF43A79D1D2B41898C1263C161F1CC119E91FCF2911B33095EC43A90DAB5CF85F5E561C0F4062');
INSERT INTO "records" VALUES('settings','y3PAsH6M4mRP6JexCxGwiMh7-WUOpq2ADC-ZdQMqLs8',NULL,NULL,X'73FFF8E5FF5CED4F88B84F0E152C88F200782FC877A4AF76A6BDB4C46425AA56F10E94BFD39FBD0D33F47ED78445E824A0F89EE656F3CA');
CREATE TABLE "results" ("user_id" text not null references "users" ("id") on delete cascade, "id" text not null, "expires_at" real not null, "text" blob not null, constraint "results_key" primary key ("user_id", "id"));
INSERT INTO "results" VALUES('ann','r1',1800000060000.0,X'73FFF8E5FF5CED4F690AD9C334B17865F12CA3348D9C16D2514736D82CFBFD21F6E9A146A056DB7ACE07C0EB25AAB73CFD34F90E0B6DD9057B593C3A23');
CREATE TABLE sealing_keys (id text primary key);
INSERT INTO "sealing_keys" VALUES('73fff8e5ff5ced4f');
CREATE TABLE "servers" ("id" text not null primary key, "user_id" text references "users" ("id") on delete cascade, "name" text not null, "url" text not null, "issuer" text, "revision" text not null, "secret" blob not null, constraint "servers_own_name" unique ("user_id", "name"));
INSERT INTO "servers" VALUES('server_1','ann','notes','https://mcp.example/mcp',NULL,'r1',X'73FFF8E5FF5CED4F634DC9108118EB1A6D27F76A62CFD506D74F59DCC64A59F03D610700654DA5068FC6F223662D5C126B8E1FD46FC1A3ECA4CCD246A13CA706EDE158C7360823E55F7EBB04423D462FBC');
CREATE TABLE "users" ("seq" integer primary key, "id" text not null unique, "email" text not null unique, "admin" integer not null, "suspended" integer not null, "created_at" real not null);
INSERT INTO "users" VALUES(1,'ann','ann@example.com',1,0,1800000000000.0);
CREATE INDEX "api_keys_user" on "api_keys" ("user_id");
CREATE UNIQUE INDEX "connections_default" on "connections" ("user_id", "integration") where "is_default" = 1;
CREATE INDEX "results_expiry" on "results" ("expires_at");
CREATE INDEX "records_user" on "records" ("user_id");
CREATE INDEX "records_expiry" on "records" ("expires_at");
CREATE INDEX "grants_user" on "grants" ("user_id");
CREATE UNIQUE INDEX "servers_shared_name" on "servers" ("name") where "user_id" is null;
CREATE INDEX "jots_user" on "jots" ("user_id");
CREATE INDEX "activity_series_user" on "activity_series" ("user_id", "id");
CREATE INDEX "activity_by_series" on "activity" ("series", "id");
CREATE INDEX "activity_tallies_at" on "activity_tallies" ("at");
CREATE TRIGGER users_insert after insert on users  begin
            delete from changes where subject = new.id;
            insert into changes (subject) values (new.id);
          end;
CREATE TRIGGER users_update after update on users  begin
            delete from changes where subject = old.id;
            insert into changes (subject) values (old.id);
          end;
CREATE TRIGGER users_delete after delete on users  begin
            delete from changes where subject = old.id;
            insert into changes (subject) values (old.id);
          end;
CREATE TRIGGER api_keys_insert after insert on api_keys  begin
            delete from changes where subject = new.user_id;
            insert into changes (subject) values (new.user_id);
          end;
CREATE TRIGGER api_keys_update after update on api_keys when old.last_used_at is new.last_used_at begin
            delete from changes where subject = old.user_id;
            insert into changes (subject) values (old.user_id);
          end;
CREATE TRIGGER api_keys_delete after delete on api_keys  begin
            delete from changes where subject = old.user_id;
            insert into changes (subject) values (old.user_id);
          end;
CREATE TRIGGER connections_insert after insert on connections  begin
            delete from changes where subject = new.user_id;
            insert into changes (subject) values (new.user_id);
          end;
CREATE TRIGGER connections_update after update on connections  begin
            delete from changes where subject = old.user_id;
            insert into changes (subject) values (old.user_id);
          end;
CREATE TRIGGER connections_delete after delete on connections  begin
            delete from changes where subject = old.user_id;
            insert into changes (subject) values (old.user_id);
          end;
CREATE TRIGGER records_insert after insert on records when new.user_id is not null begin
            delete from changes where subject = new.user_id;
            insert into changes (subject) values (new.user_id);
          end;
CREATE TRIGGER records_update after update on records when old.user_id is not null begin
            delete from changes where subject = old.user_id;
            insert into changes (subject) values (old.user_id);
          end;
CREATE TRIGGER records_delete after delete on records when old.user_id is not null begin
            delete from changes where subject = old.user_id;
            insert into changes (subject) values (old.user_id);
          end;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('changes',4);
COMMIT;
