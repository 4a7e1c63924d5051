/* The resolver for sums, which joins their terms as GDScriptAnalyzer::reduce_binary_op does. */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/sums.h"
#include "engines/godot/uid.h"

enum {
    LONGEST_VALUE = 512,
    MOST_STEPS = 256 /* constants and base scripts visited for one sum, which may form a cycle */
};

struct folder {
    const struct view *view;
    char bytes[LONGEST_VALUE];
    size_t length, steps;
};

/* A constant, and the script in which its own terms are looked up. */
struct found_constant {
    const struct constant *constant;
    const struct file *script;
};

static void index_csharp_constants(const struct view *view, struct map *index)
{
    for (size_t i = 0; i < view->graph->readings.count; i++) {
        const struct file *file = view->graph->readings.items[i]->file;
        const struct godot_facts *facts = godot_facts_of(view, file);

        for (size_t k = 0; k < facts->shared_constants.count; k++) {
            struct found_constant found = {facts->shared_constants.items[k], file};
            void **place = map_place(view->arena, index, found.constant->name);

            /* Classes of one name may be in different namespaces. */
            if (*place)
                found.constant = NULL;
            *place = arena_copy(view->arena, &found, 1, sizeof found);
        }
    }
}

static struct found_constant find_csharp_constant(const struct view *view, const struct term *term)
{
    struct map *index = &((struct godot_cache *)view->cache)->csharp_constants;

    /* The empty key marks the map as filled. */
    if (map_add(view->arena, index, STR("")))
        index_csharp_constants(view, index);
    const struct found_constant *found = map_get(
        index, str_format(view->arena, "%.*s.%.*s", STR_ARG(term->owner), STR_ARG(term->text)));
    return found ? *found : (struct found_constant){0};
}

static struct found_constant find_in_script(struct folder *f, const struct file *script,
                                            struct str name)
{
    const struct constant *constant = map_get(&godot_facts_of(f->view, script)->constants, name);

    return (struct found_constant){constant, script};
}

/* The script that a name before a dot stands for, or null. */
static const struct file *find_owner(struct folder *f, const struct file *script, struct str name)
{
    const struct constant *alias = find_in_script(f, script, name).constant;

    if (alias)
        return alias->script.len ? graph_file_at(f->view->graph, alias->script) : NULL;
    const struct symbol *symbol =
        graph_lookup(f->view->graph, (struct key){&godot_classes, .text = name});
    return symbol && !symbol->next ? symbol->file : NULL;
}

static struct found_constant find_constant(struct folder *f, const struct file *script,
                                           const struct term *term)
{
    if (!term->owner.len)
        return find_in_script(f, script, term->text);
    if (path_has_extension(script->entry->name, ".cs"))
        return find_csharp_constant(f->view, term);
    return find_in_script(f, find_owner(f, script, term->owner), term->text);
}

/* Appends the terms up to the first that is not known, and gives whether all were. */
static bool append_sum(struct folder *f, const struct file *script, const struct sum *sum)
{
    for (size_t i = 0; i < sum->count; i++) {
        const struct term *term = &sum->terms[i];

        if (++f->steps > MOST_STEPS)
            return false;
        if (term->is_name) {
            struct found_constant found = find_constant(f, script, term);

            if (!found.script || !found.constant || !found.constant->value.count ||
                !append_sum(f, found.script, &found.constant->value))
                return false;
        } else if (span_is_set(term->span) || (f->length && f->bytes[f->length - 1] != '/')) {
            if (term->text.len > LONGEST_VALUE - f->length)
                return false;
            memcpy(f->bytes + f->length, term->text.ptr, term->text.len);
            f->length += term->text.len;
        }
    }
    return !sum->is_open;
}

/* Gives whether `*value` is all of the sum, and not just its start. */
static bool fold(const struct view *view, const struct link *link, struct str *value)
{
    struct folder f;

    f.view = view;
    f.length = f.steps = 0;
    bool is_whole = append_sum(&f, link->from, link->reference->detail);
    *value = f.length ? str_copy(view->arena, (struct str){f.bytes, f.length}) : STR("");
    return is_whole;
}

/* Empty for a value that is no path in the project. Only the loader takes a relative one. */
static struct str path_of_value(const struct view *view, const struct link *link, struct str value)
{
    const struct sum *sum = link->reference->detail;
    bool is_relative = !str_contains(value, STR(":")) && str_at(value, 0) != '/';

    if (!str_starts(value, RES_SCHEME) &&
        !(is_relative && value.len && link->reference->site->tag == USE_RESOURCE))
        return STR("");
    value = str_slice(value, 0, str_find(value, 0, STR("::")));
    struct str path = godot_tree_path(view->arena, view->settings, value, sum->folder);
    return godot_is_in_cache(view->settings, path) ? STR("") : path;
}

