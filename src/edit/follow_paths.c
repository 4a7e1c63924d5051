/* Rewrites a reference by path, in the spelling that it has. */
#include "base/path.h"
#include "edit/follower.h"
#include "edit/spell.h"

struct str in_style_of(struct arena *arena, struct str old, struct str path)
{
    if (str_starts(old, STR("./")) && !str_starts(path, STR("./")))
        path = str_concat(arena, STR("./"), path);
    if (str_ends(old, STR("/")) && !str_ends(path, STR("/")))
        path = str_concat(arena, path, STR("/"));
    if (str_contains(old, STR("\\")) && !str_contains(old, STR("/")))
        path = str_replace_char(arena, path, '/', '\\');
    return path;
}

static struct str with_bare_spaces(struct arena *arena, struct str uri)
{
    struct buffer out = {0};

    for (size_t at; (at = str_find(uri, 0, STR("%20"))) != NOT_FOUND; uri = str_skip(uri, at + 3)) {
        buffer_add(&out, str_slice(uri, 0, at));
        buffer_add_char(&out, ' ');
    }
    buffer_add(&out, uri);
    return buffer_finish(&out, arena);
}

static bool leads_to(struct tree *tree, const struct fallback *key, struct str path)
{
    if (key->key.space != &path_space)
        return false;
    const struct entry *entry = tree_find(tree, key->key.text);
    return str_eq(entry ? entry->path : key->key.text, path);
}

static void refuse_path(struct follower *f, const struct link *link, const struct fallback *old,
                        const struct spelling *spelling, struct str target)
{
    struct str root = f->moved->root->path;
    struct str reason = STR("it cannot be rewritten here");

    if (spelling && !spelling->may_climb && !path_is_within(target, spelling->folder))
        reason = str_format(&f->arena, "the engine looks for it only in '%s'",
                            path_relative(&f->arena, spelling->folder, root).ptr);
    else if (spelling)
        reason = str_format(&f->arena, "the engine needs a name of the form '%.*sNAME%.*s'",
                            STR_ARG(spelling->stem_prefix), STR_ARG(spelling->suffix));
    edit_refuse(f->edit, link->from->entry->path, old->span, "'%.*s' cannot follow to '%s': %s",
                STR_ARG(old->written), path_relative(&f->arena, target, root).ptr,
                str_copy(&f->arena, reason).ptr);
}

/* Whether a key that is tried before `own` would take `name` for another file. */
static bool is_shadowed(struct follower *f, struct tree *tree, const struct fallback *keys,
                        const struct fallback *own, struct str name)
{
    for (; keys != own; keys = keys->next)
        if (keys->spelling && spans_equal(keys->span, own->span) &&
            tree_is_file(tree, tree_find(tree, path_key(&f->arena, keys->spelling, name).text)))
            return true;
    return false;
}

/* One name may stand for several keys, as with a list of templates. Empty if none will do. */
static struct str shortest_name(struct follower *f, struct tree *tree, const struct fallback *keys,
                                struct span span, struct str target)
{
    struct str best = {0};
    struct str name;

    for (const struct fallback *key = keys; key; key = key->next)
        if (spans_equal(key->span, span) && spell_path(&f->arena, key->spelling, target, &name) &&
            (!best.len || name.len < best.len) && !is_shadowed(f, tree, keys, key, name))
            best = name;
    return best;
}

/*
 * A rule that takes any word also takes an item's id, prose, and the end of a path that leads
 * elsewhere.
 */
static bool may_mean_something_else(struct follower *f, const struct link *link,
                                    const struct fallback *old)
{
    const struct file_edit *file =
        link->site->is_guess && link->to ? edit_open(f->edit, link->from->entry->path) : NULL;

    if (!file)
        return false;
    size_t start = old->span.start;
    while (start && !is_one_of(str_at(file->text, start - 1), "\"'`(<>=, \t\r\n"))
        start--;
    struct str folders =
        str_replace_char(&f->arena, str_slice(file->text, start, old->span.start), '\\', '/');
    if (str_ends(folders, STR("/")))
        return !str_ends(link->to->entry->parent->path, path_tidy(&f->arena, folders));
    return !str_contains(old->written, STR("/")) && !str_contains(old->written, STR("\\")) &&
           !path_extension(old->written).len;
}

/* A name that was as short as could be stays so. Any other keeps its spelling if it can. */
static void rewrite_path(struct follower *f, const struct link *link, const struct fallback *old,
                         const struct spelling *spelling, const struct fallback *keys,
                         struct str target)
{
    if (link->site->is_guess && edit_changes(f->edit, link->from->entry->path, old->span))
        return;
    struct fallback old_keys = first_key(link->reference);
    struct str shortest = shortest_name(f, f->before->tree, &old_keys, old->span, old->key.text);
    struct str name = shortest_name(f, f->moved->tree, keys, old->span, target);
    struct str own;

