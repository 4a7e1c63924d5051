/* What an image, sound or font is, from its first bytes. The rest of the file is never read. */
#ifndef SYNTAX_MEDIA_H
#define SYNTAX_MEDIA_H

#include "base/span.h"
#include "base/str.h"

/* One bit each, so that an engine can list the formats that it accepts. */
enum media_format {
    MEDIA_UNKNOWN = 1 << 0,
    MEDIA_EMPTY = 1 << 1,
    MEDIA_LFS_POINTER = 1 << 2,
    MEDIA_PNG = 1 << 3,
    MEDIA_JPEG = 1 << 4,
    MEDIA_BMP = 1 << 5,
    MEDIA_TGA = 1 << 6, /* it has no signature: a plausible header is taken for one */
    MEDIA_GIF = 1 << 7,
    MEDIA_WEBP = 1 << 8,
    MEDIA_OTHER_IMAGE = 1 << 9, /* TIFF, PSD, QOI, DDS, HDR, PNM, SVG and more */
    MEDIA_WAV = 1 << 10,
    MEDIA_OGG = 1 << 11,
    MEDIA_OTHER_SOUND = 1 << 12, /* MP3, FLAC, AIFF, MIDI and more */
    MEDIA_TTF = 1 << 13,
    MEDIA_OTF = 1 << 14,
    MEDIA_OTHER_FONT = 1 << 15, /* collections, WOFF, Type 1, bitmap fonts */
    MEDIA_ZSTD = 1 << 16,

    MEDIA_IMAGES =
        MEDIA_PNG | MEDIA_JPEG | MEDIA_BMP | MEDIA_TGA | MEDIA_GIF | MEDIA_WEBP | MEDIA_OTHER_IMAGE,
    MEDIA_SOUNDS = MEDIA_WAV | MEDIA_OGG | MEDIA_OTHER_SOUND,
    MEDIA_FONTS = MEDIA_TTF | MEDIA_OTF | MEDIA_OTHER_FONT,
    MEDIA_ANY_BYTES = ((1 << 17) - 1) & ~MEDIA_EMPTY,
};

struct media {
    enum media_format format;
    uint32_t width, height; /* 0 if not known */
    struct span conflict;   /* the first marker, where a merge of two LFS pointers failed */
};

/* Reads up to `size` bytes at `offset`, and returns how many there were. */
typedef size_t media_read(void *source, uint64_t offset, char *bytes, size_t size);

struct media media_probe(media_read *read, void *source);
/* "a PNG image", "an Ogg sound" and so on. */
const char *media_name(enum media_format format);

#endif
