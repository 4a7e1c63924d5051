/*
 * The names inside assets that code writes in strings: a controller's states, a mixer's exposed
 * parameters, input actions and the elements of UI documents. We do not know which asset a line
 * means, so a name is at fault only if none in the project has it.
 */
#include "base/path.h"
#include "engines/unity/names.h"
#include "engines/unity/script.h"

void unity_define_name(struct reader *r, const struct space *space, struct str name,
                       struct span span)
{
    if (name.len)
        emit_definition(r, &(struct definition){.key = {space, .text = name}, .span = span});
}

void unity_open_names(struct reader *r)
{
    if (path_has_extension(r->path, ".mixer"))
        emit_open_scope(r, &unity_mixer_parameters, STR(""));
    if (path_has_extension(r->path, ".unity .scene .prefab"))
        emit_open_scope(r, &unity_given_tags, STR(""));
    if (!path_has_extension(r->path, ".controller"))
        return;
    emit_open_scope(r, &unity_parameter_names, STR(""));
    emit_open_scope(r, &unity_state_names, STR(""));
    emit_open_scope(r, &unity_hashed_names, STR(""));
}

void unity_read_mixer(struct reader *r, struct str text)
{
    struct str rest = str_skip(text, str_find(text, 0, STR("m_ExposedParameters:")));

    for (str_split(&rest, '\n'); str_starts(rest, STR("  - ")) || str_starts(rest, STR("   "));) {
        struct str line = str_trim(str_split(&rest, '\n'));

        if (str_take_prefix(&line, STR("name: ")))
            unity_define_name(r, &unity_mixer_parameters, unity_scalar(r->arena, line),
                              unity_span(text, line));
    }
}

/* The Input System ignores case in these names. A use is known by what follows its last slash. */
void unity_read_input_actions(struct reader *r)
{
    struct str text;
    const struct node *root = read_text(r, &text, NULL) ? json_parse(r->arena, text, 0).root : NULL;
    const struct node *maps = node_get(root, "maps");

    r->facts.hides_little = true;
    if (!maps) {
        emit_open_scope(r, &unity_input_actions, STR(""));
        emit_open_scope(r, &unity_action_maps, STR(""));
    }
    for (size_t i = 0; node_item(maps, i); i++) {
        const struct node *actions = node_get(node_item(maps, i), "actions");
        const struct node *map = node_get(node_item(maps, i), "name");

        if (map)
            unity_define_name(r, &unity_action_maps, str_lower(r->arena, path_name(map->text)),
                              map->span);
        for (size_t k = 0; node_item(actions, k); k++) {
            const struct node *name = node_get(node_item(actions, k), "name");

            if (name)
                unity_define_name(r, &unity_input_actions,
                                  str_lower(r->arena, path_name(name->text)), name->span);
        }
    }
}

/* A submodule, or the game around a stand-alone package, may have the asset. */
static struct resolution resolve(const struct view *view, const struct link *link)
{
    const struct unity_settings *settings = view->settings;

    if (link->state == LINK_MISSING &&
        (!settings->is_project || !settings->is_whole || link->reference->detail))
        return resolved_in_doubt(view, NULL);
    return as_looked_up(link);
}

#define NAMES_OF(what)                                                                          \
    {                                                                                           \
        .noun = (what), .missing_rule = RULE_UNDEFINED_ID, .is_inner = true, .resolve = resolve \
    }

const struct space unity_state_names = NAMES_OF("animator state");
const struct space unity_hashed_names = NAMES_OF("animator parameter, state or tag");
const struct space unity_mixer_parameters = NAMES_OF("exposed parameter of a mixer");
const struct space unity_ui_elements = NAMES_OF("UI element");

/* The Input System's package has default maps and actions of these names. */
const struct space unity_action_maps = {
    .noun = "action map",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = "player ui",
    .is_inner = true,
    .resolve = resolve,
};

const struct space unity_input_actions = {
    .noun = "input action",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = "move look fire navigate submit cancel point click scrollwheel middleclick "
                "rightclick trackeddeviceposition trackeddeviceorientation",
    .is_inner = true,
    .resolve = resolve,
};
