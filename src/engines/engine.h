/*
 * What an engine is to the rest of the program.
 *
 * An engine answers, and the core links and reports. `configure` reads the few files that set the
 * rules and says which files are content. `read` then runs on any thread, as a pure function of one
 * file's path, role and bytes and of those settings. The later steps see the graph through a view
 * that they cannot change. docs/adding-an-engine.md walks through an engine.
 */
#ifndef ENGINES_ENGINE_H
#define ENGINES_ENGINE_H

#include "engines/plan.h"
#include "engines/reader.h"
#include "graph/view.h"

struct detection {
    struct tree *tree;
    struct arena *scratch;
    LIST(const struct entry *) anchors;
};

/* Claims the folder. `anchor` is what marks the project: its main file, or its game's folder. */
void detection_add(struct detection *detection, const struct entry *anchor);

struct given_file {
    struct str path; /* in its package */
    struct str head; /* its first bytes */
};

/* A package that the user has as a tarball or a folder. */
struct given_package {
    struct str file_name;   /* of that tarball or folder */
    struct str description; /* the text of its package.json */
    LIST(struct given_file) sidecars;
};

struct index_request {
    LIST(struct given_package) packages;
    bool is_partial;         /* a package that is not at hand may be left out */
    const struct view *view; /* of the project, analysed with its past */
};

/* What `assetlint index` writes at a project's root. Its text lives in the plan's arena. */
struct index_file {
    struct str name; /* empty if the project needs no index */
    struct str text;
    struct str summary;       /* "12 GUIDs of 2 packages" */
    struct str problem, help; /* why none can be made */
};

/* How the findings in a file depend on one that it refers to. */
enum coupling {
    COUPLING_DIRECT, /* only on what the target itself holds */
    COUPLING_DEEP,   /* on what the target is coupled with too, as with a nested prefab */
    COUPLING_MUTUAL, /* and the target's findings depend on all its users */
};

/* How far the change of one file can reach. */
struct change_effect {
    bool is_global;    /* it may bring a finding to a file that no key leads to */
    bool spares_users; /* all that its users can see of it is as it was */
    bool may_mend_any; /* it may end a finding in a file that no key leads to */
};

/*
 * What an engine must say for a change to be judged in a slice: see incremental/scope.h. Its
 * `configure` must then add only the files that slice_has, and those that every slice needs.
 */
struct change_rules {
    struct str sidecar_suffix;
    enum coupling (*coupling)(const struct link *link);
    /* Both graphs are slices. The file is null in one that lacks it. */
    struct change_effect (*effect)(const struct view *then, const struct view *now,
                                   struct str path);
};

/* A check that only one engine needs. It reads the graph, and calls view_report. */
typedef void engine_check(const struct view *view);

/* Shows that a file is in the engine's format, in a folder where `detect` finds no project. */
struct telltale {
    const char *extensions;
    const char *words;  /* the file's text has each of them */
    const char *advice; /* what the game needs to be recognised */
};

/* Only `name`, `title`, `configure` and `read` are required. */
struct engine {
    const char *name;  /* as in `--engine` */
    const char *title; /* as in a sentence */

    /* Adds each project whose root is `folder`. Called for every folder, so it must be quick. */
    void (*detect)(struct detection *detection, const struct entry *folder);
    struct telltale telltale;
    /* A game can load a scene by its bare name, in whatever folder it lies. */
    bool finds_scenes_by_name;
    /* Whether `folder` is a cache of a project around it, and so not to be searched. */
    bool (*is_cache)(struct tree *tree, const struct entry *folder);
    /* The folders that the project at `root` checks as its packages, and not as other projects. */
    str_list (*list_packages)(struct arena *arena, struct tree *tree, const struct entry *root);
    /* Reads the keys of assetlint.yaml that teach it. The result lives as long as `config`. */
    const void *(*learn)(struct config_reader *r, const struct config *config);

    /* Returns the settings. */
    const void *(*configure)(struct plan *plan);
    void (*read)(struct reader *r);

    /*
     * Indexes what the next steps need, and returns that as the view's `cache`. Each link holds the
     * core's own look-up, and reachability follows those.
     */
    void *(*prepare)(const struct view *view);
    /* The resolver for the paths that this engine's files name. Other namespaces have their own. */
    resolver *resolve_path;
    const struct space *guids; /* see struct view */
    /* States the facts that follow from several files, once the links are resolved. */
    void (*derive)(const struct view *view, struct derivation *out);
    engine_check *const *checks; /* ends in null */
    /* Fits a finding to what this engine does about the fault: its severity and its wording. */
    void (*review)(const struct view *view, struct finding *finding);

    /* Without these, every change costs a whole analysis. */
    const struct change_rules *change_rules;
    /* Set if git's log can prove an asset absent. */
    const struct past_files *past_files;
    /*
     * The name that the engine gives the file at `path`, if only its editor can change that name.
     * Empty for any other file. `mv` refuses every move that would change such a name.
     */
    struct str (*fixed_name)(const struct view *view, struct arena *arena, struct str path);

    /* Records what only this machine has, such as downloaded packages, for checks elsewhere. */
    void (*make_index)(struct plan *plan, const struct index_request *request,
                       struct index_file *index);
};

/* Every engine, ending in null. */
extern const struct engine *const engines[];
/* The one that assetlint.yaml teaches, alone or beside another. */
extern const struct engine *const taught_engine;

const struct engine *engine_named(struct str name);
/* Their names, with a space between. */
const char *engine_names(struct arena *arena);

#endif
