#include "search/names.h"

#include "base/lanes.h"
#include "base/path.h"
#include "base/percent.h"
#include "base/unicode.h"

enum {
    BLOCK_BYTES = 64
};

/* FNV-1a, because it can be carried on a byte at a time. */
#define HASH_START UINT64_C(0xCBF29CE484222325)

static uint64_t hash_byte(uint64_t hash, char c)
{
    return (hash ^ (unsigned char)to_lower(c)) * UINT64_C(0x100000001B3);
}

static uint64_t hash_text(uint64_t hash, struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        hash = hash_byte(hash, text.ptr[i]);
    return hash;
}

/*
 * Of the word's length and first eight bytes, in any case. It has no loop, and so no wrong guess.
 */
static inline size_t filter_bit(struct str text, size_t start, size_t end)
{
    static const unsigned char masks[16] = {0xDF, 0xDF, 0xDF, 0xDF, 0xDF, 0xDF, 0xDF, 0xDF};
    uint64_t head = 0;
    uint64_t mask;

    if (text.len - start >= sizeof head)
        memcpy(&head, text.ptr + start, sizeof head);
    else
        memcpy(&head, text.ptr + start, text.len - start);
    memcpy(&mask, masks + (end - start < sizeof mask ? sizeof mask - (end - start) : 0),
           sizeof mask);
    return (size_t)(hash_number((head & mask) + end - start) % NAME_FILTER_BITS);
}

/* As JSON writers that keep to ASCII spell it. */
static struct str unicode_escaped(struct arena *arena, struct str text)
{
    struct buffer out = {0};

    while (text.len) {
        int32_t c = utf8_take(&text);

        if (c >= 0x10000)
            buffer_format(&out, "\\u%04x\\u%04x", 0xD7C0 + (c >> 10), 0xDC00 + (c & 0x3FF));
        else if (c >= 0x80)
            buffer_format(&out, "\\u%04x", c);
        else
            buffer_add_char(&out, (char)c);
    }
    return buffer_finish(&out, arena);
}

static struct str xml_escaped(struct arena *arena, struct str text)
{
    struct buffer out = {0};

    for (size_t i = 0; i < text.len; i++)
        buffer_add(&out, text.ptr[i] == '&' ? STR("&amp;") : str_slice(text, i, i + 1));
    return buffer_finish(&out, arena);
}

struct spellings {
    struct str items[5];
    size_t count;
};

/* The ways in which a format may write one name. Some may be equal. */
static struct spellings spellings_of(struct arena *arena, struct str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!is_word_byte(name.ptr[i]) && !is_one_of(name.ptr[i], ".-"))
            return (struct spellings){{name, percent_encoded(arena, name), text_fold(arena, name),
                                       unicode_escaped(arena, name), xml_escaped(arena, name)},
                                      5};
    return (struct spellings){{name}, 1};
}

/* Marks each run of words that `stem` starts with, and gives the place of its terms, or null. */
static struct term **place_of_stem(struct name_index *names, struct str stem, size_t lead)
{
    uint64_t hash = HASH_START;
    uint64_t whole = 0;

