/* What nothing reaches, largest first. */
#include <inttypes.h>

#include "query/answer.h"
#include "query/spare.h"

static uint64_t total_of(const spare_list *spares)
{
    uint64_t bytes = 0;

    for (size_t i = 0; i < spares->count; i++)
        bytes += spares->items[i].node->bytes;
    return bytes;
}

static void say_spares(const struct question *q, const spare_list *spares)
{
    for (size_t i = 0; i < spares->count; i++) {
        const struct spare *spare = &spares->items[i];

        say_size(q, PAINT_BOLD, spare->node->bytes);
        buffer_add(q->out, STR("  "));
        write_place(q->out, &(struct place){.shown_path = spare->node->name});
        if (spare->reason.len)
            say(q, PAINT_NOTE, str_format(&q->web->arena, "  (%.*s)", STR_ARG(spare->reason)));
        buffer_add_char(q->out, '\n');
    }
    if (spares->count)
        buffer_add_char(q->out, '\n');
}

void unused_as_text(const struct question *q)
{
    struct arena *arena = &q->web->arena;
    struct spares spares = find_spares(q->web);
    size_t withheld = spares.withheld.count;

    say_spares(q, &spares.unused);
    if (q->lists_withheld)
        say_spares(q, &spares.withheld);
    if (spares.unused.count)
        buffer_format(q->out, "%zu unused file%s, %s in all.\n", spares.unused.count,
                      plural(spares.unused.count),
                      size_in_words(arena, total_of(&spares.unused)).ptr);
    else
        buffer_add(q->out, STR("No file can be called unused.\n"));
    if (withheld)
        buffer_format(q->out, "Withheld, as unreached but not safe to delete: %zu file%s, %s%s.\n",
                      withheld, plural(withheld),
                      size_in_words(arena, total_of(&spares.withheld)).ptr,
                      q->lists_withheld ? "" : " (see --all)");
    buffer_add(q->out, STR("How far to trust this: "));
    say(q, spares.caveats.count > 1 ? PAINT_WARNING : PAINT_BOLD, str_from(spares.trust));
    buffer_add(q->out, STR(".\n"));
    for (size_t i = 0; i < spares.caveats.count; i++) {
        buffer_add(q->out, STR("  - "));
        say(q, PAINT_NONE, spares.caveats.items[i]);
        buffer_add_char(q->out, '\n');
    }
}

static void add_spares(struct buffer *out, const char *key, const spare_list *spares)
{
    buffer_format(out, ",\n\"%s\":[", key);
    for (size_t i = 0; i < spares->count; i++) {
        const struct spare *spare = &spares->items[i];

        add_json_place(out, &(struct place){.shown_path = spare->node->name});
        buffer_format(out, ",\"bytes\":%" PRIu64, spare->node->bytes);
        if (spare->reason.len) {
            buffer_add(out, STR(",\"reason\":"));
            add_json_text(out, spare->reason);
        }
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

void unused_as_json(const struct question *q)
{
    struct spares spares = find_spares(q->web);

    begin_json(q);
    add_spares(q->out, "files", &spares.unused);
    add_spares(q->out, "withheld", &spares.withheld);
    buffer_format(q->out, ",\n\"bytes\":%" PRIu64 ",\"trust\":\"%s\",\"caveats\":",
                  total_of(&spares.unused), spares.trust);
    add_json_texts(q->out, &spares.caveats);
    buffer_add(q->out, STR("}\n"));
}
