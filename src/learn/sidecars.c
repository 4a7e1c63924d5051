/* Finds the extensions that are sidecars, which assets have one, and their GUID and path fields. */
#include "base/path.h"
#include "engines/custom/values.h"
#include "learn/spell.h"
#include "learn/study.h"

enum {
    DEEPEST_FIELD = 3
};

/* One field of the sidecars, by its exact selector or by `$..` and its key. */
struct sidecar_field {
    struct str selector, key;
    size_t files;     /* that have it */
    size_t own_paths; /* values that are the path of the sidecar's asset */
    size_t repeats;   /* values that another sidecar has too */
    size_t guid_shaped, count;
    const struct sample *last_file;
    struct map owners; /* from a value's guid_key to the asset */
    str_list values;
};

struct sidecar_fields {
    struct study *study;
    struct arena scratch;
    struct map by_selector;
    LIST(struct sidecar_field *) all;
    struct sample *sidecar, *asset;
};

static struct sample *asset_of(const struct study *study, const struct sample *sidecar)
{
    struct str path = sidecar->path;

    return map_get(&study->by_path, str_slice(path, 0, path.len - path_extension(path).len));
}

static bool has_sidecar(struct study *study, const struct sample *asset, struct str suffix)
{
    return map_get(&study->by_path, str_concat(study->arena, asset->path, suffix));
}

/* "hero.json" beside a folder "hero" is no sidecar, so most must stand beside a file. */
static bool stands_beside_assets(const struct study *study, const struct family *family)
{
    size_t paired = 0;
    size_t with_files = 0;

    for (size_t i = 0; i < family->files.count; i++) {
        const struct sample *asset = asset_of(study, family->files.items[i]);

        paired += asset != NULL;
        with_files += asset && asset->family && asset->family->extension.len;
    }
    return family->extension.len && with_files >= 2 && is_nearly_all(paired, family->files.count);
}

static size_t count_within(struct study *study, const sample_list *samples, struct str folder,
                           struct str suffix, size_t *paired)
{
    size_t count = 0;

    *paired = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const struct sample *sample = samples->items[i];

        if (path_is_within(path_folder(sample->path), folder) &&
            sample->entry->name.ptr[0] != '.') {
            count++;
            *paired += has_sidecar(study, sample, suffix);
        }
    }
    return count;
}

/* A whole folder less a few extensions covers new kinds of asset too; else it lists extensions. */
static void find_assets(struct study *study, struct sidecar_insight *insight)
{
    const struct family *sidecars = insight->family;
    struct str folder = path_folder(sidecars->files.items[0]->path);
    bool is_whole_folder = true;
    size_t paired;

    for (size_t i = 0; i < sidecars->files.count; i++)
        folder = folder_around(folder, sidecars->files.items[i]->path);
    for (size_t i = 0; i < study->families.count; i++) {
        const struct family *family = study->families.items[i];
        size_t count = count_within(study, &family->files, folder, sidecars->extension, &paired);
        bool needs_one = is_all_but_few(paired, count);

        if (!count || family == sidecars)
            continue;
        if (needs_one) {
            insight->paired += paired;
            insight->assets += count;
        }
        if (!family->extension.len)
            is_whole_folder = needs_one;
        else if (needs_one)
            LIST_ADD(study->arena, &insight->globs,
                     glob_below(study->arena, folder, family->extension));
        else
            LIST_ADD(study->arena, &insight->except,
                     glob_below(study->arena, STR(""), family->extension));
    }
    if (!folder.len || !is_whole_folder || insight->except.count > insight->globs.count) {
        insight->except.count = 0;
    } else if (insight->globs.count) {
        size_t folders = count_within(study, &study->folders, folder, sidecars->extension, &paired);

        insight->has_folders = is_nearly_all(paired, folders);
        insight->globs.count = 1;
        insight->globs.items[0] =
            str_concat(study->arena, glob_literal(study->arena, folder), STR("/**"));
    }
}

/* What git ignores, such as a build's output, was no evidence and must need no sidecar. */
static void except_ignored(struct study *study, struct sidecar_insight *insight)
{
    struct map seen = {0};

    for (size_t i = 0; i < study->families.count; i++) {
        const struct family *family = study->families.items[i];

        for (size_t k = 0; k < family->outsiders.count; k++) {
            struct str path = family->outsiders.items[k];

            if (path_name(path).ptr[0] != '.' &&
                globs_reach(study->arena, &insight->globs, path, family->extension) &&
                map_add(study->arena, &seen, path))
                LIST_ADD(study->arena, &insight->except, glob_exactly(study->arena, path));
        }
    }
}

static void note_value(struct sidecar_fields *f, struct str selector, struct str key,
                       struct str text)
{
    struct arena *arena = f->study->arena;
    struct sidecar_field *field = map_get(&f->by_selector, selector);
    struct str guid = str_copy(arena, guid_key(&f->scratch, text));

