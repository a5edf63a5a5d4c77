SET sql_mode = '';
CREATE TABLE kinds (id int PRIMARY KEY, yes tinyint(1), small smallint unsigned, big bigint unsigned, single float, twice double, exact decimal(30,20), whole decimal(5,0),
	words text, latin varchar(5) CHARACTER SET latin1, padded char(5), bytes varbinary(4), day date, clock time(3), stamp datetime(6), instant timestamp NULL, season year,
	doc json, feeling enum('glad', 'sad'), flags set('a', 'b'), bits bit(12));
INSERT INTO kinds VALUES
	(1, 1, 65535, 18446744073709551615, 0.1234567, 0.30000000000000004, 0.00000000000000000001, -7, 'a\tb\\ "é" 😀\n', 'é', 'ab', X'00ff', '2024-02-29', '23:59:59.125',
		'1582-10-10 01:02:03.000004', '2024-03-31 02:30', 2155, '{"a?": [1]}', 'glad', 'a,b', b'100000000101'),
	(2, 0, 0, 0, -1e30, 1e-300, 0, 0, '', '', '', '', '1000-01-01', '-838:59:59', '2024-01-01', '1970-01-01 00:00:01', 0, 'null', 'sad', '', b'0'),
	(4, NULL, 1, 1, 1, 1, 1.1, 1, '007', '', '', '', '9999-12-31', '-00:30:00.5', '9999-12-31 23:59:59.999999', NULL, 1901, '1', NULL, 'b', b'1');
INSERT INTO kinds (id) VALUES (3);
CREATE TABLE copies LIKE kinds;
CREATE TABLE odd (yes tinyint(1), day date, stamp datetime(2), plain datetime, clock time, padded int(4) zerofill);
INSERT INTO odd VALUES (2, '0000-00-00', '0000-00-00', '0000-00-00', '100:00:00', 7), (-1, '2020-00-05', '2020-03-00 01:02:03.5', '2020-03-00 01:02:03', '-01:00:00', 0);
CREATE TABLE stock (id int PRIMARY KEY, city varchar(4), amount decimal(8,2));
CREATE VIEW inboxes AS SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name LIKE 'rowsmith%';
