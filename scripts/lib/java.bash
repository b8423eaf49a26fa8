# Finds Java and Apache Kafka's jars for the scripts that source this file.
# shellcheck disable=SC2034 # the variables are for those scripts

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
deps=${KTOOLS_DEPS:-$root/.deps}

# The release whose tools we match.
reference_version=4.3.1

# What kafka-run-class.sh gives every JVM.
stock_jvm=(-server -XX:+UseG1GC -XX:MaxGCPauseMillis=20 -XX:InitiatingHeapOccupancyPercent=35
    -XX:+ExplicitGCInvokesConcurrent -XX:MaxInlineLevel=15 -Djava.awt.headless=true
    "-Dlog4j2.configurationFile=$root/scripts/lib/log4j2.properties")

# Trades peak speed for a quick start and a small footprint.
quick_jvm=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Xmx512M
    -Dlog4j2.loggerContextFactory=org.apache.logging.log4j.simple.SimpleLoggerContextFactory
    -Dorg.apache.logging.log4j.simplelog.showdatetime=true
    -Dorg.apache.logging.log4j.simplelog.level=WARN)

die() {
    echo "$0: $*" >&2
    exit 1
}

has_jdk() {
    local version
    type -P mvn javac >/dev/null && version=$(javac -version 2>&1) &&
        [[ $version =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17))
}

fetch_jars() {
    local version=$1 target=$2 store
    [[ -d $target/libs ]] && return
    if ! has_jdk; then
        JAVA_HOME=$("$root/scripts/deps" java)/lib/jvm
        export JAVA_HOME PATH=$deps/java/bin:$PATH
        # That JDK brings its own CAs, which lack any that the system has added, such as a proxy's.
        for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
            [[ -f $store ]] && export MAVEN_OPTS="-Djavax.net.ssl.trustStore=$store ${MAVEN_OPTS-}"
        done
    fi
    echo "Fetching Apache Kafka $version into $target" >&2
    rm -rf "$target/partial"
    mvn --batch-mode --quiet --file "$root/scripts/lib/pom.xml" "-Dkafka.version=$version" \
        "-DoutputDirectory=$target/partial" dependency:copy-dependencies >&2
    mv "$target/partial" "$target/libs"
}

# use_kafka VERSION: sets $classpath, and puts a JDK on PATH. Installs whatever is missing.
use_kafka() {
    local target=$deps/kafka-$1
    if [[ ! -d $target/libs ]]; then
        mkdir -p "$target"
        (flock 9 && fetch_jars "$1" "$target") 9>"$target/lock"
        [[ -d $target/libs ]] || die "could not fetch Apache Kafka $1"
    fi
    [[ -x $deps/java/bin/java ]] && PATH=$deps/java/bin:$PATH
    classpath=$(cd "$target/libs" && pwd -P)/'*'
    class_archive=$target/classes.jsa
    if [[ -n ${KTOOLS_CLASS_LISTS-} ]]; then
        quick_jvm+=("-XX:DumpLoadedClassList=$KTOOLS_CLASS_LISTS/$$.list")
    elif [[ -f $class_archive ]]; then
        quick_jvm+=("-XX:SharedArchiveFile=$class_archive")
    fi
}
