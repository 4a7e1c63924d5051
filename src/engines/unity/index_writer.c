/* Makes the index, from the cache, the packages that were given, and git's log. See index.c. */
#include "base/path.h"
#include "engines/unity/evidence.h"

struct writer {
    struct plan *plan;
    const struct index_request *request;
    struct unity_settings *settings;
    struct index_file *index;
    struct map given;       /* from a package's name to its struct given_package */
    struct map in_packages; /* the set of all their GUIDs */
    str_list guids;         /* of the package in hand */
    struct buffer out, text;
    size_t package_count, guid_count, unseen_count, former_count;
    bool has_unknown_guid; /* the package that is being listed has one */
};

static void add_guid(struct writer *w, struct str guid)
{
    w->has_unknown_guid |= unity_is_tuanjie_guid(guid);
    if (unity_is_guid(guid))
        LIST_ADD(w->plan->arena, &w->guids, unity_guid_key(w->plan->arena, guid).text);
}

static bool add_cached(void *context, const struct entry *entry)
{
    struct writer *w = context;
    struct plan *plan = w->plan;

    if (unity_is_hidden(entry->name))
        return false;
    const char *problem = tree_list(plan->tree, entry)->problem;
    if (unity_is_meta(entry)) {
        struct loaded meta = content_load(plan->tree, entry, LARGEST_TEXT, &w->text);

        problem = meta.problem;
        add_guid(w, unity_meta_guid(meta.bytes));
    }
    if (problem)
        w->index->problem =
            str_format(plan->arena, "cannot read '%.*s'",
                       STR_ARG(path_relative(plan->arena, entry->path, plan->root->path)));
    return true;
}

/* The list of packages grows, where there is no lock to name what they need in turn. */
static void match_given(struct writer *w)
{
    struct arena *arena = w->plan->arena;
    const struct node **descriptions =
        ARENA_ARRAY(arena, const struct node *, w->request->packages.count);

    for (size_t k = 0; k < w->request->packages.count; k++)
        descriptions[k] = json_parse(arena, w->request->packages.items[k].description, 0).root;
    for (size_t i = 0; i < w->settings->packages.count; i++) {
        const struct unity_package *package = w->settings->packages.items[i];

        for (size_t k = 0; k < w->request->packages.count; k++) {
            struct given_package *given = &w->request->packages.items[k];
            struct str suffix = given->file_name;

            str_split(&suffix, '@');
            if (!str_take_suffix(&suffix, STR(".tgz")))
                str_take_suffix(&suffix, STR(".tar.gz"));
            if (str_eq(node_string(node_get(descriptions[k], "name")), package->name) &&
                unity_is_at_version(suffix, descriptions[k], package->version)) {
                *map_place(arena, &w->given, package->name) = given;
                unity_add_dependencies(w->plan, w->settings, descriptions[k]);
            }
        }
    }
}

/* False if nothing shows what the package holds at its locked version. */
static bool list_guids(struct writer *w, const struct unity_package *package)
{
    const struct given_package *given = map_get(&w->given, package->name);

    w->guids.count = 0;
    w->has_unknown_guid = false;
    if (given) {
        for (size_t i = 0; i < given->sidecars.count; i++)
            if (unity_is_imported(given->sidecars.items[i].path))
                add_guid(w, unity_meta_guid(given->sidecars.items[i].head));
    } else if (package->is_cache_current) {
        if (add_cached(w, package->cached))
            tree_walk(w->plan->tree, package->cached, add_cached, w);
    } else if (package->is_index_current) {
        for (struct str rest = package->indexed_guids; rest.len;)
            add_guid(w, str_trim(str_split(&rest, '\n')));
    }
    return !w->has_unknown_guid &&
           (given || package->is_cache_current || package->is_index_current);
}

