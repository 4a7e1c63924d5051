#include "report/ci.h"

#include <inttypes.h>

#include "base/map.h"

struct ci_place ci_place_of(const struct place *place)
{
    struct ci_place known = {place->path.len ? place->path : STR("."), {1, 1}, {1, 1}};

    if (span_is_set(place->location.span)) {
        known.start = place->location.start;
        known.end = place->location.end;
    }
    return known;
}

struct str ci_text(struct arena *arena, const struct result *result)
{
    struct str sentence = result_sentence(arena, result);

    return str_format(arena, "%.*s\nhelp: %.*s", STR_ARG(sentence), STR_ARG(result->help));
}

/* Repeats are numbered within their file, so that a change elsewhere leaves them as they are. */
const struct str *ci_fingerprints(struct arena *arena, const struct report *report)
{
    struct str *fingerprints = ARENA_ARRAY(arena, struct str, report->results.count);
    struct index seen = {0};

    for (size_t i = 0; i < report->results.count; i++) {
        const struct result *result = &report->results.items[i];
        struct str root = result->project->root;
        uint64_t hash = root.len ? str_hash(root, result->fingerprint) : result->fingerprint;
        void **place = index_place(arena, &seen, hash, NULL, NULL);

        if (!*place)
            *place = ARENA_NEW(arena, size_t);
        fingerprints[i] = str_format(arena, "%016" PRIx64 ":%zu", hash, ++*(size_t *)*place);
    }
    return fingerprints;
}
