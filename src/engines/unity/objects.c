/* Objects as symbols, and whether the file that a GUID names holds the object of the fileID. */
#include <inttypes.h>
#include <stdio.h>

#include "engines/unity/holdings.h"

/*
 * In a script's field, a round id may be that of another shape of texture, such as a cube map. Real
 * games also go on using an id there that a single sprite's .meta remembers, so that may work.
 */
static bool is_sprite_field(const struct view *view, const struct link *link, int64_t id)
{
    bool is_hashed = id < 0 || id % ID_RANGE;

    if (strcmp(unity_use_of(link->reference)->field, "m_Sprite") == 0)
        return id != ID_OF_TEXTURE;
    return is_hashed && !unity_meta_of(view, link->symbol->file)->remembers_ids &&
           unity_life_of_field(view, link) != FIELD_LEFT_OVER;
}

static bool may_be_sprite(const struct view *view, const struct link *link, int64_t id)
{
    const struct unity_meta *meta = unity_meta_of(view, link->symbol->file);

    if (meta && meta->makes_no_sprite)
        return id / ID_RANGE != ID_OF_SPRITE / ID_RANGE && !is_sprite_field(view, link, id);
    if (meta && meta->makes_one_sprite)
        return id == ID_OF_SPRITE || !is_sprite_field(view, link, id);
    return !meta || !meta->sprite_ids.count || id == ID_OF_TEXTURE ||
           index_has(meta->sliced_ids.count ? &meta->sliced_ids : &meta->sprite_ids,
                     unity_id_hash(id));
}

static struct str id_text(struct arena *arena, int64_t id)
{
    return str_format(arena, "%" PRId64, id);
}

/* Some editor may still find a sprite by an id that it once had, so such an id is no error. */
static void explain_sprite(const struct view *view, const struct link *link,
                           struct finding *finding)
{
    const struct unity_meta *meta = unity_meta_of(view, link->symbol->file);
    const char *name = link->to->entry->name.ptr;

    if (meta->makes_no_sprite) {
        finding->message = str_format(
            view->arena, "'%s' is not imported as a sprite, so it has none to draw", name);
        finding->help = STR("set its Texture Type to Sprite, or restore its .meta");
    } else if (meta->makes_one_sprite) {
        finding->severity = SEVERITY_WARNING;
        finding->help = STR("it is now imported as a single sprite: pick that in the editor, or "
                            "set its Sprite Mode back to Multiple");
    } else if (index_has(&meta->sprite_ids, unity_id_hash(unity_use_of(link->reference)->id))) {
        finding->severity = SEVERITY_WARNING;
    }
}

static void report(const struct view *view, const struct link *link, int64_t id)
{
    const struct entry *target = link->to->entry;
    bool is_sheet = link->to->kind == KIND_TEXTURE;
    bool is_broken = link->site->tag >= UNITY_HARD && link->to->kind != KIND_PREFAB;
    struct finding finding =
        finding_at(link, RULE_UNDEFINED_ID, is_broken ? SEVERITY_ERROR : SEVERITY_WARNING);

    finding.target = id_text(view->arena, id);
    finding.cause = target->path;
    finding.label = unity_label(view, link);
    finding.message = str_format(view->arena, "'%s' has no %s with the id %s", target->name.ptr,
                                 is_sheet ? "sprite" : "object", finding.target.ptr);
    finding.help = is_sheet ? STR("the sheet was likely sliced again: pick the sprite anew in the "
                                  "editor, or restore the sheet's .meta")
                            : STR("the object was removed or replaced: set the field again in the "
                                  "editor");
    if (is_sheet)
        explain_sprite(view, link, &finding);
    finding_relate(view->arena, &finding,
                   (struct related){is_sheet ? link->symbol->file->entry->path : target->path,
                                    WHOLE_FILE, STR("where it should be")});
    view_report(view, &finding);
}

static void check_link(struct holdings *h, const struct link *link)
{
    const struct site *site = link->site;
    const struct unity_use *use = unity_use_of(link->reference);

    /* A collision, a conflict or an asset of the wrong kind is the fault to mend first. */
    if (!use || !use->id || site->tag == UNITY_QUIET || link->symbol->next ||
        (site->wants && !(site->wants & link->to->kind)))
        return;
    if (link->to->kind == KIND_MODEL)
        unity_check_model_use(h, link);
    else if (link->to->kind == KIND_TEXTURE ? !may_be_sprite(h->view, link, use->id)
                                            : !unity_may_hold(h, link->symbol, use->id))
        report(h->view, link, use->id);
}

void unity_check_objects(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct holdings h = {view};

    for (size_t i = 0; i < graph->files.count; i++) {
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->symbol && link->to && link->reference)
                check_link(&h, link);
        unity_check_stripped(&h, graph->files.items[i]);
    }
    arena_free(&h.arena);
}

struct span unity_object_span(const struct unity_object *object)
{
    return span_of(object->offset,
                   object->offset + (size_t)snprintf(NULL, 0, "%" PRId64, object->id));
}

struct definition unity_object_definition(struct arena *arena, struct str path,
                                          const struct unity_object *object)
{
    struct str id = id_text(arena, object->id);

    return (struct definition){.key = {&unity_objects, path, id},
                               .span = unity_object_span(object),
                               .written = unity_scalar(arena, str_from(object->name))};
}

void unity_name_object(struct reader *r, int64_t id, uint32_t offset, const uint32_t *guid)
{
    struct str text = id_text(r->arena, id);

    emit_reference(r, &(struct reference){
                          .site = &unity_quiet_site,
                          .key = {&unity_objects, r->path, text},
                          .span = span_of(offset, offset + text.len),
                          .detail = guid ? arena_copy(r->keep, guid, 1, sizeof *guid) : NULL,
                      });
}

/* The objects of a file that is not open have no definitions, so their symbols are made here. */
static const struct symbol *symbol_in(const struct view *view, const struct file *file, int64_t id)
{
    const struct unity_document *document = unity_listed_objects(view, file);
    const struct unity_object *object = document ? unity_object(document, id) : NULL;

    if (!object)
        return NULL;
    struct definition definition = unity_object_definition(view->arena, file->entry->path, object);
    const struct symbol *known = graph_lookup(view->graph, definition.key);
    struct symbol made = {arena_copy(view->arena, &definition, 1, sizeof definition), file, file};
    return known ? known : arena_copy(view->arena, &made, 1, sizeof made);
}

static struct resolution resolve_object(const struct view *view, const struct link *link)
{
    const uint32_t *place = link->reference->detail;

    if (!place)
        return as_looked_up(link);
    const struct link *guid = &file_reading(link->from, view->part)->links[*place];
    const struct symbol *symbol =
        guid->to ? symbol_in(view, guid->to, unity_use_of(guid->reference)->id) : NULL;
    return symbol ? resolved_to(symbol) : (struct resolution){LINK_IGNORED};
}

/* Nobody types a fileID. */
bool unity_list_no_names(const struct view *view, const struct link *link, name_taker *take,
                         void *context)
{
    (void)view, (void)link, (void)take, (void)context;
    return true;
}

const struct space unity_objects = {
    .noun = "object",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_opaque = true,
    .is_inner = true,
    .resolve = resolve_object,
    .resolves_last = true,
    .list_names = unity_list_no_names,
};
