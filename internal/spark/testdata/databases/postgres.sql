CREATE TYPE mood AS ENUM ('glad', 'sad');
CREATE DOMAIN code AS varchar(3);
CREATE TABLE kinds (id integer PRIMARY KEY, yes boolean, small smallint, big bigint, single real, dual double precision, exact numeric, price numeric(8,2),
	words text, padded char(5), coded code, bytes bytea, day date, clock time(3), stamp timestamp, instant timestamptz, span interval,
	doc jsonb, uid uuid, feeling mood, bits bit(4), numbers integer[], texts text[], days date[]);
INSERT INTO kinds VALUES
	(1, true, -32768, 9223372036854775807, 0.1, 0.30000000000000004, 1.10, 5, E'a\tb\\ "é" 😀\n', 'ab', '007', '\x00ff', '2024-02-29', '23:59:59.125',
		'1582-10-10 01:02:03.000004', '2024-03-31 02:30+01', '1 mon 2 days 00:00:01.5', '{"a?": [1]}', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'glad', '0101',
		'{1,NULL}', '{"a,b","",NULL}', '{2024-01-01}'),
	(2, false, 0, -1, 'NaN', '-Infinity', 'NaN', -0.5, '', '', '', '', 'infinity', '24:00', '0044-03-15 12:00 BC', '-infinity', '0', 'null', NULL, 'sad', '0000', '{}', '{}', '{}');
INSERT INTO kinds (id) VALUES (3);
CREATE TABLE copies (LIKE kinds INCLUDING ALL);
CREATE TABLE stock (id integer PRIMARY KEY, city varchar(4), amount numeric(8,2));
CREATE TABLE tills (cash money);
INSERT INTO tills VALUES (1234.5);
-- Each row has a page to itself.
CREATE TABLE sparse WITH (fillfactor = 10) AS SELECT n, repeat('.', 450) AS filler FROM generate_series(1, 2200) n;
UPDATE sparse SET filler = 'moved' WHERE n = 5;
CREATE VIEW inboxes AS SELECT relname::text FROM pg_class WHERE relname LIKE 'rowsmith%';
