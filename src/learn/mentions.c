/*
 * Drafts rules with `severity: off` for the files that no checked rule names, although the game's
 * text has their names or those of their folders. Code may put such a name together in any way, so
 * these rules ignore the folders that a value has. They report nothing, and keep the files in use.
 */
#include "base/path.h"
#include "engines/custom/kinds.h"
#include "learn/escape.h"
#include "learn/names.h"

/* A value's last component starts after one of the first signs, and its stem ends at the second. */
#define NAME_SIGNS "/\\\\:;"
#define STEM_SIGNS ".%{$"
#define UP_TO_NAME "^(?:.*[" NAME_SIGNS "])?+"
#define STEM_PATTERN(length) UP_TO_NAME "([^" STEM_SIGNS "]" length ")"

enum {
    SHORTEST_SERIES = 3, /* as in the pattern for series below */
    MOST_FOLDERS = 40
};

enum mention_form {
    WHOLE_NAME, /* "door.png" */
    STEM,       /* "door" */
    SERIES,     /* "door" for door_1.png and door_2.png */
    NAME_END    /* "_open.png" */
};

static const struct {
    const char *pattern, *reason;
} forms[] = {
    [WHOLE_NAME] = {UP_TO_NAME "(.+)", "from an unknown folder"},
    [STEM] = {STEM_PATTERN("+"), "with no extension"},
    [SERIES] = {STEM_PATTERN("{3,}"), "by a prefix"},
    [NAME_END] = {"^([_-][^/]+)$", "by a suffix"},
};

typedef LIST(struct file_type *) file_type_list;

/* The files of one type that are left, and that one suffix leads to. */
struct mention_group {
    struct file_type *type;
    struct str suffix;
    game_file_list files;
    file_type_list sources; /* for each of the files, the first type that names it */
    struct index seen;
    str_list names; /* all that this suffix leads to a file, named or not */
};

struct mention_search {
    struct study *study;
    file_type_list sources;

    /* The rule for one form. */
    enum mention_form form;
    struct index by_suffix;
    LIST(struct mention_group *) groups;
    struct inferred_reference *inferred;
    struct map names;  /* those that its templates lead to a file */
    bool has_overlap;  /* two of its templates lead one name to a file */
    struct str folder; /* that holds all its files */
};

static enum mention_form form_of(struct str suffix)
{
    if (!suffix.len || str_is(suffix, ANY_START))
        return suffix.len ? NAME_END : WHOLE_NAME;
    return has_wildcard(suffix) ? SERIES : STEM;
}

/* What the pattern of that form takes from the text. */
static struct str name_in(struct str text, enum mention_form form)
{
    size_t start = text.len;

    while (form != NAME_END && start && !is_one_of(text.ptr[start - 1], NAME_SIGNS))
        start--;
    if (form == WHOLE_NAME || form == NAME_END)
        return form == NAME_END ? text : str_skip(text, start);
    size_t end = start;
    while (end < text.len && !is_one_of(text.ptr[end], STEM_SIGNS))
        end++;
    return form == SERIES && end - start < SHORTEST_SERIES ? STR("") : str_slice(text, start, end);
}

static struct mention_group *group_of(struct mention_search *s, struct namesake namesake)
{
    struct arena *arena = s->study->arena;
    void **place =
        index_place(arena, &s->by_suffix,
                    str_hash(namesake.suffix, hash_pointer(namesake.file->type)), NULL, NULL);

    if (!*place) {
        *place = arena_copy(arena, &(struct mention_group){namesake.file->type, namesake.suffix}, 1,
                            sizeof(struct mention_group));
        LIST_ADD(arena, &s->groups, *place);
    }
    return *place;
}

