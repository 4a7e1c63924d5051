/*
 * One project's files, and the references between them.
 *
 * A graph is filled in this order: files and their readings, graph_define, graph_link, the engines'
 * resolvers, and graph_reach. Rules add findings to it. It borrows the tree and owns all else.
 * Nothing in it depends on the order in which threads ran.
 *
 * Every pointer in a graph is to constant data, so whoever has a `const struct graph` can change no
 * part of it. The graph_edit functions give write access to those who have the graph itself.
 */
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include <stdatomic.h>

#include "base/map.h"
#include "graph/facts.h"
#include "graph/past.h"
#include "syntax/glob.h"
#include "syntax/media.h"
#include "tree/tree.h"

/* A project has a built-in engine, the one that assetlint.yaml describes, or both. */
enum {
    MOST_PARTS = 2
};

struct graph_handle;
struct lookups;
struct slice;

/* What an engine needs to write a new sidecar. */
struct sidecar_draft {
    struct arena *arena;
    const struct graph *graph;
    const void *settings; /* the built-in engine's */
    const struct entry *asset;
    struct entropy entropy;
};

/* How an engine pairs assets with sidecars. */
struct sidecar_scheme {
    struct str suffix; /* ".meta" */
    enum severity missing, orphan, wrong_case;
    const char *missing_help, *orphan_help;
    bool orphan_claims_nothing; /* the engine ignores what an orphan defines */
    bool pairs_with_folders;
    /* The bytes of a new sidecar, for `fix` and `mv`. Null if only the engine can write one. */
    struct str (*compose)(const struct sidecar_draft *draft);
};

/* What an engine knows of a file, apart from its content. A field that is zero says nothing. */
struct file_traits {
    unsigned kind;
    const struct formats *formats;
    enum gap_reason unread;
    bool takes_any_format; /* it withdraws the `formats` that the file had */
    bool is_entry_point;
    bool can_be_unused;
};

struct file {
    const struct entry *entry;
    const struct reading *readings;
    const struct link *links; /* the references that it makes */
    /* A sidecar has a scheme, and an asset unless it is an orphan. */
    const struct sidecar_scheme *scheme;
    const struct file *asset;
    const struct file *sidecars, *next_sidecar;
    const struct link *reached_by; /* the last step of a shortest way from an entry point */
    const struct formats *formats; /* what it must hold, however it is referred to */
    const struct probe *probe;     /* null unless something asked about its header */
    uint64_t conflict_free_stamp;  /* its stamp when a scan found no merge conflict in it */
    uint32_t index;                /* in graph.files */
    unsigned kind;
    enum gap_reason unread; /* why it was not read to its end */
    bool is_content;        /* the engine counts it, rather than only being led to it */
    bool is_entry_point;
    bool can_be_unused;
    bool hides_little; /* see struct facts */
    bool is_named;     /* it is an entry point, or some reference leads to it */
    bool is_reached;   /* and that from an entry point */
};

typedef LIST(const struct file *) file_list;

struct probe {
    struct media media;
    const char *problem; /* why it could not be read, or null */
    uint64_t stamp;
};

/* One file as one engine reads it. */
struct reading {
    const struct file *file;
    unsigned part; /* which of the project's engines */
    unsigned role; /* the engine's own word for what the file is */
    uint64_t stamp;
    const struct facts *facts; /* null if the reader had nothing to say */
    const struct link *links;  /* an array, with one link for each reference of the facts */
    const struct reading *next;
    bool is_open;    /* in an editor */
    bool is_ignored; /* the engine never opens the file, so no fault in its text counts */
};

struct symbol {
    const struct definition *definition;
    const struct file *file;  /* where it is written */
    const struct file *asset; /* what it stands for; null if that is gone */
    /* Another definition of the same key. The first is the one that the engine takes. */
    const struct symbol *next;
    atomic_bool is_referenced; /* kept only on the first of several */
};

