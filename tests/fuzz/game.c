/*
 * Every reader of one engine, the configuration and all that follows them. The input is a path, a
 * line break, and the bytes that stand in for that file of the game in $FUZZ_GAME.
 */
#include "target.h"

#include "base/unicode.h"
#include "check/select.h"
#include "os/terminal.h"
#include "report/formats.h"
#include "tree/source.h"

struct overlay {
    struct tree *disk;
    const struct entry *replaced;
    struct str bytes;
};

static const char *list(void *state, struct arena *scratch, const struct entry *folder,
                        source_item_list *items)
{
    const struct overlay *overlay = state;
    const struct listing *listing = tree_list(overlay->disk, folder->origin);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        LIST_ADD(scratch, items, (struct source_item){e->name, e->type, e});
    return NULL;
}

static const char *read_link(void *state, struct arena *scratch, const struct entry *link,
                             struct str *target)
{
    return tree_read_link(((struct overlay *)state)->disk, scratch, link->origin, target);
}

static const char *open_file(void *state, const struct entry *file, struct content *content)
{
    const struct overlay *overlay = state;

    if (file->origin != overlay->replaced)
        return tree_open_file(overlay->disk, file->origin, content);
    content->bytes = overlay->bytes;
    return NULL;
}

static void close_overlay(void *state)
{
    tree_free(((struct overlay *)state)->disk);
}

static void write_every_format(const struct report *report)
{
    for (struct str names = STR(FORMAT_NAMES); names.len;) {
        struct buffer out = {0};

        format_named(str_split(&names, ' '))(&out, report,
                                             &(struct report_style){.lists_notes = true});
        insist(utf8_find_invalid(buffer_str(&out)) == NOT_FOUND, "a report is UTF-8");
        insist(!str_contains(buffer_str(&out), STR("\033")), "a report holds no escape");
        buffer_free(&out);
    }
}

static void check(struct tree *tree)
{
    struct report report = {0};
    struct discovery discovery = {.arena = &report.arena, .tree = tree, .jobs = 1};

    if (!discover_projects(&discovery, STR("")))
        discovery.projects.count = 0;
    for (size_t i = 0; i < discovery.projects.count; i++) {
        struct analysis *analysis =
            analyse(discovery.projects.items[i], tree, &(struct analysis_options){.jobs = 1});

        select_shared_findings(&report, &analysis, 1, tree_location(tree));
        analysis_free(analysis);
    }
    report_locate(&report, tree, SEVERITY_NOTE, 1);
    report_sort(&report);
    write_every_format(&report);
    arena_free(&report.arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct source source = {list, read_link, open_file, NULL, close_overlay};
    const char *problem;
    struct overlay overlay = {tree_open_disk(os_environment("FUZZ_GAME"), &problem),
                              .bytes = {(const char *)data, size}};

    insist(overlay.disk, "FUZZ_GAME names a folder");
    overlay.replaced = tree_find(overlay.disk, str_split(&overlay.bytes, '\n'));
    struct tree *tree =
        tree_new(&source, &overlay, tree_location(overlay.disk), tree_root(overlay.disk));
    if (overlay.replaced)
        check(tree);
    tree_free(tree);
    return 0;
}
