#include "engines/godot/uid.h"

#include "base/unicode.h"

enum {
    BASE = 34,
    FIRST_DIGIT = 25, /* the value of `0`, and by an old slip of `z` too */
    LONGEST_NUMBER = 13
};

struct str uid_text(struct arena *arena, uint64_t number)
{
    char digits[LONGEST_NUMBER];
    size_t start = sizeof digits;

    number &= INT64_MAX;
    do {
        digits[--start] = "abcdefghijklmnopqrstuvwxy012345678"[number % BASE];
    } while (number /= BASE);
    return str_concat(arena, UID_SCHEME, (struct str){digits + start, sizeof digits - start});
}

struct str uid_draw(struct arena *arena, const struct entropy *entropy)
{
    uint64_t number;

    memcpy(&number, entropy->bytes, sizeof number);
    return uid_text(arena, number);
}

struct str uid_normal(struct arena *arena, struct str written)
{
    struct str digits = written;
    uint64_t number = 0;

    if (!str_take_prefix(&digits, UID_SCHEME) || !digits.len)
        return STR("");
    bool is_normal =
        digits.ptr[0] != 'a' &&
        (digits.len < LONGEST_NUMBER ||
         (digits.len == LONGEST_NUMBER && digits.ptr[0] >= 'b' && digits.ptr[0] <= 'd'));
    for (size_t i = 0; i < digits.len; i++) {
        char c = digits.ptr[i];

        if (!is_digit(c) && (c < 'a' || c > 'z'))
            return STR("");
        is_normal &= c != 'z' && c != '9';
        number = number * BASE + (uint64_t)(is_digit(c) ? c - '0' + FIRST_DIGIT : c - 'a');
    }
    return is_normal && number <= INT64_MAX ? written : uid_text(arena, number);
}

static uint64_t djb2(struct str text)
{
    uint64_t hash = 5381;

    while (text.len)
        hash = hash * 33 + (uint32_t)utf8_take(&text);
    return hash;
}

static uint32_t pcg32(uint64_t *state)
{
    uint64_t old = *state;
    uint32_t bits = (uint32_t)((old >> 18 ^ old) >> 27);
    unsigned turn = (unsigned)(old >> 59);

    *state = old * 6364136223846793005U + (1442695040888963407U << 1 | 1);
    return bits >> turn | bits << (-turn & 31);
}

struct str uid_derive(struct arena *arena, struct str project_name, struct str res_path,
                      struct str content_md5)
{
    uint64_t state = 0;

    pcg32(&state);
    state += djb2(project_name) * djb2(res_path) * djb2(content_md5);
    pcg32(&state);
    uint64_t low = pcg32(&state);
    return uid_text(arena, low | (uint64_t)pcg32(&state) << 32);
}