enum link_state {
    LINK_MISSING,
    LINK_FOUND,
    LINK_WRONG_CASE, /* found only where case or Unicode form is ignored */
    LINK_GONE,       /* the key is defined, but the file that it stands for is absent */
    LINK_OPEN,       /* a file that could not be read may define it */
    LINK_UNVERIFIED, /* it may lie outside the tree, or behind a link or submodule */
    LINK_GENERATED,  /* a build makes it */

    /* Only a resolver gives these. */
    LINK_WRONG_KIND, /* the name belongs to another kind of thing */
    LINK_NOT_LOADED, /* it exists, but the engine does not have it when it is needed */
    LINK_PROVIDED,   /* the engine or a package supplies it */
    LINK_EXCUSED,    /* if it is broken, that is the fault of another finding */
    LINK_IGNORED,    /* the engine never follows it */
};

struct link {
    const struct reference *reference; /* null for a use that an engine has derived */
    /* That of the reference, or one that asks nothing. Most passes need no more of it than this. */
    const struct site *site;
    const struct fallback *fallback; /* the key that decided, if not the first */
    const struct file *from, *to;
    const struct symbol *symbol; /* null for a path */
    const struct link *next;     /* of the same file */
    /* Another file that it fails without: what its target is made from, or what loads that. */
    const struct file *relies_on;
    const struct explanation *explanation; /* from its resolver, or null */
    enum link_state state;
    uint8_t part;      /* the engine that stated the reference */
    bool has_region;   /* so says its reference */
    bool is_doubtful;  /* see graph/losses.h */
    bool is_companion; /* `to` is named after the stem of `from`, and `mv` takes it along */
};

/*
 * Steps through a file's links. Most lie in one array, in the order in which loops visit them, but
 * the processor cannot tell that from a list. The address may be past the array, and is never read.
 */
static inline const struct link *next_link(const struct link *link)
{
    enum {
        LINKS_AHEAD = 32
    };

    /* NOLINTNEXTLINE(performance-no-int-to-ptr): C allows no pointer arithmetic past an array. */
    PREFETCH((const void *)((uintptr_t)link + LINKS_AHEAD * sizeof *link));
    return link->next;
}

struct missing_sidecar {
    const struct file *asset;
    const struct sidecar_scheme *scheme;
};

struct graph {
    struct arena arena;
    struct tree *tree;
    const struct entry *root;
    const struct entry *main_file; /* where findings about the whole project stand */
    const glob_list *generated;
    struct str config_path;        /* of assetlint.yaml, which need not exist */
    glob_list config_globs;        /* those of its globs that should each match a file */
    const struct graph *base;      /* the same project in the tree that `--since` names, or null */
    const struct renames *renames; /* since `base`, or null */
    struct tree *work_tree;        /* the files on disk, if `tree` is git's index; else null */
    const struct past *past;       /* under `--blame` and for `index`; else null */
    const struct slice *slice;     /* null if the graph has the whole project */
    struct lookups *lookups;       /* if set, graph_lookup records there what it is asked */
    unsigned jobs;
    const struct view *views[MOST_PARTS]; /* of each engine; null past the last */

    LIST(const struct file *) files;
    LIST(const struct reading *) readings;
    LIST(const struct symbol *) symbols; /* the first of each key, in the order of definition */
    LIST(struct missing_sidecar) missing_sidecars;
    /* Those that ask for a format or a region, from probe_media. */
    LIST(const struct symbol *) media_symbols;
    LIST(const struct link *) media_links; /* in the order of files */
    size_t reference_count;                /* without those to inner names */
    bool has_dependents;                   /* some link is blamed on another finding */
    finding_list findings;
    gap_list gaps;                /* what could not be seen */
    LIST(struct related) tallies; /* what each line of assetlint.yaml matched, for --verbose */
    /* The first reachable file that hides references. If set, nothing can be called unused. */
    const struct file *reached_opaque;

    struct {
        LIST(struct file **) pages;      /* of files, by the id of their entry */
        const struct link *end_of_links; /* of the array that the readings' links lie in */
        struct index symbols, open_scopes;
        struct suggestion_cache *suggestions;
    } internal;
};

struct graph *graph_new(struct tree *tree, const struct entry *root, unsigned jobs);
void graph_free(struct graph *graph);

