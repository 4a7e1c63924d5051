#include "check/advice.h"

#include "base/path.h"
#include "engines/engine.h"
#include "learn/learn.h"
#include "tree/content.h"

/* The folder may be someone's whole home, and this is only advice. */
enum {
    MOST_ENTRIES = 30000,
    MOST_FILES_READ = 300
};

struct telltale_search {
    struct tree *tree;
    struct arena scratch;
    size_t entries, files_read;
    const struct engine *engine;
    const struct entry *file;
};

static bool has_words(struct str text, struct str words)
{
    while (words.len)
        if (!str_contains(text, str_split(&words, ' ')))
            return false;
    return true;
}

static bool try_entry(void *context, const struct entry *entry)
{
    struct telltale_search *s = context;

    if (s->engine || ++s->entries > MOST_ENTRIES || str_starts(entry->name, STR(".")))
        return false;
    for (const struct engine *const *e = engines; entry->type == ENTRY_FILE && *e; e++) {
        const struct telltale *telltale = &(*e)->telltale;

        if (!telltale->extensions || !path_has_extension(entry->name, telltale->extensions) ||
            ++s->files_read > MOST_FILES_READ)
            continue;
        if (has_words(content_text(&s->scratch, s->tree, entry), str_from(telltale->words))) {
            s->engine = *e;
            s->file = entry;
        }
        arena_reset(&s->scratch);
    }
    return entry->type == ENTRY_FOLDER;
}

struct str advise_without_project(struct arena *arena, struct tree *tree, struct str path)
{
    const struct entry *root = tree_find(tree, path);
    struct telltale_search s = {tree};

    if (tree_is_folder(tree, root))
        tree_walk(tree, root, try_entry, &s);
    arena_free(&s.scratch);
    if (s.engine)
        return str_format(arena,
                          "'%.*s' is in %s's format. For such a game, %s. For any other, run "
                          "'assetlint init' there",
                          STR_ARG(path_below(s.file->path, path)), s.engine->title,
                          s.engine->telltale.advice);
    struct str found = learn_preview(arena, tree, root);
    if (found.len)
        return str_format(arena, "run 'assetlint init' there: it would draft %.*s", STR_ARG(found));
    return STR("run it in a game's folder, or run 'assetlint init' there to have it learn an "
               "engine that it does not know");
}
