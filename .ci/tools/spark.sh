# shellcheck shell=bash disable=SC2154
# Spark, in the Python of python.sh. The tests start a master and two workers of their own, on loopback.
spark_package=pyspark==4.3.0
if [[ $(cat "$tools/python/spark" 2>/dev/null) != "$spark_package" ]]; then
	"$ROWSMITH_TEST_PYTHON" -m pip install --quiet --root-user-action ignore "$spark_package"
	echo "$spark_package" >"$tools/python/spark"
fi
export ROWSMITH_TEST_SPARK=$tools/python/bin

# The JDBC drivers, as a user would give them to --jars.
ROWSMITH_TEST_JDBC=
for artifact in org.postgresql:postgresql:42.7.7 com.mysql:mysql-connector-j:9.4.0; do
	jar=${artifact#*:}
	jar=$tools/jdbc/${jar/:/-}.jar
	if [[ ! -f $jar ]]; then
		command -v mvn >/dev/null || apt_install maven
		# Maven runs on the system's Java, which trusts the system's certificates. Our JDK has a list of its own.
		env -C "$tools" -u JAVA_HOME PATH="$path_without_jdk" mvn --quiet --batch-mode \
			org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy -Dartifact="$artifact" -DoutputDirectory="$tools/jdbc"
	fi
	ROWSMITH_TEST_JDBC+=${ROWSMITH_TEST_JDBC:+,}$jar
done
export ROWSMITH_TEST_JDBC

# check_python lints all the Python, and checks the types of Spark's driver.
check_python() {
	local files
	mapfile -t files < <(git ls-files '*.py')
	"$ROWSMITH_TEST_PYTHON" -m ruff check --no-cache --line-length 160 --select E,F,W,B,I,UP "${files[@]}"
	"$ROWSMITH_TEST_PYTHON" -m mypy --strict --cache-dir "$tools/mypy" internal/spark/driver.py
}
