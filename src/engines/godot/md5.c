#include "engines/godot/md5.h"

static const uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
};

static void mix_block(struct md5 *md5)
{
    static const unsigned char shifts[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const unsigned char first_words[4] = {0, 1, 5, 0};
    static const unsigned char word_steps[4] = {1, 5, 3, 7};
    uint32_t a = md5->state[0], b = md5->state[1], c = md5->state[2], d = md5->state[3];

    /* Unrolled, the tables become constants and only one of the mixes is left in each step. */
#pragma GCC unroll 64
    for (size_t i = 0; i < 64; i++) {
        size_t round = i / 16;
        const uint32_t mixes[4] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        const unsigned char *word =
            &md5->block[(first_words[round] + word_steps[round] * i) % 16 * 4];
        unsigned shift = shifts[round][i % 4];
        uint32_t sum =
            a + mixes[round] + sines[i] +
            (word[0] | (uint32_t)word[1] << 8 | (uint32_t)word[2] << 16 | (uint32_t)word[3] << 24);

        a = d;
        d = c;
        c = b;
        b += sum << shift | sum >> (32 - shift);
    }
    md5->state[0] += a;
    md5->state[1] += b;
    md5->state[2] += c;
    md5->state[3] += d;
}

void md5_add(struct md5 *md5, struct str bytes)
{
    static const uint32_t start[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};

    if (!md5->length)
        memcpy(md5->state, start, sizeof start);
    while (bytes.len) {
        size_t used = md5->length % sizeof md5->block;
        struct str piece = str_slice(bytes, 0, sizeof md5->block - used);

        memcpy(md5->block + used, piece.ptr, piece.len);
        md5->length += piece.len;
        bytes = str_skip(bytes, piece.len);
        if (used + piece.len == sizeof md5->block)
            mix_block(md5);
    }
}

struct str md5_finish(struct md5 *md5, struct arena *arena)
{
    uint64_t bits = md5->length * 8;
    char *hex = arena_alloc(arena, 33, 1);

    md5_add(md5, STR("\x80"));
    while (md5->length % sizeof md5->block != 56)
        md5_add(md5, STR("\0"));
    for (int i = 0; i < 8; i++)
        md5_add(md5, (struct str){&(char){(char)(bits >> 8 * i)}, 1});
    for (size_t i = 0; i < 32; i++)
        hex[i] = "0123456789abcdef"[md5->state[i / 8] >> (i % 8 ^ 1) * 4 & 15];
    return (struct str){hex, 32};
}
