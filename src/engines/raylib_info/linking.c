/* What depends on the order of a manifest, on which manifests are there, and on an image's size. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/raylib_info/raylib_info.h"

struct linker {
    struct graph *graph;
    struct index symbols;     /* by their entry */
    struct map code_textures; /* the names that code defines */
    bool lacks_manifest;
};

static uint64_t hash_entry(const struct raylib_entry *entry)
{
    return str_hash((struct str){(const char *)&entry, sizeof entry}, 0);
}

static bool has_entry(const void *symbol, const void *entry)
{
    return ((const struct symbol *)symbol)->definition->detail == entry;
}

static struct symbol *symbol_of(const struct linker *l, const struct raylib_entry *entry)
{
    return index_get(&l->symbols, hash_entry(entry), has_entry, entry);
}

static void index_symbol(struct linker *l, struct symbol *symbol)
{
    const struct definition *definition = symbol->definition;
    struct arena *arena = &l->graph->arena;

    if (definition->detail)
        *index_place(arena, &l->symbols, hash_entry(definition->detail), has_entry,
                     definition->detail) = symbol;
    else if (definition->key.space == &raylib_tables[RAYLIB_TEXTURES].names)
        map_add(arena, &l->code_textures, definition->key.text);
}

/* A link's tag. Accepts a null link. */
static unsigned use_of(const struct link *link)
{
    return link && link->reference ? link->reference->site->tag : 0;
}

/* Whether the names in the manifest that a link leads to are known. */
static bool is_read(const struct pass *pass, const struct link *link)
{
    struct str source = str_concat(&pass->graph->arena, link_key(link).text, STR(".raw"));

    return file_reading(link->to, pass->part) ||
           (link->to && file_reading(graph_file_at(pass->graph, source), pass->part));
}

/* A file where manifests are looked for is not one for want of a section line. */
static void check_sectionless(const struct pass *pass, const struct link *link)
{
    const struct raylib_settings *settings = pass->settings;
    struct str path = link->to ? link->to->entry->path : STR("");
    struct finding finding = finding_at(link, RULE_SCHEMA_ERROR, SEVERITY_WARNING);

    if (!(str_ends(path, STR(".info")) || str_ends(path, STR(".info.raw"))) ||
        !(str_eq(path_folder(path), settings->paths.folder) ||
          str_eq(path_folder(path), settings->packed_paths.folder)))
        return;
    finding.cause = path;
    finding.message = str_format(&pass->graph->arena,
                                 "'%.*s' has no section line, so the engine loads nothing from it",
                                 STR_ARG(finding.target));
    finding.help = STR("put its entries below a line such as '-Texture'");
    graph_report(pass->graph, &finding);
}

static void report_late_texture(struct graph *graph, const struct link *link)
{
    struct finding finding = finding_at(link, RULE_NOT_LOADED, SEVERITY_ERROR);

    finding.cause = str_concat(&graph->arena, finding.path, finding.target);
    finding.message = str_format(
        &graph->arena,
        "the texture '%.*s' is defined only further down, so the engine drops this sprite",
        STR_ARG(finding.target));
    finding.help = STR("move the texture above the sprite");
    finding_relate(
        &graph->arena, &finding,
        (struct related){finding.path, link->symbol->definition->span, STR("the texture")});
    graph_report(graph, &finding);
}

static void report_foreign_texture(struct linker *l, const struct link *link)
{
    struct arena *arena = &l->graph->arena;
    bool is_in_code = map_get(&l->code_textures, link->reference->key.text);
    struct finding finding =
        finding_at(link, RULE_UNDEFINED_ID, is_in_code ? SEVERITY_WARNING : SEVERITY_ERROR);

    finding.message = str_format(arena, "this manifest has no texture named '%.*s', so %s",
                                 STR_ARG(finding.target),
                                 is_in_code ? "the sprite loads only if code has added that before"
                                            : "the engine drops this sprite");
    finding.help = str_from(link->reference->site->help);
    finding_relate(arena, &finding,
                   (struct related){link->symbol->file->entry->path, link->symbol->definition->span,
                                    STR("one of that name is defined here")});
    graph_report(l->graph, &finding);
}

/* Each manifest stands alone, and a sprite keeps the texture that had the name at its line. */
static void bind_sprite(struct linker *l, struct link *link)
{
    const struct raylib_entry *sprite = link->reference->detail;

    if (sprite->texture) {
        link_bind(link, symbol_of(l, sprite->texture));
        if (sprite->texture->name.start > sprite->name.start)
            report_late_texture(l->graph, link);
        return;
    }
    if (link->symbol) {
        report_foreign_texture(l, link);
        link->is_settled = true;
        link->to = NULL;
    } else {
        link->state = LINK_MISSING;
    }
}

/* A name stands for the file that its entry's path has led to. */
static void take_in_path(struct linker *l, const struct pass *pass, const struct link *link)
{
    if (use_of(link) == RAYLIB_ENTRY_PATH && link->to) {
        symbol_of(l, link->reference->detail)->asset = link->to;
    } else if (use_of(link) == RAYLIB_MANIFEST_PATH && !is_read(pass, link)) {
        l->lacks_manifest = true;
        check_sectionless(pass, link);
    }
}

static void bind_name(struct linker *l, struct link *link)
{
    if (use_of(link) == RAYLIB_SPRITE_TEXTURE)
        bind_sprite(l, link);
    else if (use_of(link) == RAYLIB_ANY_MANIFEST && link->symbol)
        link_bind(link, link->symbol);
    else if (use_of(link) == RAYLIB_ANY_MANIFEST && l->lacks_manifest)
        link->state = LINK_OPEN;
}

void raylib_refine(const struct pass *pass)
{
    struct graph *graph = pass->graph;
    struct linker l = {.graph = graph};

    for (size_t i = 0; i < graph->symbols.count; i++)
        for (struct symbol *symbol = graph->symbols.items[i]; symbol; symbol = symbol->next)
            index_symbol(&l, symbol);
    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = link->next)
            take_in_path(&l, pass, link);
    for (size_t i = 0; i < graph->files.count; i++)
        for (struct link *link = graph->files.items[i]->links; link; link = link->next)
            bind_name(&l, link);
}

/* How many frames of `size` fit between `start` and `edge`, up to `most`. */
static uint64_t frames_fitting(double start, double size, double edge, double most)
{
    if (start + size > edge)
        return 0;
    return size * most <= edge - start ? (uint64_t)most : (uint64_t)((edge - start) / size);
}

static void review_frames(struct graph *graph, struct finding *finding,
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
        &graph->arena,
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

void raylib_review(const struct pass *pass, struct finding *finding)
{
    const struct raylib_entry *entry =
        use_of(finding->link) ? finding->link->reference->detail : NULL;

    if (!entry)
        return;
    struct str cause = hidden_cause(finding->target, finding->rule == RULE_MISSING_ASSET);
    if (finding->rule == RULE_OUT_OF_BOUNDS)
        review_frames(pass->graph, finding, &entry->frames);
    else if (cause.len)
        finding->help = cause;
    if (entry->is_remark && finding->severity >= SEVERITY_WARNING) {
        finding->severity = SEVERITY_WARNING;
        finding->help = STR(RAYLIB_REMARK_HELP);
    }
}
