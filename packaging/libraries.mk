# Builds the libraries that a self-contained program links, as one archive with their headers.
# Run it in an empty folder, with SOURCES, PLATFORM, CC and AR set.
.SUFFIXES:
.DELETE_ON_ERROR:

yaml = $(addprefix libyaml/src/,api.o parser.o reader.o scanner.o)
expat = $(addprefix expat/expat/lib/,xmlparse.o xmlrole.o xmltok.o)
pcre2 = pcre2_chartables.o $(patsubst %,pcre2/src/pcre2_%.o,auto_possess compile config context error \
	extuni find_bracket jit_compile match match_data newline ord2utf pattern_info script_run \
	string_utils study substring tables ucd valid_utf xclass)
zstd = $(patsubst $(SOURCES)/%.c,%.o,$(wildcard $(SOURCES)/libzstd/lib/common/*.c \
	$(SOURCES)/libzstd/lib/decompress/*.c))
zlib = $(patsubst %,zlib/%.o,adler32 crc32 deflate gzclose gzlib gzread gzwrite inffast inflate inftrees \
	trees zutil)
objects = $(yaml) $(expat) $(pcre2) $(zlib) $(zstd) cjson/cJSON.o utf8proc/utf8proc.o xxhash/xxhash.o
headers = $(addprefix $(SOURCES)/,libyaml/include/yaml.h cjson/cJSON.h expat/expat/lib/expat.h \
	expat/expat/lib/expat_external.h utf8proc/utf8proc.h xxhash/xxhash.h libzstd/lib/zstd.h \
	zlib/zconf.h zlib/zlib.h)

# The program is compiled with these too.
static = -DYAML_DECLARE_STATIC -DCJSON_HIDE_SYMBOLS -DXML_STATIC -DPCRE2_STATIC -DUTF8PROC_STATIC

$(yaml): flags = -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 \
	-DYAML_VERSION_STRING='"0.2.5"'
$(expat): flags = -DBYTEORDER=1234 -DXML_DTD -DXML_NS -DXML_GE=1 -DXML_CONTEXT_BYTES=1024 \
	$(if $(filter windows-%,$(PLATFORM)),,-DXML_DEV_URANDOM)
# Nobody has run the JIT on a Mac, where it needs memory of a special kind.
$(pcre2): flags = -I$(SOURCES)/pcre2/src -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 \
	-DSUPPORT_UNICODE $(if $(filter macos-%,$(PLATFORM)),,-DSUPPORT_JIT)
# This zlib takes any Mac for one that lacks fdopen, unless that is a macro.
$(zlib): flags = -DHAVE_UNISTD_H -Dfdopen=fdopen
$(zstd): flags = -DZSTD_DISABLE_ASM

CFLAGS = -O2
compile = $(CC) $(CFLAGS) -DNDEBUG -Iinclude -I. $(static) $(flags) -c $< -o $@

flags.sh: libraries.a
	echo "DEPS_CFLAGS='-isystem $(CURDIR)/include $(static)'" >$@
	echo "DEPS_LIBS='$(abspath libraries.a)'" >>$@

libraries.a: $(objects)
	$(AR) crs $@ $^

include:
	mkdir -p $@/cjson
	cp $(headers) $@
	cp $(SOURCES)/cjson/cJSON.h $@/cjson
	cp $(SOURCES)/pcre2/src/pcre2.h.generic $@/pcre2.h
	cp $(SOURCES)/pcre2/src/config.h.generic config.h
	: >expat_config.h

pcre2_chartables.c:
	cp $(SOURCES)/pcre2/src/pcre2_chartables.c.dist $@

pcre2_chartables.o: pcre2_chartables.c | include
	$(compile)

$(filter-out pcre2_chartables.o,$(objects)): %.o: $(SOURCES)/%.c | include
	@mkdir -p $(@D)
	$(compile)