    for (size_t i = lead; i < stem.len; i++) {
        hash = hash_byte(hash, stem.ptr[i]);
        if (!is_name_byte(stem.ptr[i]) || is_name_byte(str_at(stem, i + 1)))
            continue;
        if (whole) {
            index_add(names->arena, &names->starts, whole);
        } else {
            size_t bit = filter_bit(stem, lead, i + 1);

            names->filter[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
        whole = hash;
    }
    return whole ? (struct term **)index_place(names->arena, &names->terms, whole, NULL, NULL)
                 : NULL;
}

static void add_term(struct name_index *names, struct str text, enum term_type type,
                     struct path_end *end)
{
    struct term term = {text, 0, type, end};

    while (term.lead < text.len && !is_name_byte(text.ptr[term.lead]))
        term.lead++;
    bool has_stem = type == TERM_NAME && path_stem(text).len > term.lead;
    struct term **first = place_of_stem(names, has_stem ? path_stem(text) : text, term.lead);
    if (!first)
        return;
    term.next = *first;
    *first = arena_copy(names->arena, &term, 1, sizeof term);
}

/* The child of `parent` under `name`. If `parent` is null, a new one is indexed as a term. */
static struct path_end *add_end(struct name_index *names, const struct path_end *parent,
                                struct str name, enum term_type type)
{
    uint64_t seed = parent ? hash_pointer(parent) : HASH_START + type;
    struct path_end *end = index_get(&names->ends, hash_text(seed, name), NULL, NULL);

    if (end)
        return end;
    end = ARENA_NEW(names->arena, struct path_end);
    struct spellings spellings = spellings_of(names->arena, name);
    for (size_t i = 0; i < spellings.count; i++) {
        void **place = index_place(names->arena, &names->ends, hash_text(seed, spellings.items[i]),
                                   NULL, NULL);

        if (*place)
            continue;
        *place = end;
        if (!parent)
            add_term(names, spellings.items[i], type, end);
    }
    return end;
}

static void add_path(struct name_index *names, const struct entry *entry, struct str name,
                     enum term_type type, bool is_sought)
{
    struct path_end *end = add_end(names, NULL, name, type);

    for (const struct entry *folder = entry->parent;; folder = folder->parent) {
        if (is_sought)
            LIST_ADD(names->arena, &end->sought, entry);
        else
            end->rival_count++;
        if (!folder || !folder->path.len)
            return;
        end = add_end(names, end, folder->name, type);
    }
}

void names_add_file(struct name_index *names, const struct entry *entry, bool is_sought)
{
    struct str stem = path_stem(entry->name);

    if (entry->type == ENTRY_FOLDER || entry->type == ENTRY_SUBMODULE) {
        add_path(names, entry, entry->name, TERM_FOLDER, is_sought);
        return;
    }
    if (stem.len < entry->name.len)
        add_path(names, entry, entry->name, TERM_NAME, is_sought);
    /* The stem of "hero.png.meta" is the name of another file. */
    if (stem.len && !index_get(&names->ends, hash_text(HASH_START + TERM_NAME, stem), NULL, NULL))
        add_path(names, entry, stem, TERM_STEM, is_sought);
    struct str series = stem;
    while (series.len && is_digit(series.ptr[series.len - 1]))
        series.len--;
    if (series.len && series.len < stem.len)
        add_path(names, entry, series, TERM_SERIES, is_sought);
}

void names_add_id(struct name_index *names, struct str id, const struct entry *entry)
{
    struct path_end *end = add_end(names, NULL, id, TERM_ID);

    LIST_ADD(names->arena, &end->sought, entry);
}

const struct path_end *names_in_folder(const struct name_index *names, const struct path_end *end,
                                       struct str folder)
{
    return index_get(&names->ends, hash_text(hash_pointer(end), folder), NULL, NULL);
}

size_t placeholder_length(struct str text)
{
    size_t length = 1;

    if (str_at(text, 0) == '{' || str_starts(text, STR("${"))) {
        length = str_find_char(text, 0, '}');
        return length == NOT_FOUND ? text.len : length + 1;
    }
    if (str_at(text, 0) == '$') {
        while (is_word_byte(str_at(text, length)))
            length++;
        return length;
    }
    if (str_at(text, 0) != '%' || str_starts(text, STR("%20")))
        return str_at(text, 0) == '*';
    while (is_digit(str_at(text, length)))
        length++;
    return is_one_of(str_at(text, length), "sdiux") ? length + 1 : 0;
}

bool is_continued(struct str text)
{
    struct str after = str_trim_start(str_slice(text, 1, 8));

    return is_quote(str_at(text, 0)) && (str_at(after, 0) == '+' || str_starts(after, STR("..")));
}

/* Of two terms with one text, a slash after it decides for the folder. */
static bool is_better(struct term_hit hit, struct term_hit best, struct str text)
{
    if (!best.term || hit.end != best.end)
        return hit.end > best.end;
    if (hit.term->type == TERM_FOLDER || best.term->type == TERM_FOLDER) {
        const struct term *other = hit.term->type == TERM_FOLDER ? best.term : hit.term;
        bool is_folder = is_one_of(str_at(text, hit.end), "/\\") || !other->end->sought.count;

        return is_folder == (hit.term->type == TERM_FOLDER);
    }
    return hit.term->type > best.term->type;
}

static void try_terms(const struct term *term, struct str text, size_t word, bool is_binary,
                      struct term_hit *best)
{
    for (; term; term = term->next) {
        if (term->lead > word)
            continue;
        struct term_hit hit = {term, word - term->lead, word - term->lead + term->text.len};
        bool ends_here =
            !is_name_byte(str_at(text, hit.end)) ||
            (term->type == TERM_NAME && (is_binary || !is_word_byte(str_at(text, hit.end))));

        if (term->type == TERM_SERIES) {
            struct str after = str_slice(text, hit.end, hit.end + 16);

            ends_here = is_continued(after) || placeholder_length(after);
        }
        if (ends_here && str_eq_nocase(str_slice(text, hit.start, hit.end), term->text) &&
            is_better(hit, *best, text))
            *best = hit;
    }
}

/* The first word runs from `word` to `at`. */
static struct term_hit longest_term(const struct name_index *names, struct str text, size_t word,
                                    size_t at, bool is_binary)
{
    uint64_t hash = hash_text(HASH_START, str_slice(text, word, at));
    struct term_hit best = {0};

    for (;;) {
        try_terms(index_get(&names->terms, hash, NULL, NULL), text, word, is_binary, &best);
        if (at == text.len || !index_has(&names->starts, hash))
            return best;
        while (at < text.len && !is_name_byte(text.ptr[at]))
            hash = hash_byte(hash, text.ptr[at++]);
        while (at < text.len && is_name_byte(text.ptr[at]))
            hash = hash_byte(hash, text.ptr[at++]);
    }
}

static inline bool may_start_term(const struct name_index *names, struct str text, size_t start,
                                  size_t end)
{
    size_t bit = filter_bit(text, start, end);

    return names->filter[bit / 8] >> bit % 8 & 1;
}

/* The letter of an escape such as \n may be no part of the word after it. */
static inline bool is_escape(struct str text, size_t at)
{
    return at && text.ptr[at - 1] == '\\' && is_one_of(text.ptr[at], "nt");
}

static struct term_hit term_at(const struct name_index *names, struct str text, size_t start,
                               size_t end, bool is_binary)
{
    struct term_hit hit = longest_term(names, text, start, end, is_binary);

    return !hit.term && is_escape(text, start) && start + 1 < end
               ? longest_term(names, text, start + 1, end, is_binary)
               : hit;
}

/* A bit for each of the 64 bytes from `at` on that is a part of a name. */
static uint64_t name_bits(struct str text, size_t at)
{
    char last[BLOCK_BYTES];
    const char *bytes = text.ptr + at;
    uint64_t bits = 0;

    if (text.len - at < sizeof last)
        bytes = memcpy(memset(last, 0, sizeof last), bytes, text.len - at);
    for (size_t i = 0; i < sizeof last; i += sizeof(lanes)) {
        lanes some = lanes_load(bytes + i);

        bits |= (uint64_t)lanes_bits(lanes_word_bytes(some) | (some < 0)) << i;
    }
    return bits;
}

struct term_hit names_find(const struct name_index *names, struct str text, size_t from,
                           bool is_binary)
{
    size_t start = from; /* of the word that the last block ended in */
    uint64_t is_in_word = 0;

    /* A word that ends with the text needs one more block, which is empty. */
    for (size_t at = from; at < text.len || is_in_word; at += BLOCK_BYTES) {
        uint64_t bits = at < text.len ? name_bits(text, at) : 0;
        uint64_t starts = bits & ~(bits << 1 | is_in_word);

        for (uint64_t ends = ~bits & (bits << 1 | is_in_word); ends; ends &= ends - 1) {
            size_t end = at + (size_t)__builtin_ctzll(ends);

            if (!is_in_word) {
                start = at + (size_t)__builtin_ctzll(starts);
                starts &= starts - 1;
            }
            is_in_word = 0;
            if (!may_start_term(names, text, start, end) && !is_escape(text, start))
                continue;
            struct term_hit hit = term_at(names, text, start, end, is_binary);
            if (hit.term)
                return hit;
        }
        if (starts)
            start = at + (size_t)__builtin_ctzll(starts);
        is_in_word = bits >> (BLOCK_BYTES - 1);
    }
    return (struct term_hit){0};
}