static void look_up(struct mention_search *s, struct file_type *source, const struct word *word)
{
    struct str name = name_in(word->text, s->form);
    struct arena *arena = s->study->arena;
    const namesake_list *namesakes = namesakes_of(s->study, name);

    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        struct game_file *file = namesakes->items[i].file;

        if (form_of(namesakes->items[i].suffix) != s->form || file->type->is_code)
            continue;
        struct mention_group *group = group_of(s, namesakes->items[i]);
        LIST_ADD(arena, &group->names, name);
        if (!file->is_named && file != word->only_file &&
            index_add(arena, &group->seen, hash_pointer(file))) {
            LIST_ADD(arena, &group->files, file);
            LIST_ADD(arena, &group->sources, source);
        }
    }
}

/* Any word may happen to be the stem of some data file, so a good part of them must match. */
static bool is_worth_a_rule(const struct mention_group *group)
{
    size_t left = 0;
    size_t found = 0;

    for (size_t i = 0; i < group->type->files.count; i++)
        left += !group->type->files.items[i]->is_named;
    for (size_t i = 0; i < group->files.count; i++)
        found += !group->files.items[i]->is_named;
    if (!group->suffix.len || group->type->kind & MEDIA_KINDS)
        return found > 0;
    return found >= 2 && found * 4 >= left;
}

static struct inferred_reference *new_mention(struct study *study, const char *reason)
{
    struct inferred_reference *inferred = ARENA_NEW(study->arena, struct inferred_reference);

    *inferred = (struct inferred_reference){
        .format = FORMAT_STRINGS, .strictness = MISS_IS_NOTHING, .reason = reason};
    LIST_ADD(study->arena, &study->references, inferred);
    return inferred;
}

static void add_source(struct mention_search *s, struct file_type *type)
{
    for (size_t i = 0; i < s->sources.count; i++)
        if (s->sources.items[i] == type)
            return;
    LIST_ADD(s->study->arena, &s->sources, type);
    for (size_t i = 0; i < type->files.count; i++)
        type_must_read(type->files.items[i]);
}

static void add_template(struct mention_search *s, struct str folder, bool is_flat, struct str rest)
{
    struct arena *arena = s->study->arena;

    list_add_once(arena, &s->inferred->templates,
                  str_format(arena, "%.*s%s%s%s{}%.*s", STR_ARG(folder), folder.len ? "/" : "",
                             is_flat ? "" : "**/", s->form == NAME_END ? "*" : "", STR_ARG(rest)));
}

static void accept_group(struct mention_search *s, const struct mention_group *group)
{
    struct arena *arena = s->study->arena;
    const struct entry *parent = group->files.items[0]->entry->parent;
    struct str folder = path_folder(group->files.items[0]->path);
    bool is_flat = true;

    if (!s->inferred) {
        s->inferred = new_mention(s->study, forms[s->form].reason);
        s->inferred->regex = str_from(forms[s->form].pattern);
        s->folder = folder;
    }
    for (size_t i = 0; i < group->files.count; i++) {
        struct game_file *file = group->files.items[i];

        s->inferred->hits += !file->is_named;
        s->has_overlap |= map_get(&s->names, str_lower(arena, path_stem(file->path))) != NULL;
        file->is_named = true;
        folder = folder_around(folder, file->path);
        is_flat &= file->entry->parent == parent;
        add_source(s, group->sources.items[i]);
    }
    for (size_t i = 0; i < group->names.count; i++)
        map_add(arena, &s->names, str_lower(arena, group->names.items[i]));
    s->folder = folder_around(s->folder, folder);
    if (s->form == WHOLE_NAME || s->form == NAME_END)
        list_add_once(arena, &s->inferred->endings, str_lower(arena, group->type->extension));
    else
        add_template(s, folder, is_flat, group->suffix);
}

