/* Who owns a UID that no file claims. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/godot/md5.h"
#include "engines/godot/refine.h"
#include "engines/godot/uid.h"
#include "rules/advice.h"
#include "syntax/markers.h"

enum {
    PIECE = 64 << 10
};

struct standing {
    struct str uid;  /* the one that the file claims */
    bool is_derived; /* we have worked out the one that the editor would give it */
    bool is_hidden;  /* it may have one that we cannot read */
    bool is_paired;  /* a reference has told us that one */
};

struct inquiry {
    const struct pass *pass;
    const struct godot_settings *settings;
    struct arena *scratch;
    struct standing *files;
    struct map owners;  /* by UID: files that come to own it, though no sidecar says so */
    struct map orphans; /* by UID: the sidecars that outlived their asset */
    struct map paths;   /* by UID: a link that pairs it with a path */
    struct map hidden;  /* by name: the files whose UID is still unknown */
    const struct file *first_hidden;
    bool lacks_translations; /* the importer gives each one that it makes a UID */
    struct map noted;        /* the UIDs that have been called unverified */
    char *piece;
};

static struct str claimed_uid(const struct pass *pass, const struct file *file)
{
    const struct reading *reading = file_reading(file, pass->part);

    for (size_t i = 0; reading && reading->facts && i < reading->facts->definition_count; i++)
        if (reading->facts->definitions[i].key.space == &godot_uids)
            return reading->facts->definitions[i].key.text;
    return STR("");
}

struct str godot_uid_of(const struct pass *pass, const struct file *file)
{
    struct str uid = claimed_uid(pass, file);

    for (file = file ? file->sidecars : NULL; file && !uid.len; file = file->next_sidecar)
        uid = claimed_uid(pass, file);
    return uid;
}

/* Empty if the content is not here. */
static struct str content_md5(struct inquiry *q, const struct entry *entry)
{
    struct content content;
    struct md5 md5 = {0};
    bool is_pointer = false;

    if (!q->piece)
        q->piece = arena_bytes(q->scratch, PIECE);
    content_open(q->pass->graph->tree, entry, &content);
    for (struct str piece = {q->piece, PIECE}; piece.len == PIECE && !content.problem;) {
        piece.len = content_read(&content, md5.length, q->piece, PIECE);
        is_pointer |= !md5.length && is_lfs_pointer(piece);
        md5_add(&md5, piece);
    }
    content_close(&content);
    return content.problem || is_pointer ? STR("") : md5_finish(&md5, q->scratch);
}

/* Finds the UID that the editor will give a file whose sidecar is lost. */
static void derive(struct inquiry *q, struct file *file)
{
    struct standing *standing = &q->files[file->index];

    if (standing->is_derived || standing->is_hidden || standing->uid.len || !file->is_content ||
        !godot_type_of(q->settings, file->entry->name)->sidecar ||
        godot_import_of(q->pass, file)->is_not_imported)
        return;
    standing->is_derived = true;
    struct str md5 = content_md5(q, file->entry);
    struct str path = godot_res_path(q->scratch, q->settings, file->entry->path);
    const struct str spellings[] = {path, text_fold(q->scratch, path)};
    standing->is_hidden = !md5.len;
    for (size_t i = 0; md5.len && i < COUNT_OF(spellings); i++)
        *map_place(q->scratch, &q->owners,
                   uid_derive(q->scratch, q->settings->name, spellings[i], md5)) = file;
}

static void survey_files(struct inquiry *q)
{
    const struct graph *graph = q->pass->graph;

    q->files = ARENA_ARRAY(q->scratch, struct standing, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph->files.items[i];
        struct standing *standing = &q->files[file_subject(file)->index];
        struct str uid = claimed_uid(q->pass, file);

        if (file->scheme && !file->asset) {
            *map_place(q->scratch, &q->orphans, uid) = file;
            continue;
        }
        standing->is_hidden |= godot_facts_of(q->pass, file)->hides_uid;
        if (uid.len)
            standing->uid = uid;
    }
}

/* A reference whose path leads to a file tells us the UID that we could not read there. */
static void pair(struct inquiry *q, struct link *link)
{
    struct standing *standing = &q->files[link->to->index];
    struct str uid = link->reference->key.text;
    /* With no sidecar of its kind in the project, one finding speaks for all. */
    bool is_expected =
        q->settings->lacks_all[godot_type_of(q->settings, link->to->entry->name)->sidecar];

    if (!is_expected)
        derive(q, link->to);
    if (standing->is_hidden) {
        standing->is_paired = true;
        *map_place(q->scratch, &q->owners, uid) = link->to;
    }
    if (link->state == LINK_FOUND && (is_expected || map_get(&q->owners, uid) == link->to))
        link->fallback = NULL; /* so it counts as found by its UID */
}

static bool is_absent_translation(struct inquiry *q, struct key key)
{
    return key.space == &godot_outputs && path_has_extension(key.text, ".translation .*") &&
           !godot_file_of_output(q->pass, q->scratch, key.text);
}

/* Deriving reads whole assets, and only a UID with no path beside it is worth that. */
static void find_owners(struct inquiry *q, bool derives)
{
    const struct graph *graph = q->pass->graph;

    for (size_t i = 0; i < graph->symbols.count && !q->lacks_translations; i++)
        q->lacks_translations = is_absent_translation(q, graph->symbols.items[i]->definition->key);
    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph->files.items[i];

        if (derives)
            derive(q, file);
        if (!q->files[i].is_hidden || q->files[i].is_paired)
            continue;
        *map_place(q->scratch, &q->hidden, file->entry->name) = file;
        if (!q->first_hidden)
            q->first_hidden = file;
    }
}

