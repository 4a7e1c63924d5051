/* Walks the project once, and gives each file the roles that the configuration has for it. */
#include "base/path.h"
#include "engines/custom/conditions.h"
#include "engines/custom/kinds.h"

struct survey {
    struct plan *plan;
    const struct lessons *lessons;
    struct custom_settings *settings;
    struct arena *file_scratch; /* it is reset for each file */
    const struct entry *entry;
    struct str path; /* of the entry, from the project's root */
    struct arena scratch;
    struct index by_folded_path;
};

bool custom_passes_over(struct tree *tree, const struct entry *folder)
{
    if (folder->name.ptr[0] == '.' || str_is(folder->name, "node_modules"))
        return true;
    for (const struct engine *const *engine = engines; *engine; engine++)
        if ((*engine)->is_cache && (*engine)->is_cache(tree, folder))
            return true;
    return tree_is_file(tree, tree_child(tree, folder, STR(CONFIG_NAME)));
}

static const struct file *add(const struct survey *s, unsigned role)
{
    const struct file *file = plan_add(s->plan, s->entry, role);

    /* A built-in engine has its own idea of kinds, and judges its references by it. */
    if (file->kind || file->scheme || !custom_is_alone(s->plan->part))
        return file;
    unsigned kind = s->entry->type == ENTRY_FOLDER ? KIND_FOLDER : kind_by_extension(s->path);
    return plan_add_with(s->plan, s->entry, role, (struct file_traits){.kind = kind});
}

static const struct sidecar_rule *rule_of_sidecar(const struct survey *s)
{
    number_list candidates = glob_index_find(s->file_scratch, &s->lessons->sidecar_index, s->path);

    for (size_t i = 0; i < candidates.count; i++) {
        const struct sidecar_rule *rule = &s->lessons->sidecars.items[candidates.items[i]];
        struct str asset = s->path;

        if (s->entry->name.len > rule->scheme.suffix.len &&
            str_take_suffix(&asset, rule->scheme.suffix) &&
            file_set_holds(&rule->assets, asset, true, s->settings->files_matched) &&
            (!file_set_holds(&rule->except, s->path, false, s->settings->files_matched) ||
             tree_below(s->plan->tree, s->plan->root, asset)))
            return rule;
    }
    return NULL;
}

static bool has_sidecar_suffix(const struct survey *s)
{
    for (size_t i = 0; i < s->lessons->sidecar_suffixes.count; i++)
        if (str_ends(s->path, s->lessons->sidecar_suffixes.items[i]))
            return true;
    return false;
}

static bool is_paired_already(const struct survey *s, const struct file *asset, struct str suffix)
{
    const struct graph *graph = s->plan->graph;

    for (const struct file *sidecar = asset->sidecars; sidecar; sidecar = sidecar->next_sidecar)
        if (str_eq(sidecar->scheme->suffix, suffix))
            return true;
    if (!graph->missing_sidecars.count)
        return false;
    /* An earlier entry may just have found it missing. */
    struct missing_sidecar last = graph->missing_sidecars.items[graph->missing_sidecars.count - 1];
    return last.asset == asset && str_eq(last.scheme->suffix, suffix);
}

static void pair_with_sidecars(const struct survey *s, bool is_folder)
{
    number_list candidates = glob_index_find(s->file_scratch, &s->lessons->sidecar_index, s->path);

    for (size_t i = 0; i < candidates.count; i++) {
        const struct sidecar_rule *rule = &s->lessons->sidecars.items[candidates.items[i]];
        bool is_excepted =
            file_set_holds(&rule->except, s->path, is_folder, s->settings->files_matched);

        if (!file_set_holds(&rule->assets, s->path, is_folder, s->settings->files_matched) ||
            is_excepted || (is_folder && !rule->folders_need_one) || s->entry->name.ptr[0] == '.')
            continue;
        const struct file *asset = add(s, ROLE_NONE);
        s->settings->files_matched[rule->line]++;
        if (!is_paired_already(s, asset, rule->scheme.suffix))
            plan_pair(s->plan, asset, &rule->scheme, true);
    }
}

