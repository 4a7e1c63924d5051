/*
 * Files that the game needs and that an export leaves out. Such a game runs in the editor, and
 * fails for its players.
 *
 * The findings are warnings, because an export plug-in or a second pack may supply the file.
 */
#include "base/path.h"
#include "engines/godot/presets.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* The search for what one preset's game needs. */
struct pack_search {
    const struct view *view;
    struct arena arena;
    const struct file *presets_file;
    const struct export_preset *preset;
    bool *is_selected, *is_seen; /* by file */
    LIST(const struct file *) queue;
    struct index reported; /* links and files, since several presets usually share a fault */
    struct index listers;  /* the scripts whose listing has been reported, likewise */
};

/* Why a file is not in the pack. `reason` is empty if it is there. */
struct omission {
    struct str reason, help;
    struct span span; /* in export_presets.cfg */
};

/* String::matchn: no case, `*` also crosses slashes, and `?` is any character but a dot. */
static bool filter_matches(struct str glob, struct str path)
{
    size_t after_star = NOT_FOUND;
    size_t retry = 0;
    size_t g = 0;

    /* Most filters end in an extension, which most paths lack. */
    for (size_t i = 1; i <= glob.len && !is_one_of(glob.ptr[glob.len - i], "*?"); i++)
        if (to_lower(glob.ptr[glob.len - i]) != to_lower(str_at(path, path.len - i)))
            return false;
    for (size_t p = 0; p < path.len;) {
        char c = str_at(glob, g);

        if (c == '*') {
            after_star = ++g;
            retry = p;
        } else if (g < glob.len &&
                   (c == '?' ? path.ptr[p] != '.' : to_lower(c) == to_lower(path.ptr[p]))) {
            g++;
            p++;
        } else if (after_star != NOT_FOUND) {
            g = after_star;
            p = ++retry;
        } else {
            return false;
        }
    }
    while (str_at(glob, g) == '*')
        g++;
    return g == glob.len;
}

static const struct export_filter *find_filter(const export_filter_list *filters, struct str path)
{
    for (size_t i = 0; i < filters->count; i++)
        if (filter_matches(filters->items[i].glob, path) ||
            filter_matches(filters->items[i].glob, str_skip(path, RES_SCHEME.len)))
            return &filters->items[i];
    return NULL;
}

bool godot_is_replaced_by_import(const struct view *view, const struct file *file)
{
    return godot_type_of(view->settings, file->entry->name)->sidecar == SIDECAR_IMPORT &&
           !godot_import_of(view, file)->is_not_imported;
}

static bool is_icon(const struct view *view, const struct file *file)
{
    for (const struct link *link = graph_find_file(view->graph, view->graph->main_file)->links;
         link; link = next_link(link))
        if (link->site == &godot_icon_site && link->to == file)
            return true;
    return false;
}

static struct omission find_omission(struct pack_search *s, const struct file *file, bool is_read)
{
    const struct export_preset *preset = s->preset;
    struct arena *arena = s->view->arena;
    struct str path = godot_res_path(&s->arena, s->view->settings, file->entry->path);
    const struct export_filter *filter = find_filter(&preset->excludes, path);

    if ((filter || is_read) && is_icon(s->view, file))
        return (struct omission){0};
    if (filter)
        return (struct omission){
            str_format(arena, "its filter '%.*s' excludes the file", STR_ARG(filter->glob)),
            STR("narrow that filter, move the file, or load it only if it exists"), filter->span};
    if (is_read && godot_is_replaced_by_import(s->view, file))
        return (struct omission){
            STR("a pack holds only the imported form of this file"),
            STR("use load(), or set its import to 'Keep File' in the Import dock")};
    if (find_filter(&preset->includes, path))
        return (struct omission){0};
    if (is_read && !godot_can_load(s->view, file))
        return (struct omission){
            STR("the file is no resource, and no filter includes it"),
            str_format(arena, "add '*%.*s' to the preset's filter for non-resource files",
                       STR_ARG(path_extension(path).len ? path_extension(path) : path_name(path)))};
    if (preset->mode == EXPORT_LISTED && !s->is_selected[file->index])
        return (struct omission){STR("it exports only the selected files and their dependencies"),
                                 STR("select the file in the preset's Resources tab"),
                                 preset->mode_span};
    if (preset->mode == EXPORT_ALL_BUT_LISTED && map_get(&preset->listed, file->entry->path))
        return (struct omission){STR("the file is on its list of excluded resources"),
                                 STR("take it off that list, in the preset's Resources tab"),
                                 preset->mode_span};
    return (struct omission){0};
}