/* What may own the UID without our knowing, in words; empty if nothing does. */
static struct str possible_owner(struct inquiry *q, const struct link *link)
{
    const struct fallback *path = link->reference->fallback;
    const struct file *hidden =
        path ? map_get(&q->hidden, path_name(path->key.text)) : q->first_hidden;

    if (!uid_normal(q->scratch, link->reference->key.text).len)
        return STR("");
    if (hidden)
        return str_format(q->scratch, "'%.*s', which could not be read,",
                          STR_ARG(graph_show_path(q->pass->graph, hidden->entry->path)));
    if (!path && link->reference->site->tag == USE_TRANSLATION && q->lacks_translations)
        return STR("a translation that the importer makes");
    return !path && q->settings->has_blind_spot ? STR("a file in a folder that is not here")
                                                : STR("");
}

static void report_unverified(struct inquiry *q, struct link *link, struct str owner)
{
    struct graph *graph = q->pass->graph;
    struct finding finding = finding_at(link, RULE_UNVERIFIED_REFERENCE, SEVERITY_NOTE);

    link->state = LINK_OPEN;
    link->is_settled = true;
    finding.message = str_format(&graph->arena, "'%.*s' was not checked: %.*s may have that UID",
                                 STR_ARG(finding.target), STR_ARG(owner));
    if (link->reference->site->missing != SEVERITY_OFF &&
        map_add(q->scratch, &q->noted, link->reference->key.text))
        graph_report(graph, &finding);
}

/* A UID says nothing to a person, so tell which file it used to be, if anything remembers. */
static void report_lone(struct inquiry *q, struct link *link, const struct file *orphan)
{
    struct graph *graph = q->pass->graph;
    const struct link *paired = map_get(&q->paths, link->reference->key.text);
    struct finding finding = describe_miss(graph, link);

    if (orphan) {
        finding.help = str_format(
            &graph->arena, "it belonged to '%.*s': restore that, or move '%s' to where it is now",
            STR_ARG(path_stem(orphan->entry->name)), orphan->entry->name.ptr);
        finding_relate(&graph->arena, &finding,
                       (struct related){orphan->entry->path, WHOLE_FILE, STR("left behind")});
    } else if (paired) {
        finding.help =
            str_format(&graph->arena, "it belonged to '%.*s': write the path of that file",
                       STR_ARG(paired->reference->fallback->written));
    } else if (!finding.help.len) {
        finding.help = STR("restore the file with its .uid or .import file, or choose it again");
    }
    link->is_settled = true;
    graph_report(graph, &finding);
}

static bool is_asset_generated(const struct graph *graph, const struct file *sidecar)
{
    struct str path = sidecar->entry->path;

    return graph_is_generated(graph, str_slice(path, 0, path.len - sidecar->scheme->suffix.len));
}

static void settle(struct inquiry *q, struct link *link)
{
    struct str uid = link->reference->key.text;
    const struct file *orphan = map_get(&q->orphans, uid);

    if ((link->to = map_get(&q->owners, uid))) {
        link->state = LINK_FOUND;
        link->fallback = NULL;
        return;
    }
    if (orphan && is_asset_generated(q->pass->graph, orphan)) {
        link->state = LINK_GENERATED;
        return;
    }
    struct str owner = orphan ? STR("") : possible_owner(q, link);
    if (owner.len)
        report_unverified(q, link, owner);
    else if (!link->reference->fallback && link->reference->site->missing != SEVERITY_OFF)
        report_lone(q, link, orphan);
}

void godot_settle_unknown_uids(const struct pass *pass, struct arena *scratch,
                               const link_list *links)
{
    struct inquiry q = {pass, pass->settings, scratch};
    bool has_lone_miss = false;

    survey_files(&q);
    for (size_t i = 0; i < links->count; i++) {
        struct link *link = links->items[i];

        if (link->reference->fallback)
            *map_place(scratch, &q.paths, link->reference->key.text) = link;
        if (link->to)
            pair(&q, link);
        has_lone_miss |= link->state == LINK_MISSING && !link->reference->fallback;
    }
    find_owners(&q, has_lone_miss);
    for (size_t i = 0; i < links->count; i++)
        if (links->items[i]->state == LINK_MISSING)
            settle(&q, links->items[i]);
}

static bool expects_uid(const struct link *link, const struct entry *asset)
{
    return link->to && link->to->entry == asset && link->reference &&
           link->reference->key.space == &godot_uids && !link->symbol;
}

/* Best is a reference with no path to fall back on. Null if none has a UID for the asset. */
static const struct reference *find_expecting(const struct graph *graph, const struct entry *asset)
{
    const struct reference *found = NULL;

    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = link->next) {
            if (!expects_uid(link, asset))
                continue;
            found = link->reference;
            if (!found->fallback)
                return found;
        }
    return found;
}

struct str godot_compose_uid(const struct sidecar_draft *draft)
{
    const struct reference *expecting = find_expecting(draft->graph, draft->asset);
    struct str uid = expecting ? expecting->key.text : uid_draw(draft->arena, &draft->entropy);

    return str_concat(draft->arena, uid, STR("\n"));
}
