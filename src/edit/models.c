/*
 * A new sidecar for an engine that is only described, copied from those that the project has. They
 * are trusted if they hold nothing of their own asset but its GUID and path.
 */
#include "base/path.h"
#include "edit/sidecars.h"
#include "edit/spell.h"

enum {
    MOST_MODELS = 8
};

struct copy {
    struct str bytes; /* empty if the model will not do */
    bool is_bare;     /* it has no field but those that were written anew */
};

static size_t renew_guids(struct edit *edit, const struct file *model, struct entropy entropy)
{
    size_t count = 0;

    for (const struct reading *r = model->readings; r; r = r->next)
        for (size_t i = 0; r->facts && i < r->facts->definition_count; i++, count++) {
            const struct definition *definition = &r->facts->definitions[i];

            edit_replace_name(edit, model->entry->path, file_quoting(model), definition->span,
                              written_name(definition),
                              draw_id(&edit->arena, definition, &entropy));
            entropy.bytes[0]++;
        }
    return count;
}

static size_t renew_paths(struct edit *edit, const struct file *model, struct str asset)
{
    size_t count = 0;

    for (const struct link *link = model->links; link; link = next_link(link)) {
        const struct reference *reference = link->reference;
        struct str written;

        if (!reference || link->to != model->asset)
            continue;
        /* An empty name is refused, and the model with it. */
        if (!spell_path(&edit->arena, reference->spelling, asset, &written))
            written = STR("");
        edit_replace_name(edit, model->entry->path, file_quoting(model), reference->span,
                          reference->written, written);
        count++;
    }
    return count;
}

static struct copy copy_model(const struct sidecar_draft *draft, const struct file *model)
{
    struct edit edit = {draft->graph->tree};
    size_t guids = renew_guids(&edit, model, draft->entropy);
    size_t fields = guids + renew_paths(&edit, model, draft->asset->path);
    const struct file_edit *file = guids ? edit_open(&edit, model->entry->path) : NULL;
    struct copy copy = {0};
    size_t separators = 0;

    if (file && !edit.refusals.count) {
        copy.bytes = edited_bytes(draft->arena, file);
        for (size_t i = 0; i < file->text.len; i++)
            separators += is_one_of(file->text.ptr[i], ":=");
        copy.is_bare = separators <= fields;
    }
    edit_free(&edit);
    return copy;
}

static bool is_alike(const struct entry *a, const struct entry *b)
{
    return a->type == b->type && (a->type == ENTRY_FOLDER ||
                                  str_eq_nocase(path_extension(a->name), path_extension(b->name)));
}

/* What the models all give, if one of them is bare, or they are several, or of folders. */
static struct str agreed_copy(const struct sidecar_draft *draft,
                              const struct sidecar_scheme *scheme, bool takes_any)
{
    const struct graph *graph = draft->graph;
    struct copy first = {0};
    size_t count = 0;

    for (size_t i = 0; i < graph->files.count && count < MOST_MODELS; i++) {
        const struct file *model = graph->files.items[i];

        if (!model->asset || !str_eq(model->scheme->suffix, scheme->suffix) ||
            !(takes_any || is_alike(model->asset->entry, draft->asset)))
            continue;
        struct copy copy = copy_model(draft, model);
        if (!count++)
            first = copy;
        if (!str_eq(copy.bytes, first.bytes))
            return STR("");
    }
    return first.is_bare || (!takes_any && (count > 1 || draft->asset->type == ENTRY_FOLDER))
               ? first.bytes
               : STR("");
}

struct str model_sidecar(const struct sidecar_draft *draft, const struct sidecar_scheme *scheme)
{
    struct str bytes = agreed_copy(draft, scheme, false);

    return bytes.len ? bytes : agreed_copy(draft, scheme, true);
}
