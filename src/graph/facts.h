/*
 * What a reader says about one file: what it defines, what it refers to, and what is wrong in it.
 *
 * Facts hold nothing that was looked up, so an unchanged file's facts serve again in another graph.
 * For that they may point only into their own store, to static data, or to data that lives as long
 * as the project's configuration. Spaces, sites and formats are tables that an engine declares.
 */
#ifndef GRAPH_FACTS_H
#define GRAPH_FACTS_H

#include <stdatomic.h>

#include "graph/finding.h"
#include "graph/gaps.h"
#include "syntax/quoting.h"

/* What an asset is. One bit each, so that a reference can accept several; 0 is not known. */
enum kind {
    KIND_TEXTURE = 1 << 0,
    KIND_SOUND = 1 << 1,
    KIND_FONT = 1 << 2,
    KIND_SCENE = 1 << 3,
    KIND_PREFAB = 1 << 4,
    KIND_SCRIPT = 1 << 5,
    KIND_MATERIAL = 1 << 6,
    KIND_SHADER = 1 << 7,
    KIND_MODEL = 1 << 8,
    KIND_ANIMATION = 1 << 9,
    KIND_MUSIC = 1 << 10,
    KIND_DATA = 1 << 11,
    KIND_FOLDER = 1 << 12,
    KIND_OTHER = 1 << 13,
};

/* The name of the lowest bit: "texture"; "file" for 0. */
const char *kind_name(unsigned kind);
/* What a file's extension usually means, for an engine that gives it no meaning. 0 if unknown. */
unsigned kind_by_extension(struct str path);

struct file;
struct link;
struct resolution;
struct symbol;
struct view;

/* Says where a reference leads, or why it leads nowhere. See graph/view.h. */
typedef struct resolution resolver(const struct view *view, const struct link *link);
/* `symbol` is null for a name that the engine has built in. */
typedef void name_taker(void *context, struct str name, const struct symbol *symbol);

/* A namespace. Paths, GUIDs, short names and ids inside content are all just that. */
struct space {
    const char *noun;         /* what a key names: "asset", "state" */
    const char *key_noun;     /* what a key is, if not a "name": "GUID" */
    enum rule missing_rule;   /* for a key that nothing defines */
    enum rule duplicate_rule; /* for a key defined twice; RULE_NONE allows it */
    enum severity duplicate;
    enum severity equal_duplicate; /* if set, for definitions whose `value` is equal too */
    const char *duplicate_help;
    const char *built_in; /* names that readers pass over, with a space between; for completion */
    bool duplicate_matters_if_used; /* a warning while nothing refers to the key */
    bool last_wins;
    bool is_guid;           /* a key identifies one asset for good, wherever that moves */
    bool is_opaque;         /* keys mean nothing to people, so no spelling is suggested */
    bool follows_file_name; /* `mv` renames a key that is its asset's name or stem, to match */
    bool resolves_last;     /* `resolve` reads where the links of other namespaces lead */
    /*
     * Its keys name things inside a file, such as nodes or methods. A link to one has a symbol at
     * most, and no `to`: it is no edge between files, and is not counted as a reference.
     */
    bool is_inner;
    /*
     * Why giving the symbol a new name could leave a use behind, or nothing if it could not. `name`
     * is empty while the user has yet to type it. If this is null, an inner name is never renamed.
     */
    struct str (*why_not_renamed)(const struct view *view, const struct symbol *symbol,
                                  struct str name);
    /* A new id as it is written, for `fix`. If null, one is drawn in the shape of the old. */
    struct str (*draw)(struct arena *arena, const struct entropy *entropy);

    /* If null, a reference leads to the first definition of its key. */
    resolver *resolve;
    /*
     * Passes on each name that would be right at a link, for suggestions and completion. If it is
     * null or returns false, they are the keys of the link's scope and the built-in names.
     */
    bool (*list_names)(const struct view *view, const struct link *link, name_taker *take,
                       void *context);
    /* Where a reference stands, in the names that the engine's editor shows. Optional. */
    struct str (*label)(const struct view *view, const struct link *link);
};

/* Its keys are paths in the tree, which the listing defines. */
extern const struct space path_space;

struct key {
    const struct space *space; /* null for no key */
    struct str scope;          /* empty for the whole project; else a file's path, say */
    struct str text;
};

/* What the engine needs a media file to be. The masks are of enum media_format. */
struct formats {
    const char *noun;               /* "an image" */
    unsigned accepted;              /* all else is corrupt-asset */
    unsigned doubtful;              /* only a warning */
    const char *doubt;              /* why: "it loads, but its name misleads" */
    const char *trusted_extensions; /* any bytes pass under these: ".tga" */
    enum severity severity;
    bool only_matter_if_used;
};

struct definition {
    struct key key;
    struct span span;
    struct str written; /* as the content writes it, if the key is a normal form of that */
    unsigned kind;
    /* Of several definitions the lowest rank wins, and only equal ranks collide. */
    uint8_t rank;
    bool is_assumed; /* a stand-in for what could not be read: it resolves, and never collides */
    /* The path that the key stands for. If empty, the defining file, or a sidecar's asset. */
    struct str asset;
    struct str value; /* compared for `equal_duplicate` */
    const struct formats *formats;
    const void *detail; /* for the engine's own resolvers and checks */
};

