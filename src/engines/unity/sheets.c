/* The sprites that a texture's .meta cuts out of it. */
#include "base/path.h"
#include "engines/unity/document.h"
#include "rules/checks.h"

struct sheet {
    struct reader *r;
    struct str text;
    struct unity_meta meta;
    bool has_unnumbered; /* a sprite whose id is made on import */
    struct str section, sprite;
    struct region rect;
    bool is_in_rect;
};

static void add_id(struct sheet *sheet, struct str written)
{
    int64_t id;

    if (!str_to_int(written, &id))
        return;
    sheet->has_unnumbered |= !id;
    index_add(sheet->r->keep, &sheet->meta.sprite_ids, unity_id_hash(id));
}

static double number_in(struct str text)
{
    int64_t whole = 0;

    /* A fraction of a pixel never matters. */
    return str_to_int(str_split(&text, '.'), &whole) ? (double)whole : 0;
}

static void read_sprite_line(struct sheet *sheet, struct str key, struct str value)
{
    if (str_is(key, "name")) {
        sheet->sprite = value;
    } else if (str_is(key, "internalID")) {
        int64_t id;

        add_id(sheet, value);
        if (str_to_int(value, &id))
            index_add(sheet->r->keep, &sheet->meta.sliced_ids, unity_id_hash(id));
    } else if (str_is(key, "rect")) {
        sheet->rect = (struct region){.span = unity_span(sheet->text, key)};
        sheet->is_in_rect = true;
    } else if (!sheet->is_in_rect) {
        return;
    } else if (str_is(key, "x")) {
        sheet->rect.x = number_in(value);
    } else if (str_is(key, "y")) {
        sheet->rect.y = number_in(value);
    } else if (str_is(key, "width")) {
        sheet->rect.width = number_in(value);
    } else if (str_is(key, "height")) {
        sheet->rect.height = number_in(value);
        sheet->is_in_rect = false;
        LIST_ADD(sheet->r->keep, &sheet->meta.sprites,
                 (struct unity_sprite){str_copy(sheet->r->keep, sheet->sprite), sheet->rect});
    }
}

static void read_sheet_line(struct sheet *sheet, struct str line)
{
    struct str value = str_trim(line);
    bool is_item = str_take_prefix(&value, STR("- "));
    size_t colon = str_find_last(value, ':');
    struct str key = str_slice(value, 0, colon);
    bool is_recycled = str_is(sheet->section, "fileIDToRecycleName");
    /* The importer's keys stand two deep and those of `spriteSheet` four, as do these entries. */
    bool is_shallow_entry = str_starts(line, STR("    ")) && (is_recycled || str_is(key, "second"));

    if (!is_item && !is_shallow_entry && !str_starts(line, STR("     "))) {
        sheet->section = key;
        return;
    }
    value = str_trim(str_skip(value, colon + 1));
    if (str_is(sheet->section, "sprites"))
        read_sprite_line(sheet, key, value);
    else if (is_recycled)
        add_id(sheet, key);
    else if (str_is(sheet->section, "nameFileIdTable") ||
             (str_is(sheet->section, "internalIDToNameTable") && str_is(key, "213")))
        add_id(sheet, value);
}

void unity_read_sheet(struct reader *r, struct str text)
{
    struct sheet sheet = {r, text};

    for (struct str rest = text; rest.len;)
        read_sheet_line(&sheet, str_split(&rest, '\n'));
    if (sheet.has_unnumbered)
        sheet.meta.sprite_ids = (struct index){0};
    r->facts.detail = arena_copy(r->keep, &sheet.meta, 1, sizeof sheet.meta);
}

static void check_sheet(const struct view *view, const struct file *file, struct media image)
{
    const struct unity_meta *meta = unity_meta_of(view, file);

    for (size_t i = 0; image.width && image.height && i < meta->sprites.count; i++) {
        const struct unity_sprite *sprite = &meta->sprites.items[i];
        struct region rect = sprite->rect;

        if (rect.x >= -1 && rect.y >= -1 && rect.x + rect.width <= image.width + 1.0 &&
            rect.y + rect.height <= image.height + 1.0)
            continue;
        view_report(
            view,
            &(struct finding){
                .rule = RULE_OUT_OF_BOUNDS,
                .severity = SEVERITY_WARNING,
                .path = file->entry->path,
                .span = rect.span,
                .target = sprite->name,
                .cause = file->entry->path,
                .message = str_format(
                    view->arena,
                    "the sprite '%s', %g x %g at (%g, %g), lies outside '%s', which is %u x %u",
                    sprite->name.ptr, rect.width, rect.height, rect.x, rect.y,
                    file->asset->entry->name.ptr, image.width, image.height),
                .help =
                    STR("slice the sheet again in the Sprite Editor, or restore the larger image"),
            });
    }
}

void unity_check_sheets(const struct view *view)
{
    struct arena scratch = {0};
    LIST(const struct file *) sheets = {0};
    LIST(const struct file *) images = {0};

    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct unity_meta *meta = unity_meta_of(view, file);

        if (meta && meta->sprites.count && path_has_extension(file->asset->entry->name, ".png")) {
            LIST_ADD(&scratch, &sheets, file);
            LIST_ADD(&scratch, &images, file->asset);
        }
    }
    const struct probe *probes = probe_files(&scratch, view->graph, images.items, images.count);
    for (size_t i = 0; i < sheets.count; i++)
        check_sheet(view, sheets.items[i], probes[i].media);
    arena_free(&scratch);
}
