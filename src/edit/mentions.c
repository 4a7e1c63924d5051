/* Decides which of the mentions that the graph does not hold a move would break. */
#include "edit/mentions.h"

/* A file that a reference names has its reason to be there, so only its own folder counts. */
static bool is_in_named_folder(const struct mention_check *c, const struct entry *entry)
{
    bool is_referenced = index_has(&c->referenced, hash_pointer(entry));

    for (const struct entry *folder = entry->parent; folder;
         folder = is_referenced ? NULL : folder->parent)
        if (index_has(&c->named_folders, hash_pointer(folder)))
            return true;
    return false;
}

/* A compiler is handed these, and no game loads one by its name. */
static bool is_compiled(const struct entry *entry)
{
    return path_has_extension(entry->name, ".cs .c .cc .cpp .h .hpp .asmdef .dll");
}

bool is_loaded_by_name(const struct mention_check *c, const struct entry *entry)
{
    const struct file *file = graph_find_file(c->before, entry);

    if (is_compiled(entry) || (file && file->scheme))
        return false;
    if (!file || is_in_named_folder(c, entry))
        return true;
    if (file->kind == KIND_SCENE)
        return c->finds_scenes_by_name || !index_has(&c->referenced, hash_pointer(entry));
    /* A script is an entry point because it runs unasked. */
    return file->is_entry_point && file->kind != KIND_SCRIPT;
}

static size_t count_folders(struct str written)
{
    size_t count = 0;

    for (size_t i = 1; i < written.len; i++)
        count += is_one_of(written.ptr[i], "/\\") && written.ptr[i - 1] != '\\' &&
                 written.ptr[i - 1] != '.';
    return count;
}

/* As when a file leaves the folder whose files an engine ships for loading by name. */
static bool stops_being_entry_point(struct mention_check *c, const struct entry *entry)
{
    const struct file *before = graph_find_file(c->before, entry);
    const struct file *after = graph_file_at(c->after, moved_path(c, entry));

    return before && before->is_entry_point && !(after && after->is_entry_point);
}

/*
 * A partial path is joined to a folder that we do not know. It still works if that folder moves as
 * a whole, since what names the folder is then judged in its own right.
 */
static bool partial_path_survives(struct mention_check *c, const struct occurrence *found,
                                  const struct entry *target)
{
    const struct file *file = graph_find_file(c->before, target);
    const struct entry *base = target->parent;
    struct str to = moved_path(c, target);
    size_t depth = count_folders(found->written);

    if (stops_being_entry_point(c, target))
        return false;
    if (found->match <= MATCH_STEM && !depth && c->finds_scenes_by_name && file &&
        file->kind == KIND_SCENE)
        return str_eq(path_stem(target->name), path_stem(to));
    for (; depth && base->parent; depth--)
        base = base->parent;
    return str_eq(to,
                  path_join(&c->arena, moved_path(c, base), path_below(target->path, base->path)));
}

static bool is_plain_text(const struct file *file, const struct entry *entry)
{
    return !(file && (file->readings || file->scheme)) && !is_source_code(entry->name) &&
           kind_by_extension(entry->name) != KIND_MODEL && !path_has_extension(entry->name, ".svg");
}

/*
 * A name without its extension is often a mere word, so it needs a reason to be taken for a file.
 */
static bool may_load(const struct mention_check *c, const struct occurrence *found,
                     const struct entry *target)
{
    const struct file *source = graph_find_file(c->before, found->source);
    const struct file *file = graph_find_file(c->before, target);

    if (file && file->scheme)
        return false;
    if (found->match == MATCH_NAME || (source && file_hides_references(source)))
        return true;
    if (is_compiled(target))
        return false;
    /* The search does not see "res://%s.png" as naming the root. */
    if (found->match == MATCH_STEM && target->parent == c->before->root &&
        is_source_code(found->source->name) && str_eq(found->written, path_stem(target->name)))
        return true;
    if (found->match == MATCH_WORD)
        return is_plain_text(source, found->source) && is_loaded_by_name(c, target);
    return is_loaded_by_name(c, target) || count_folders(found->written) ||
           (!index_has(&c->referenced, hash_pointer(target)) &&
            (is_source_code(found->source->name) || is_plain_text(source, found->source)));
}

