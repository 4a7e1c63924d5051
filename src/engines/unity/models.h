/*
 * The objects that the editor makes when it imports a model. models.c reads the model,
 * model_importer.c its .meta, and model_objects.c works out the objects' ids from the two.
 */
#ifndef ENGINES_UNITY_MODELS_H
#define ENGINES_UNITY_MODELS_H

#include "engines/unity/unity.h"
#include "syntax/fbx.h"

enum model_sort {
    MODEL_OTHER,
    MODEL_MESH,
    MODEL_CLIP,
    MODEL_MATERIAL,
    MODEL_NODE, /* a GameObject, or one of its components */
    MODEL_SORT_COUNT
};

struct model_object {
    int64_t id;
    enum model_sort sort;
    struct str name;
};

struct model_clip {
    int64_t id; /* 0 unless the importer has fixed it */
    struct str name;
};

struct model_importer {
    LIST(struct model_object) recorded; /* it may have lost these since */
    LIST(struct model_clip) clips;      /* if there are none, each take becomes a clip */
    bool has_no_animation;
    bool may_split_meshes;
    bool has_known_paths; /* a node's id follows from its path */
};

/* models.c */
/* Null unless `file` is an FBX file that could be read. */
const struct fbx_scene *unity_fbx_of(const struct view *view, const struct file *file);

/* model_importer.c */
const struct model_importer *unity_read_model_importer(struct reader *r, struct str text);

/* model_objects.c */
struct unity_model;

/* The model that a GUID's symbol stands for, in `arena`. Null if it is none, or for no symbol. */
struct unity_model *unity_model_of(struct arena *arena, const struct view *view,
                                   const struct symbol *symbol);
/* The object with that id, if the model surely has it. */
const struct model_object *unity_model_object(struct unity_model *model, int64_t id);
/*
 * Whether the model surely lacks the object. The caller fills in `lost` with the id and all else
 * that it knows, and gets the sort and the name if the .meta remembers them.
 */
bool unity_model_lacks(struct unity_model *model, struct model_object *lost);
/* The name that an object of this sort most likely has now; empty if there is no good guess. */
struct str unity_model_successor(const struct unity_model *model, struct model_object lost);

#endif
