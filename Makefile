# `make` builds the four tools into build/bin. docs/contributing.md lists the other targets.

VERSION := 0.1.0
BUILD := build
CFLAGS ?= -O3 -g -flto=auto

TOOLS := $(notdir $(wildcard cmd/*))
LIB_SOURCES := $(filter-out lib/runtime/%,$(wildcard lib/*/*.c lib/*/*/*.c))
UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
FUZZ_SOURCES := $(wildcard tests/fuzz/*_fuzz.c)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

.PHONY: all asan clean fuzz fuzz-targets print-cflags unit-tests werror
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(TOOLS:%=$(BUILD)/bin/%)

# Libraries: the system's if all are there and recent enough, else conda-forge's, bundled.

PACKAGES := 'rdkafka >= 2.12' mimalloc yaml-0.1 jansson 'libpcre2-8 >= 10.34' 'openssl >= 3'
SYSTEM_LIBS ?= $(shell pkg-config --exists $(PACKAGES) 2>/dev/null && echo yes)
DEPS := $(abspath $(or $(KTOOLS_DEPS),.deps))/libs
DEPS_READY := build/deps.stamp
MACHINE := $(shell uname -m)

ifeq ($(SYSTEM_LIBS),yes)
LIB_CFLAGS := $(shell pkg-config --cflags $(PACKAGES))
LIBS := $(shell pkg-config --libs $(PACKAGES))
else
BUNDLED := libmimalloc.so.3 libyaml-0.so.2 libjansson.so.4 libpcre2-8.so.0 libisal.so.2 \
	liblz4.so.1 libzstd.so.1 libz.so.1
BUNDLED_FILES := $(BUNDLED:%=$(BUILD)/lib/ktools/%)
RUNTIME_SOURCES := lib/runtime/optional_libraries.c lib/runtime/crc32c.c
HEADERS_READY := $(DEPS_READY)
LIB_CFLAGS := -isystem $(DEPS)/include
# GNU ld 2.40 corrupts this librdkafka.a, unless it is told to leave every call indirect and slow.
LINKER := -B$(DEPS)/$(MACHINE)-conda-linux-gnu/bin -Wl,--sysroot=/,--enable-new-dtags
# OpenSSL is always the system's, which knows where the system's CAs are.
LIBS := $(DEPS)/lib/librdkafka.a $(BUNDLED_FILES) -l:libssl.so.3 -l:libcrypto.so.3 \
	$(LINKER) -Wl,--wrap=rd_crc32c,--as-needed,-rpath,'$$ORIGIN/../lib/ktools'
endif

ifndef SANITIZE
RUNTIME_SOURCES += lib/runtime/allocator.c
endif

$(DEPS_READY): scripts/deps
	@scripts/deps libs >/dev/null
	@mkdir -p $(@D) && touch $@

$(BUILD)/lib/ktools/%: $(DEPS_READY)
	@mkdir -p $(@D)
	@cp -Lf $(DEPS)/lib/$* $@

# Compiling and linking

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers
# Without the flag, x86 prefetches a cache line that is to be written as if it were to be read.
TUNING := $(if $(filter x86_64,$(MACHINE)),-mprfchw)
PROJECT_CFLAGS := -std=c11 $(TUNING) -D_GNU_SOURCE -DKTOOLS_VERSION='"$(VERSION)"' -Ilib $(LIB_CFLAGS) $(WARNINGS)
LINK = @echo '  LINK $@'; mkdir -p $(@D); \
	$(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $(LIBS) -pthread -ldl -lm
LINKED_IN := $(call objects,$(RUNTIME_SOURCES)) $(BUILD)/libktools.a $(BUNDLED_FILES)

$(BUILD)/obj/%.o: %.c Makefile | $(HEADERS_READY)
	@echo '  CC   $<'; mkdir -p $(@D)
	@$(CC) $(PROJECT_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -MMD -MP -c -o $@ $<

# Only the libraries call these, and link-time optimisation must not take them for unused.
$(call objects,$(RUNTIME_SOURCES)): override CFLAGS += -fno-lto

$(BUILD)/libktools.a: $(call objects,$(LIB_SOURCES))
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/bin/%: $$(call objects,$$(wildcard cmd/$$*/*.c)) $(LINKED_IN)
	$(LINK)

