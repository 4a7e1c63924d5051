/*
 * What an engine works with once the files are linked: a graph that it can read and cannot change.
 *
 * An engine answers with data. A resolver returns a resolution, `derive` fills in a list of
 * implied facts, and a check states findings. The core writes the answers into the graph.
 */
#ifndef GRAPH_VIEW_H
#define GRAPH_VIEW_H

#include "graph/graph.h"

struct view {
    const struct graph *graph;
    const void *settings; /* from the engine's `configure` */
    void *cache;          /* from the engine's `prepare` */
    struct arena *arena;  /* it lives as long as the graph */
    unsigned part;        /* for file_reading */
    /* The namespace of the engine's GUIDs, which references in assetlint.yaml may name too. */
    const struct space *guids;
    struct graph_handle *handle;
};

/*
 * What a resolver adds to the finding that the core makes for a link. Each field is optional, and
 * the core has its own value for each.
 */
struct explanation {
    enum rule rule;
    enum severity severity;
    const struct fallback *key; /* the key of the reference that the finding points at */
    struct str message;
    const char *doubt; /* why the game may work after all, which makes the finding a warning */
    struct str help;   /* for a missing target, a near name takes its place */
    /* What to do about a near name that cannot simply be written at the reference. */
    const char *help_if_near;
    bool has_known_cause;  /* `help` says what is wrong, so no near name is looked for */
    bool may_be_in_unread; /* for LINK_UNVERIFIED: see check/masked.h */
    struct str cause;
    struct related related[2];
    struct repair repair;
    /* For LINK_EXCUSED: the file whose own finding counts this reference among its dependents. */
    struct str blamed;
    /* For LINK_NOT_LOADED: another way in which the reference fails, with a finding of its own. */
    const struct explanation *next;
};

/* A resolver's answer. The fields are those of struct link. */
struct resolution {
    enum link_state state;
    const struct file *to;
    const struct symbol *symbol;
    const struct fallback *fallback;
    const struct file *relies_on;
    bool is_companion;
    const struct explanation *explanation;
    bool is_doubtful;
};

/* The answer of the core's own look-up, which a link holds when its resolver is called. */
struct resolution as_looked_up(const struct link *link);
/* The same target, with another state. `explanation` is copied, and may be null. */
struct resolution resolved_as(const struct view *view, const struct link *link,
                              enum link_state state, const struct explanation *explanation);
/* Nothing in sight has the name, but code may supply it: see graph/losses.h. `why` may be null. */
struct resolution resolved_in_doubt(const struct view *view, const struct explanation *why);
struct resolution resolved_to(const struct symbol *symbol);
/*
 * The core's look-up of a path that a resolver has worked out. The resolver should give that path
 * as the answer's `fallback`. If a literal writes the end of it, the `next` of that fallback has
 * the literal and its spelling, and `mv` rewrites it.
 */
struct resolution resolved_by_path(const struct view *view, const struct site *site,
                                   struct str path);

struct implied_use {
    const struct file *from, *to;
    bool is_companion;
};

struct implied_traits {
    const struct file *file;
    struct file_traits traits;
};

struct implied_asset {
    const struct symbol *symbol;
    const struct file *asset;
};

/* The facts that follow from several files together. Only the functions below add to it. */
struct derivation {
    struct arena *arena;
    LIST(struct implied_use) uses;
    LIST(struct implied_traits) files;
    LIST(struct implied_asset) assets;
    LIST(const struct reading *) ignored;
    LIST(struct related) tallies;
    gap_list gaps;
};

/* `from` loads `to` by a pattern or a convention, and no text says so. */
void imply_use(struct derivation *out, const struct file *from, const struct file *to);
/* The same, and `to` is named after `from`, so that `mv` takes it along. */
void imply_companion(struct derivation *out, const struct file *from, const struct file *to);
void imply_traits(struct derivation *out, const struct file *file, struct file_traits traits);
/* The symbol stands for `asset`, and not for the file that defines it. */
void imply_asset(struct derivation *out, const struct symbol *symbol, const struct file *asset);
/* The engine never opens the file, so no fault in its text counts. */
void imply_ignored(struct derivation *out, const struct reading *reading);
/* The code at `span` computes a name that may be that of any file. */
void imply_computed_name(struct derivation *out, const struct file *file, struct span span);
/* A line for `--verbose`, which says what a line of assetlint.yaml matched. */
void imply_tally(struct derivation *out, struct related tally);

/* Where a reference stands, in the words of its engine's editor; empty if it has none. */
struct str link_label(const struct graph *graph, const struct link *link);

/* For an engine's check. The text must live as long as the graph. */
void view_report(const struct view *view, const struct finding *finding);
/*
 * Calls `task` for each index below `count`, on all cores. `scratch` lasts for one call. A task may
 * read the graph and the tree, but must not report, nor use the view's arena or change its cache.
 */
typedef void view_task(void *context, struct arena *scratch, size_t index);
void view_parallel(const struct view *view, size_t count, view_task *task, void *context);
/* A path as a message gives it: from the project's root. */
struct str view_show_path(const struct view *view, struct str path);
/*
 * The file for an entry that a resolver found by itself. It is no content of the project by that.
 */
const struct file *view_file(const struct view *view, const struct entry *entry);
/* The facts that this engine's reader stated about a file, or null. Accepts a null file. */
static inline const struct facts *view_facts(const struct view *view, const struct file *file)
{
    const struct reading *reading = file_reading(file, view->part);

    return reading ? reading->facts : NULL;
}

#endif