static void find_names(struct mention_search *s, enum mention_form form)
{
    *s = (struct mention_search){s->study, s->sources, form};
    for (size_t i = 0; i < s->study->types.count; i++) {
        struct file_type *type = s->study->types.items[i];

        for (size_t k = 0; k < type->words.count; k++)
            look_up(s, type, type->words.items[k]);
    }
    for (size_t i = 0; i < s->groups.count; i++)
        if (is_worth_a_rule(s->groups.items[i]))
            accept_group(s, s->groups.items[i]);
    if (!s->inferred)
        return;
    if (s->inferred->endings.count) {
        add_template(s, s->folder, false, STR(""));
    } else if (form == STEM && s->has_overlap) {
        /* Only the first template that finds a file counts, but all matches of a wildcard do. */
        s->inferred->templates.count = 0;
        add_template(s, s->folder, false, STR(".*"));
    }
}

/* The folder's own assets that are left, if those are at least half of them. */
static game_file_list assets_left_in(const struct study *study, const struct game_file *folder)
{
    const struct listing *listing = tree_list(study->tree, folder->entry);
    game_file_list left = {0};
    size_t named = 0;

    for (const struct entry *entry = listing->entries; entry != listing_end(listing); entry++) {
        struct game_file *file =
            map_get(&study->by_path, path_below(entry->path, study->root->path));

        if (!file || !file->type || !file->type->extension.len || file->type->is_code ||
            file->type->is_sidecar || file->type->is_for_tools || is_for_people(file->path))
            continue;
        if (file->is_named)
            named++;
        else
            LIST_ADD(study->arena, &left, file);
    }
    return left.count >= 2 && left.count >= named ? left : (game_file_list){0};
}

/* Maps the name of each folder that a value ends with to the first type that has such a value. */
static struct map folders_named(const struct study *study)
{
    struct map named = {0};

    for (size_t i = 0; i < study->types.count; i++) {
        struct file_type *type = study->types.items[i];

        for (size_t k = 0; k < type->words.count; k++) {
            struct str text = type->words.items[k]->text;
            size_t slash = str_find_last(text, '/');
            struct str rest = str_skip(text, slash + 1);
            bool is_open = !rest.len || is_one_of(rest.ptr[0], "%{$*");
            struct str name = is_open ? path_name(str_slice(text, 0, slash)) : rest;

            if (name.len && (slash != NOT_FOUND || !is_open) && !map_get(&named, name))
                *map_place(study->arena, &named, name) = type;
        }
    }
    return named;
}

/* A game lists a folder, or joins names to it, so a value may stand for all the files in one. */
static void find_folders(struct mention_search *s)
{
    struct study *study = s->study;
    struct map named = folders_named(study);
    str_list names = {0};
    size_t files = 0;

    for (size_t i = 0; i < study->folders.count && names.count < MOST_FOLDERS; i++) {
        const struct game_file *folder = study->folders.items[i];
        struct file_type *source = map_get(&named, folder->entry->name);
        game_file_list left = source ? assets_left_in(study, folder) : (game_file_list){0};

        if (!left.count)
            continue;
        list_add_once(study->arena, &names, folder->entry->name);
        add_source(s, source);
        files += left.count;
        for (size_t k = 0; k < left.count; k++)
            left.items[k]->is_named = true;
    }
    if (!files)
        return;
    struct inferred_reference *inferred = new_mention(study, "by a folder");
    inferred->regex = str_format(study->arena, "(?:^|/)(%.*s)(?:/|/[%%{$*][^/]*)?$",
                                 STR_ARG(regex_choice(study->arena, &names)));
    inferred->hits = files;
    LIST_ADD(study->arena, &inferred->templates, STR("**/{}/*"));
}

void study_find_mentions(struct study *study)
{
    struct mention_search s = {study};
    size_t first = study->references.count;

    find_names(&s, WHOLE_NAME);
    find_names(&s, STEM);
    find_names(&s, SERIES);
    find_names(&s, NAME_END);
    find_folders(&s);
    for (size_t i = first; i < study->references.count; i++)
        for (size_t k = 0; k < s.sources.count; k++)
            LIST_ADD(study->arena, &study->references.items[i]->sources,
                     (struct rule_source){s.sources.items[k]});
}
