/* Tags, layers and sorting layers, which ProjectSettings/TagManager.asset defines for the whole
 * project. */
#include <inttypes.h>

#include "base/path.h"
#include "engines/unity/names.h"

/* Code defines this if it gives an object a tag that is not written there. */
#define ANY_TAG STR("*")

#define BUILT_IN_TAGS "Untagged Respawn Finish EditorOnly MainCamera Player GameController"

static const struct site tag_site = {
    .missing = SEVERITY_WARNING,
    .consequence = "so code that looks for this tag fails",
    .help = UNITY_ADD_TO_TAG_MANAGER "tag",
};
static const struct site layer_site = {
    .missing = SEVERITY_WARNING,
    .consequence = "so the object is not drawn in the order that was meant",
    .help = "commit the " UNITY_TAG_MANAGER " that has the layer, or pick another sorting layer",
};

/* An id is unsigned in the list of layers, and signed in a renderer. */
static struct str layer_key(struct arena *arena, struct str written)
{
    int64_t id;

    return str_to_int(written, &id) ? str_format(arena, "%" PRIu32, (uint32_t)id) : STR("");
}

/* A scene has thousands of objects with one tag, so a check looks only at the first. */
void unity_add_tag_use(struct reader *r, struct unity_tag_uses *uses,
                       const struct scan_token *token, uint32_t object)
{
    bool is_tag = token->sort == SCAN_NAME;
    struct str written = is_tag ? token->tag : token->text;

    if (written.len && token->sort != SCAN_SORTING_LAYER && !map_get(&uses->seen_given, written)) {
        LIST_ADD(r->arena, &uses->given, str_copy(r->arena, written));
        map_add(r->arena, &uses->seen_given, uses->given.items[uses->given.count - 1]);
    }
    /* An override may be a leftover, so its tag need not exist. */
    if (!written.len || token->sort == SCAN_OVERRIDDEN_TAG ||
        (!r->is_open && map_get(&uses->seen, written)) ||
        (is_tag && str_among(written, BUILT_IN_TAGS)))
        return;
    written = str_copy(r->arena, written);
    map_add(r->arena, &uses->seen, written);
    struct str text = is_tag ? unity_scalar(r->arena, written) : layer_key(r->arena, written);
    if (text.len)
        LIST_ADD(r->arena, &uses->references,
                 (struct reference){
                     .site = is_tag ? &tag_site : &layer_site,
                     .key = {.space = is_tag ? &unity_tags : &unity_sorting_layers, .text = text},
                     .span = scan_span(token),
                     .written = is_tag ? text : written,
                     .detail = arena_copy(r->keep, &object, 1, sizeof object),
                 });
}

void unity_emit_tag_uses(struct reader *r, const struct unity_tag_uses *uses)
{
    for (size_t i = 0; i < uses->references.count; i++)
        emit_reference(r, &uses->references.items[i]);
    for (size_t i = 0; i < uses->given.count; i++)
        unity_define_name(r, &unity_given_tags, unity_scalar(r->arena, uses->given.items[i]),
                          WHOLE_FILE);
}

/* `other.tag = "Foe"` gives an object that tag, and any other value may be any tag. */
void unity_define_given_tags(struct reader *r, struct str code)
{
    const struct str word = STR("tag");

    for (size_t at = 0; (at = str_find(code, at, word)) != NOT_FOUND; at++) {
        struct str value = str_trim_start(str_skip(code, at + word.len));

        if (is_word_byte(str_at(code, at - 1)) || !str_take_prefix(&value, STR("=")) ||
            is_one_of(str_at(value, 0), "=>") ||
            str_among(str_last_word(str_slice(code, 0, at)), "var string"))
            continue;
        value = str_trim_start(value);
        struct str name = str_take_prefix(&value, STR("\"")) ? str_split(&value, '"') : STR("");
        unity_define_name(r, &unity_given_tags,
                          name.len && str_starts(value, STR(";")) ? name : ANY_TAG, WHOLE_FILE);
    }
}

static void define(struct reader *r, const struct space *space, struct str key, struct span span)
{
    if (key.len)
        emit_definition(r,
                        &(struct definition){.key = {.space = space, .text = key}, .span = span});
}

void unity_read_tag_manager(struct reader *r, struct str text)
{
    const struct space *list = NULL;

    for (struct str rest = text; rest.len;) {
        struct str line = str_trim(str_split(&rest, '\n'));

        if (list && str_take_prefix(&line, STR("-"))) {
            line = str_trim(line);
            define(r, list, unity_scalar(r->arena, line), unity_span(text, line));
            continue;
        }
        list = str_is(line, "tags:") ? &unity_tags : NULL;
        if (str_is(line, "layers:"))
            list = &unity_layers;
        if (str_take_prefix(&line, STR("uniqueID: ")))
            define(r, &unity_sorting_layers, layer_key(r->arena, line), unity_span(text, line));
    }
}

bool unity_has_read_setting(const struct view *view, struct str path)
{
    const struct graph *graph = view->graph;
    const struct file *file = graph_find_file(graph, tree_below(graph->tree, graph->root, path));

    return view_facts(view, file) && !file->unread;
}

static struct resolution resolve(const struct view *view, const struct link *link)
{
    return link->state != LINK_MISSING || unity_has_read_setting(view, STR(UNITY_TAG_MANAGER))
               ? as_looked_up(link)
               : (struct resolution){LINK_OPEN};
}

static struct str label(const struct view *view, const struct link *link)
{
    const struct unity_document *document = unity_document_of(view, link->from);
    const uint32_t *object = link->reference->detail;

    return document && object
               ? unity_label_in(view->arena, document, &document->objects[*object], STR(""), NULL)
               : STR("");
}

const struct space unity_tags = {
    .noun = "tag",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = BUILT_IN_TAGS,
    .is_inner = true,
    .resolve = resolve,
    .label = label,
};

/* A tag that is not defined has a finding of its own, and a package's rig may bring the camera. */
static struct resolution resolve_given(const struct view *view, const struct link *link)
{
    const struct unity_settings *settings = view->settings;
    struct str tag = link->reference->key.text;

    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    if (!str_among(tag, BUILT_IN_TAGS) &&
        !graph_lookup(view->graph, (struct key){&unity_tags, .text = tag}))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message = str_format(
            view->arena, "no object in a scene or prefab has the tag '%.*s', so this finds none",
            STR_ARG(tag)),
        .help = STR("give the object its tag again in the inspector, or remove this use"),
        .cause = tag,
        .has_known_cause = true,
    };
    return link->reference->detail || !settings->is_project || !settings->is_whole ||
                   str_is(tag, "MainCamera") ||
                   graph_lookup(view->graph, (struct key){&unity_given_tags, .text = ANY_TAG})
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

const struct space unity_given_tags = {
    .noun = "tag",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = "Untagged",
    .is_opaque = true,
    .is_inner = true,
    .resolve = resolve_given,
};

const struct space unity_layers = {
    .noun = "layer",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = "Default TransparentFX Water UI",
    .is_inner = true,
    .resolve = resolve,
};

const struct space unity_sorting_layers = {
    .noun = "sorting layer",
    .key_noun = "id",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_opaque = true,
    .is_inner = true,
    .resolve = resolve,
    .label = label,
};
