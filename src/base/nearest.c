#include "base/nearest.h"

#include "base/path.h"

enum {
    LONGEST_NAME = 120,
    MOST_EDITS = 3
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* One bit for each letter or digit that occurs, whatever its case. Other bytes share bits. */
static uint64_t letters_of(struct str name)
{
    uint64_t letters = 0;

    for (size_t i = 0; i < name.len; i++)
        letters |= UINT64_C(1) << (unsigned char)(to_lower(name.ptr[i]) - '0') % 64;
    return letters;
}

/* Each letter that only one of the names has takes an edit. That rules out most pairs at once. */
static bool differ_in_letters(struct str a, struct str b, size_t limit)
{
    uint64_t in_a = letters_of(a);
    uint64_t in_b = letters_of(b);
    uint64_t only_in_a = in_a & ~in_b;
    uint64_t only_in_b = in_b & ~in_a;

    for (size_t i = 0; i < limit; i++) {
        only_in_a &= only_in_a - 1;
        only_in_b &= only_in_b - 1;
    }
    return only_in_a || only_in_b;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. Gives up past `limit`. */
static size_t edit_distance(struct str a, struct str b, size_t limit)
{
    size_t rows[3][LONGEST_NAME + 1];

    while (a.len && b.len && a.ptr[0] == b.ptr[0]) {
        a = str_skip(a, 1);
        b = str_skip(b, 1);
    }
    if (differ_in_letters(a, b, limit))
        return limit + 1;
    for (size_t j = 0; j <= b.len; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.len; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t lowest = row[0] = i;

        for (size_t j = 1; j <= b.len; j++) {
            char x = to_lower(a.ptr[i - 1]);
            char y = to_lower(b.ptr[j - 1]);

            row[j] = least(above[j - 1] + (x != y), least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && x == to_lower(b.ptr[j - 2]) && y == to_lower(a.ptr[i - 2]))
                row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + 1);
            lowest = least(lowest, row[j]);
        }
        if (lowest > limit)
            return lowest;
    }
    return rows[a.len % 3][b.len];
}

void nearest_offer(struct nearest *nearest, struct str candidate, const void *owner)
{
    struct str wanted = nearest->wanted;
    /* A shared folder or extension is no evidence, so only the stem earns edits. */
    size_t limit =
        nearest->best.len ? nearest->distance : least((path_stem(wanted).len + 1) / 3, MOST_EDITS);

    if (wanted.len > LONGEST_NAME || candidate.len > LONGEST_NAME || !candidate.len ||
        wanted.len > candidate.len + limit || candidate.len > wanted.len + limit ||
        str_eq(wanted, candidate))
        return;
    size_t distance = edit_distance(wanted, candidate, limit);
    if (distance > limit ||
        (nearest->best.len && distance == limit && str_compare(candidate, nearest->best) >= 0))
        return;
    *nearest = (struct nearest){wanted, candidate, owner, distance};
}

struct str nearest_word(struct str wanted, const char *words)
{
    struct nearest nearest = {.wanted = wanted};

    for (struct str rest = str_from(words); rest.len;)
        nearest_offer(&nearest, str_split(&rest, ' '), NULL);
    return nearest.best;
}

struct str did_you_mean(struct arena *arena, struct str name)
{
    return name.len ? str_format(arena, "did you mean '%.*s'?", STR_ARG(name)) : STR("");
}

struct str help_to_choose(struct arena *arena, struct str wrong, const char *words)
{
    struct str near = nearest_word(wrong, words);

    return near.len ? did_you_mean(arena, near) : str_format(arena, "use one of: %s", words);
}
