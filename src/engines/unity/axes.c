/* The axes and buttons of the Input Manager, which code asks for by name. */
#include "engines/unity/names.h"
#include "engines/unity/script.h"

void unity_read_input_manager(struct reader *r, struct str text)
{
    for (struct str rest = text; rest.len;) {
        struct str line = str_trim(str_split(&rest, '\n'));

        if (str_take_prefix(&line, STR("m_Name: ")))
            emit_definition(
                r, &(struct definition){.key = {&unity_axes, .text = unity_scalar(r->arena, line)},
                                        .span = unity_span(text, line)});
    }
}

/* Games and plug-ins often put a class of their own in the place of Input. */
static struct resolution resolve(const struct view *view, const struct link *link)
{
    if (link->state == LINK_MISSING &&
        (!unity_has_read_setting(view, STR("ProjectSettings/InputManager.asset")) ||
         unity_sees_class(view, link->from, STR("Input"))))
        return (struct resolution){LINK_OPEN};
    return as_looked_up(link);
}

const struct space unity_axes = {
    .noun = "input axis",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve,
};
