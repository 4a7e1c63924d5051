#include "engines/godot/rereading.h"

#include "engines/godot/resolve.h"
#include "tree/content.h"

static const struct godot_script *sound_gdscript_of(const struct view *view,
                                                    const struct file *file)
{
    const struct godot_script *script = godot_facts_of(view, file)->script;

    return script && file->kind == KIND_SCRIPT && !script->is_csharp && !script->is_malformed
               ? script
               : NULL;
}

void for_each_changed_script(const struct view *view,
                             void (*take)(void *context, struct script_change change),
                             void *context)
{
    for (size_t i = 0; view->graph->base && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct godot_script *now = sound_gdscript_of(view, file);
        const struct file *former = now ? graph_former_file(view->graph, file) : NULL;
        const struct godot_script *then = godot_facts_of(view, former)->script;

        if (then && then != now)
            take(context, (struct script_change){former, file});
    }
}

static bool holds_any(struct str text, str_list names)
{
    for (size_t i = 0; i < names.count; i++)
        if (str_contains(text, names.items[i]))
            return true;
    return false;
}

/* With no names, any text will do. */
static void reread(const struct view *view, const struct file *file, str_list names,
                   script_taker *take, void *context)
{
    enum {
        MOST_SEARCHES = 32 /* for more names, the lexer is the faster */
    };
    struct arena scratch = {0};

    if (!sound_gdscript_of(view, file))
        return;
    struct str text = content_text(&scratch, view->graph->tree, file->entry);
    if (!names.count || names.count > MOST_SEARCHES || holds_any(text, names))
        take(context,
             &(struct reread_script){file, code_scan(&scratch, text, LANGUAGE_GDSCRIPT), &scratch});
    arena_free(&scratch);
}

void reread_scripts_with(const struct view *view, str_list names, script_taker *take, void *context)
{
    for (size_t i = 0; names.count && i < view->graph->files.count; i++)
        reread(view, view->graph->files.items[i], names, take, context);
}

void reread_script(const struct view *view, const struct file *file, script_taker *take,
                   void *context)
{
    reread(view, file, (str_list){0}, take, context);
}

struct map find_reported_names(const struct view *view, const struct reread_script *script)
{
    const struct graph *graph = view->graph;
    struct map names = {0};

    for (const struct link *link = script->file->links; link; link = next_link(link))
        if (link->reference && link->reference->key.space == &godot_code_names &&
            link->state == LINK_MISSING)
            map_add(script->scratch, &names, link->reference->key.text);
    for (size_t i = 0; graph->base && i < graph->findings.count; i++)
        if (graph->findings.items[i].rule == RULE_UNDEFINED_ID &&
            str_eq(graph->findings.items[i].path, script->file->entry->path))
            map_add(script->scratch, &names, graph->findings.items[i].target);
    return names;
}

void report_lost_name(const struct view *view, const struct file *script, const struct token *name,
                      struct str message, struct str help)
{
    view_report(view, &(struct finding){
                          .rule = RULE_UNDEFINED_ID,
                          .severity = SEVERITY_WARNING,
                          .path = script->entry->path,
                          .span = name->span,
                          .target = str_copy(view->arena, name->text),
                          .message = message,
                          .help = help,
                      });
}
