/* Files that exist, and that the resource loader still refuses. */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "tree/content.h"

/* No version of the engine loads these. Of an unknown type, a later version may. */
#define PLAIN_FILES ".txt .md .cfg .ini .xml .yaml .yml .toml .log .html .gif .psd .zip .pdf"

static bool is_json(const struct file *file)
{
    return path_has_extension(file->entry->name, ".json");
}

bool godot_can_load(const struct view *view, const struct file *file)
{
    const struct godot_settings *settings = view->settings;

    /* A sidecar shows that a plug-in loads the file. */
    return file && file->is_content && !file->scheme &&
           (godot_type_of(settings, file->entry->name)->kind || file->sidecars ||
            (settings->major >= 4 && is_json(file)));
}

/* Also true if an add-on is turned on and not installed, since that may hold a loader. */
static bool may_have_other_loaders(const struct view *view)
{
    const struct godot_settings *settings = view->settings;
    size_t installed = 0;

    if (settings->has_blind_spot || godot_any_script(view, ADDS_LOADER))
        return true;
    for (size_t i = 0; settings->enabled_plugins.index.count && i < view->graph->readings.count;
         i++)
        installed += view->graph->readings.items[i]->role == GODOT_ENABLED_PLUGIN;
    return installed < settings->enabled_plugins.index.count;
}

static struct str why_refused(const struct view *view, const struct link *link, struct str *help)
{
    const struct godot_settings *settings = view->settings;
    const struct file *file = link->to;

    /* The type selects the loader, and the text loader offers only .tscn for a PackedScene. */
    if (link->site == godot_external_site(STR("PackedScene")) && settings->major >= 4 &&
        path_has_extension(file->entry->name, ".tres .json")) {
        *help = STR("name a scene instead");
        return STR("is not a scene, so the engine cannot load it as one");
    }
    if (file->kind || !(path_has_extension(file->entry->name, PLAIN_FILES) || is_json(file)) ||
        godot_can_load(view, file) || !file->is_content || may_have_other_loaders(view))
        return STR("");
    *help = STR("read it with FileAccess, or convert it to a format that Godot imports");
    return STR("is no resource: the engine has no loader for this type of file");
}

bool godot_is_refused(const struct view *view, const struct link *link, struct explanation *why)
{
    const struct reference *reference = link->reference;
    struct str help = {0};

    if (link->state != LINK_FOUND || !link->to || reference->site->tag != USE_RESOURCE)
        return false;
    struct str reason = why_refused(view, link, &help);
    if (!reason.len)
        return false;
    *why = (struct explanation){
        .severity = reference->site->missing ? reference->site->missing : SEVERITY_ERROR,
        .key = reference->fallback,
        .message =
            str_format(view->arena, "'%.*s' %.*s",
                       STR_ARG(view_show_path(view, link->to->entry->path)), STR_ARG(reason)),
        .help = help,
    };
    return true;
}

/* Code that reads the text itself may strip comments from it, or parse it line by line. */
static void check_json(const struct view *view, const struct link *link)
{
    const struct site *site = link->site;
    bool is_loaded = site->tag == USE_RESOURCE;
    struct arena scratch = {0};
    struct str text = content_text(&scratch, view->graph->tree, link->to->entry);
    struct syntax_fault fault = json_diagnose(
        view->arena, text, JSON_TRAILING_COMMAS | (is_loaded ? 0 : JSON_TEXT_MAY_FOLLOW));
    bool is_comment = is_one_of(str_at(text, fault.span.start), "/#");
    bool is_unseen = !text.len && !is_loaded;

    arena_free(&scratch);
    if (!fault.message.len || fault.is_limit || is_unseen || (is_comment && !is_loaded))
        return;
    struct finding finding = {
        .rule = RULE_SYNTAX_ERROR,
        .severity = site->missing || !is_loaded ? SEVERITY_WARNING : SEVERITY_ERROR,
        .path = link->to->entry->path,
        .span = fault.span,
        .message = fault.message,
        .help = fault.help,
    };
    finding_relate(view->arena, &finding,
                   (struct related){link->from->entry->path, link->reference->span,
                                    is_loaded ? STR("it is loaded here") : STR("it is read here")});
    view_report(view, &finding);
}

/* A conflict, a pointer or a file that cannot be read has its own finding. */
static bool needs_parsing(const struct view *view, const struct link *link)
{
    const struct site *site = link->site;

    if (link->state != LINK_FOUND || !link->to || site->is_mention ||
        (site->tag != USE_RESOURCE && site->tag != USE_READ) || !is_json(link->to))
        return false;
    const struct facts *facts = view_facts(view, link->to);
    return !(facts && (facts->unread || facts->finding_count)) && link->to->is_content &&
           !link->to->sidecars && (site->tag == USE_READ || godot_can_load(view, link->to));
}

/* Only the JSON that the game loads is parsed, since other programs keep theirs here too. */
void godot_check_json(const struct view *view)
{
    struct arena scratch = {0};
    LIST(const struct link *) links = {0};
    struct index places = {0};

    for (size_t i = 0; i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];

        for (size_t k = 0;
             reading->part == view->part && reading->facts && k < reading->facts->reference_count;
             k++) {
            const struct link *link = &reading->links[k];

            if (!needs_parsing(view, link))
                continue;
            void **strictest = index_place(&scratch, &places, hash_pointer(link->to), NULL, NULL);
            if (!*strictest)
                LIST_ADD(&scratch, &links, link);
            if (!*strictest || !link->site->missing)
                *strictest = (void *)link;
        }
    }
    for (size_t i = 0; i < links.count; i++)
        check_json(view, index_get(&places, hash_pointer(links.items[i]->to), NULL, NULL));
    arena_free(&scratch);
}