static void report(struct pack_search *s, struct finding finding, const struct file *file,
                   struct omission omission)
{
    struct arena *arena = s->view->arena;

    finding.subject = finding.cause = file->entry->path;
    finding.message = str_format(arena, "'%.*s' is left out of the export '%.*s': %.*s",
                                 STR_ARG(view_show_path(s->view, finding.subject)),
                                 STR_ARG(s->preset->name), STR_ARG(omission.reason));
    finding.help = omission.help;
    finding_relate(
        arena, &finding,
        (struct related){s->presets_file->entry->path, omission.span, STR("the preset")});
    view_report(s->view, &finding);
}

static void report_link(struct pack_search *s, const struct link *link, struct omission omission)
{
    struct finding finding = finding_at(link, RULE_NOT_LOADED, SEVERITY_WARNING);
    const struct fallback *path = link->fallback ? link->fallback : link->reference->fallback;

    if (!index_add(&s->arena, &s->reported, hash_pointer(link)))
        return;
    if (path) {
        finding.span = path->span;
        finding.target = path->written;
    }
    report(s, finding, link->to, omission);
    index_add(&s->arena, &s->reported, hash_pointer(link->to->entry));
}

/* A constant and the call that reads it are one fault, so a file is reported only if it is new. */
static void check_held_data(struct pack_search *s, const struct file *script)
{
    held_data_list held = godot_find_held_data(&s->arena, s->view, script);

    for (size_t i = 0; i < held.count; i++) {
        const struct file *file = held.items[i].file;
        struct omission omission = find_omission(s, file, true);

        /* An omission with a place in the preset is the team's own choice. */
        if (omission.reason.len && !span_is_set(omission.span) &&
            index_add(&s->arena, &s->reported, hash_pointer(file->entry)))
            report(s,
                   (struct finding){.rule = RULE_NOT_LOADED,
                                    .severity = SEVERITY_WARNING,
                                    .path = script->entry->path,
                                    .span = held.items[i].span,
                                    .target = file->entry->name},
                   file, omission);
    }
}

static void enqueue(struct pack_search *s, bool *marks, const struct file *file)
{
    if (marks[file->index])
        return;
    marks[file->index] = true;
    LIST_ADD(&s->arena, &s->queue, file);
}

static bool is_use(const struct link *link)
{
    return link->reference && link->state == LINK_FOUND && link->to && link->to->is_content &&
           !link->to->scheme && !link->site->is_weak;
}

/* Godot 4 does not count what a script preloads among its dependencies. */
static void select_listed_files(struct pack_search *s)
{
    const struct graph *graph = s->view->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (map_get(&s->preset->listed, file->entry->path))
            enqueue(s, s->is_selected, file);
    }
    for (const struct link *link = graph_find_file(graph, graph->main_file)->links; link;
         link = next_link(link))
        if (is_use(link) && link->site != &godot_main_scene_site)
            enqueue(s, s->is_selected, link->to);
    while (s->queue.count)
        for (const struct link *link = s->queue.items[--s->queue.count]->links; link;
             link = next_link(link))
            if (is_use(link) && link->site->is_inclusion)
                enqueue(s, s->is_selected, link->to);
}

/* Whether an exported game fails, there or later, if the link's target is absent. */
static bool is_needed(const struct view *view, const struct link *link)
{
    const struct site *site = link->site;

    if (godot_is_run_time(site))
        return !(godot_facts_of(view, link->from)->abilities & ASKS_ABOUT_BUILD) &&
               !godot_is_optional(view, link);
    return (site->tag == USE_RESOURCE || site->tag == USE_TRANSLATION) &&
           site->missing == SEVERITY_DEFAULT;
}

