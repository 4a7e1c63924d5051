#include "support.h"

#include "syntax/media.h"

static const struct {
    struct str bytes;
    struct media media;
} samples[] = {
    {STR_INIT("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\0\x20"), {MEDIA_PNG, 256, 32}},
    {STR_INIT("\xFF\xD8\xFF\xC4\0\4..\xFF\xFF\xC2\0\x11\x08\0\x20\1\0"), {MEDIA_JPEG, 256, 32}},
    {STR_INIT("BM............\x28\0\0\0\0\1\0\0\xE0\xFF\xFF\xFF"), {MEDIA_BMP, 256, 32}},
    {STR_INIT("\0\0\x0A\0\0\0\0\0\0\0\0\0\0\1\x20\0\x20\0"), {MEDIA_TGA, 256, 32}},
    {STR_INIT("GIF89a\0\1\x20\0"), {MEDIA_GIF, 256, 32}},
    {STR_INIT("RIFF....WEBPVP8X........\xFF\0\0\x1F\0\0"), {MEDIA_WEBP, 256, 32}},
    {STR_INIT("RIFF....WEBPVP8L..../\xFF\xC0\7\0....."), {MEDIA_WEBP, 256, 32}},
    {STR_INIT("RIFF....WEBPVP8 ..........\0\1\x20\0"), {MEDIA_WEBP, 256, 32}},
    {STR_INIT("RIFF....WAVE"), {MEDIA_WAV}},
    {STR_INIT("OggS"), {MEDIA_OGG}},
    {STR_INIT("\0\1\0\0"), {MEDIA_TTF}},
    {STR_INIT("OTTO"), {MEDIA_OTF}},
    {STR_INIT("version https://git-lfs.github.com/spec/v1\n"), {MEDIA_LFS_POINTER}},
    {STR_INIT("<html>Not found"), {MEDIA_UNKNOWN}},
    {STR_INIT(""), {MEDIA_EMPTY}},
};

static size_t read_slice(void *source, uint64_t offset, char *bytes, size_t size)
{
    struct str piece = str_slice(str_skip(*(struct str *)source, (size_t)offset), 0, size);

    memcpy(bytes, piece.ptr, piece.len);
    return piece.len;
}

static void headers_give_format_and_size(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct str bytes = samples[i].bytes;
        struct media media = media_probe(read_slice, &bytes);

        assert_memory_equal(&media, &samples[i].media, sizeof media);
    }
}

static void a_header_cut_short_gives_no_wrong_size(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        for (struct str bytes = samples[i].bytes; bytes.len; bytes.len--) {
            struct media media = media_probe(read_slice, &bytes);

            assert_true(!media.width || (media.width == 256 && media.height == 32));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(headers_give_format_and_size),
                                       TEST(a_header_cut_short_gives_no_wrong_size)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
