#include "edit/follow.h"

#include "base/path.h"
#include "edit/follower.h"
#include "edit/spell.h"

bool link_is_idle(const struct link *link)
{
    return link->site->is_weak && link->site->is_mention;
}

/* Several references may share a span, so each takes the first hash that `taken` lacks. */
static uint64_t take_place(struct arena *arena, struct index *taken, struct str path,
                           const struct link *link)
{
    struct span span = link->reference->span;
    uint64_t hash = str_hash(path, (uint64_t)span.start << 32 | span.end);
    void **place;

    while (*(place = index_place(arena, taken, hash, NULL, NULL)))
        hash = str_hash(path, hash);
    *place = (void *)link;
    return hash;
}

/* What may follow the key in a reference stays, as does what comes before it. */
void rewrite_name(struct edit *edit, const struct link *link, struct str old, struct str key)
{
    struct fallback written = link->fallback ? *link->fallback : first_key(link->reference);
    size_t at = str_find(written.written, 0, old);

    if (at != NOT_FOUND)
        key = str_format(&edit->arena, "%.*s%.*s%.*s", STR_ARG(str_slice(written.written, 0, at)),
                         STR_ARG(key), STR_ARG(str_skip(written.written, at + old.len)));
    edit_replace_name(edit, link->from->entry->path, file_quoting(link->from), written.span,
                      written.written, key);
}

void rename_symbol(struct edit *edit, const struct graph *graph, const struct symbol *symbol,
                   struct str key)
{
    const struct definition *definition = symbol->definition;
    struct str old = written_name(definition);

    if (!edit_replace_name(edit, symbol->file->entry->path, file_quoting(symbol->file),
                           definition->span, old, key))
        return;
    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->reference && link->symbol && link->symbol->definition == definition)
                rewrite_name(edit, link, old, key);
}

/* The same definition, as it is read in the file's new place. */
static const struct definition *moved_definition(struct follower *f, const struct symbol *symbol)
{
    struct str path = edit_new_path(&f->arena, f->edit, symbol->file->entry->path);

    for (const struct reading *old = symbol->file->readings; old; old = old->next) {
        const struct reading *new = file_reading(graph_file_at(f->moved, path), old->part);

        if (!old->facts || !new || !new->facts ||
            new->facts->definition_count != old->facts->definition_count)
            continue;
        for (size_t i = 0; i < old->facts->definition_count; i++)
            if (&old->facts->definitions[i] == symbol->definition)
                return &new->facts->definitions[i];
    }
    return symbol->definition;
}

/* Writes the new key where that is needed, and gives it. */
static struct str follow_definition(struct follower *f, const struct symbol *symbol)
{
    const struct definition *definition = symbol->definition;
    struct str key = definition->key.text;
    struct str from = (symbol->asset ? symbol->asset : symbol->file)->entry->path;
    struct str to = edit_new_path(&f->arena, f->edit, from);

    if (str_eq(from, to) || definition->key.space->is_opaque)
        return key;
    if (!definition->key.space->follows_file_name || !span_is_set(definition->span))
        return moved_definition(f, symbol)->key.text;
    if (!str_eq(key, path_name(from)) && !str_eq(key, path_stem(from)))
        return key;
    struct str name = str_eq(key, path_name(from)) ? path_name(to) : path_stem(to);
    edit_replace_name(f->edit, symbol->file->entry->path, file_quoting(symbol->file),
                      definition->span, key, name);
    return name;
}

static struct index follow_definitions(struct follower *f)
{
    struct index renamed = {0};

    for (size_t i = 0; i < f->before->symbols.count; i++)
        for (const struct symbol *s = f->before->symbols.items[i]; s; s = s->next) {
            struct str key = follow_definition(f, s);

            if (!str_eq(key, s->definition->key.text))
                *index_place(&f->arena, &renamed, hash_pointer(s->definition), NULL, NULL) =
                    arena_copy(&f->arena, &key, 1, sizeof key);
        }
    return renamed;
}

static void follow_links(struct follower *f, const struct index *renamed)
{
    struct index taken = {0};

    for (size_t i = 0; i < f->before->files.count; i++) {
        const struct file *file = f->before->files.items[i];
        struct str path = edit_new_path(&f->arena, f->edit, file->entry->path);

        for (const struct link *link = file->links; link; link = next_link(link)) {
            if (!link->reference)
                continue;
            const struct definition *named = link->symbol ? link->symbol->definition : NULL;
            const struct str *key = index_get(renamed, hash_pointer(named), NULL, NULL);
            const struct link *moved =
                index_get(&f->links, take_place(&f->arena, &taken, path, link), NULL, NULL);

            if (named && key)
                rewrite_name(f->edit, link, named->key.text, *key);
            follow_paths(f, link, moved ? moved : link);
        }
    }
}

/* Whether the file had this very finding before, which is then `fix`'s to mend. */
static bool is_old_fault(const struct graph *before, struct str path, const struct finding *finding)
{
    const struct file *file = graph_file_at(before, path);

    for (const struct reading *r = file ? file->readings : NULL; r; r = r->next)
        for (size_t i = 0; r->facts && i < r->facts->finding_count; i++) {
            const struct repair *old = &r->facts->findings[i].repair;

            if (spans_equal(old->span, finding->repair.span) &&
                str_eq(old->text, finding->repair.text))
                return true;
        }
    return false;
}

/* A reader says for itself what a moved sidecar must now record. */
static void follow_sidecar_fields(struct follower *f)
{
    for (size_t i = 0; i < f->moved->findings.count; i++) {
        const struct finding *finding = &f->moved->findings.items[i];
        const struct repair *repair = &finding->repair;
        struct str path = edit_old_path(&f->arena, f->edit, finding->path);

        if (finding->link || repair->path.len || str_eq(path, finding->path) ||
            is_old_fault(f->before, path, finding))
            continue;
        if (repair->type == REPAIR_NAME)
            edit_replace_name(f->edit, path, file_quoting(graph_file_at(f->before, path)),
                              repair->span, repair->old,
                              in_style_of(&f->arena, repair->old, repair->text));
        else if (repair->type == REPAIR_BYTES)
            edit_replace(f->edit, path, repair->span, repair->text);
    }
}

void follow_moves(struct edit *edit, const struct graph *before, const struct graph *moved)
{
    struct follower f = {edit, before, moved};

    for (size_t i = 0; i < moved->files.count; i++)
        for (const struct link *link = moved->files.items[i]->links; link; link = next_link(link))
            if (link->reference)
                take_place(&f.arena, &f.links, link->from->entry->path, link);
    struct index renamed = follow_definitions(&f);
    follow_links(&f, &renamed);
    follow_sidecar_fields(&f);
    arena_free(&f.arena);
}