static void report_editor_class(struct pack_search *s, const struct link *link)
{
    const struct godot_settings *settings = s->view->settings;
    struct arena *arena = s->view->arena;
    struct literal class = godot_facts_of(s->view, link->to)->editor_class;

    if (!class.text.len || !is_needed(s->view, link) ||
        find_omission(s, link->to, false).reason.len ||
        find_omission(s, link->from, false).reason.len ||
        !index_add(&s->arena, &s->reported, hash_pointer(link->to)))
        return;
    struct finding finding = {
        .rule = RULE_UNDEFINED_ID,
        .severity = SEVERITY_WARNING,
        .path = link->to->entry->path,
        .span = class.span,
        .target = class.text,
        .message = str_format(arena,
                              "only the editor has the class '%.*s', so this script does not "
                              "compile in an exported game",
                              STR_ARG(class.text)),
        .help = str_is(class.text, "EditorInterface") && settings->major >= 4
                    ? STR("write Engine.get_singleton(\"EditorInterface\"), and no type")
                    : STR("move this code to a script that only the editor loads"),
    };
    finding_relate(arena, &finding,
                   (struct related){link->from->entry->path, link->reference->span,
                                    STR("the game loads it here")});
    view_report(s->view, &finding);
}

/* A scene outside the add-ons is part of the game, even if only a computed path leads to it. */
static void check_attached_scripts(struct pack_search *s, const struct file *project)
{
    const struct graph *graph = s->view->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file != project &&
            (file->kind != KIND_SCENE || godot_is_in_add_ons(s->view->settings, file->entry->path)))
            continue;
        for (const struct link *link = file->links; link; link = next_link(link))
            if (is_use(link) && link->to->kind == KIND_SCRIPT)
                report_editor_class(s, link);
    }
}

/* `x.load(path)` is that of an Image or a ConfigFile, unless it is the game's own loader. */
static bool reads_raw_file(const struct view *view, const struct link *link)
{
    return link->site->tag == USE_READ &&
           !(link->site->is_mention && godot_can_load(view, link->to) &&
             (project_declares(scenes_of(view), STR("load")) ||
              project_declares(scenes_of(view), STR("Load"))));
}

/* Godot 4 does not count a class_name among a script's dependencies either. */
static void check_named_class(struct pack_search *s, const struct link *link)
{
    const struct godot_settings *settings = s->view->settings;
    const struct file *class =
        settings->major >= 4 ? script_of_class_name(s->view, link->reference->key.text) : NULL;

    if (!class || s->is_seen[class->index])
        return;
    struct omission omission = find_omission(s, class, false);
    if (omission.reason.len && index_add(&s->arena, &s->reported, hash_pointer(class->entry)))
        report(s, finding_at(link, RULE_NOT_LOADED, SEVERITY_WARNING), class, omission);
}

static void follow_links(struct pack_search *s, const struct file *file)
{
    if (file->kind == KIND_SCRIPT && !index_has(&s->listers, hash_pointer(file)) &&
        godot_check_listings(s->view, s->preset, file))
        index_add(&s->arena, &s->listers, hash_pointer(file));
    for (const struct link *link = file->links; link; link = next_link(link)) {
        const struct reading *reading = is_use(link) ? file_reading(link->to, link->part) : NULL;

        if (link->reference && link->reference->key.space == &godot_globals)
            check_named_class(s, link);
        if (!is_use(link) || (reading && reading->role == GODOT_ENABLED_PLUGIN))
            continue;
        bool is_read = reads_raw_file(s->view, link);
        if (s->is_seen[link->to->index] && !is_read)
            continue;
        struct omission omission = find_omission(s, link->to, is_read);
        if (!omission.reason.len)
            enqueue(s, s->is_seen, link->to);
        else if (is_needed(s->view, link))
            report_link(s, link, omission);
    }
}

