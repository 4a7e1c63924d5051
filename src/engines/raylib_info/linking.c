/* What depends on the order of a manifest, on which manifests are there, and on an image's size. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/raylib_info/raylib_info.h"

/* An entry's name, and the file that its path leads to. */
struct named_entry {
    const struct symbol *symbol;
    const struct file *file;
};

struct entry_index {
    struct index entries;     /* by raylib_entry: a `struct named_entry` */
    struct map code_textures; /* the names that code defines */
    bool lacks_manifest;
};

static struct named_entry *find_entry(const struct entry_index *index,
                                      const struct raylib_entry *entry)
{
    return index_get(&index->entries, hash_pointer(entry), NULL, NULL);
}

static void index_symbol(struct arena *arena, struct entry_index *index,
                         const struct symbol *symbol)
{
    const struct definition *definition = symbol->definition;
    struct named_entry named = {symbol, symbol->asset};

    if (definition->detail)
        *index_place(arena, &index->entries, hash_pointer(definition->detail), NULL, NULL) =
            arena_copy(arena, &named, 1, sizeof named);
    else if (definition->key.space == &raylib_tables[RAYLIB_TEXTURES].names)
        map_add(arena, &index->code_textures, definition->key.text);
}

/* A link's tag. Accepts a null link. */
static unsigned use_of(const struct link *link)
{
    return link ? link->site->tag : 0;
}

/* Whether the names in the manifest that a link leads to are known. */
static bool is_read(const struct view *view, const struct link *link)
{
    struct str source = str_concat(view->arena, link_key(link).text, STR(".raw"));

    return file_reading(link->to, view->part) ||
           (link->to && file_reading(graph_file_at(view->graph, source), view->part));
}

/* A file where manifests are looked for is not one for want of a section line. */
static void check_sectionless(const struct view *view, const struct link *link)
{
    const struct raylib_settings *settings = view->settings;
    struct str path = link->to ? link->to->entry->path : STR("");
    struct finding finding = finding_at(link, RULE_SCHEMA_ERROR, SEVERITY_WARNING);

    if (!(str_ends(path, STR(".info")) || str_ends(path, STR(".info.raw"))) ||
        !(str_eq(path_folder(path), settings->paths.folder) ||
          str_eq(path_folder(path), settings->packed_paths.folder)))
        return;
    finding.cause = path;
    finding.message =
        str_format(view->arena, "'%.*s' has no section line, so the engine loads nothing from it",
                   STR_ARG(finding.target));
    finding.help = STR("put its entries below a line such as '-Texture'");
    view_report(view, &finding);
}

void raylib_check_sections(const struct view *view)
{
    for (size_t i = 0; i < view->graph->files.count; i++)
        for (const struct link *link = view->graph->files.items[i]->links; link;
             link = next_link(link))
            if (use_of(link) == RAYLIB_MANIFEST_PATH && !is_read(view, link))
                check_sectionless(view, link);
}

void *raylib_index_entries(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct entry_index *index = ARENA_NEW(view->arena, struct entry_index);

    for (size_t i = 0; i < graph->symbols.count; i++)
        for (const struct symbol *symbol = graph->symbols.items[i]; symbol; symbol = symbol->next)
            index_symbol(view->arena, index, symbol);
    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link)) {
            if (use_of(link) == RAYLIB_ENTRY_PATH && link->to)
                find_entry(index, link->reference->detail)->file = link->to;
            index->lacks_manifest |= use_of(link) == RAYLIB_MANIFEST_PATH && !is_read(view, link);
        }
    return index;
}

/* A name stands for the file that its entry's path has led to. */
void raylib_derive(const struct view *view, struct derivation *out)
{
    for (size_t i = 0; i < view->graph->files.count; i++)
        for (const struct link *link = view->graph->files.items[i]->links; link;
             link = next_link(link))
            if (use_of(link) == RAYLIB_ENTRY_PATH && link->to)
                imply_asset(out, find_entry(view->cache, link->reference->detail)->symbol,
                            link->to);
}

/* For a miss whose cause is hard to see. Empty if there is none. */
static struct str hidden_cause(struct str written, bool is_path)
{
    if (str_starts(written, UTF8_BOM))
        return STR("a byte order mark is part of the name: save the file without one");
    if (!is_path && is_one_of(str_at(written, 0), "#/;"))
        return STR(RAYLIB_REMARK_HELP);
    if (str_contains(written, STR(" #")) || str_contains(written, STR(" //")) ||
        str_contains(written, STR(" ;")))
        return STR("the format has no comments, so the remark is part of this: remove it");
    if (is_path && written.len == 1 && is_letter(written.ptr[0]))
        return STR("if this is a drive, write the path from the game's folder: a colon ends it");
    if (written.len && is_blank(written.ptr[written.len - 1]))
        return STR("the engine keeps the blank at the end: remove it");
    return STR("");
}

/* The core's finding for a miss, with the cause if it is one of those that are hard to see. */
static struct resolution missing(const struct view *view, const struct link *link, bool is_path)
{
    struct str cause = hidden_cause(link->reference->written, is_path);
    struct explanation why = {.help = cause, .has_known_cause = true};

    return resolved_as(view, link, LINK_MISSING, cause.len ? &why : NULL);
}

struct resolution raylib_resolve_path(const struct view *view, const struct link *link)
{
    const struct entry_index *index = view->cache;