static unsigned role_as_content(const struct survey *s, struct str suffix)
{
    number_list candidates = glob_index_find(s->file_scratch, &s->lessons->file_index, s->path);
    unsigned role = conditions_ask_about(s->lessons, s->path) ? CUSTOM_CONTENT : ROLE_NONE;

    for (size_t i = 0; i < candidates.count; i++) {
        const struct file_rule *rule = &s->lessons->files.items[candidates.items[i]];

        if (file_rule_applies(rule, s->path, suffix, s->settings->files_matched)) {
            s->settings->files_matched[rule->line]++;
            role = CUSTOM_CONTENT;
        }
    }
    return role;
}

static void look_for_deeper_roots(const struct survey *s)
{
    for (size_t i = 0; i < s->lessons->presets.count; i++) {
        const struct file_rule *marks =
            &s->lessons->files.items[s->lessons->presets.items[i]->first_rule];
        struct str root =
            s->settings->files_matched[marks->line] ? STR("") : file_rule_root_for(marks, s->path);

        if (root.len)
            map_add(s->plan->arena, &s->settings->all_deeper_roots, root);
        if (!s->settings->deeper_roots[marks->line].len)
            s->settings->deeper_roots[marks->line] = root;
    }
}

struct str custom_meant_root(const struct custom_settings *settings,
                             const struct preset_use *preset)
{
    const struct lessons *lessons = settings->lessons;
    struct str deeper = settings->deeper_roots[lessons->files.items[preset->first_rule].line];

    for (size_t i = preset->first_rule; deeper.len && i < lessons->files.count; i++) {
        const struct file_rule *rule = &lessons->files.items[i];

        if (lessons->lines.items[rule->line].preset == preset &&
            rule->match.globs.items[0].is_anchored && settings->files_matched[rule->line])
            return STR("");
    }
    return deeper;
}

static void mark_as_asset(const struct survey *s)
{
    for (size_t i = 0; i < s->lessons->assets.count; i++) {
        const struct asset_rule *rule = &s->lessons->assets.items[i];

        if (file_set_holds(&rule->match, s->path, false, s->settings->files_matched) &&
            s->entry->name.ptr[0] != '.') {
            s->settings->files_matched[rule->line]++;
            plan_add_with(s->plan, add(s, ROLE_NONE)->entry, ROLE_NONE,
                          (struct file_traits){.can_be_unused = true});
        }
    }
}

/* Git keeps no empty folder, so a fresh clone has such sidecars. */
static bool is_orphan_of_folder(const struct survey *s, const struct sidecar_rule *rule)
{
    struct str name = str_slice(s->entry->name, 0, s->entry->name.len - rule->scheme.suffix.len);

    return rule->folder_scheme.orphan && !path_extension(name).len &&
           !tree_namesakes(s->plan->tree, s->entry->parent, name).count;
}

static void add_file(const struct survey *s)
{
    const struct file *known = graph_find_file(s->plan->graph, s->entry);
    const struct sidecar_scheme *scheme = known ? known->scheme : NULL;
    const struct sidecar_rule *rule = rule_of_sidecar(s);

    if (rule) {
        unsigned number = (unsigned)(rule - s->lessons->sidecars.items);

        if (!scheme)
            scheme = is_orphan_of_folder(s, rule) ? &rule->folder_scheme : &rule->scheme;
        plan_add_sidecar(s->plan, s->entry, scheme,
                         role_as_content(s, rule->scheme.suffix) | CUSTOM_SIDECAR |
                             number << CUSTOM_RULE_SHIFT);
        return;
    }
    if (scheme) {
        if (role_as_content(s, path_extension(s->path)))
            add(s, CUSTOM_CONTENT | CUSTOM_BUILT_IN_SIDECAR);
        return;
    }
    unsigned role = role_as_content(s, STR(""));
    /* Media that no glob names can still be what a broken reference meant. */
    if (role || (custom_is_alone(s->plan->part) && kind_by_extension(s->path) & MEDIA_KINDS))
        add(s, role);
    mark_as_asset(s);
    if (!has_sidecar_suffix(s))
        pair_with_sidecars(s, false);
}

