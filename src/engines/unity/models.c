/* The files that models, material libraries and bitmap fonts name, and the names inside a model. */
#include "engines/unity/models.h"

#include "engines/shared_formats.h"

/*
 * The editor imports glTF only through a package. It imports an OBJ model without its materials,
 * and looks for their textures all over the project. It takes a bitmap font for plain text.
 */
static const struct site *site_of(struct reader *r, const struct named_file *name)
{
    static const struct site buffer = {"buffer", .missing = SEVERITY_WARNING,
                                       .wrong_case = SEVERITY_WARNING,
                                       .consequence = "so a glTF importer cannot load this model"};
    static const struct site image = {
        "image", .missing = SEVERITY_WARNING, .wrong_case = SEVERITY_WARNING,
        .consequence = "so a glTF importer leaves the model without it"};
    static const struct site optional = {.is_mention = true};

    (void)r;
    if (name->role == NAMED_BUFFER)
        return &buffer;
    return name->role == NAMED_IMAGE ? &image : &optional;
}

void unity_read_shared_format(struct reader *r)
{
    static const struct shared_format_policy policy = {site_of, .parsed = ""};

    /*
     * Models are often in LFS, and that alone should not stop every asset from being called unused.
     */
    if (!read_shared_format(r, &policy))
        r->facts.hides_little = true;
}

/* A model that cannot be read hides no reference, so that is no finding. */
void unity_read_fbx(struct reader *r)
{
    struct content content;

    if (r->only_links || !read_open_quietly(r, &content))
        return;
    r->facts.detail = fbx_read(r->keep, r->arena, content_read_piece, &content);
    content_close(&content);
}

const struct fbx_scene *unity_fbx_of(const struct view *view, const struct file *file)
{
    const struct reading *reading = file_reading(file, view->part);

    return reading && reading->role == UNITY_FBX && reading->facts ? reading->facts->detail : NULL;
}
