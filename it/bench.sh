#!/bin/sh
# Builds the agent and runs the benchmarks; docs/performance.md describes them.
set -eu
cd "$(dirname "$0")"
if [ "${1:-}" = --no-build ]; then
  shift
else
  mvn -B -q -f ../pom.xml -Dquick -DskipTests -pl it -am package
fi
# The driver shares the CPUs with what it measures, so it compiles and collects as little as it can.
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.awt.headless=true \
  -cp "target/test-classes:$(cat target/test.classpath)" dev.pooltune.it.bench.Bench "$@"