/* The entry's file, which is added if it is new. */
struct file *graph_file(struct graph *graph, const struct entry *entry);
/* Null if the graph has none. Accepts a null entry. */
const struct file *graph_find_file(const struct graph *graph, const struct entry *entry);
/* The same by path. Accepts a null graph. */
const struct file *graph_file_at(const struct graph *graph, struct str path);
/* The file as the base has it, under its old name if it was renamed. Null without a base. */
const struct file *graph_former_file(const struct graph *graph, const struct file *file);
/* As graph_find_file, for an entry of `tree`, which may be another. Accepts a null graph. */
const struct file *graph_counterpart(const struct graph *graph, const struct tree *tree,
                                     const struct entry *entry);
/* Whether a build makes this path, so that it counts as present. */
bool graph_is_generated(const struct graph *graph, struct str path);
void graph_add_reading(struct graph *graph, const struct file *file, unsigned part, unsigned role);
void graph_add_traits(struct graph *graph, const struct file *file, struct file_traits traits);
/* A sidecar's asset; any other file, or an orphan, is itself. */
const struct file *file_subject(const struct file *file);

/* The file's reading by one engine, or null. Accepts a null file. */
static inline const struct reading *file_reading(const struct file *file, unsigned part)
{
    const struct reading *reading = file ? file->readings : NULL;

    while (reading && reading->part != part)
        reading = reading->next;
    return reading;
}

/* Write access to a part of `graph`. The graph allocated all its parts, so the casts are sound. */
static inline struct file *graph_edit_file(struct graph *graph, const struct file *file)
{
    (void)graph;
    return (struct file *)file;
}

static inline struct reading *graph_edit_reading(struct graph *graph, const struct reading *reading)
{
    (void)graph;
    return (struct reading *)reading;
}

static inline struct symbol *graph_edit_symbol(struct graph *graph, const struct symbol *symbol)
{
    (void)graph;
    return (struct symbol *)symbol;
}

static inline struct link *graph_edit_link(struct graph *graph, const struct link *link)
{
    (void)graph;
    return (struct link *)link;
}

/* Indexes the definitions of every reading, and gives each file the traits that its facts state. */
void graph_define(struct graph *graph);
/* Looks every reference up. */
void graph_link(struct graph *graph);
/* Notes that a link leads to the symbol, which may be null. Any thread may call it. */
void graph_note_reference(struct graph *graph, const struct symbol *symbol);
/* The first definition of a key, or null. */
const struct symbol *graph_lookup(const struct graph *graph, struct key key);
/* The same, but not recorded in `lookups`: for a caller that depends on no other definition. */
const struct symbol *graph_peek(const struct graph *graph, struct key key);
/* Starts to fetch what a look-up of the key will need. */
void graph_prefetch(const struct graph *graph, struct key key);
/* How a reference at `site` to that path fares. Sets `*target` if the path leads somewhere. */
enum link_state graph_try_path(const struct graph *graph, const struct site *site, struct str path,
                               const struct entry **target);
/* A miss in an open scope is not reported. Readers open theirs with emit_open_scope. */
void graph_open_scope(struct graph *graph, const struct space *space, struct str scope);
bool graph_is_open(const struct graph *graph, const struct space *space, struct str scope);
/* The key that resolved, or else the first. */
struct key link_key(const struct link *link);
/* Whether its resolver worked out the path, which no one literal writes: see resolved_by_path. */
bool link_is_computed(const struct link *link);
/* Whether it names something inside a file: see struct space. */
bool link_is_inner(const struct link *link);

/* Works out what is named and what is reached. It may be called again after links have changed. */
void graph_reach(struct graph *graph);

/* The one door for findings. Their text must live as long as the graph. */
void graph_report(struct graph *graph, const struct finding *finding);
/* A finding at a reference, with its place and target filled in. */
struct finding finding_at(const struct link *link, enum rule rule, enum severity severity);
/* A path as a message gives it: from the project's root. */
struct str graph_show_path(struct graph *graph, struct str path);

#endif
