#include "engines/unity/holdings.h"

#include "base/path.h"

/* Nested prefabs multiply their objects. An id that takes more steps to find may be right. */
enum {
    MOST_STEPS_FOR_AN_ID = 20000,
    MOST_STEPS_FOR_A_PROJECT = 50000000
};

struct prefab {
    const struct unity_document *document; /* null if any id may be in it */
    const struct file *file;
    struct prefab **sources; /* of each instance, made on first need */
};

struct nested_question {
    struct prefab *prefab;
    int64_t id;
};

const struct unity_document *unity_listed_objects(const struct view *view, const struct file *file)
{
    const struct unity_document *document = unity_document_of(view, file);
    bool lists_ids =
        path_has_extension(file->entry->name, ".prefab .asset .mat .controller .anim .mixer");

    return document && !document->is_binary && lists_ids ? document : NULL;
}

static struct prefab *prefab_of(struct holdings *h, const struct symbol *symbol)
{
    void **place = index_place(&h->arena, &h->prefabs, hash_pointer(symbol), NULL, NULL);

    if (*place)
        return *place;
    struct prefab *prefab = *place = ARENA_NEW(&h->arena, struct prefab);
    if (symbol && symbol->asset && !symbol->next)
        *prefab = (struct prefab){unity_listed_objects(h->view, symbol->asset), symbol->asset};
    return prefab;
}

static void find_sources(struct holdings *h, struct prefab *prefab)
{
    const struct unity_document *document = prefab->document;
    const struct reference *references = view_facts(h->view, prefab->file)->references;

    prefab->sources = ARENA_ARRAY(&h->arena, struct prefab *, document->instances.count);
    for (size_t i = 0; i < document->instances.count; i++) {
        const struct unity_object *instance = &document->objects[document->instances.items[i]];

        prefab->sources[i] =
            prefab_of(h, graph_lookup(h->view->graph, references[instance->source - 1].key));
    }
}

/* An object of an instance has the id (the instance's XOR its own), less the sign. */
static bool may_hold_nested(struct holdings *h, struct prefab *outer, int64_t id,
                            bool trusts_unlisted)
{
    h->queue.count = 0;
    LIST_ADD(&h->arena, &h->queue, (struct nested_question){outer, id});
    for (size_t next = 0; next < h->queue.count; next++) {
        struct nested_question q = h->queue.items[next];
        const struct unity_document *document = q.prefab->document;

        if (!q.prefab->sources)
            find_sources(h, q.prefab);
        for (size_t i = 0; i < document->instances.count; i++) {
            struct prefab *source = q.prefab->sources[i];
            int64_t inner = (q.id ^ document->objects[document->instances.items[i]].id) & INT64_MAX;

            if (!source->document && !trusts_unlisted)
                continue;
            if (!source->document || unity_object(source->document, inner) ||
                unity_object(source->document, inner | INT64_MIN) ||
                h->queue.count > MOST_STEPS_FOR_AN_ID || h->steps++ > MOST_STEPS_FOR_A_PROJECT)
                return true;
            if (source->document->instances.count)
                LIST_ADD(&h->arena, &h->queue, (struct nested_question){source, inner});
        }
    }
    return false;
}

/* An id that was the file's own does not turn up by chance inside a model or an absent prefab. */
static bool was_own_in_base(const struct holdings *h, const struct symbol *symbol, int64_t id)
{
    const struct graph *base = h->view->graph->base;
    const struct symbol *former = base ? graph_lookup(base, symbol->definition->key) : NULL;
    const struct unity_document *document =
        former && former->asset ? unity_listed_objects(h->view, former->asset) : NULL;
    const struct unity_object *object = document ? unity_object(document, id) : NULL;
    const struct unity_object *owner = object ? unity_object(document, object->owner) : NULL;
    bool is_stripped = owner && owner->source; /* so its owner is an instance */

    return object && !is_stripped;
}

bool unity_may_hold(struct holdings *h, const struct symbol *symbol, int64_t id)
{
    struct prefab *prefab = prefab_of(h, symbol);

    if (!prefab->document || id == ID_OF_PREFAB || unity_object(prefab->document, id))
        return true;
    uint64_t question = unity_id_hash(id) ^ unity_id_hash(prefab->file->index) << 1;
    if (!index_has(&h->held, question) && !index_has(&h->lacked, question))
        index_add(&h->arena,
                  may_hold_nested(h, prefab, id, !was_own_in_base(h, symbol, id)) ? &h->held
                                                                                  : &h->lacked,
                  question);
    return index_has(&h->held, question);
}

static struct unity_model *model_of(struct holdings *h, const struct symbol *symbol)
{
    struct unity_model *model = index_get(&h->models, hash_pointer(symbol), NULL, NULL);

    if (!model && (model = unity_model_of(&h->arena, h->view, symbol)))
        *index_place(&h->arena, &h->models, hash_pointer(symbol), NULL, NULL) = model;
    return model;
}

bool unity_find_model_loss(struct holdings *h, const struct symbol *symbol, struct model_loss *loss)
{
    const struct graph *base = h->view->graph->base;
    struct unity_model *model = model_of(h, symbol);

    if (!model || unity_model_object(model, loss->object.id))
        return false;
    struct unity_model *former =
        base ? model_of(h, graph_lookup(base, symbol->definition->key)) : NULL;
    const struct model_object *object = former ? unity_model_object(former, loss->object.id) : NULL;
    if (object)
        *loss = (struct model_loss){*object, .was_in_base = true};
    if (!unity_model_lacks(model, &loss->object))
        return false;
    loss->successor = unity_model_successor(model, loss->object);
    return true;
}