struct str godot_path_of_link(const struct view *view, const struct link *link)
{
    struct key key = link->reference->key;
    struct str value;

    if (key.space != &godot_sums)
        return key.text;
    if (!fold(view, link, &value))
        return STR("");
    return str_starts(value, UID_SCHEME) ? uid_normal(view->arena, value)
                                         : path_of_value(view, link, value);
}

/* How the last literal would be written for another file. Null if the sum ends in a constant. */
static const struct fallback *key_of_last_literal(const struct view *view, const struct link *link,
                                                  struct str value, struct key key, size_t cut)
{
    const struct sum *sum = link->reference->detail;
    const struct term *last = &sum->terms[sum->count - 1];

    if (last->is_name || !span_is_set(last->span) || cut > last->text.len)
        return NULL;
    struct literal part = literal_part((struct literal){last->text, last->span},
                                       str_starts(last->text, STR("/")), last->text.len - cut);
    if (!part.text.len)
        return NULL;
    struct str before = str_slice(value, 0, value.len - part.text.len);
    size_t start_of_name = str_find_last(before, '/') + 1;
    struct spelling spelling = {
        .folder = godot_tree_path(view->arena, view->settings, str_slice(before, 0, start_of_name),
                                  sum->folder),
        .stem_prefix = str_skip(before, start_of_name),
        .may_climb = true,
    };
    struct fallback literal = {key, part.span, part.text,
                               arena_copy(view->arena, &spelling, 1, sizeof spelling)};
    return arena_copy(view->arena, &literal, 1, sizeof literal);
}

/* Resolves as a reference would that had the value as its literal. */
static struct resolution resolve_value(const struct view *view, const struct link *link,
                                       struct str value, size_t cut)
{
    struct str path = path_of_value(view, link, value);
    struct reference reference = {
        link->reference->site, {&path_space, .text = path}, link->reference->span, value};

    if (!path.len)
        return (struct resolution){LINK_IGNORED};
    struct resolution answer = resolved_by_path(view, reference.site, path);
    struct link literal = {&reference, .from = link->from, .to = answer.to, .state = answer.state,
                           .part = link->part};
    struct fallback computed = {reference.key, reference.span, value,
                                .next = key_of_last_literal(view, link, value, reference.key, cut)};

    answer = godot_resolve_path(view, &literal);
    answer.fallback = arena_copy(view->arena, &computed, 1, sizeof computed);
    if (answer.state == LINK_MISSING && !answer.explanation && !reference.site->is_mention)
        answer.explanation = arena_copy(
            view->arena, &(struct explanation){.help_if_near = "correct this path or its constant"},
            1, sizeof *answer.explanation);
    return answer;
}

/* A literal in the middle of a sum stands for the folder that its last slash ends. */
static struct resolution resolve_start(const struct view *view, const struct link *link,
                                       struct str value)
{
    size_t slash = str_find_last(str_slice(value, 0, godot_find_placeholder(value)), '/');

    if (slash == NOT_FOUND)
        return (struct resolution){LINK_IGNORED};
    return resolve_value(view, link, str_slice(value, 0, slash), value.len - slash);
}

struct resolution godot_resolve_sum(const struct view *view, const struct link *link)
{
    const struct sum *sum = link->reference->detail;
    struct godot_cache *cache = view->cache;
    struct str value;
    bool is_whole = fold(view, link, &value);

    if (link->reference->site == &godot_start_of_path_site)
        return is_whole ? resolve_start(view, link, value) : (struct resolution){LINK_IGNORED};
    if (is_whole && str_starts(value, UID_SCHEME)) {
        const struct symbol *claimant = graph_lookup(
            view->graph, (struct key){&godot_uids, .text = uid_normal(view->arena, value)});

        /* An unknown UID is reported where the constant is declared. */
        return (struct resolution){claimant && claimant->asset ? LINK_FOUND : LINK_IGNORED,
                                   claimant ? claimant->asset : NULL};
    }
    bool is_mention = link->reference->site->is_mention;
    if (is_whole && !(is_mention && godot_is_start_of_path(value)))
        return resolve_value(view, link, value, 0);
    if (str_starts(value, RES_SCHEME)) {
        struct pattern pattern = godot_pattern_of(view->arena, view->settings, value, sum->ending);

        pattern.span = link->reference->span;
        LIST_ADD(view->arena, &cache->folded_patterns,
                 (struct folded_pattern){link->from, pattern});
    }
    return (struct resolution){LINK_IGNORED};
}
