# shellcheck shell=bash disable=SC2154
# Starts PostgreSQL, MariaDB and MySQL on free loopback ports, with their data in a temporary folder, and exports
# ROWSMITH_TEST_POSTGRES, ROWSMITH_TEST_MARIADB and ROWSMITH_TEST_MYSQL: URLs of accounts that may create databases.

compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || apt_install postgresql
[[ -x /usr/sbin/mariadbd && -x /usr/bin/mariadb-install-db ]] || apt_install mariadb-server-core mariadb-client-core
command -v sqlite3 >/dev/null || apt_install sqlite3
conda_env mysql mysql-server=8.4

servers=$(mktemp -d)
servers_password=$(od -An -N12 -tx1 /dev/urandom | tr -d ' ')
chmod 755 "$servers"

# free_port prints a port that nothing listens on, below those that the system hands to clients.
free_port() {
	local port
	while port=$((20000 + RANDOM % 12000)) && grep -qsi ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6; do :; done
	echo "$port"
}

# await_server NAME TEXT waits until the server's log has that text.
await_server() {
	for _ in {1..600}; do
		! grep -qs "$2" "$servers/$1.log" || return 0
		sleep 0.2
	done
	cat "$servers/$1.log" >&2
	echo "$1 did not start" >&2
	return 1
}

stop_servers() {
	local file pid
	for file in "$servers"/postgres/postmaster.pid "$servers"/{mariadb,mysql}.pid; do
		[[ -f $file ]] && pid=$(head -1 "$file") || continue
		if [[ $file == */postmaster.pid ]]; then kill -QUIT "$pid" || true; else kill -KILL "$pid" || true; fi
	done
	sleep 1
	rm -rf "$servers"
}
at_exit stop_servers

start_postgres() {
	local port bin as_user=()
	port=$(free_port)
	bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
	mkdir "$servers/postgres"
	echo "$servers_password" >"$servers/password"
	if ((EUID == 0)); then # PostgreSQL won't run as root
		chown nobody "$servers/postgres" "$servers/password"
		as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
	fi
	(
		cd "$servers"
		"${as_user[@]}" "$bin/initdb" -D postgres -U rowsmith --pwfile=password -A scram-sha-256 -E UTF8 --locale=C.UTF-8 --no-sync
		exec "${as_user[@]}" "$bin/postgres" -D postgres -h 127.0.0.1 -p "$port" -k '' -c fsync=off -c timezone=Asia/Kolkata
	) >"$servers/postgres.log" 2>&1 &
	export ROWSMITH_TEST_POSTGRES=postgres://rowsmith:$servers_password@127.0.0.1:$port/postgres
}

# start_mysql NAME PROGRAM SETUP... runs SETUP to make the data folder, starts the server, and prints its URL.
start_mysql() {
	local name=$1 program=$2 port
	port=$(free_port)
	local options=(--datadir="$servers/$name" --user="$(id -un)" --innodb-flush-log-at-trx-commit=0 --innodb-use-native-aio=0)
	cat >"$servers/$name.sql" <<-SQL
		CREATE USER rowsmith@'127.0.0.1' IDENTIFIED BY '$servers_password';
		GRANT ALL ON *.* TO rowsmith@'127.0.0.1' WITH GRANT OPTION;
		CREATE DATABASE rowsmith;
	SQL
	(
		"${@:3}" "${options[@]}"
		exec "$program" --no-defaults "${options[@]}" --bind-address=127.0.0.1 --port="$port" --socket="$servers/$name.sock" \
			--pid-file="$servers/$name.pid" --init-file="$servers/$name.sql" --skip-name-resolve --skip-log-bin \
			--performance-schema=0 --loose-mysqlx=0 --default-time-zone=+05:30
	) >"$servers/$name.log" 2>&1 &
	echo "mysql://rowsmith:$servers_password@127.0.0.1:$port/rowsmith"
}

# The servers' zones are not UTC, so that the tests see any value that depends on them. MariaDB takes LOAD DATA LOCAL,
# and MySQL by default doesn't.
start_postgres
ROWSMITH_TEST_MARIADB=$(start_mysql mariadb /usr/sbin/mariadbd mariadb-install-db --no-defaults --skip-test-db)
ROWSMITH_TEST_MYSQL=$(start_mysql mysql "$tools/mysql/bin/mysqld" "$tools/mysql/bin/mysqld" --no-defaults --initialize-insecure)
export ROWSMITH_TEST_MARIADB ROWSMITH_TEST_MYSQL
await_server postgres 'ready to accept connections'
await_server mariadb 'ready for connections'
await_server mysql 'ready for connections'