/* How the engine treats one sort of reference. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there are few, and order tells more. */
struct site {
    const char *noun;   /* what it should lead to: "texture". If null, the space's noun */
    unsigned wants;     /* the kinds that will do; 0 for any */
    const char *wanted; /* those in words, if they are not `noun` */
    unsigned tag;       /* for the engine's own resolvers and checks */
    enum severity missing, wrong_case, wrong_kind, out_of_bounds;
    enum rule missing_rule;  /* if not that of the space */
    const char *consequence; /* follows the message of a miss: "the game stops at start-up" */
    const char *help;        /* for a miss, when no near name is found */
    const struct formats *formats;
    /* For completion, where `wants` cannot say which files will do. `file` may be null. */
    bool (*can_take)(const struct view *view, const struct file *file);
    double slack;            /* pixels by which a region may pass the edge */
    bool is_severity_chosen; /* see struct finding */
    bool is_mention;         /* it counts as a use if it leads somewhere, and is never a finding */
    bool is_guess;           /* a mention that takes any word, so a bare one may be no name */
    bool is_inclusion;       /* the target becomes part of the file, so a cycle is a fault */
    bool is_conditional;     /* it may be switched off, so a cycle through it is only a warning */
    bool is_made_elsewhere;  /* by a build or an installer, so no near name is suggested */
    bool is_weak;            /* it does not make its target used */
    bool takes_folder;       /* a folder will do, and stands for all in it */
    bool backslash_is_case;  /* a `\` for a `/` works on Windows, and so is case-mismatch */
    bool keys_must_agree;    /* an id and then a path: stale-reference if only one leads there */
};

/* How a path is written at a reference: PREFIX, the way from `folder`, and less `suffix`. */
struct spelling {
    struct str prefix;              /* "res://" */
    struct str folder;              /* in the tree */
    struct str stem_prefix, suffix; /* what the engine puts before and after the name */
    struct str ending;              /* written after the name, and no part of the path */
    bool is_dotted;                 /* with a dot for each slash, as a module is named */
    bool may_climb;                 /* `..` works here */
    bool may_be_absolute;           /* a leading slash starts at the disk's root, not at `folder` */
    bool is_uri;                    /* with %20 for a space */
};

struct region {
    double x, y, width, height;
    struct span span;
};

/* A further key to try, in the engine's search order. */
struct fallback {
    struct key key;
    struct span span;   /* if it is written apart from the first */
    struct str written; /* likewise */
    const struct spelling *spelling;
    const struct fallback *next;
};

/* Further places in the file that have the same text as a reference, and mean the same. */
struct repeats {
    const uint32_t *distances; /* in bytes, from the first place */
    uint32_t count;
};

struct reference {
    const struct site *site;
    struct key key;
    struct span span;                /* of the name, with its quotes if it has any */
    struct str written;              /* the name as the content writes it; if empty, the key */
    const struct spelling *spelling; /* for a path; null if a new one cannot be written here */
    const struct fallback *fallback;
    const struct region *region;   /* the part of an image that is used */
    const void *detail;            /* for the engine's own resolvers and checks */
    const struct repeats *repeats; /* only if the reader `folds_repeats`; it lives in `keep` */
};

/*
 * The memory of the facts that one thread has stated in one analysis. They lie in the order of
 * their files, which is the order in which later steps visit them.
 */
struct facts_store {
    struct arena arena;
    atomic_size_t owners; /* each use of one of its facts, and the reader that fills it */
};

struct facts {
    const struct definition *definitions;
    const struct reference *references;
    const struct finding *findings;
    /* Keys with no text: a miss in such a scope is not reported, since this file may define it. */
    const struct key *open_scopes;
    uint32_t definition_count, reference_count, finding_count, open_scope_count;
    unsigned kind; /* if the content tells */
    enum quoting quoting;
    bool is_entry_point;
    enum gap_reason unread; /* why the file was not read to its end */
    /*
     * What was not read holds few references or none, so other assets can still be called unused.
     */
    bool hides_little;
    /*
     * The file is opened on the chance that it is content. Failing that is an error if it is used.
     */
    bool is_optional;
    const void *detail;        /* for the engine's own resolvers and checks */
    struct facts_store *store; /* holds all of this, the struct too */
};

/* A reference's first key, with the others behind it. */
struct fallback first_key(const struct reference *reference);
/* The key as the content writes it. */
struct str written_name(const struct definition *definition);

/* The caller is its one owner. */
struct facts_store *facts_store_new(void);
/* The arena for the next file's facts. */
struct arena *facts_store_room(struct facts_store *store);
void facts_store_release(struct facts_store *store);
/* Facts never change, so graphs can share them. Each of these accepts null. */
const struct facts *facts_share(const struct facts *facts);
void facts_release(const struct facts *facts);

/* How `path` would be written under `spelling`. False if it cannot be. */
bool spell_path(struct arena *arena, const struct spelling *spelling, struct str path,
                struct str *written);

#endif
