#include "lsp/ignoring.h"

#include "base/path.h"
#include "config/config.h"
#include "engines/custom/presets.h"
#include "engines/engine.h"
#include "learn/escape.h"
#include "rules/table.h"
#include "syntax/json_writer.h"
#include "syntax/yaml.h"

/* A string of JSON is one of YAML too. */
static const char *quoted(struct arena *arena, struct str text)
{
    struct buffer out = {0};

    json_put_text(&out, NULL, text);
    return buffer_finish(&out, arena).ptr;
}

static const char *entry_for(struct arena *arena, const struct result *result)
{
    struct str path = path_below(result->place.path, result->project->root);
    struct str glob = glob_exactly(arena, path);
    struct str target = result->target.len
                            ? str_format(arena, ", target: %s", quoted(arena, result->target))
                            : STR("");

    return str_format(arena, "{ rule: %s, paths: [%s]%.*s, reason: \"" REASON_PLACEHOLDER "\" }",
                      rule_row(result->rule)->name, quoted(arena, glob), STR_ARG(target))
        .ptr;
}

static const struct node *ignore_list_in(struct arena *arena, struct str text)
{
    return node_get(node_item(yaml_parse(arena, text).documents, 0), "ignore");
}

/* The entry goes first in the list, where the list's own start shows how to write it. */
static struct text_edit insertion(struct arena *arena, struct str text, const struct node *list,
                                  const char *entry)
{
    const char *newline = str_contains(text, STR("\r\n")) ? "\r\n" : "\n";

    if (!list)
        return (struct text_edit){span_of(text.len, text.len),
                                  str_format(arena, "%signore:%s  - %s%s",
                                             !text.len || str_ends(text, STR("\n")) ? "" : newline,
                                             newline, entry, newline)};
    size_t start = list->span.start;
    if (str_at(text, start) == '[')
        return (struct text_edit){span_of(start + 1, start + 1),
                                  str_format(arena, "%s%s", entry, list->count ? ", " : "")};
    size_t indent = start - (str_find_last(str_slice(text, 0, start), '\n') + 1);
    return (struct text_edit){span_of(start, start),
                              str_format(arena, "- %s%s%*s", entry, newline, (int)indent, "")};
}

/* A ready configuration applies by itself only while there is no such file. */
static struct str first_configuration(struct edit *edit, const struct checked_project *project,
                                      const char *entry)
{
    const struct entry *marker;
    const char *preset =
        strcmp(project->engine, taught_engine->name) != 0
            ? NULL
            : preset_marked_in(edit->tree, tree_find(edit->tree, project->root), &marker);
    struct str extends = preset ? str_format(&edit->arena, "extends: [%s]\n", preset) : STR("");

    return str_format(&edit->arena, "version: 1\n%.*signore:\n  - %s\n", STR_ARG(extends), entry);
}

bool plan_ignoring(struct edit *edit, const struct result *result)
{
    struct arena *arena = &edit->arena;
    struct str path = path_join(arena, result->project->root, STR(CONFIG_NAME));
    const char *entry = entry_for(arena, result);

    if (!path_is_within(result->place.path, result->project->root) ||
        str_eq(result->place.path, result->project->root))
        return false;
    if (!tree_find(edit->tree, path))
        return edit_create(edit, path, first_configuration(edit, result->project, entry));
    const struct file_edit *file = edit_open(edit, path);
    if (!file)
        return false;
    const struct node *list = ignore_list_in(arena, file->text);
    struct text_edit added = insertion(arena, file->text, list, entry);
    struct str after =
        str_concat(arena, str_concat(arena, str_slice(file->text, 0, added.span.start), added.text),
                   str_skip(file->text, added.span.end));
    const struct node *longer = ignore_list_in(arena, after);
    /* YAML has more layouts than these, so the result is read back. */
    return node_is(longer, NODE_LIST) && longer->count == node_length(list) + 1 &&
           edit_replace(edit, path, added.span, added.text);
}