    if (!field) {
        field = ARENA_NEW(arena, struct sidecar_field);
        *field = (struct sidecar_field){str_copy(arena, selector), str_lower(arena, key)};
        *map_place(arena, &f->by_selector, field->selector) = field;
        LIST_ADD(arena, &f->all, field);
    }
    void **owner = map_place(arena, &field->owners, guid);
    field->count++;
    field->files += field->last_file != f->sidecar;
    field->last_file = f->sidecar;
    field->own_paths += str_eq(text, f->asset->path);
    field->guid_shaped += looks_like_guid(text);
    field->repeats += *owner && *owner != f->asset;
    *owner = f->asset;
    LIST_ADD(arena, &field->values, guid);
}

static void note_fields(struct sidecar_fields *f, const struct node *node, struct str selector,
                        unsigned depth)
{
    for (size_t i = 0; i < node->count; i++) {
        const struct member *member = &node->members[i];
        struct str key = node_string(member->key);
        struct str step = selector_step(&f->scratch, key);
        bool is_exact = selector.len && member->key && depth < DEEPEST_FIELD;
        struct str exact = is_exact ? str_concat(&f->scratch, selector, step) : STR("");

        note_fields(f, member->value, exact, depth + 1);
        if (!member->value->text.len || !is_name_value(member->value) || step.ptr[0] != '.')
            continue;
        if (is_exact && is_plain_text(exact))
            note_value(f, exact, key, member->value->text);
        note_value(f, str_concat(&f->scratch, STR("$."), step), key, member->value->text);
    }
}

/* A checksum looks like a GUID too, so the key must say what it is. */
static bool is_guid_field(const struct sidecar_field *field, size_t sidecars)
{
    return is_nearly_all(field->files, sidecars) &&
           is_nearly_all(field->count - field->repeats, field->count) &&
           (str_among(field->key, "id uid guid uuid") ||
            (str_ends(field->key, STR("id")) && is_nearly_all(field->guid_shaped, field->count)));
}

static void choose_fields(struct sidecar_fields *f, struct sidecar_insight *insight,
                          size_t sidecars)
{
    const struct sidecar_field *guid = NULL;

    for (size_t i = 0; i < f->all.count; i++) {
        const struct sidecar_field *field = f->all.items[i];

        if (str_starts(field->selector, STR("$..")))
            continue;
        if (is_all_but_few(field->own_paths, field->count) && is_nearly_all(field->files, sidecars))
            insight->path = field->selector;
        if (is_guid_field(field, sidecars) && (!guid || field->selector.len < guid->selector.len))
            guid = field;
    }
    if (!guid)
        return;
    /* The parts of an asset may have GUIDs of their own, under the same key further down. */
    struct str step = str_skip(guid->selector, str_find_last(guid->selector, '.'));
    const struct sidecar_field *deep =
        map_get(&f->by_selector, str_concat(&f->scratch, STR("$."), step));
    if (deep->count > guid->count && deep->repeats == guid->repeats &&
        is_nearly_all(deep->guid_shaped, deep->count))
        guid = deep;
    insight->guid = guid->selector;
    for (size_t i = 0; i < guid->values.count; i++)
        *map_place(f->study->arena, &f->study->guids, guid->values.items[i]) =
            map_get(&guid->owners, guid->values.items[i]);
}

static void find_fields(struct study *study, struct family *family, struct sidecar_insight *insight)
{
    struct sidecar_fields f = {.study = study};
    size_t sidecars = 0;

    for (size_t i = 0; i < family->files.count; i++) {
        f.sidecar = family->files.items[i];
        f.asset = asset_of(study, f.sidecar);
        const struct node *root =
            node_item(study_parse(&f.scratch,
                                  content_text(&f.scratch, study->tree, f.sidecar->entry), family),
                      0);

        if (root && f.asset) {
            note_fields(&f, root, STR("$"), 0);
            sidecars++;
        }
        arena_reset(&f.scratch);
    }
    choose_fields(&f, insight, sidecars);
    arena_free(&f.scratch);
}

void study_find_sidecars(struct study *study)
{
    for (size_t i = 0; i < study->families.count; i++) {
        struct family *family = study->families.items[i];
        struct sidecar_insight insight = {.family = family};

        if (!stands_beside_assets(study, family))
            continue;
        find_assets(study, &insight);
        if (!insight.globs.count)
            continue;
        except_ignored(study, &insight);
        family->is_sidecar = true;
        if (family->format != FORMAT_TEXT && family->format != FORMAT_NONE)
            find_fields(study, family, &insight);
        LIST_ADD(study->arena, &study->sidecars, insight);
    }
}