/* A preset without the main scene makes a patch or an expansion, and not a whole game. */
static bool exports_whole_game(struct pack_search *s, const struct file *project)
{
    for (const struct link *link = project->links; link; link = next_link(link))
        if (is_use(link) && link->site == &godot_main_scene_site &&
            !find_omission(s, link->to, false).reason.len)
            return true;
    return false;
}

/* Any script may use a global class, and no link says so. */
static bool is_global_class(const struct view *view, const struct file *file)
{
    const struct godot_settings *settings = view->settings;
    struct str path = path_below(file->entry->path, settings->root);

    return file->is_entry_point && file->kind == KIND_SCRIPT && !str_starts(path, STR("addons/")) &&
           !filter_matches(STR("*test*"), path) &&
           !(godot_facts_of(view, file)->abilities & ASKS_ABOUT_BUILD);
}

static void check_preset(struct pack_search *s, const struct file *project)
{
    const struct graph *graph = s->view->graph;

    s->is_selected = ARENA_ARRAY(&s->arena, bool, graph->files.count);
    s->is_seen = ARENA_ARRAY(&s->arena, bool, graph->files.count);
    if (s->preset->mode == EXPORT_LISTED)
        select_listed_files(s);
    if (!exports_whole_game(s, project))
        return;
    check_attached_scripts(s, project);
    enqueue(s, s->is_seen, project);
    for (size_t i = 0; i < graph->files.count; i++)
        if (is_global_class(s->view, graph->files.items[i]) &&
            !find_omission(s, graph->files.items[i], false).reason.len)
            enqueue(s, s->is_seen, graph->files.items[i]);
    while (s->queue.count)
        follow_links(s, s->queue.items[--s->queue.count]);
    for (size_t i = 0; i < graph->files.count; i++)
        if (s->is_seen[i] && graph->files.items[i]->kind == KIND_SCRIPT)
            check_held_data(s, graph->files.items[i]);
}

static void check_web_extensions(struct pack_search *s, const struct export_preset *preset)
{
    const struct view *view = s->view;

    if (!span_is_set(preset->no_extensions) || preset->mode != EXPORT_ALL)
        return;
    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        if (!godot_facts_of(view, file)->has_web_library ||
            find_filter(&preset->excludes,
                        godot_res_path(&s->arena, view->settings, file->entry->path)))
            continue;
        view_report(
            view, &(struct finding){
                      .rule = RULE_NOT_LOADED,
                      .severity = SEVERITY_WARNING,
                      .path = s->presets_file->entry->path,
                      .span = preset->no_extensions,
                      .target = file->entry->name,
                      .message =
                          str_format(view->arena,
                                     "the export '%.*s' has no support for extensions, so the game "
                                     "cannot load '%s' there",
                                     STR_ARG(preset->name), file->entry->name.ptr),
                      .help = STR(
                          "tick Extensions Support in the preset's options, or exclude that file"),
                  });
    }
}

static bool are_filters_equal(const export_filter_list *a, const export_filter_list *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (!str_eq(a->items[i].glob, b->items[i].glob))
            return false;
    return a->count == b->count;
}

/* A game usually has one preset for each platform, all with the same files. */
static bool has_same_files(const struct export_preset *a, const struct export_preset *b)
{
    return a->mode == EXPORT_ALL && b->mode == EXPORT_ALL &&
           a->compiles_scripts == b->compiles_scripts &&
           are_filters_equal(&a->includes, &b->includes) &&
           are_filters_equal(&a->excludes, &b->excludes);
}

void godot_check_exports(const struct view *view)
{
    const struct graph *graph = view->graph;
    const struct file *project = graph_find_file(graph, graph->main_file);
    struct pack_search s = {
        .view = view,
        .presets_file =
            graph_find_file(graph, tree_child(graph->tree, graph->root, STR("export_presets.cfg"))),
    };

    if (!project || !s.presets_file || s.presets_file->unread)
        return;
    for (const struct export_preset *preset = godot_facts_of(view, s.presets_file)->presets; preset;
         preset = preset->next) {
        check_web_extensions(&s, preset);
        if (s.preset && has_same_files(s.preset, preset))
            continue;
        s.preset = preset;
        check_preset(&s, project);
    }
    arena_free(&s.arena);
}
