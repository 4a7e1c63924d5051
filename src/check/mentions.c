#include "check/mentions.h"

#include "base/path.h"

enum {
    KINDS_IN_A_CONTENT_ROOT = 3
};

unsigned kind_of(const struct graph *graph, const struct entry *entry)
{
    const struct file *file = graph_find_file(graph, entry);

    return file && file->kind ? file->kind : kind_by_extension(entry->name);
}

/* Code that builds the path of hero.png writes "hero", while "Hero" is a node or a label. */
static bool has_exact_case(const struct occurrence *found)
{
    for (size_t i = 0; i < found->targets.count; i++) {
        const struct entry *target = found->targets.items[i];

        if (str_ends(found->written,
                     target->type == ENTRY_FOLDER ? target->name : path_stem(target->name)))
            return true;
    }
    return false;
}

/* "battle_theme" and "level2" are unlikely to be meant as anything but a name. */
static bool is_distinctive(struct str word)
{
    bool has_letter = false;
    bool has_mark = false;

    for (size_t i = 0; i < word.len; i++) {
        has_mark |= is_digit(word.ptr[i]) || is_one_of(word.ptr[i], "_-");
        has_letter |= is_letter(word.ptr[i]);
    }
    return has_letter && has_mark;
}

/*
 * A name without its extension. In a scene or a material it is nearly always a node's name or a
 * label. In code it counts in quotes. In data that no reader knows, or that its reader gave up on,
 * it may also stand bare.
 */
static bool is_credible_stem(const struct occurrence *found)
{
    const struct file *source = graph_find_file(found->graph, found->source);
    unsigned kind = kind_of(found->graph, found->source);

    if (!has_exact_case(found))
        return false;
    if (source && file_hides_references(source))
        return true;
    if (found->match == MATCH_STEM && str_contains(found->written, STR("/")) &&
        !str_starts(found->written, STR(".")))
        return true;
    if (kind == KIND_SCRIPT)
        return found->match == MATCH_STEM;
    if (kind & ~(unsigned)(KIND_DATA | KIND_OTHER) || (source && source->scheme) ||
        found->source == found->graph->main_file)
        return false;
    return found->match == MATCH_STEM ||
           (!(source && source->readings) && is_distinctive(found->written));
}

bool mention_is_credible(const struct occurrence *found)
{
    bool is_folder = found->targets.items[0]->type == ENTRY_FOLDER;

    /*
     * No game loads a comment or a README, but a README's pictures and links should keep working.
     */
    if (found->is_remark)
        return found->match == MATCH_PATH && !is_folder &&
               kind_of(found->graph, found->source) != KIND_SCRIPT;
    if (is_folder)
        return found->match >= MATCH_NAME && has_exact_case(found);
    return found->match >= MATCH_NAME || is_credible_stem(found);
}

struct reached_kinds {
    const struct graph *graph;
    unsigned kinds, count;
};

static bool count_kind(void *context, const struct entry *entry)
{
    struct reached_kinds *seen = context;
    const struct file *file = graph_find_file(seen->graph, entry);

    if (file && file->is_reached && !file->scheme && file->kind != KIND_FOLDER &&
        file->kind & ~seen->kinds) {
        seen->kinds |= file->kind;
        seen->count++;
    }
    return seen->count < KINDS_IN_A_CONTENT_ROOT;
}

bool is_content_root(struct graph *graph, const struct entry *folder)
{
    struct reached_kinds seen = {graph};

    if (folder->parent == graph->root)
        tree_walk(graph->tree, folder, count_kind, &seen);
    return seen.count >= KINDS_IN_A_CONTENT_ROOT;
}