/* `*` stands for any text within one name. */
static bool fits_pattern(struct str pattern, struct str path)
{
    size_t star = NOT_FOUND;
    size_t resume = 0;
    size_t p = 0;

    for (size_t i = 0; i < path.len;) {
        if (str_at(pattern, p) == '*') {
            star = ++p;
            resume = i;
        } else if (to_lower(str_at(pattern, p)) == to_lower(path.ptr[i])) {
            p++;
            i++;
        } else if (star != NOT_FOUND && path.ptr[resume] != '/') {
            p = star;
            i = ++resume;
        } else {
            return false;
        }
    }
    while (str_at(pattern, p) == '*')
        p++;
    return p == pattern.len;
}

/* Whether the text may reach the file through its folder, and would not after the move. */
static bool leaves_pattern(struct mention_check *c, const struct occurrence *found,
                           const struct entry *folder, const struct entry *entry)
{
    const struct file *file = graph_find_file(c->before, entry);
    struct str old = path_below(entry->path, folder->path);
    struct str new = path_relative(&c->arena, moved_path(c, entry), moved_path(c, folder));
    bool is_referenced = index_has(&c->referenced, hash_pointer(entry));

    if (str_eq(old, new) || is_compiled(entry) ||
        (found->match < MATCH_PATH && is_referenced && !(file && file->is_entry_point)))
        return false;
    if (fits_pattern(found->pattern, old))
        return found->is_computed || !fits_pattern(found->pattern, new);
    if (!path_extension(found->pattern).len &&
        fits_pattern(found->pattern, path_less_extension(old)))
        return true;
    /* A listing may go down into folders, and a computed part may hold slashes. */
    return str_is(found->pattern, "*") && !is_referenced &&
           (found->is_computed || !str_eq(path_folder(old), path_folder(new)));
}

static void check_folder_mention(struct mention_check *c, const struct occurrence *found,
                                 const struct entry *folder)
{
    /* A folder that moves takes all its files along. */
    if (!str_eq(folder->path, moved_path(c, folder)))
        return;
    for (size_t i = 0; i < c->moved_files.count; i++) {
        const struct entry *entry = c->moved_files.items[i];

        if (path_is_within(entry->path, folder->path) && leaves_pattern(c, found, folder, entry)) {
            add_risk(
                c->mover, found->source->path, found->is_binary ? WHOLE_FILE : found->span,
                found->is_computed
                    ? "'%.*s' starts a computed path, which may lead to '%s' by its present name"
                    : "'%.*s' names a folder that '%s' would leave, so a listing or filter may "
                      "miss it",
                STR_ARG(found->written), entry->name.ptr);
            return;
        }
    }
}

static void refuse_mention(struct mention_check *c, const struct occurrence *found,
                           const struct entry *target, const char *reason)
{
    struct str shown = path_relative(&c->arena, target->path, c->before->root->path);
    struct span span = found->is_binary ? WHOLE_FILE : found->span;

    if (str_eq(shown, found->written))
        add_risk(c->mover, found->source->path, span, "'%s' is not rewritten: %s", shown.ptr,
                 reason);
    else
        add_risk(c->mover, found->source->path, span, "'%.*s' %s '%s', and is not rewritten: %s",
                 STR_ARG(found->written), found->match == MATCH_PATH ? "names" : "may name",
                 shown.ptr, reason);
}

/* A folder's bare name counts only in code, and only for files that are loaded by name. */
static bool may_name_folder(const struct mention_check *c, const struct occurrence *found,
                            const struct entry *folder)
{
    if (found->match >= MATCH_NAME)
        return true;
    if (found->match == MATCH_WORD || !is_source_code(found->source->name))
        return false;
    for (size_t i = 0; i < c->moved_files.count; i++) {
        const struct entry *entry = c->moved_files.items[i];

        if (path_is_within(entry->path, folder->path) && is_loaded_by_name(c, entry))
            return true;
    }
    return false;
}

static void check_mention(struct mention_check *c, const struct occurrence *found)
{
    /* A CI script is no part of the game, so only the exact paths in it are followed. */
    bool is_ci =
        str_starts(path_below(found->source->path, c->before->root->path), STR(".github/"));

    if (found->is_remark || found->match == MATCH_ID || (is_ci && found->match != MATCH_PATH))
        return;
    for (size_t i = 0; i < found->targets.count; i++) {
        const struct entry *target = found->targets.items[i];
        bool is_folder = target->type == ENTRY_FOLDER;
        const char *problem = NULL;

        if (is_folder && !may_name_folder(c, found, target))
            continue;
        if (found->match == MATCH_PATH)
            problem = rewrite_mention(c, found);
        else if ((is_folder || may_load(c, found, target)) &&
                 !partial_path_survives(c, found, target) &&
                 !edit_changes(c->mover->edit, found->source->path, found->span))
            problem = found->is_binary ? "a binary file is never edited"
                                       : "if the game loads it by this name, change it by hand";
        if (problem) {
            refuse_mention(c, found, target, problem);
            return;
        }
        if (is_folder && !is_ci)
            check_folder_mention(c, found, target);
    }
}

