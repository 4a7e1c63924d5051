/* The resolver for sums, which joins their terms as GDScriptAnalyzer::reduce_binary_op does. */
#include "engines/godot/resolve.h"
#include "engines/godot/sums.h"
#include "engines/godot/uid.h"

enum {
    LONGEST_VALUE = 512,
    MOST_STEPS = 256 /* constants visited for one sum, which may form a cycle */
};

struct folder {
    const struct view *view;
    char bytes[LONGEST_VALUE];
    size_t length, steps;
};

/* Appends the terms up to the first that is not known, and gives whether all were. */
static bool append_sum(struct folder *f, const struct file *script, const struct sum *sum)
{
    for (size_t i = 0; i < sum->count; i++) {
        const struct term *term = &sum->terms[i];

        if (++f->steps > MOST_STEPS)
            return false;
        if (term->is_name) {
            struct found_constant found = godot_find_constant(f->view, script, term);

            if (!found.constant || !found.constant->value.count ||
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
        !(is_relative && value.len && link->site->tag == USE_RESOURCE))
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
        link->site, {&path_space, .text = path}, link->reference->span, value};

    if (!path.len)
        return (struct resolution){LINK_IGNORED};
    struct resolution answer = resolved_by_path(view, reference.site, path);
    struct link literal = {&reference,      reference.site,        .from = link->from,
                           .to = answer.to, .state = answer.state, .part = link->part};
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

    if (link->site == &godot_start_of_path_site)
        return is_whole ? resolve_start(view, link, value) : (struct resolution){LINK_IGNORED};
    if (is_whole && str_starts(value, UID_SCHEME)) {
        const struct symbol *claimant = graph_lookup(
            view->graph, (struct key){&godot_uids, .text = uid_normal(view->arena, value)});

        /* An unknown UID is reported where the constant is declared. */
        return (struct resolution){claimant && claimant->asset ? LINK_FOUND : LINK_IGNORED,
                                   claimant ? claimant->asset : NULL};
    }
    bool may_go_on = link->site->is_mention || link->site->tag == USE_HELD;
    if (is_whole && !(may_go_on && godot_is_start_of_path(value)))
        return resolve_value(view, link, value, 0);
    if (str_starts(value, RES_SCHEME)) {
        struct pattern pattern = godot_pattern_of(view->arena, view->settings, value, sum->ending);

        pattern.span = link->reference->span;
        LIST_ADD(view->arena, &cache->folded_patterns,
                 (struct folded_pattern){link->from, pattern});
    }
    return (struct resolution){LINK_IGNORED};
}