static int compare_texts(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

static int compare_packages(const void *a, const void *b)
{
    return str_compare((*(struct unity_package *const *)a)->name,
                       (*(struct unity_package *const *)b)->name);
}

static void write_package(struct writer *w, const struct unity_package *package)
{
    if (list_guids(w, package)) {
        LIST_SORT(&w->guids, compare_texts);
        buffer_format(&w->out, "package %.*s %zu %.*s\n", STR_ARG(package->name), w->guids.count,
                      STR_ARG(package->version));
        for (size_t i = 0; i < w->guids.count; i++) {
            buffer_format(&w->out, "%.*s\n", STR_ARG(w->guids.items[i]));
            map_add(w->plan->arena, &w->in_packages, w->guids.items[i]);
        }
        w->guid_count += w->guids.count;
        w->package_count++;
    } else if (w->request->is_partial || w->has_unknown_guid) {
        buffer_format(&w->out, "unseen %.*s %.*s\n", STR_ARG(package->name),
                      STR_ARG(package->version));
        w->unseen_count++;
    } else if (!str_starts(package->version, STR("file:"))) {
        w->index->problem =
            str_format(w->plan->arena, "Library/PackageCache lacks '%.*s' at %.*s%s",
                       STR_ARG(package->name), STR_ARG(package->version),
                       w->request->packages.count ? ", and no --package has that version" : "");
    }
}

/* Only what something still refers to is recorded, which keeps the file short. */
static void write_former_assets(struct writer *w, const struct evidence *e)
{
    struct arena *arena = w->plan->arena;
    str_list lines = {0};

    for (size_t i = 0; i < e->lost.count; i++) {
        const struct lost_guid *lost = e->lost.items[i];
        struct str path = path_relative(arena, lost->former_path, w->settings->root);

        if (lost->was_own && !map_get(&w->in_packages, lost->key.text) &&
            !str_contains(path, STR("\n")))
            LIST_ADD(arena, &lines,
                     str_format(arena, "%s %.*s %.*s\n", lost->is_deleted ? "deleted" : "former",
                                STR_ARG(lost->key.text), STR_ARG(path)));
    }
    LIST_SORT(&lines, compare_texts);
    for (size_t i = 0; i < lines.count; i++)
        buffer_add(&w->out, lines.items[i]);
    w->former_count = lines.count;
}

static struct str summary_of(const struct writer *w)
{
    struct buffer words = {0};

    buffer_format(&words, "%zu GUID%s of %zu package%s", w->guid_count, plural(w->guid_count),
                  w->package_count, plural(w->package_count));
    if (w->unseen_count)
        buffer_format(&words, " (%zu more %s not at hand)", w->unseen_count,
                      w->unseen_count == 1 ? "was" : "were");
    if (w->former_count)
        buffer_format(&words, " and %zu deleted asset%s still in use", w->former_count,
                      plural(w->former_count));
    return buffer_finish(&words, w->plan->arena);
}

void unity_make_index(struct plan *plan, const struct index_request *request,
                      struct index_file *index)
{
    struct writer w = {plan, request, unity_survey(plan), index};
    struct unity_settings *settings = w.settings;

    if (!settings->is_project)
        return;
    index->name = STR(INDEX_NAME);
    if (!settings->are_packages_known) {
        index->problem = STR("Packages/manifest.json is absent or damaged, or its lock disagrees");
        index->help = STR("open the project in the Unity editor, which brings the lock up to date");
        return;
    }
    index->help = STR("open the project in the Unity editor, which fills the cache; or give the "
                      "package's tarball or folder with --package; or leave it out with --partial");
    unity_find_cached(plan, settings);
    match_given(&w);
    /* With either option, what the present index knows of an unchanged package is kept. */
    if (request->is_partial || request->packages.count)
        unity_read_index(plan, settings);
    LIST_SORT(&settings->packages, compare_packages);
    for (size_t i = 0; i < settings->packages.count && !index->problem.len; i++)
        if (unity_is_external(settings->packages.items[i]))
            write_package(&w, settings->packages.items[i]);
    write_former_assets(&w, request->view->cache);
    /* Format 1 is written where it will do, since more releases read it. */
    index->text = str_format(plan->arena, UNITY_INDEX_HEAD "%d\n%.*s",
                             w.unseen_count || w.former_count ? 2 : 1, STR_ARG(buffer_str(&w.out)));
    index->summary = summary_of(&w);
    buffer_free(&w.out);
    buffer_free(&w.text);
}
