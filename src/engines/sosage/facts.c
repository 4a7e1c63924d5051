/* Turns what the readers find into definitions, references and findings. */
#include "base/path.h"
#include "engines/sosage/reading.h"

/* For what the engine never acts on. */
static const struct site idle_site = {.is_mention = true, .is_weak = true};

/* No step loads an item: only listing it does. So naming one does not make its file used. */
static const struct site name_site = {.is_weak = true};
const struct site sosage_demanding_site = {.is_weak = true};

/* sosage_resolve_line explains a miss at these two. */
static const struct site shown_line_site = {.missing = SEVERITY_ERROR, .is_weak = true};
static const struct site unseen_line_site = {.missing = SEVERITY_WARNING, .is_weak = true};

struct reference sosage_file_reference(struct context *c, const struct asset *asset,
                                       const struct node *name)
{
    struct arena *arena = c->r->arena;
    struct spelling *spelling = ARENA_NEW(arena, struct spelling);

    spelling->folder = path_join(arena, c->settings->root, str_from(asset->folder));
    spelling->suffix = str_from(asset->suffix);
    return (struct reference){
        .site = c->is_idle ? &idle_site : asset->site,
        .key = path_key(arena, spelling, node_string(name)),
        .span = node_mark(name),
        .written = node_string(name),
        .spelling = spelling,
    };
}

struct use *sosage_new_use(struct context *c, const struct sense *sense)
{
    struct use *use = ARENA_NEW(c->r->keep, struct use);

    *use = (struct use){
        .sense = sense,
        .item = c->item,
        .traits = sense->traits,
        .pasted_from = c->pasted_from,
        .is_idle = c->is_idle,
    };
    return use;
}

void sosage_refer(struct context *c, const struct use *use, struct str scope,
                  const struct node *name)
{
    emit_reference(c->r, &(struct reference){
                             .site = use->sense->requirement ? &sosage_demanding_site : &name_site,
                             .key = {use->sense->space, scope, node_string(name)},
                             .span = node_mark(name),
                             .detail = use,
                         });
}

void sosage_refer_to_line(struct context *c, const struct node *text, bool is_shown)
{
    static const struct sense line = {.type = SENSE_TEXT};
    const struct site *site = is_shown ? &shown_line_site : &unseen_line_site;

    emit_reference(c->r,
                   &(struct reference){
                       .site = c->is_idle ? &idle_site : site,
                       .key = {.space = &sosage_lines, .text = node_string(text)},
                       .span = node_mark(text),
                       .detail = span_is_set(c->pasted_from) ? sosage_new_use(c, &line) : NULL,
                   });
}

static void define(struct context *c, struct key key, struct span span, struct meaning meaning)
{
    emit_definition(c->r, &(struct definition){
                              .key = key,
                              .span = span,
                              .detail = arena_copy(c->r->keep, &meaning, 1, sizeof meaning),
                          });
}

void sosage_define(struct context *c, struct key key, struct span span, unsigned traits)
{
    define(c, key, span, (struct meaning){c->item, traits, false});
}

void sosage_derive_key(struct context *c, struct key key, struct span span, unsigned traits)
{
    define(c, key, span, (struct meaning){c->item, traits, true});
}

void sosage_derive(struct context *c, struct str stem, struct str suffix, struct span span,
                   unsigned traits)
{
    sosage_derive_key(c, item_key(str_concat(c->r->arena, stem, suffix)), span, traits);
}

struct str sosage_scope_of(struct context *c, const struct node *node)
{
    return str_format(c->r->arena, "%.*s:%u", STR_ARG(c->r->path), (unsigned)node->span.start);
}

void sosage_note_feature(struct context *c, enum feature feature, struct span span)
{
    if (!c->is_idle && !span_is_set(c->notes->features[feature]))
        c->notes->features[feature] = span;
}

void sosage_report(struct context *c, struct finding finding)
{
    if (c->is_idle)
        return;
    if (span_is_set(c->pasted_from))
        finding_relate(c->r->arena, &finding, sosage_pasted_place(c->settings, c->pasted_from));
    emit_finding(c->r, &finding);
}

void sosage_reject(struct context *c, enum severity severity, const struct node *at,
                   const char *help, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    sosage_report(c, (struct finding){
                         .rule = RULE_SCHEMA_ERROR,
                         .severity = severity,
                         .span = node_mark(at),
                         .target = node_string(at),
                         .message = str_vformat(c->r->arena, format, arguments),
                         .help = str_from(help),
                     });
    va_end(arguments);
}

void sosage_expect_new(struct context *c, struct map *seen, const struct node *id, const char *noun,
                       enum severity severity)
{
    struct arena *arena = c->r->arena;
    void **place = map_place(arena, seen, id->text);
    const struct node *first = *place;

    if (!first) {
        *place = (void *)id;
        return;
    }
    sosage_report(
        c, (struct finding){
               .rule = RULE_DUPLICATE_ID,
               .severity = severity,
               .span = node_mark(id),
               .target = id->text,
               .message = str_format(arena, "the %s '%.*s' is here twice, and only one counts",
                                     noun, STR_ARG(id->text)),
               .help = STR("rename one of the two, or remove it"),
               .related = &(struct related){c->r->path, node_mark(first), STR("the first one")},
               .related_count = 1,
           });
}