# cmocka and its headers always come from conda-forge.
$(call objects,$(UNIT_SOURCES)): PROJECT_CFLAGS += -idirafter $(DEPS)/include
$(call objects,$(UNIT_SOURCES)): | $(DEPS_READY)
$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LINKED_IN) $(BUILD)/lib/ktools/libcmocka.so.0
	$(LINK) $(BUILD)/lib/ktools/libcmocka.so.0 -Wl,-rpath,'$$ORIGIN/../lib/ktools'

$(BUILD)/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(LINKED_IN)
	$(LINK) -fsanitize=fuzzer

$(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(BUILD)/libktools.a
	@mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)

# Variants of the build, each in a folder of its own

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED := --no-print-directory CFLAGS='-O1 -g'

asan: $(DEPS_READY)
	@$(MAKE) $(SANITIZED) BUILD=build/asan SANITIZE='$(SANITIZERS)' all

unit-tests: asan
	@$(MAKE) $(SANITIZED) BUILD=build/asan SANITIZE='$(SANITIZERS)' \
		$(UNIT_SOURCES:tests/%.c=build/asan/%)

# conda-forge's clang looks for libraries in a sysroot of its own, which has no OpenSSL.
fuzz-targets: SYSTEM_LIBDIR = $(dir $(shell $(CC) -print-file-name=libssl.so.3))
fuzz-targets: $(DEPS_READY)
	@$(MAKE) $(SANITIZED) BUILD=build/libfuzzer SANITIZE='$(SANITIZERS) -fsanitize=fuzzer-no-link' \
		LDFLAGS='--sysroot=/ -L$(SYSTEM_LIBDIR) -B$(SYSTEM_LIBDIR)' \
		CC="$$(scripts/deps fuzz)/bin/clang" $(FUZZ_SOURCES:tests/%.c=build/libfuzzer/%)

fuzz: fuzz-targets
	@scripts/fuzz

werror: $(DEPS_READY)
	@$(MAKE) --no-print-directory BUILD=build/werror CFLAGS='-O2 -Werror' all

print-cflags: $(DEPS_READY)
	@echo $(PROJECT_CFLAGS) -idirafter $(DEPS)/include

# Installing

PREFIX ?= /usr/local
INSTALLER = scripts/install '$(DESTDIR)' '$(PREFIX)'
DIST := ktools-$(VERSION)-linux-$(MACHINE)

.PHONY: dist install install-aliases uninstall

install: all
	@$(INSTALLER) tools $(BUILD) $(if $(BUNDLED),'$(DEPS)/licenses')

install-aliases: install
	@$(INSTALLER) aliases

uninstall:
	@$(INSTALLER) remove

# The tarball always bundles its libraries, so a build on the system's cannot be reused for it.
dist:
	@rm -rf build/dist
	@$(MAKE) --no-print-directory install DESTDIR=build/dist PREFIX=/$(DIST) \
		$(if $(BUNDLED),,SYSTEM_LIBS=no BUILD=build/bundled) >/dev/null
	@strip build/dist/$(DIST)/bin/*
	tar -czf build/$(DIST).tar.gz --owner=0 --group=0 -C build/dist $(DIST)

# Testing and trying

.PHONY: bench bench-tools broker broker-stop demo lint test test-asan test-slow

test: all unit-tests
	@scripts/test $(TESTS)

test-asan: unit-tests
	@KTOOLS_BIN=build/asan/bin scripts/test $(TESTS)

test-slow: all
	@scripts/test --slow $(TESTS)

lint:
	@scripts/lint

bench-tools: all $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))

bench: bench-tools
	@bench/run $(PARTS)

demo: all
	@scripts/demo

PORT := 9092
broker: all
	@test -d build/broker || scripts/broker up build/broker --port $(PORT) >/dev/null
	@scripts/broker start build/broker
	@echo "Kafka is running, until make broker-stop. Try:"
	@echo "  build/bin/ktopics -b $$(scripts/broker address build/broker) --list"

broker-stop:
	@scripts/broker down build/broker

clean: broker-stop
	rm -rf build