    if (link->site == &raylib_added_site && link->state == LINK_MISSING && index->lacks_manifest)
        return resolved_as(
            view, link, LINK_MISSING,
            &(struct explanation){.doubt =
                                      "like the manifest, it may be kept out of this repository"});
    return use_of(link) == RAYLIB_ENTRY_PATH && link->state == LINK_MISSING
               ? missing(view, link, true)
               : as_looked_up(link);
}

static struct explanation explain_late_texture(const struct view *view, const struct link *link,
                                               const struct symbol *texture)
{
    struct str manifest = link->from->entry->path;
    struct str name = link->reference->written;

    return (struct explanation){
        .cause = str_concat(view->arena, manifest, name),
        .message = str_format(
            view->arena,
            "the texture '%.*s' is defined only further down, so the engine drops this sprite",
            STR_ARG(name)),
        .help = STR("move the texture above the sprite"),
        .related = {{manifest, texture->definition->span, STR("the texture")}},
    };
}

static struct resolution in_other_manifest(const struct view *view, const struct link *link)
{
    const struct entry_index *index = view->cache;
    bool is_in_code = map_get(&index->code_textures, link->reference->key.text);
    struct resolution resolution = resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .severity = is_in_code ? SEVERITY_WARNING : SEVERITY_ERROR,
            .message = str_format(view->arena, "this manifest has no texture named '%.*s', so %s",
                                  STR_ARG(link->reference->written),
                                  is_in_code ? "the sprite loads only if code has added that before"
                                             : "the engine drops this sprite"),
            .has_known_cause = true,
            .related = {{link->symbol->file->entry->path, link->symbol->definition->span,
                         STR("one of that name is defined here")}},
        });

    resolution.to = NULL;
    return resolution;
}

/* Each manifest stands alone, and a sprite keeps the texture that had the name at its line. */
static struct resolution resolve_texture(const struct view *view, const struct link *link)
{
    const struct raylib_entry *sprite = link->reference->detail;

    if (!sprite->texture)
        return link->symbol ? in_other_manifest(view, link) : missing(view, link, false);
    const struct named_entry *texture = find_entry(view->cache, sprite->texture);
    struct resolution resolution = {LINK_FOUND};
    if (sprite->texture->name.start > sprite->name.start) {
        struct explanation why = explain_late_texture(view, link, texture->symbol);

        resolution = resolved_as(view, link, LINK_NOT_LOADED, &why);
    }
    resolution.to = texture->file;
    resolution.symbol = texture->symbol;
    return resolution;
}

struct resolution raylib_resolve_name(const struct view *view, const struct link *link)
{
    const struct entry_index *index = view->cache;
    struct resolution resolution = as_looked_up(link);

    if (use_of(link) == RAYLIB_SPRITE_TEXTURE)
        return resolve_texture(view, link);
    if (use_of(link) != RAYLIB_ANY_MANIFEST)
        return resolution;
    if (link->symbol && link->symbol->definition->detail)
        resolution.to = find_entry(index, link->symbol->definition->detail)->file;
    else if (!link->symbol && index->lacks_manifest)
        resolution.state = LINK_OPEN;
    return resolution;
}

/* How many frames of `size` fit between `start` and `edge`, up to `most`. */
static uint64_t frames_fitting(double start, double size, double edge, double most)
{
    if (start + size > edge)
        return 0;
    return size * most <= edge - start ? (uint64_t)most : (uint64_t)((edge - start) / size);
}

static void review_frames(const struct view *view, struct finding *finding,
                          const struct raylib_frames *f)
{
    const struct file *image = finding->link->to;
    struct media size = image->probe->media;
    double row_length = f->count < f->per_row ? f->count : f->per_row;
    uint64_t columns = frames_fitting(f->x, f->width, size.width, row_length);
    uint64_t rows = frames_fitting(f->y, f->height, size.height, f->count);
    /* The first frame outside is beyond the end of the top row, or else starts a row. */
    bool is_in_top_row = rows && (double)columns < row_length;
    double column = is_in_top_row ? (double)columns : 0;
    double row = is_in_top_row ? 0 : (double)rows;

    finding->cause = STR("");
    finding->message = str_format(
        view->arena,
        "frame %.0f of %.0f, %g x %g at (%g, %g), passes the edge of '%s', which is %u x %u",
        row * f->per_row + column + 1, f->count, f->width, f->height, f->x + column * f->width,
        f->y + row * f->height, image->entry->name.ptr, size.width, size.height);
    finding->help = STR("correct the sprite's size or its count of frames, or enlarge the image");
    if (f->count == 1 && f->x < size.width && f->y < size.height) {
        finding->severity = SEVERITY_WARNING;
        finding->help =
            STR("raylib repeats the texture; unless you mean it to tile, correct the size");
    }
}

void raylib_review(const struct view *view, struct finding *finding)
{
    const struct raylib_entry *entry =
        use_of(finding->link) ? finding->link->reference->detail : NULL;

    if (!entry)
        return;
    if (finding->rule == RULE_OUT_OF_BOUNDS)
        review_frames(view, finding, &entry->frames);
    if (entry->is_remark && finding->severity >= SEVERITY_WARNING) {
        finding->severity = SEVERITY_WARNING;
        finding->suggestion = STR("");
        finding->help = STR(RAYLIB_REMARK_HELP);
    }
}