struct collector {
    struct mention_check *check;
    entry_list sought;
    struct index seen;
};

static void seek(struct collector *collector, const struct entry *entry)
{
    if (index_add(&collector->check->arena, &collector->seen, hash_pointer(entry)))
        LIST_ADD(&collector->check->arena, &collector->sought, entry);
}

static bool collect_moved(void *context, const struct entry *entry)
{
    struct collector *collector = context;
    struct mention_check *c = collector->check;
    const struct file *file = graph_find_file(c->before, entry);

    seek(collector, entry);
    if (entry->type != ENTRY_FOLDER && !(file && file->scheme))
        LIST_ADD(&c->arena, &c->moved_files, entry);
    return true;
}

/* All that moves, and the folders above it, at which a computed path may start. */
static entry_list collect_sought(struct mention_check *c)
{
    const struct edit *edit = c->mover->edit;
    struct collector collector = {c};

    for (size_t i = 0; i < edit->moves.count; i++) {
        const struct entry *moved = tree_find(edit->tree, edit->moves.items[i].from);

        collect_moved(&collector, moved);
        if (moved->type == ENTRY_FOLDER)
            tree_walk(edit->tree, moved, collect_moved, &collector);
        for (const struct entry *folder = moved->parent;
             folder->parent && folder != c->before->root; folder = folder->parent)
            seek(&collector, folder);
    }
    return collector.sought;
}

static void index_uses(struct mention_check *c, const struct name_search *search)
{
    for (size_t i = 0; i < search->occurrences.count; i++) {
        const struct occurrence *found = &search->occurrences.items[i];

        if (found->match == MATCH_PATH && found->pattern.len && !found->is_remark)
            index_add(&c->arena, &c->named_folders, hash_pointer(found->targets.items[0]));
    }
    for (size_t i = 0; i < c->before->files.count; i++)
        for (const struct link *link = c->before->files.items[i]->links; link;
             link = next_link(link))
            if (link->reference && link->to && link->to != link->from->asset)
                index_add(&c->arena, &c->referenced, hash_pointer(link->to->entry));
}

/* A file that changes its folder takes its relative paths along, whatever they name. */
static void follow_own_paths(struct mention_check *c, const struct name_search *first)
{
    struct name_search search = {&c->arena, first->graphs, first->graph_count,
                                 .only_root = first->only_root, .weakest = MATCH_PATH};
    struct index handled = {0};

    for (size_t i = 0; i < c->moved_files.count; i++) {
        const struct entry *entry = c->moved_files.items[i];

        if (may_name_files(entry->name) &&
            !str_eq(entry->parent->path, path_folder(moved_path(c, entry))))
            LIST_ADD(&c->arena, &search.sources, entry);
    }
    if (search.sources.count)
        search_names(&search);
    for (size_t i = 0; i < first->sought.count; i++)
        index_add(&c->arena, &handled, hash_pointer(first->sought.items[i]));
    for (size_t i = 0; i < search.occurrences.count; i++) {
        const struct occurrence *found = &search.occurrences.items[i];

        if (found->is_relative && !index_has(&handled, hash_pointer(found->targets.items[0])))
            check_mention(c, found);
    }
}

void follow_mentions(struct mover *m, struct analysis *const *moved)
{
    size_t count = m->planning->count;
    const struct graph **graphs = ARENA_ARRAY(&m->edit->arena, const struct graph *, count);

    for (size_t i = 0; i < count; i++)
        graphs[i] = m->planning->analyses[i]->graph;
    for (size_t i = 0; i < m->touched.count; i++) {
        const struct analysis *before = m->touched.items[i];
        struct mention_check c = {m, before->graph, moved[i]->graph,
                                  before->project->parts[0].engine->finds_scenes_by_name};
        struct name_search search = {&c.arena,           graphs,     count,
                                     collect_sought(&c), MATCH_WORD, c.before->root};

        search_names(&search);
        index_uses(&c, &search);
        for (size_t k = 0; k < search.occurrences.count; k++)
            check_mention(&c, &search.occurrences.items[k]);
        follow_own_paths(&c, &search);
        check_unread_content(&c, &search);
        arena_free(&c.arena);
    }
}
