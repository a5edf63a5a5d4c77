# The linter, and the programs that the languages are compared with.
conda_env base groovy=4_0_28 openjdk=25 golangci-lint=2.12 duckdb-cli=1.5
apt_install rhino
# Only these and the JDK go on the PATH: the environment also holds programs and libraries of its own.
ln -sf ../base/bin/golangci-lint ../base/bin/duckdb ../base/libexec/groovy/bin/groovy "$tools/bin/"
# With this JDK, the tests also check that the embedded jars are what java/ compiles to.
path_without_jdk=$PATH
export JAVA_HOME=$tools/base/lib/jvm
export PATH=$JAVA_HOME/bin:$PATH
export JAVA_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=UTC -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8"
