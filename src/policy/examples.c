/*
 * The commented policy that `init` offers. Each limit is the project's present figure, rounded up.
 */
#include <inttypes.h>

#include "base/size.h"
#include "base/unicode.h"
#include "policy/checker.h"

/* The largest figure so far, and the file that has it. */
struct record {
    const struct entry *file;
    uint64_t value;
};

static void offer(struct record *record, const struct entry *file, uint64_t value)
{
    if (value > record->value)
        *record = (struct record){file, value};
}

/* The next of 1, 2, 5, 10, 20 and so on. */
static uint64_t round_up(uint64_t value)
{
    uint64_t scale = 1;

    while (scale < UINT64_MAX / 100 && scale * 10 < value)
        scale *= 10;
    if (value <= 2 * scale)
        return value <= scale ? scale : 2 * scale;
    return value <= 5 * scale ? 5 * scale : 10 * scale;
}

static struct str size_limit_for(struct arena *arena, uint64_t bytes)
{
    static const char *const units[] = {"kB", "MB", "GB"};
    uint64_t count = round_up(bytes / 1000 + 1);
    size_t unit = 0;

    for (; count >= 1000 && unit + 1 < COUNT_OF(units); unit++)
        count /= 1000;
    return str_format(arena, "%" PRIu64 " %s", count, units[unit]);
}

/* The globs for the files' extensions, as the inside of a list. Odd extensions are left out. */
static struct str globs_for(struct arena *arena, const entry_list *files)
{
    struct buffer out = {0};
    struct map seen = {0};

    for (size_t i = 0; i < files->count; i++) {
        struct str name = files->items[i]->name;
        size_t start = name.len;

        while (start && is_word_byte(name.ptr[start - 1]))
            start--;
        if (start && name.ptr[start - 1] == '.' && map_add(arena, &seen, str_skip(name, start)))
            buffer_format(&out, "%s\"*.%s\"", out.len ? ", " : "", name.ptr + start);
    }
    return buffer_finish(&out, arena);
}

static void add_example(struct buffer *out, struct checker *c, struct str globs, const char *key,
                        struct str limit, struct str figure, const struct entry *file)
{
    if (!globs.len)
        return;
    buffer_format(out, "#   - { paths: [%s], %s: %s }   # now %s", globs.ptr, key, limit.ptr,
                  figure.ptr);
    if (file) {
        buffer_add(out, STR(": "));
        text_add_printable(out, graph_show_path(c->graph, file->path));
    }
    buffer_add_char(out, '\n');
}

static void add_size_example(struct buffer *out, struct checker *c, struct str globs,
                             const char *key, struct record record)
{
    if (record.value)
        add_example(out, c, globs, key, size_limit_for(&c->scratch, record.value),
                    size_in_words(&c->scratch, record.value), record.file);
}

static entry_list files_of_kind(struct checker *c, const entry_list *all, unsigned kinds)
{
    entry_list files = {0};

    for (size_t i = 0; i < all->count; i++) {
        const struct file *file = graph_find_file(c->graph, all->items[i]);

        if ((file && file->kind ? file->kind : kind_by_extension(all->items[i]->name)) & kinds)
            LIST_ADD(&c->scratch, &files, all->items[i]);
    }
    return files;
}

static void draft_sizes(struct buffer *out, struct checker *c, const entry_list *all)
{
    struct measurement **sizes = measure_files(c, all, MEASURE_SIZE);
    struct record largest = {0};
    struct record total = {0};

    for (size_t i = 0; i < all->count; i++) {
        offer(&largest, all->items[i], sizes[i]->bytes);
        total.value += sizes[i]->bytes;
    }
    add_size_example(out, c, STR("\"*\""), "max-size", largest);
    add_size_example(out, c, STR("\"*\""), "max-total", total);
}

static void draft_weights(struct buffer *out, struct checker *c, const entry_list *scenes)
{
    asset_list roots = nodes_of(c, scenes);
    const uint64_t *weights = weigh_roots(c, &roots);
    struct record heaviest = {0};

    for (size_t i = 0; i < roots.count; i++)
        offer(&heaviest, roots.items[i]->entry, weights[i]);
    add_size_example(out, c, globs_for(&c->scratch, scenes), "max-weight", heaviest);
}

static void draft_media(struct buffer *out, struct checker *c, const entry_list *all)
{
    struct arena *arena = &c->scratch;
    entry_list images = files_of_kind(c, all, KIND_TEXTURE);
    entry_list sounds = files_of_kind(c, all, KIND_SOUND | KIND_MUSIC);
    struct measurement **pixels = measure_files(c, &images, MEASURE_PIXELS);
    struct measurement **lengths = measure_files(c, &sounds, MEASURE_SECONDS);
    struct record side = {0};
    struct record length = {0};
    uint64_t limit = 1;

    for (size_t i = 0; i < images.count; i++) {
        offer(&side, images.items[i], pixels[i]->width);
        offer(&side, images.items[i], pixels[i]->height);
    }
    while (limit < side.value)
        limit *= 2;
    if (side.value && limit <= UINT32_MAX)
        add_example(out, c, globs_for(arena, &images), "max-pixels",
                    str_format(arena, "[%" PRIu64 ", %" PRIu64 "]", limit, limit),
                    str_format(arena, "%" PRIu64, side.value), side.file);
    for (size_t i = 0; i < sounds.count; i++)
        if (lengths[i]->has_seconds && lengths[i]->seconds < UINT32_MAX)
            offer(&length, sounds.items[i], (uint64_t)lengths[i]->seconds + 1);
    if (length.value)
        add_example(out, c, globs_for(arena, &sounds), "max-seconds",
                    str_format(arena, "%" PRIu64, round_up(length.value)),
                    str_format(arena, "under %" PRIu64, length.value), length.file);
}

void policy_draft_examples(struct buffer *out, struct graph *graph, tree_filter *is_passed_over)
{
    struct checker c = {graph, &(struct policy_options){is_passed_over}};
    entry_list all = list_assets(&c.scratch, graph, is_passed_over);
    entry_list scenes = files_of_kind(&c, &all, KIND_SCENE);

    if (all.count) {
        buffer_add(out, STR("\n# The team's own rules. Each limit is today's figure, rounded up.\n"
                            "# policy:\n"));
        draft_sizes(out, &c, &all);
        draft_weights(out, &c, &scenes);
        draft_media(out, &c, &all);
        buffer_add(out, STR("#   - { paths: [\"*\", \"!prototype/\"], must-not-use: "
                            "[\"prototype/\"], reason: \"prototypes do not ship\" }\n"));
    }
    arena_free(&c.assets.arena);
    arena_free(&c.scratch);
}
