/*
 * Sosage, the engine of Superfluous Returnz (github.com/sgiraudot/sosage), from 0.1 to 1.5.
 *
 * project.c picks the files and the schema. The readers, which reading.h joins, walk each file with
 * tables of shapes and of signatures. What a name means depends on the room, so world.h
 * works out what each room loads, and names.c resolves by that.
 */
#include "engines/sosage/lookup.h"
#include "engines/sosage/project.h"
#include "engines/sosage/reading.h"

static void derive(const struct view *view, struct derivation *out)
{
    if (view->cache)
        sosage_derive_game(view->cache, out);
}

static void check_game(const struct view *view)
{
    if (!view->cache)
        return;
    sosage_check_game(view->cache);
    sosage_check_features(view->cache);
}

/* The core would speak of a file named '.png'. */
static struct resolution resolve_path(const struct view *view, const struct link *link)
{
    const struct settings *settings = view->settings;
    const struct reference *reference = link->reference;

    /* Where nothing is written, the whole path stands in for it. */
    if (link->state != LINK_MISSING || settings->layout == LAYOUT_0_2 || !reference->spelling ||
        !reference->spelling->suffix.len || !str_eq(reference->written, reference->key.text))
        return as_looked_up(link);
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(view->arena, "no %s is named here, but the engine needs one",
                                  reference->site->noun),
            .help = STR("write its name, or remove the line"),
            .has_known_cause = true,
        });
}

static void soften(const struct view *view, struct finding *finding, const char *reason)
{
    if (finding->severity != SEVERITY_ERROR)
        return;
    finding->severity = SEVERITY_WARNING;
    finding->message = str_format(view->arena, "%.*s (%s)", STR_ARG(finding->message), reason);
}

/* These are true of a file whether or not the engine opens it. */
static bool is_about_the_tree(enum rule rule)
{
    return rule == RULE_CASE_COLLISION || rule == RULE_UNPORTABLE_PATH || rule == RULE_UNUSED_ASSET;
}

static void review_unreached(const struct view *view, struct finding *finding,
                             const struct file *file, unsigned role)
{
    /* A file that could not be read may be what lists it. */
    bool may_be_listed = view->graph->reached_opaque && file->unread;

    if (role >= ROLE_ITEM && !file->is_named && !may_be_listed)
        finding->severity = SEVERITY_OFF;
    else
        soften(view, finding,
               view->graph->reached_opaque ? "if the game uses this file"
                                           : "but nothing leads to this file yet");
}

static void review(const struct view *view, struct finding *finding)
{
    const struct settings *settings = view->settings;
    const struct file *file = graph_file_at(view->graph, finding->path);
    const struct reading *reading = file_reading(file, view->part);

    if (!file || is_about_the_tree(finding->rule) || settings->layout == LAYOUT_0_2 ||
        (!reading && finding->rule != RULE_CORRUPT_ASSET))
        return;
    const struct use *use = finding->link ? sosage_use_of(view, finding->link) : NULL;
    if (use && span_is_set(use->pasted_from))
        finding_relate(view->arena, finding, sosage_pasted_place(settings, use->pasted_from));
    if (!file->is_reached)
        review_unreached(view, finding, file, reading ? reading->role : ROLE_NONE);
    else if (settings->is_between_releases && reading && !file->unread &&
             finding->rule != RULE_VERSION_MISMATCH)
        soften(view, finding, "in Sosage 1.3; this game is from between 1.2 and 1.3");
}

const struct engine sosage_engine = {
    .name = "sosage",
    .title = "Sosage",
    .detect = sosage_detect,
    .telltale =
        {".yaml", "name: background: ground_map:",
         "add 'data/init.yaml' with 'min_sosage_version', and keep the rooms in 'data/rooms'"},
    .configure = sosage_configure,
    .read = sosage_read,
    .prepare = sosage_build_world,
    .resolve_path = resolve_path,
    .derive = derive,
    .checks = (engine_check *const[]){check_game, NULL},
    .review = review,
};
