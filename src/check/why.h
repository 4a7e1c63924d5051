/*
 * Says why something is missing, by looking for it elsewhere: on the disk, in a base, in history.
 * What is learnt goes into a result's message and help.
 */
#ifndef CHECK_WHY_H
#define CHECK_WHY_H

#include "check/comparison.h"

/* The results are those of the comparison's `today`, and their text lives in `arena`. */
void explain_results(struct comparison *c, result_list *results, struct arena *arena);

/* The rest is for the files that do that work. */

enum {
    SHORT_ID = 12 /* how much of a commit's id is shown */
};

/* A result that says something is absent, and is not yet explained. */
struct absence {
    struct result *result;
    size_t project;        /* its place in the comparison's lists */
    str_list paths;        /* any of these would do, */
    LIST(struct key) keys; /* or a definition of one of these */
    bool is_explained;
};

struct inquiry {
    struct comparison *comparison;
    struct arena *arena; /* the report's */
    struct arena scratch;
    LIST(struct absence) absences;
};

/* Where another tree has what is absent today. */
struct trail {
    struct str asset;   /* empty if that tree lacks it too */
    struct str definer; /* the file that defines the key, if it is a key */
    const struct space *space;
    str_list lacking; /* of the asset, its sidecars and the definer, those that today lacks */
};

struct trail trail_in(struct inquiry *q, const struct absence *absence, const struct graph *other);
/* Adds the story to the result's message, and replaces its help. */
void tell_story(struct inquiry *q, struct absence *absence, struct str story, struct str help);
/* A path as a message gives it. */
struct str path_in_story(struct inquiry *q, const struct absence *absence, struct str path);
/* The same in quotes, or "it" if the message is about a reference and has named that path. */
struct str it_or_path(struct inquiry *q, const struct absence *absence, struct str path);
/* Paths as words of a command that is run in the working directory. */
struct str command_words(struct inquiry *q, const struct str *paths, size_t count);

/* Tells what `culprit` did to it, if `then`, the project in `base`, had it. */
void explain_by_base(struct inquiry *q, struct absence *absence, const struct base *base,
                     const struct analysis *then, struct str culprit);
void explain_by_bases(struct inquiry *q);
/* For an out-of-bounds result, which is no absence. */
void explain_resize(struct inquiry *q, struct result *result, size_t project);
void explain_by_disk(struct inquiry *q);
void explain_by_history(struct inquiry *q);

#endif