    if ((!name.len || !str_eq(shortest, old->written) || !link->reference->fallback) &&
        spell_path(&f->arena, spelling, target, &own))
        name = own;
    if (spelling && spelling->is_uri && str_contains(old->written, STR(" ")))
        name = with_bare_spaces(&f->arena, name);
    if (name.len && may_mean_something_else(f, link, old))
        edit_refuse(
            f->edit, link->from->entry->path, old->span,
            "'%.*s' may name '%s', and is not rewritten: if the game loads it by this name, "
            "change it by hand",
            STR_ARG(old->written),
            path_relative(&f->arena, link->to->entry->path, f->before->root->path).ptr);
    else if (name.len)
        edit_replace_name(f->edit, link->from->entry->path, file_quoting(link->from), old->span,
                          old->written, in_style_of(&f->arena, old->written, name));
    else if (!link_is_idle(link))
        refuse_path(f, link, old, spelling, target);
}

static bool any_leads_to(struct tree *tree, const struct fallback *keys, struct span span,
                         struct str path)
{
    while (keys && !(spans_equal(keys->span, span) && leads_to(tree, keys, path)))
        keys = keys->next;
    return keys;
}

/* Where the key leads now, if that is to be kept. A path that leads nowhere is left as it is. */
static struct str target_of(const struct follower *f, const struct link *link,
                            const struct fallback *key, bool is_chosen)
{
    bool is_trusted = link->state == LINK_GENERATED ||
                      (link->state == LINK_UNVERIFIED && !path_escapes(key->key.text));

    if (key->key.space != &path_space)
        return STR("");
    if (link->to && (is_chosen || leads_to(f->before->tree, key, link->to->entry->path)))
        return link->to->entry->path;
    if (!link->to && is_chosen && is_trusted && !link->site->is_mention)
        return key->key.text;
    return STR("");
}

/*
 * An engine that infers its folders from what it finds may be misled by the half-made move. So the
 * new spelling is taken only where the file's own place can have changed it.
 */
static bool keeps_spelling(struct follower *f, const struct link *link, const struct fallback *key)
{
    struct str path = link->from->entry->path;
    struct str root = f->before->root->path;

    return str_eq(path, edit_new_path(&f->arena, f->edit, path)) ||
           (key->spelling && path_is_within(path, root) && root.len &&
            path_is_within(path_folder(root), key->spelling->folder));
}

/* Other references write the folder at which the last literal starts, and so follow that folder. */
static void follow_computed_path(struct follower *f, const struct link *link)
{
    const struct fallback *literal = link->fallback->next;
    struct str target = edit_new_path(&f->arena, f->edit, link->to->entry->path);
    struct str name;

    if (!literal || str_eq(target, link->to->entry->path))
        return;
    struct spelling spelling = *literal->spelling;
    spelling.folder = edit_new_path(&f->arena, f->edit, spelling.folder);
    if (!spell_path(&f->arena, &spelling, target, &name)) {
        if (!link_is_idle(link))
            refuse_path(f, link, literal, &spelling, target);
        return;
    }
    name = in_style_of(&f->arena, literal->written, name);
    if (!str_eq(name, literal->written))
        edit_replace_name(f->edit, link->from->entry->path, file_quoting(link->from), literal->span,
                          literal->written, name);
}

/* Whether the resolver found the target by a key with wildcards, and filled those in. */
static bool has_filled_key(const struct link *link)
{
    struct fallback first = first_key(link->reference);
    bool has_wildcards = false;

    for (const struct fallback *key = &first; key; key = key->next) {
        if (key == link->fallback)
            return false;
        has_wildcards |= str_contains(key->key.text, STR("*"));
    }
    return has_wildcards && link->fallback && link->to;
}

static void follow_filled_key(struct follower *f, const struct link *link, const struct link *moved)
{
    struct str target = edit_new_path(&f->arena, f->edit, link->to->entry->path);
    bool still_leads_there = moved->to && str_eq(moved->to->entry->path, target);

    if (!still_leads_there && !str_eq(target, link->to->entry->path))
        rewrite_path(f, link, link->fallback, link->fallback->spelling, NULL, target);
}

void follow_paths(struct follower *f, const struct link *link, const struct link *moved)
{
    if (has_filled_key(link)) {
        follow_filled_key(f, link, moved);
        return;
    }
    if (link_is_computed(link)) {
        if (link->to)
            follow_computed_path(f, link);
        return;
    }
    struct fallback old_keys = first_key(link->reference);
    struct fallback new_keys = first_key(moved->reference);
    const struct fallback *chosen = link->fallback ? link->fallback : &old_keys;

    for (const struct fallback *old = &old_keys, *fresh = &new_keys; old && fresh;
         old = old->next, fresh = fresh->next) {
        struct str target = target_of(f, link, old, old == chosen);
        struct str new_target = edit_new_path(&f->arena, f->edit, target);

        if (!target.len)
            continue;
        bool is_kept = keeps_spelling(f, link, old);
        const struct fallback *then = is_kept ? old : fresh;
        if ((!str_eq(target, new_target) || !str_eq(old->key.text, then->key.text)) &&
            !any_leads_to(f->moved->tree, &new_keys, old->span, new_target))
            rewrite_path(f, link, old, then->spelling, is_kept ? &old_keys : &new_keys, new_target);
    }
}
