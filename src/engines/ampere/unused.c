/* Only a file that some rule could take as an input can be called unused. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/ampere/ampere.h"

/* What a `From` argument would have to expand to, for the resolver to find the file. */
static struct str input_name(struct arena *arena, const struct ampere_settings *settings,
                             struct str path)
{
    struct str name = utf8_mended(arena, path_below(path, settings->input_folder));

    if (settings->script.resolver == AMPERE_FLATTEN)
        return path_name(name);
    return settings->script.resolver == AMPERE_NAMESPACE ? str_replace_char(arena, name, '/', '.')
                                                         : name;
}

static void mark_matching(const struct pass *pass, const struct regex *inputs,
                          const struct str *names)
{
    struct graph *graph = pass->graph;
    struct matcher *matcher = matcher_new(&graph->arena, inputs);
    enum regex_result result = REGEX_NO_MATCH;

    for (size_t i = 0; i < graph->files.count && result != REGEX_GAVE_UP; i++) {
        if (!names[i].len || graph->files.items[i]->can_be_unused)
            continue;
        result = matcher_find(matcher, names[i], 0);
        graph->files.items[i]->can_be_unused = result == REGEX_MATCH;
    }
}

void ampere_mark_unused(const struct pass *pass, const bool *is_input)
{
    const struct ampere_settings *settings = pass->settings;
    struct graph *graph = pass->graph;
    struct arena *arena = &graph->arena;
    struct str *names = ARENA_ARRAY(arena, struct str, graph->files.count);

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->is_content && !is_input[i] && file->entry->name.ptr[0] != '.' &&
            path_is_within(file->entry->path, settings->input_folder))
            names[i] = input_name(arena, settings, file->entry->path);
    }
    for (size_t i = 0; i < settings->script.rules.count; i++) {
        const struct ampere_rule *rule = &settings->script.rules.items[i];

        for (size_t k = 0; k < rule->inputs.count; k++) {
            const struct regex *inputs = ampere_expansions(
                arena, &rule->pattern, str_replace_char(arena, rule->inputs.items[k], '\\', '/'));

            if (inputs)
                mark_matching(pass, inputs, names);
        }
    }
}