/* Whether a glob of the user's spells the name of this dot folder out. */
static bool is_asked_for(const struct survey *s)
{
    if (s->entry->name.ptr[0] != '.' || str_is(s->entry->name, ".git"))
        return false;
    for (size_t i = 0; i < s->lessons->lines.count; i++) {
        const struct line *line = &s->lessons->lines.items[i];

        for (struct str rest = line->text; line->type == LINE_GLOB && rest.len;)
            if (str_eq(str_split(&rest, '/'), s->entry->name))
                return true;
    }
    return false;
}

/* Two files that a checkout cannot keep apart count even if no glob names them. */
static void add_twins(struct survey *s)
{
    void **first = index_place(&s->scratch, &s->by_folded_path, s->entry->folded_hash, NULL, NULL);

    if (!*first) {
        *first = (void *)s->entry;
        return;
    }
    plan_add(s->plan, *first, ROLE_NONE);
    plan_add(s->plan, s->entry, ROLE_NONE);
}

static bool may_hold_content(const struct survey *s)
{
    for (size_t i = 0; i < s->lessons->lines.count; i++) {
        const struct line *line = &s->lessons->lines.items[i];
        struct glob glob;

        if (line->type == LINE_GLOB && !glob_compile(line->text, &glob) && !glob.is_negated &&
            glob_may_match_below(&glob, s->path))
            return true;
    }
    return false;
}

static bool add_entry(void *context, const struct entry *entry)
{
    struct survey *s = context;

    arena_reset(s->file_scratch);
    s->entry = entry;
    s->path = path_below(entry->path, s->plan->root->path);
    if (entry->type == ENTRY_SUBMODULE || is_own_file(s->path))
        return false;
    if (s->lessons->searches_paths)
        LIST_ADD(s->plan->arena, &s->settings->entries, entry);
    if (!tree_is_folder(s->plan->tree, entry)) {
        add_file(s);
        look_for_deeper_roots(s);
        if (custom_is_alone(s->plan->part))
            add_twins(s);
        return false;
    }
    if (custom_passes_over(s->plan->tree, entry) && !is_asked_for(s))
        return false;
    pair_with_sidecars(s, true);
    /* A folder that cannot be listed is reported if it is entered. */
    return !tree_list(s->plan->tree, entry)->problem || may_hold_content(s);
}

static void read_provided_lists(struct plan *plan, struct custom_settings *settings)
{
    for (size_t i = 0; i < settings->lessons->files.count; i++) {
        const struct file_rule *file = &settings->lessons->files.items[i];

        for (size_t k = 0; k < file->references.count; k++) {
            const struct node *path = file->references.items[k]->provided_by;

            if (path && !map_get(&settings->provided_lists, path->text))
                *map_place(plan->arena, &settings->provided_lists, path->text) =
                    name_set_read(plan, path);
        }
    }
}

const void *custom_configure(struct plan *plan)
{
    const struct lessons *lessons = plan->lessons;
    const struct entry *config_file = tree_child(plan->tree, plan->root, STR(CONFIG_NAME));
    struct custom_settings *settings = ARENA_NEW(plan->arena, struct custom_settings);
    bool is_whole = true;

    *settings = (struct custom_settings){
        .lessons = lessons,
        .root = plan->root->path,
        .is_policy_alone = plan->config->policy.count && !plan->config->teaches,
        .files_matched = ARENA_ARRAY(plan->arena, size_t, lessons->lines.count),
        .deeper_roots = ARENA_ARRAY(plan->arena, struct str, lessons->lines.count),
    };
    /* Facts point into the lessons, so an equal text that was read again will not do. */
    plan_depend_on(plan, str_format(plan->arena, "%p", plan->lessons));
    plan_depend_on(plan, settings->root);
    /* A ready configuration that applies by itself has its marker for an anchor. */
    if ((config_file || plan->anchor) && custom_is_alone(plan->part))
        plan_set_main_file(plan, config_file ? config_file : plan->anchor);

    read_provided_lists(plan, settings);

    struct arena file_scratch = {0};
    struct survey survey = {plan, lessons, settings, &file_scratch};
    plan_walk(plan, plan->root, add_entry, &survey, &is_whole);
    arena_free(&file_scratch);
    arena_free(&survey.scratch);
    if (is_whole)
        return settings;
    plan_open_space(plan, &custom_guids);
    for (size_t i = 0; i < lessons->ids.count; i++)
        plan_open_space(plan, &lessons->ids.items[i]->space);
    return settings;
}
